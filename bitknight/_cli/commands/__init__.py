"""One module for each command. A new module here is a new command, and needs no other change.

- The module's name is the command's: `make_puzzles` is `make-puzzles`, and `map_` is `map`.
- Its docstring is the command's line in `--help`.
- `configure(parser)` declares the arguments, and the output formats with `writers.add_options`.
- `run(arguments)` returns a `Result`. It prints no answer, and reads no output option.

`--help` imports every module here and must not wait for numba. So a module reaches the library
through `bitknight`, which imports each name on first use, or imports it inside `run`.
"""
