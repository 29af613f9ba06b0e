"""Plain values, limits and argument checks."""
