"""The fewest moves that land on several targets.

The route is a shortest walk from each stop to the next. The best order of the stops comes from Held
and Karp's dynamic programme, on the distances between them. It works back from the last target, so
a closed route only changes the base case, to the distance back to the start.
"""
