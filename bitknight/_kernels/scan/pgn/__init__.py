"""From PGN text to tokens, and from tokens to games."""
