"""Text grids and SVG pictures, drawn from plain data."""
