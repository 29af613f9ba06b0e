"""The kernels behind `batch`: many 8x8 boards at once.

The core's own functions run on SIMD lanes, because a bitboard's move has no branch, and
`_jit/simd.py` gives a vector the operators of a word. `broadcasting` cuts arrays into blocks.

- `lanes_kernel` searches once for each row. Its distance maps are bit-sliced counters.
- `tables_kernel` serves rows that share a board, from a table of that board's frontiers.
- `prefilter_kernel` and `prefilter_paths_kernel` resolve most rows of a large batch with no loop.
  Only the rest take the full search.
- `paths_kernel` traces a route back by the lowest square, not the one nearest the straight line,
  because the lowest takes only two vector operations.
- `counts_kernel` counts shortest routes, with a byte for each square (`byte_boards_kernel`).
"""
