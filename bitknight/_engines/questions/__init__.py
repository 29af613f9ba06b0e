"""What is asked of the searches, beyond one walk.

A `flood` keeps the distance maps from fixed starts. `lookups` reads exact k from it for many
squares at once, and `settling` finds where its frontiers repeat. `ranges` lists the squares round
one start with no flood. `captures` lets the last move take a piece, and `reasons` says why there is
no route.
"""
