"""One module for each command, and the table that lists them.

- A module's docstring is the command's line in `--help`.
- `configure(parser)` declares the arguments, and the output formats with `writers.add_options`.
- `run(arguments)` returns a `Result`. It prints no answer, and reads no output option.

`--help` imports every module here and must not wait for numba. So a module reaches the library
through `bitknight`, which imports each name on first use, or imports it inside `run`.
"""

from bitknight._cli.commands import (
    annotate,
    compile_,
    count,
    distance,
    frontiers,
    make_puzzles,
    maneuvers,
    map_,
    maze,
    moves,
    path,
    plan,
    puzzle,
    solve,
    tour,
    visit,
)

COMMANDS = {  # in the order of `--help`
    "solve": solve,
    "frontiers": frontiers,
    "distance": distance,
    "path": path,
    "map": map_,
    "moves": moves,
    "count": count,
    "visit": visit,
    "tour": tour,
    "plan": plan,
    "puzzle": puzzle,
    "make-puzzles": make_puzzles,
    "maze": maze,
    "annotate": annotate,
    "maneuvers": maneuvers,
    "compile": compile_,
}
