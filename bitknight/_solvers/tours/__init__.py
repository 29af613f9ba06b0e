"""Tours: routes that visit every free square once."""
