"""A solved puzzle's solutions, traced and counted from the last move back to the first."""

from numba import uint64

from bitknight._kernels.puzzles import arena as heap
from bitknight._kernels.puzzles.arena import (
    CRAMPED,
    CURSOR,
    DONE,
    END,
    FIRST_STAGE,
    FRONT_WORDS,
    GAP,
    HINTS,
    LATEST,
    NEW_STAGES,
    OWNER,
    PAR,
    PAUSED,
    SOLVED,
    SQUARES,
    WORK,
    number,
)
from bitknight._kernels.puzzles.rules import finishes, moves, rules_of
from bitknight._kernels.runtime.bits import EMPTY, ONE, count_bits
from bitknight._kernels.runtime.jit import OutWords, Word, inline, kernel

# A *stage* is a front that some solution passes through. After the front's SQUARES come its `done`,
# its number of moves, the squares that solutions use, and the address of the counts: for each of
# SQUARES, the number of ways to finish from there.
STAGE_DONE, STAGE_MOVE, STAGE_USED, STAGE_COUNTS, STAGE_WORDS = range(1, 6)


@inline
def _lowest(squares: Word) -> Word:
    return squares & ~(squares - ONE)


@inline
def _digits(memory: OutWords) -> int:
    """The words in a count. A piece has fewer than 2^5 moves, so no count overflows."""
    return 5 * number(memory, PAR) // 64 + 1


@inline
def _count_at(memory: OutWords, stage: int, square: Word) -> int:
    place = count_bits(memory[stage + SQUARES] & square - ONE)
    return number(memory, stage + STAGE_COUNTS) + place * _digits(memory)  # type: ignore[no-any-return]


@inline
def _add(memory: OutWords, total: int, term: int) -> None:
    carry = EMPTY
    for digit in range(_digits(memory)):
        addend = memory[term + digit] + carry
        memory[total + digit] += addend
        carry = uint64((addend < carry) | (memory[total + digit] < addend))


@inline
def _pass_back(memory: OutWords, owner: int, squares: Word, move: int, count: int) -> None:
    """Add a count to those of `squares` that are in the set's front before GAP, if it has one."""
    stage, gap = number(memory, owner + LATEST), number(memory, GAP)
    is_front = number(memory, gap + OWNER) < stage < gap
    if not (is_front or stage >= number(memory, NEW_STAGES)):
        return
    front = memory[stage + SQUARES]
    squares &= front
    if squares and is_front:
        stage, words = heap.from_below(memory, STAGE_WORDS), count_bits(front) * _digits(memory)
        counts = heap.from_above(memory, words)
        for word in range(counts, counts + words):
            memory[word] = EMPTY
        memory[owner + LATEST], memory[stage + SQUARES] = stage, front
        memory[stage + STAGE_DONE], memory[stage + STAGE_MOVE] = memory[owner + DONE], move
        memory[stage + STAGE_USED], memory[stage + STAGE_COUNTS] = EMPTY, counts
    while squares:
        square = _lowest(squares)
        squares ^= square
        memory[stage + STAGE_USED] |= square
        _add(memory, _count_at(memory, stage, square), count)


@inline
def _rewind(memory: OutWords) -> None:
    """Make the fronts before GAP the latest of their sets."""
    gap = number(memory, GAP)
    for front in range(number(memory, gap + OWNER) + FRONT_WORDS, gap, FRONT_WORDS):
        memory[number(memory, front + OWNER) + LATEST] = front
    memory[NEW_STAGES] = memory[END]


@inline
def _is_cramped(memory: OutWords) -> bool:
    return heap.room(memory) < 2 * (STAGE_WORDS + 64 * _digits(memory))


@kernel
def trace(memory: OutWords) -> tuple[int, int, Word, int, int, int, int]:
    """Do a spell of work on what `search` left. Each stage passes its counts to the move before.

    Returns how it ended and, once SOLVED: the par, the squares of the first move, and the first
    and end addresses of the stages and of the count.
    """
    rules, digits, par = rules_of(memory), _digits(memory), number(memory, PAR)
    if memory[FIRST_STAGE] == EMPTY:  # from each finish there is one way
        _rewind(memory)
        first, one = number(memory, CURSOR), heap.from_above(memory, digits)
        memory[FIRST_STAGE] = memory[CURSOR] = memory[END]
        for front in range(first, number(memory, GAP), FRONT_WORDS):
            if _is_cramped(memory):
                return CRAMPED, 0, EMPTY, 0, 0, 0, 0
            for digit in range(digits):
                memory[one + digit] = digit == 0
            owner = number(memory, front + OWNER)
            _pass_back(memory, owner, finishes(rules, memory[owner + DONE]), par, one)
    for _ in range(WORK):
        stage = number(memory, CURSOR)
        done, move = memory[stage + STAGE_DONE], number(memory, stage + STAGE_MOVE)
        if move == 0:
            first, count = number(memory, FIRST_STAGE), number(memory, stage + STAGE_COUNTS)
            return SOLVED, par, memory[HINTS], first, stage, count, count + digits
        if stage == number(memory, NEW_STAGES):
            memory[GAP] = memory[number(memory, GAP) + OWNER]
            _rewind(memory)
        used = memory[stage + STAGE_USED]
        if move == 1:
            memory[HINTS] |= used
        while used:
            if _is_cramped(memory):
                return CRAMPED, 0, EMPTY, 0, 0, 0, 0
            square = _lowest(used)
            used ^= square
            origins, count = moves(rules, done, square), _count_at(memory, stage, square)
            for is_won in range(2 if done & square else 1):
                owner = heap.find(memory, done ^ square if is_won else done)
                if owner:
                    _pass_back(memory, owner, origins, move - 1, count)
        memory[CURSOR] = stage + STAGE_WORDS
    return PAUSED, 0, EMPTY, 0, 0, 0, 0
