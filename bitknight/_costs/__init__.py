"""The cheapest routes, where each square has a cost that is paid on landing.

This is Dijkstra's search. Every move into a square costs the same, so the first one found is the
best, and each square is queued once. A square whose total passes a limit is not queued at all. The
queue is a radix heap, whose time hardly depends on how many different costs there are.

A search for one target leaves its table of totals uninitialised, so a short route costs little more
than validating the costs.
"""
