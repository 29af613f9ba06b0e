"""Every limit that raises LimitError. docs/limits.md explains them."""

SIDE = 10**18  # files or ranks of a board
FLOOD_SQUARES = 2**30  # counted in whole 8x8 tiles
PIECE_STEPS = 256
TEXT_BYTES = 2**26  # a diagram, puzzle or plan
LINE_LENGTH = 2**20  # one record of a position file
K_DIGITS = 4000  # K written as text
LISTED_SQUARES = 2**24  # squares in one list or text grid
ROUTE_GRID = 2**16  # a route that spans more squares prints without its grid
CHESS_MOVES = 2**20
TEXT_LINES = 2**21
GRAPH_LINKS = 2**27  # squares times steps, in a count or a tour search
COUNT_SECONDS = 60  # the estimated time of a count
COUNT_BYTES = 2**30  # the numbers that a count holds at once
VISIT_TARGETS = 20
TOUR_SQUARES = 2**26
