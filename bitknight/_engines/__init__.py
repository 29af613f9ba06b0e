"""Searching a board of any size. Arguments are already checked, and squares are plain points."""
