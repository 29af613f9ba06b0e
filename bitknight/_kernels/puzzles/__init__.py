"""Chess puzzles, where taking a piece changes the board."""
