"""Every limit that raises LimitError. docs/limits.md explains them."""

INFINITY = 2**62  # more moves than any shortest route has; it is even

SIDE = 10**18  # files or ranks of a board, or of a step
PIECE_STEPS = 256
FLOOD_SQUARES = 2**30  # counted in whole 8x8 tiles

K_DIGITS = 4000  # of a number written as text
TEXT_BYTES = 2**26  # a diagram, one task of a file, or a plan
TEXT_LINES = 2**21
DIAGRAM_TARGETS = 2**20
PYTHON_ITEMS = 2**20  # in a list that needs Python's parser, at about 600 bytes an item
LINE_LENGTH = 2**20  # in a position file
RECORD_LENGTH = 2**22  # characters of a PGN game, or of a CSV field

LISTED_SQUARES = 2**24  # in a text grid, a table or a slice of a route
LISTED_MOVES = 2**20  # in a list of python-chess objects, or a route from shortest_paths

GRAPH_SQUARES = 2**24  # in a search that takes squares one by one
GRAPH_STEPS = 2**29  # steps tried by such a search, if its window exceeds GRAPH_SQUARES
CYCLE_WORK = 2**33  # units of about a nanosecond, in search of a frontier's period
GRAPH_LINKS = 2**27  # squares times steps, in a count or a tour search
COUNT_SECONDS = 60  # the estimated time of a count
COUNT_BYTES = 2**30  # the numbers that a count holds at once
VISIT_TARGETS = 20
PUZZLE_BYTES = 640 * 2**20  # the memory of a chess puzzle's search
TOUR_SQUARES = 2**26

PUZZLES = 100_000  # from one call
PUZZLE_PAR = 200  # of a puzzle to be made
PUZZLE_STARS = 12
PUZZLE_WORK = 2**28  # words filled by the searches for one new puzzle
PLAY_POSITIONS = 2**12  # on the shortest solutions of one puzzle of a play page

MAZES = 100_000  # from one call
MAZE_SIDE = 48
MAZE_STEPS = 2**25  # steps spent on one maze's route, or in total on duplicate mazes
