"""Mazes with exactly one shortest route, in which every wall is needed.

The route is made first, as an induced path: only consecutive squares of it are a move apart, so it
has no shortcut. A random walk with backtracking finds one. With every other square blocked, it is
the only route.

Each wall is then tried once, in random order. It is freed unless its distances to the two ends add
up to the route's length or less. Freeing a square only adds routes, so a wall that was needed when
it was tried is still needed at the end.
"""
