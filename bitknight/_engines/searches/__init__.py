"""The searches. Each takes a grid and a `query`, and gives a walk or a distance map (`distances`).

- With no search: `closed_form` for an open board, and `bounds` to reject a target.
- Bit-parallel BFS: `bitboard` on one word, `near` in a window round the start, and `tiles` beyond.
- Queue BFS: `queue` with a hash table, and `dense_kernel` on a byte grid.
- `far` proves a route between distant ends, and `periods` steps a frontier until it repeats.

A route is traced backwards through a distance map. Each step goes to the predecessor that is
nearest the straight line between the ends (`trace_kernel`). Bidirectional BFS picks its meeting
square by the same rule and traces both halves from there, so its route can differ from a flood's.
"""
