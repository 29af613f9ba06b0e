"""Searching a board of any size, for any piece. Start reading at the two files of this folder.

`exact_k` turns "after exactly k moves?" into a search for one shortest walk. `strategy` chooses the
search for that walk, or for a flood. The rest is in three parts:

- `grids` is the board as a search sees it: its size, its piece and its walls.
- `searches` finds walks, distance maps and frontiers on a grid.
- `questions` builds on the searches: ranges, look-ups in a flood, captures and reasons.

Arguments are already checked, and a square is a plain (file, rank) pair. docs/design.md lists the
searches in the order that they are tried, and has the proofs.
"""
