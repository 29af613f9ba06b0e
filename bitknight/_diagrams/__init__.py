"""Boards drawn in text, and task files: a diagram with queries below it.

`diagram` reads a board in stages. `survey` notes what each line could be. `layout` grows the board
from its middle row over each line that touches it and could be a row, so a damaged row is an error
and never a title. It then checks the labels round the rows. `rows` turns each row into squares, and
the `legend` alone decides how. A board in lists is found by `literals` instead.

`task_file` scans every line with a kernel first, so Python sees only those that are not plain
queries (`query_lines`). It answers them all from one flood.
"""
