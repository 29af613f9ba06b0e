"""A peer for `make_puzzles`: the same annealing for a knight, in Python over `Position.solve`.

A draft is a list of masks: the position's eight, then the mover and the stars. It goes to `solve`
without passing through a FEN, so that the peer is as quick as it can be.
"""

import math
from random import Random

import chess

import bitknight as bk
from bitknight._positions import avoid_kernel
from bitknight._positions.sliders_kernel import (
    BISHOPS,
    BLACK,
    KINGS,
    KNIGHTS,
    PAWNS,
    QUEENS,
    ROOKS,
    WHITE,
)

START, STARS = 8, 9
ARMY = [PAWNS] * 8 + [KNIGHTS, BISHOPS, ROOKS] * 2 + [QUEENS]
PAWN_SQUARES = chess.BB_ALL & ~chess.BB_BACKRANKS
SOLVES = 4000  # in one attempt


def moved(draft, origin, landing):
    return [mask ^ origin ^ landing if mask & origin else mask for mask in draft]


def unused(draft):
    return chess.BB_ALL & ~(draft[WHITE] | draft[BLACK] | draft[STARS])


def extras(draft):
    return (draft[WHITE] | draft[BLACK]) & ~draft[START] & ~draft[KINGS]


def is_open(draft):
    free, _ = avoid_kernel.view(
        tuple(draft[:START]), draft[START], True, avoid_kernel.AVOID_ATTACKS
    )
    return free & draft[START]


class Annealer:
    def __init__(self, par, goal, stars, seed):
        self.par = par
        self.is_check = goal == "check"
        self.stars = stars
        self.army = ARMY[6:] if self.is_check else ARMY
        self.random = Random(seed)

    def any_of(self, mask):
        while mask:
            if square := mask & 1 << self.random.getrandbits(6):
                return square
        return 0

    def question(self, draft):
        goal = "check" if self.is_check else chess.SquareSet(draft[STARS])
        return bk.Position._of(draft[:START]), draft[START].bit_length() - 1, goal

    def energy(self, draft):
        position, square, goal = self.question(draft)
        found = position.solve(square, goal, avoid="attacks", capture=self.is_check)
        return abs(found.par - self.par) + 0.7 * (found.count > 1) if found else math.inf

    def first_draft(self):
        draft = [0] * 10
        draft[START] = draft[WHITE] = draft[KNIGHTS] = self.any_of(chess.BB_ALL)
        if self.is_check:
            draft[BLACK] = draft[KINGS] = self.any_of(unused(draft))
        else:
            for _ in range(self.stars):
                draft[STARS] |= self.any_of(unused(draft))
        return draft

    def with_piece(self, draft, squares):
        side = WHITE if self.random.random() < 0.25 else BLACK
        kind = PAWNS if side == WHITE else self.random.choice(self.army)
        draft = draft.copy()
        if (draft[side] & draft[kind]).bit_count() < ARMY.count(kind):
            square = self.any_of(squares & PAWN_SQUARES if kind == PAWNS else squares)
            draft[side] |= square
            draft[kind] |= square
        return draft

    def changed(self, draft):
        choice = self.random.getrandbits(3)
        free = unused(draft)
        if choice < 4:
            origin = self.any_of(chess.BB_ALL ^ free)
            landing = self.any_of(free & PAWN_SQUARES if draft[PAWNS] & origin else free)
            return moved(draft, origin, landing)
        if choice < 6:
            return self.with_piece(draft, free)
        square = self.any_of(extras(draft))
        draft = moved(draft, square, 0)
        return self.with_piece(draft, square) if choice == 7 else draft

    def anneal(self):
        draft = None
        energy = math.inf
        for _ in range(SOLVES):
            proposal = self.changed(draft) if draft else self.first_draft()
            proposed = self.energy(proposal) if is_open(proposal) else math.inf
            if proposed == 0:
                return proposal
            if proposed < energy - 0.4 * math.log(1 - self.random.random()):
                draft = proposal
                energy = proposed
        return None

    def without_idle(self, draft):
        untried = extras(draft)
        while untried:
            square = untried & -untried
            untried ^= square
            fewer = moved(draft, square, 0)
            if self.energy(fewer) == 0:
                draft = fewer
                untried = extras(draft)
        return draft


def make_puzzles(count, *, par, goal="stars", stars=1, seed):
    annealer = Annealer(par, goal, stars, seed)
    made = set()
    while len(made) < count:
        draft = annealer.anneal()
        if draft and is_open(draft := annealer.without_idle(draft)):
            made.add(bk.Puzzle(*annealer.question(draft), avoid="attacks", capture=goal == "check"))
    return list(made)
