"""Playing the moves of chess games, and what is worked out from them."""
