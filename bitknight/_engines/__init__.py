"""Searching a board of any size, for any piece. Start reading at `exact_k` and `strategy`.

Arguments are already checked, a square is a plain (file, rank) pair, and a board is a `Grid`.
docs/design.md lists the searches in the order that they are tried, and has the proofs.

A route is read backwards from a distance map. Of the predecessors that are one move nearer the
start, it takes the one nearest the straight line between the ends (`trace_kernel`). Bidirectional
BFS picks its meeting square by the same rule and walks both halves back from there, so its route
can differ from a flood's.
"""
