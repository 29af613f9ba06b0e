"""Searching a board of any size, for any piece. Start reading at `exact_k` and `strategy`.

Arguments are already checked, a square is a plain (file, rank) pair, and a board is a `Grid`.
docs/design.md lists the searches in the order that they are tried, and has the proofs.

Walls have a packed part, with a bit a square, and two sorted lists of words that flip those bits:
the sparse part and the recent part (`walls`). A board with few walls has no packed part. `changed`
copies only the recent part. It merges that into the sparse part at about the square root of its
length, and the sparse part into the packed one at a quarter of its size.

A route is read backwards from a distance map. Of the predecessors that are one move nearer the
start, it takes the one nearest the straight line between the ends (`trace_kernel`). Bidirectional
BFS picks its meeting square by the same rule and walks both halves back from there, so its route
can differ from a flood's.
"""
