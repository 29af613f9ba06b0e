"""Chess positions, and the rules that turn them into boards for a knight.

A position is eight masks: two colours and six kinds of piece (`tables`). `sliders_kernel` works out
their attacks, `exchange_kernel` who wins the captures on a square, and `avoid_kernel` the squares
that each rule closes. `position` holds one position. `positions` holds many, in columns, and
`knights` has an entry for each of their knights, which feeds `batch`.

`features` computes the columns of `knight_table` and `annotate`. A pinned knight has no moves in
those columns, and everything else ignores pins. `knights_kernel` finds the pins.

`files` reads files of positions, and writes the CSV of `annotate`.
"""
