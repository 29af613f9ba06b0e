"""Text formats: diagrams, puzzles, plans, position files and annotations."""
