"""A puzzle's par, by breadth-first search over fronts; then its solutions, traced backwards."""

from numba import uint64

from bitknight._kernels import puzzle_memory as heap
from bitknight._kernels.frontier import EMPTY, ONE
from bitknight._kernels.jit import OutWords, Word, inline, kernel
from bitknight._kernels.lanes import count_bits, where
from bitknight._kernels.puzzle_memory import (
    CHAIN,
    CRAMPED,
    CURSOR,
    DONE,
    END,
    FIRST_STAGE,
    FRONT_WORDS,
    GAP,
    LATEST,
    NEW_STAGES,
    OWNER,
    PAR,
    PAUSED,
    SET_WORDS,
    SOLVED,
    SQUARES,
    UNSEEN,
    UNSOLVABLE,
    WORK,
    number,
)  # fmt: skip
from bitknight._kernels.puzzle_rules import (
    START,
    Rules,
    finishes,
    is_hopeless,
    landings,
    moves,
    rules_of,
)  # fmt: skip

# A *stage* is a front that some solution passes through. After the front's SQUARES come its `done`,
# its number of moves, the squares that solutions use, and the address of the counts: for each of
# SQUARES, the number of ways to finish from there.
STAGE_DONE, STAGE_MOVE, STAGE_USED, STAGE_COUNTS, STAGE_WORDS = range(1, 6)


@inline
def _lowest(squares: Word) -> Word:
    return squares & ~(squares - ONE)


@inline
def _set_for(memory: OutWords, rules: Rules, done: Word) -> int:
    owner = heap.find(memory, done)
    if not owner:
        owner, bucket = heap.from_above(memory, SET_WORDS), heap.bucket(memory, done)
        memory[owner + DONE], memory[owner + UNSEEN] = done, landings(rules, done)
        memory[owner + LATEST], memory[owner + CHAIN] = EMPTY, memory[bucket]
        memory[bucket] = owner
    return owner


@inline
def _append(memory: OutWords, squares: Word, owner: int) -> int:
    front = heap.from_below(memory, FRONT_WORDS)
    memory[front + SQUARES], memory[front + OWNER] = squares, owner
    return front


@inline
def _arrive(memory: OutWords, owner: int, squares: Word) -> None:
    """Add to the set's front for the next move."""
    memory[owner + UNSEEN] &= ~squares
    if memory[owner + LATEST] > memory[GAP]:
        memory[number(memory, owner + LATEST) + SQUARES] |= squares
    elif squares:
        memory[owner + LATEST] = _append(memory, squares, owner)


@inline
def _search(memory: OutWords, rules: Rules) -> int:
    """Step fronts until one holds a finish. The fronts of move PAR then end at GAP."""
    for _ in range(WORK):
        if heap.room(memory) < 64 * (SET_WORDS + FRONT_WORDS):
            return CRAMPED
        front = number(memory, CURSOR)
        squares, owner = memory[front + SQUARES], number(memory, front + OWNER)
        if squares:
            done = memory[owner + DONE]
            if squares & finishes(rules, done):
                return SOLVED
            ahead = moves(rules, done, squares) & memory[owner + UNSEEN]
            won = ahead & rules.prizes & ~done
            _arrive(memory, owner, ahead ^ won)
            memory[owner + UNSEEN] &= ~won  # to win the same prize later can lead to nothing new
            while won:
                prize = _lowest(won)
                won ^= prize
                richer = _set_for(memory, rules, done | prize)
                _arrive(memory, richer, prize & memory[richer + UNSEEN])
        elif front + FRONT_WORDS == number(memory, END):
            return UNSOLVABLE
        else:
            memory[GAP] = _append(memory, EMPTY, front)
            memory[PAR] += ONE
        memory[CURSOR] = front + FRONT_WORDS
    return PAUSED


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


@inline
def _mark_finishes(memory: OutWords, rules: Rules) -> int:
    """Make the stages of the last move, from whose finishes there is one way."""
    if _is_cramped(memory):
        return CRAMPED
    _rewind(memory)
    one = heap.from_above(memory, _digits(memory))
    for digit in range(_digits(memory)):
        memory[one + digit] = digit == 0
    first = number(memory, CURSOR)
    memory[FIRST_STAGE] = memory[CURSOR] = memory[END]
    for front in range(first, number(memory, GAP), FRONT_WORDS):
        if _is_cramped(memory):
            return CRAMPED
        owner = number(memory, front + OWNER)
        _pass_back(memory, owner, finishes(rules, memory[owner + DONE]), number(memory, PAR), one)
    return PAUSED


@inline
def _trace(memory: OutWords, rules: Rules) -> int:
    """Pass each stage's counts back to the move before it, until the start has them all."""
    for _ in range(WORK):
        stage = number(memory, CURSOR)
        done, move = memory[stage + STAGE_DONE], number(memory, stage + STAGE_MOVE)
        if move == 0:
            return SOLVED
        if stage == number(memory, NEW_STAGES):
            memory[GAP] = memory[number(memory, GAP) + OWNER]
            _rewind(memory)
        used = memory[stage + STAGE_USED]
        while used:
            if _is_cramped(memory):
                return CRAMPED
            square = _lowest(used)
            used ^= square
            origins, count = moves(rules, done, square), _count_at(memory, stage, square)
            for is_won in range(2 if done & square else 1):
                owner = heap.find(memory, done ^ square if is_won else done)
                if owner:
                    _pass_back(memory, owner, origins, move - 1, count)
        memory[CURSOR] = stage + STAGE_WORDS
    return PAUSED


@kernel
def advance(memory: OutWords) -> tuple[int, int, Word, int, int, int, int]:
    """Do a spell of work. `memory` opens with the puzzle, and at first with a state of zeros.

    Returns how it ended and, once SOLVED, the par, the squares of the first move, and the first
    and end addresses of the stages and of the count.
    """
    rules, status = rules_of(memory), PAUSED
    if memory[END] == EMPTY:
        if is_hopeless(rules, memory[START]):
            return UNSOLVABLE, 0, EMPTY, 0, 0, 0, 0
        heap.clear(memory)
        memory[GAP] = _append(memory, EMPTY, 0)
        memory[CURSOR] = memory[END]
        _arrive(memory, _set_for(memory, rules, EMPTY), memory[START])
        memory[GAP] = _append(memory, EMPTY, number(memory, GAP))
    if memory[FIRST_STAGE] == EMPTY:
        status = _search(memory, rules)
        if status == SOLVED:
            status = _mark_finishes(memory, rules)
    if memory[FIRST_STAGE] != EMPTY and status == PAUSED:
        status = _trace(memory, rules)
    if status != SOLVED:
        return status, 0, EMPTY, 0, 0, 0, 0
    first, last, hints = number(memory, FIRST_STAGE), number(memory, CURSOR), EMPTY
    for stage in range(first, last, STAGE_WORDS):
        hints |= where(memory[stage + STAGE_MOVE] == ONE, memory[stage + STAGE_USED], EMPTY)
    count = number(memory, last + STAGE_COUNTS)
    return SOLVED, number(memory, PAR), hints, first, last, count, count + _digits(memory)
