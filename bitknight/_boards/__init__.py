"""Board, Reach and Route: check the arguments, ask `_engines`, wrap the answer."""
