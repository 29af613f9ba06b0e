"""Board, Reach and Route: check the arguments, ask `_engines`, and wrap the answer.

`pictured` turns each of them into a scene for `_pictures`, and `wording` is the text of `explain`.
"""
