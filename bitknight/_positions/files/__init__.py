"""Files of positions, read as a stream, and the CSV that is written about them."""
