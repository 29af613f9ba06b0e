"""Batches with several queries a board: a table of its frontiers, and then a look-up for each.

`free` and `starts` have a value for each board, or one for all. The other columns have one for each
query, board by board. The tables of LANES boards are written together, so the table of one board is
every LANES-th word.

A block of queries is first answered in lanes from the table's last two rows, which serve every
large k. Small k are then looked up one by one, since a vector gather is no faster than plain loads.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

from numba import int64, uint64

from bitknight._batches.lanes_kernel import has_top_bit, take
from bitknight._core.knight_kernel import MOST_FRONTIERS, row_of, write_frontiers
from bitknight._jit.bits import EMPTY, ONE, count_bits, lowest_bit
from bitknight._jit.jit import OutBytes, OutWords, Word, Words, inline, kernel
from bitknight._jit.memory import load_whole, prefetch, scratch, store_whole
from bitknight._jit.simd import LANES, bits_of, where

# The result of a query, from F(k) and its targets.
_Answer: TypeAlias = Callable[[Word, Word], Word]

_TABLE_WORDS = MOST_FRONTIERS * LANES
_BLOCK = 64  # a query for each bit of a word
_LINE = 8  # queries in lanes: a cache line of each column
_MAX_SMALL_K = 40  # once a block has more small k than this, plain look-ups are faster
_PREFETCH_ROWS = 512


@inline
def _frontier(table: Words, settled: Word, k: Word) -> Word:
    return table[row_of(k, settled) * uint64(LANES)]


@inline
def _line(column: Words, query: int) -> Any:
    prefetch(column, query + _PREFETCH_ROWS)
    return load_whole(column, query, _LINE)


@inline
def _answer_as_settled(
    answer: _Answer, table: Words, settled: Word, targets: Words, k: Words, out: Any, first: int
) -> Word:
    """Answer a block from the last two rows. Returns a bit for each k under `settled`.

    Lanes compare as signed numbers, so a negative k gets a bit too.
    """
    even = _frontier(table, settled, settled)
    odd = _frontier(table, settled, settled + ONE)
    small = EMPTY
    for offset in range(0, _BLOCK, _LINE):
        moves = _line(k, first + offset)
        frontiers = where(moves & ONE != EMPTY, odd, even)
        store_whole(out, first + offset, answer(frontiers, _line(targets, first + offset)))
        small |= uint64(bits_of(settled > moves)) << uint64(offset)
    return small


@inline
def _look_up(
    answer: _Answer, table: Words, settled: Word, targets: Words, k: Words, out: Any, query: int
) -> Word:
    """Answer one query. Returns its k."""
    moves = k[uint64(query)]
    out[uint64(query)] = answer(_frontier(table, settled, moves), targets[uint64(query)])
    return moves


@inline
def _answer_board(
    answer: _Answer,
    table: Words,
    settled: Word,
    targets: Words,
    k: Words,
    out: Any,
    first: int,
    end: int,
) -> Word:
    """Answer the queries from `first` to `end`. The top bit is set if any k was negative."""
    bits_of_k = EMPTY
    small_count = 0
    while first + _BLOCK <= end and small_count <= _MAX_SMALL_K:
        small = _answer_as_settled(answer, table, settled, targets, k, out, first)
        small_count = count_bits(small)
        while small:
            query = first + int64(lowest_bit(small))
            bits_of_k |= _look_up(answer, table, settled, targets, k, out, query)
            small &= small - ONE
        first += _BLOCK
    for query in range(first, end):
        prefetch(k, query + _PREFETCH_ROWS)  # this also stops LLVM's slower vectorised loop
        bits_of_k |= _look_up(answer, table, settled, targets, k, out, query)
    return bits_of_k


@inline
def _answer_all(
    answer: _Answer, free: Words, starts: Words, targets: Words, k: Words, out: Any
) -> bool:
    tables = scratch(_TABLE_WORDS)
    boards = max(free.size, starts.size)
    queries = out.size // boards
    bits_of_k = EMPTY
    for first in range(0, boards, LANES):
        settled = write_frontiers(take(free, first), take(starts, first), tables, LANES)
        for board in range(first, min(first + LANES, boards)):
            table = tables[board - first :]
            begin = board * queries
            bits_of_k |= _answer_board(
                answer, table, settled, targets, k, out, begin, begin + queries
            )
    return has_top_bit(bits_of_k)


@inline
def _whole_frontier(frontier: Word, _: Word) -> Word:
    return frontier


@inline
def _holds_target(frontier: Word, targets: Word) -> Word:
    return where(frontier & targets == EMPTY, EMPTY, ONE)


@kernel
def frontier(free: Words, starts: Words, k: Words, out: OutWords) -> bool:
    return _answer_all(_whole_frontier, free, starts, k, k, out)  # any column will do as targets


@kernel
def can_reach(free: Words, starts: Words, targets: Words, k: Words, out: OutBytes) -> bool:
    return _answer_all(_holds_target, free, starts, targets, k, out)
