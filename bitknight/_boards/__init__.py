"""Board, Reach and Route: check the arguments, ask an engine, wrap the answer."""
