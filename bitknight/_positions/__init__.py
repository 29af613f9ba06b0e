"""Chess positions, and the rules that turn them into boards for a knight."""
