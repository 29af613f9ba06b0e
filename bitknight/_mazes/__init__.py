"""Mazes with exactly one shortest route, and no wall to spare.

A maze is made from its answer. A random walk that never lands a move away from its own earlier
squares, and backs up when stuck, gives a route with no shortcut: an induced path. With every other
square blocked, it is the only route.

Each wall is then tried once, in random order. It is freed unless its distances to the two ends add
up to the route's length or less. Freeing a square only adds routes, so a wall that was needed when
it was tried is still needed at the end.
"""
