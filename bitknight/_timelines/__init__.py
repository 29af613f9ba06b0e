"""Boards whose walls move. `timeline` is the public class, and `frames` checks what it is given.

Exact k runs on `_engines/searches/periods`, with a mask of free squares for each frame. The period
may be over 2 even for a reversible piece, since a wall can arrive and block a bounce. The state is
a frame and a frontier, so Brent's method compares frontiers once in each pass through the frames.

A distance needs no period. It is a BFS on pairs of a frame and a square (`timed`).
"""
