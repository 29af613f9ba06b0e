"""Jobs on a board: the task, plans, counts, visits and tours."""
