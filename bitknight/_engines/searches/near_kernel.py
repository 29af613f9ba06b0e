"""Bit-parallel BFS in a small window round the start, with one word a rank.

All arrays are on the stack, and a rank's walls are read only when the search gets near it. The
arguments are integers and bytes, so a call costs a fraction of a microsecond to make.

A *piece code* is signed bytes. The first is the piece's reach: its longest offset along an axis.
Each step follows as its files, its ranks, its number of `via` offsets, and their files and ranks.
"""

from numba import int8, int64, uint64

from bitknight._engines.grids import walls_kernel
from bitknight._jit.bits import EMPTY, ONE, highest_bit, lowest_bit
from bitknight._jit.jit import Buffer, OutWords, Text, Word, inline, kernel
from bitknight._jit.memory import scratch

MAX_SIDE = walls_kernel.ROW_FILES
MAX_STEPS = 64  # `open_steps` returns a bit for each
NO_ROUTE = -1
GAVE_UP = -2
MAX_DEPTH = 127  # so that a depth is a signed byte

_MARGIN = 64  # words before and after the ranks of the window, so that no step needs a bounds check
_WORDS = 3 * _MARGIN
_BOTH_PARITIES = 2 * MAX_SIDE


@inline
def window_start(at: int, board_side: int, side: int) -> int:
    """The first file or rank of a window that is centred on `at` as far as the board allows."""
    return max(0, min(at - side // 2, board_side - side))


@inline
def _signed(piece: Text, at: int) -> int:
    return int(int64(int8(piece[uint64(at)])))


@inline
def _span(first: int, end: int) -> Word:
    """The bits from `first` up to `end`, cut to those of a window."""
    below_end = (ONE << uint64(min(max(end, 0), MAX_SIDE))) - ONE
    return below_end >> uint64(max(first, 0)) << uint64(max(first, 0))


@inline
def _shifted(word: Word, by: int) -> Word:
    return word << uint64(max(by, 0)) >> uint64(max(-by, 0))


@inline
def _rim(first: int, side: int, board_side: int, reach: int) -> Word:
    """The files or ranks of the window from which a step can leave it and stay on the board."""
    before = _span(0, reach) if first > 0 else EMPTY
    after = _span(side - reach, side) if first + side < board_side else EMPTY
    return before | after


@inline
def _expand(piece: Text, free: OutWords, layer: OutWords, ranks: Word, attacked: OutWords) -> Word:
    """Add the attacks of the `ranks` of `layer` to `attacked`. Returns the ranks reached."""
    reached = EMPTY
    at = 1
    while at < len(piece):
        step_files = _signed(piece, at)
        step_ranks = _signed(piece, at + 1)
        end = at + 3 + 2 * int64(piece[uint64(at + 2)])
        rest = ranks
        while rest:
            rank = int64(lowest_bit(rest))
            rest &= rest - ONE
            movers = layer[uint64(rank)]
            via = at + 3
            while via < end:
                via_row = free[uint64(_MARGIN + rank + _signed(piece, via + 1))]
                movers &= _shifted(via_row, -_signed(piece, via))
                via += 2
            attacked[uint64(_MARGIN + rank + step_ranks)] |= _shifted(movers, step_files)
        reached |= _shifted(ranks, step_ranks)
        at = end
    return reached


@inline
def _mark_targets(targets: Text, left: int, low: int, side: int, goal: OutWords) -> bool:
    """Mark `targets`, packed int64 pairs, in `goal`. Returns whether any is in the window."""
    is_any_inside = False
    for at in range(0, len(targets), 16):
        file = walls_kernel.word_at(targets, at) - uint64(left)
        rank = walls_kernel.word_at(targets, at + 8) - uint64(low)
        if file < uint64(side) and rank < uint64(side):
            goal[rank] |= ONE << file
            is_any_inside = True
    return is_any_inside


@inline
def _store_depths(depths: Buffer, first: int, squares: Word, depth: int) -> None:
    while squares and len(depths):
        depths[uint64(first) + lowest_bit(squares)] = depth
        squares &= squares - ONE


@kernel
def search(
    width: int,
    height: int,
    packed: Text,
    sparse: Text,
    recent: Text,
    piece: Text,
    file: int,
    rank: int,
    targets: Text,
    side: int,
    parities: int,
    k: int,
    depths: Buffer,
) -> int:
    """The fewest moves from a square to a target, from 1 to `k`; or NO_ROUTE, or GAVE_UP.

    With two `parities`, only a depth with the parity of `k` counts. Unless `depths` is empty, it
    gets the depth of each square reached but the start, as `[parity, rank, file]` of the window.
    """
    left = window_start(file, width, side)
    low = window_start(rank, height, side)
    goal = scratch(MAX_SIDE)
    if not _mark_targets(targets, left, low, side, goal):
        return GAVE_UP

    reach = _signed(piece, 0)
    rim_files = _rim(left, side, width, reach)
    rim_ranks = _rim(low, side, height, reach)
    window_files = _span(0, min(side, width))
    window_ranks = _span(0, min(side, height))
    free = scratch(_WORDS)
    attacked = scratch(_WORDS)
    visited = scratch(_BOTH_PARITIES)
    layer = scratch(MAX_SIDE)

    files = ONE << uint64(file - left)  # the files and the ranks that the layer is on
    ranks = ONE << uint64(rank - low)
    layer[uint64(rank - low)] = visited[uint64(rank - low)] = files
    unread = window_ranks
    for depth in range(1, min(k, MAX_DEPTH + 1) + 1):
        is_on_rim = (files & rim_files) | (ranks & rim_ranks) != EMPTY
        if is_on_rim or depth > MAX_DEPTH:
            return GAVE_UP

        # Read the walls of the ranks that have come within reach.
        lowest = int64(lowest_bit(ranks)) - reach
        rest = unread & _span(lowest, int64(highest_bit(ranks)) + reach + 1)
        unread ^= rest
        while rest:
            at = int64(lowest_bit(rest))
            rest &= rest - ONE
            blocked = walls_kernel.row(width, packed, sparse, recent, left, low + at)
            free[uint64(_MARGIN + at)] = window_files & ~blocked

        # The next layer is the attacked squares that are free and not yet visited.
        rest = _expand(piece, free, layer, ranks, attacked) & window_ranks
        plane = side * (depth & (parities - 1))
        files = ranks = hits = EMPTY
        while rest:
            at = int64(lowest_bit(rest))
            rest &= rest - ONE
            new = attacked[uint64(_MARGIN + at)] & free[uint64(_MARGIN + at)]
            new &= ~visited[uint64(plane + at)]
            attacked[uint64(_MARGIN + at)] = EMPTY
            visited[uint64(plane + at)] |= new
            layer[uint64(at)] = new
            files |= new
            ranks |= uint64(new != EMPTY) << uint64(at)
            hits |= new & goal[uint64(at)]
            _store_depths(depths, (plane + at) * side, new, depth)
        has_parity = parities == 1 or (depth - k) & 1 == 0
        if hits != EMPTY and has_parity:
            return depth
        if ranks == EMPTY:
            break
    return NO_ROUTE


@kernel
def open_steps(
    width: int,
    height: int,
    packed: Text,
    sparse: Text,
    recent: Text,
    piece: Text,
    file: int,
    rank: int,
) -> Word:
    """A bit for each step that is a legal move from a square."""
    steps = EMPTY
    bit = ONE
    at = 1
    while at < len(piece):
        end = at + 3 + 2 * int64(piece[uint64(at + 2)])
        is_open = True
        offset = at  # of the landing square, and then of each `via` square
        while offset < end:
            x = file + _signed(piece, offset)
            y = rank + _signed(piece, offset + 1)
            is_inside = uint64(x) < uint64(width) and uint64(y) < uint64(height)
            is_open &= is_inside and not walls_kernel.is_blocked(
                width, packed, sparse, recent, x, y
            )
            offset += 3 if offset == at else 2
        steps |= bit * uint64(is_open)
        bit <<= ONE
        at = end
    return steps
