"""Playing each game's main line, and writing down the state after every move."""

from numba import int64, uint64

from bitknight._games.boundaries_kernel import (
    DUE,
    FAULT,
    FEN_TAG,
    IS_AMBIGUOUS,
    LAST,
    LENGTH,
    MOVETEXT,
    NONE,
)
from bitknight._games.moves_kernel import AMBIGUOUS, MOVE_NUMBER, NO_MOVE, STATE_WORDS, TURN, play
from bitknight._games.tokens_kernel import BLACK_NUMBER, KIND, MOVE, NUMBER, VALUE
from bitknight._jit.jit import (
    IntTable,
    OutInts,
    OutIntTable,
    OutWords,
    OutWordTable,
    WordTable,
    inline,
    kernel,
)
from bitknight._jit.memory import scratch
from bitknight._positions.sliders_kernel import BLACK


@kernel
def replay(
    tokens: IntTable, games: OutIntTable, starts: WordTable, table: OutWordTable, moves: OutInts
) -> int:
    """Play each game from its row of `starts`, up to any fault. Returns the number of positions.

    Each position's state goes into a column of `table`, and the move played from it into `moves`.
    Each game's LENGTH becomes the number of positions that it really has.
    """
    state = scratch(STATE_WORDS)
    count = 0
    for index in range(len(games)):
        before = count
        if games[index, FAULT] == NONE:
            for word in range(STATE_WORDS):
                state[word] = starts[index, word]
            count = _replay_one(tokens, games[index], state, table, moves, count)
        games[index, LENGTH] = count - before
    return count


@inline
def _replay_one(
    tokens: IntTable, game: OutInts, state: OutWords, table: OutWordTable, moves: OutInts, row: int
) -> int:
    """Play one game, writing its positions from `row` on. Returns the row after them.

    A move number may repeat or lag, but one that goes back or jumps ahead shows a lost move.
    Black's numbers are not checked, since books leave stale ones after a variation.
    """
    last_number = 0
    offset = 0  # a written move number, less the state's
    may_set_offset = game[FEN_TAG] != NONE  # a game from a FEN is often numbered afresh
    _write(state, table, row)
    for index in range(game[MOVETEXT], game[LAST]):
        value = tokens[index, VALUE]
        kind = tokens[index, KIND]
        if kind == NUMBER or (kind == BLACK_NUMBER and state[TURN] == BLACK):
            if may_set_offset:
                offset = value - int64(state[MOVE_NUMBER])
                may_set_offset = False
            if kind == BLACK_NUMBER:
                continue
            game[DUE] = int64(state[MOVE_NUMBER]) + offset
            if last_number <= value <= game[DUE]:
                last_number = value
                continue
        move = play(state, value) if kind == MOVE else NO_MOVE
        if move in (NO_MOVE, AMBIGUOUS):
            game[IS_AMBIGUOUS] = move == AMBIGUOUS
            game[FAULT] = index
            break
        moves[row] = move
        row += 1
        _write(state, table, row)
    moves[row] = NO_MOVE
    return row + 1


@inline
def _write(state: OutWords, table: OutWordTable, row: int) -> None:
    for word in range(STATE_WORDS):
        table[uint64(word), uint64(row)] = state[uint64(word)]
