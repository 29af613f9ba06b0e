"""A run of plain tasks in one call, with no Python for each task.

A plain task is eight bare rows of `.`, `x` and `N`, perhaps the number of queries, and plain
queries. Empty lines may stand anywhere but among the rows. It ends at the next plain board, or at
the end of the file. Anything else stops the run at the task's first line, and the reader of task
files takes over from there.
"""

from numba import uint64

from bitknight._core.knight_kernel import MOST_FRONTIERS, write_frontiers
from bitknight._core.queries_kernel import NEWLINE, OTHER, ZERO, read_digits, read_query_8x8
from bitknight._core.task_kernel import LINE, look_up, read_board
from bitknight._jit.bits import EMPTY
from bitknight._jit.jit import Buffer, Text, Word, inline, kernel, subroutine
from bitknight._jit.memory import scratch

_NO_COUNT = -1
_COUNT_DIGITS = 9


@inline
def _past_empty_lines(text: Text, at: int) -> int:
    while at < len(text) and text[uint64(at)] == NEWLINE:
        at += 1
    return at


@subroutine
def _read_rows(text: Text, at: int) -> tuple[Word, Word]:
    """As `read_board`, for rows that must each end their line."""
    if at + 8 * LINE > len(text):
        return EMPTY, EMPTY
    for end in range(at + 8, at + 8 * LINE, LINE):
        if text[uint64(end)] != NEWLINE:
            return EMPTY, EMPTY
    return read_board(text, at)


@inline
def _read_count(text: Text, at: int) -> tuple[int, int]:
    """The lone number on this line, and the start of the next line; or _NO_COUNT and `at`."""
    count, end = read_digits(text, at)
    is_number = 0 < end - at <= _COUNT_DIGITS and text[uint64(at)] != ZERO
    if is_number and end < len(text) and text[uint64(end)] == NEWLINE:
        return count, end + 1
    return _NO_COUNT, at


@kernel
def answer_run(text: Text, first: int, is_whole: bool, out: Buffer) -> tuple[int, int, int]:
    """Write a line of letters for each plain task from `first` on.

    `is_whole` says that the file ends with `text`, in a line break. `out` has a byte for every 4
    of `text`. Returns where the run ends, its number of lines, and the number of bytes written.
    """
    frontiers = scratch(MOST_FRONTIERS)
    lines = written = 0
    at = _past_empty_lines(text, first)
    free, start = _read_rows(text, at)
    while start != EMPTY:
        settled = write_frontiers(free, start, frontiers, 1)
        empty_lines = at - first

        after_rows = at + 8 * LINE
        at = _past_empty_lines(text, after_rows)
        empty_lines += at - after_rows
        count, at = _read_count(text, at)

        queries = 0
        while at < len(text):
            square, k, end = read_query_8x8(text, at)
            if k != OTHER:
                out[uint64(written + queries)] = look_up(frontiers, settled, square, k)
                queries += 1
            elif end == at:
                empty_lines += 1
            else:
                break
            at = end + 1

        free, start = _read_rows(text, at)
        is_ended = start != EMPTY or (is_whole and at == len(text))
        if not (is_ended and queries > 0 and count in (queries, _NO_COUNT)):
            break
        out[uint64(written + queries)] = NEWLINE
        written += queries + 1
        lines += 8 + (count != _NO_COUNT) + queries + empty_lines
        first = at
    return first, lines, written
