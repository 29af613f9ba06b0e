"""Routes that visit every square, or every target."""
