"""The board as a search sees it.

A `grid` joins a board's `walls` with its `geometry`, which is all that follows from its size and
its piece. `lattice` says which offsets a piece's steps can add up to, and `tiling` lays the free
squares out in 8x8 tiles. `grid_kernel` and `walls_kernel` give compiled code the same view.
"""
