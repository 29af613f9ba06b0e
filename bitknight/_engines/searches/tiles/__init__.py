"""Bit-parallel BFS on 8x8 tiles: the search for large boards.

Moving one large bitboard costs area times diameter, where a queue costs area. So the board is cut
into tiles of one word each, and only the tiles that hold the current layer are worked on.

    a 20x12 board: # is the blocked border       the bits of one tile

    tile  12#  13#  14#  15#                     rank 8 | 56 57 .. 63
           8#   9   10   11     ranks 9-12           .. |
           4#   5    6    7     ranks 1-8        rank 2 |  8  9 .. 15
           0#   1#   2#   3#                     rank 1 |  0  1 ..  7
              a-h  i-p  q-t                                a  b ..  h

One row's left border is also the right border of the row below. So the neighbours of a tile are
always at -1, +1, -stride and +stride. Squares of a tile that lie off the board are blocked.

    layer = [(tile of start, bit of start)]
    while layer is not empty:
        for (tile, squares) in layer:                       # expand
            for each tile `other` in range:
                attacked[other] |= the part of attacks(squares) that lands in other
        layer = []
        for each tile whose attacked word changed:          # collect
            new = attacked[tile] & free[tile] & ~visited[tile];  visited[tile] |= new
            if new: layer.append((tile, new))

A knight's BFS crosses a tile in about 6 depths, so 6 operations on words replace 64 on squares.
`bfs_kernel` says how it differs from this sketch, to save branches.

- Depths are stored as a byte a square in tile order, and become a `[rank, file]` table only if one
  is asked for (`distance_map`).
- On a huge board, one question is searched in ever larger `windows`. The convex hull of the steps
  gives a lower bound on the moves, and a rectangle that holds every walk of m moves. The first
  window allows 1.5 times that bound. Its answer holds for the whole board if no shorter walk could
  leave the window, or if the search never came within one move of the window's edge.
- In a corridor a layer has a few squares, which cannot fill words. A search that stays narrow
  starts again as the textbook queue on a byte grid (`corridors`). This needs one parity, a piece of
  up to 8 steps and no via squares, and a board of up to 2**26 squares.
"""
