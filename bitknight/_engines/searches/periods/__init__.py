"""Exactly k moves where the period may be anything: an irreversible piece, or moving walls.

The frontier is stepped until it repeats, and k is reduced modulo the period (`cycles`). Brent's
method finds the repeat with two frontiers in memory, and a budget bounds the work. A backward trace
depends only on the square and the position in the cycle, so it repeats too, and a route of any
length is stored as a few legs.

A stepper holds a frontier as one long bit string, so that each step of the piece is one shift
(`steppers`). A frontier soon fills its part of the board, so tiles would skip nothing. Where the
board is too large for a string, or the frontiers fill little of it, the bits are the nodes of a
graph instead.
"""
