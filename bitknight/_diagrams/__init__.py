"""Boards drawn in text, and task files: diagrams, each with queries below it.

`kinds` gives each line a kind, from the line and the `legend` alone. `grammar` then reads the kinds
from the top, with no going back:

    diagram = (text | numbers)* letters? row+ letters? text*
    task    = diagram numbers? text* query+
    file    = task+

`rows` turns the rows into squares, and `lists` does so for a board in brackets. A line of text is
skipped, unless `faults` finds that it may be a damaged row or query.

`diagram` reads one diagram into a Board. `task_file` reads a stream of tasks, and `answers` answers
them. Both leave plain tasks and plain queries to the kernels of `_core`.
"""
