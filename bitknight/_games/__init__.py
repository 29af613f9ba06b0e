"""Games: reading PGN, and the knight maneuvers in it.

PGN is read in batches of whole games (`reader`), each in three passes.

1. Text to tokens, by a table of character classes (`tokens_kernel`, `notation_kernel`). Comments
   and variations are dropped. A character outside ASCII is scanned as one stand-in byte, so an
   offset serves both the kernels and the Python string that gives tags and messages. The scan
   pauses at a line between games, and `reader` skips that line if it is a title.
2. Tokens to games (`boundaries_kernel`). A game ends at a result, or at a tag after its moves. A
   game that is unfinished at the end of a batch is scanned again with the next batch.
3. Games to positions (`replay_kernel`, `moves_kernel`). No list of moves is made. Kogge-Stone fills
   look back from a move's target for the pieces that could make it, and each is tested for leaving
   its king attacked. Castling rights are a mask of rooks, so Chess960 needs no second rule.
   A game's first position comes from its FEN and Variant tags (`setups`).

The reader is our own because the libraries misread bad games without an error. python-chess skips
what it does not recognise, so `Sf3` moves a pawn. The Rust reader in the benchmark accepts a lost
move, gives no line numbers, and is built on GPL code. python-chess is the oracle in the tests.
"""
