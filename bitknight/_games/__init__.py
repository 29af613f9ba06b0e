"""Games: reading PGN, and the knight maneuvers in it."""
