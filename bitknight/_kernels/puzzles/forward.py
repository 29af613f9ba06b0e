"""A puzzle's par, by a breadth-first search that steps one front at a time."""

from bitknight._kernels.puzzles import arena as heap
from bitknight._kernels.puzzles.arena import (
    CHAIN,
    CRAMPED,
    CURSOR,
    DONE,
    END,
    FRONT_WORDS,
    GAP,
    LATEST,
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
)
from bitknight._kernels.puzzles.rules import (
    START,
    Rules,
    finishes,
    is_hopeless,
    landings,
    moves,
    rules_of,
)
from bitknight._kernels.runtime.bits import EMPTY, ONE
from bitknight._kernels.runtime.jit import OutWords, Word, inline, kernel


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


@kernel
def search(memory: OutWords) -> int:
    """Do a spell of work. `memory` opens with the puzzle, and at first with a state of zeros.

    Once SOLVED, CURSOR is at the first front that holds a finish, and its move's fronts end at GAP.
    """
    rules = rules_of(memory)
    if memory[END] == EMPTY:
        if is_hopeless(rules, memory[START]):
            return UNSOLVABLE
        heap.clear(memory)
        memory[GAP] = _append(memory, EMPTY, number(memory, GAP))
        memory[CURSOR] = memory[END]
        _arrive(memory, _set_for(memory, rules, EMPTY), memory[START])
        memory[GAP] = _append(memory, EMPTY, number(memory, GAP))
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
                prize = won & ~(won - ONE)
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
