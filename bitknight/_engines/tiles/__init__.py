"""Bit-parallel BFS on 8x8 tiles: the search for large boards."""
