"""Text grids and SVG pictures, drawn from plain data.

A `scene` says what to show. `text` prints it, and `svg` draws it: the squares on a `canvas`, and
the `overlays` on those.
"""
