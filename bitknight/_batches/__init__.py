"""The kernels behind `batch`: many 8x8 boards at once.

Nothing in a bitboard's move branches, so the core's own functions run on lanes: `_jit/simd.py`
gives a vector the operators of a word. `broadcasting` cuts the arrays into blocks of rows.

- `lanes_kernel` searches once for each row. Its distance maps are bit-sliced counters.
- `tables_kernel` serves rows that share a board, from a table of that board's frontiers.
- `prefilter_kernel` and `prefilter_paths_kernel` resolve most rows of a large batch with no loop.
  Only the rest take the full search.
- `paths_kernel` walks a route back by the lowest square and not by the straight line, because that
  takes two vector operations.
- `counts_kernel` counts shortest routes, with a byte for each square (`byte_boards_kernel`).
"""
