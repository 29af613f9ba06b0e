"""Why a move is forbidden, in words for a child. Whether it is forbidden is up to `rules_kernel`.

Squares are masks of one bit.
"""

import functools
from collections.abc import Iterator

from bitknight._pictures.chessmen import NAMES
from bitknight._positions.avoid_kernel import weighs_material
from bitknight._positions.exchange_kernel import WORTH
from bitknight._positions.sliders_kernel import BLACK, KINGS, PAWNS, WHITE
from bitknight._puzzles import search
from bitknight._puzzles.arena_kernel import PUZZLE_WORDS
from bitknight._puzzles.encoding import AVOID, CAPTURE, GOALS, MUST_CHECK, START, Encoded, enemy_of
from bitknight._puzzles.notation import NAME_OF, letter_on

HOW_IT_MOVES = {
    "N": "a knight moves in an L: two squares one way, then one to the side",
    "B": "a bishop moves only along diagonals",
    "R": "a rook moves only along a rank or a file",
    "Q": "a queen moves only along a rank, a file or a diagonal",
    "K": "a king moves only one square at a time",
}
_WORTH = dict(zip("PNBRQK", WORTH[PAWNS:].tolist(), strict=True))


def piece_on(puzzle: Encoded, square: int) -> str:
    """The piece's name and square, as in "the pawn on c6"."""
    return f"the {NAMES[letter_on(puzzle, square).lower()]} on {NAME_OF[square]}"


def mover_of(puzzle: Encoded) -> str:
    return NAMES[letter_on(puzzle, puzzle[START]).lower()]


def squares_in(mask: int) -> Iterator[int]:
    while mask:
        yield mask & -mask
        mask &= mask - 1


def goals_now(puzzle: Encoded) -> int:
    return puzzle[PUZZLE_WORDS] if len(puzzle) > PUZZLE_WORDS else puzzle[GOALS] & ~puzzle[START]


def why_forbidden(puzzle: Encoded, landing: int) -> str:
    start = puzzle[START]
    letter = letter_on(puzzle, start)
    if landing == start:
        return f"the {mover_of(puzzle)} is already on {NAME_OF[start]}"
    between = _between(letter, start, landing)
    if between is None:
        return HOW_IT_MOVES[letter]
    pieces = puzzle[WHITE] | puzzle[BLACK]
    if obstacles := between & (pieces | goals_now(puzzle)):
        nearest = obstacles & -obstacles if start < landing else 1 << obstacles.bit_length() - 1
        thing = piece_on(puzzle, nearest) if nearest & pieces else f"the star on {NAME_OF[nearest]}"
        return f"a {mover_of(puzzle)} cannot jump over {thing}"
    return why_closed(puzzle, landing)


def why_closed(puzzle: Encoded, square: int) -> str:
    """Why the mover may not land on a square, from wherever it comes."""
    enemy = enemy_of(puzzle, puzzle[START])
    if square & (puzzle[WHITE] | puzzle[BLACK]) & ~enemy & ~puzzle[START]:
        return f"{piece_on(puzzle, square)} is your own piece"
    if square & enemy & ~takeable(puzzle):
        when = " before its turn" if square & puzzle[GOALS] else ""
        return f"you may not take {piece_on(puzzle, square)}{when}"
    return _why_attacked(puzzle, square)


def takeable(puzzle: Encoded) -> int:
    victims = ~puzzle[KINGS] if puzzle[CAPTURE] else 0
    return enemy_of(puzzle, puzzle[START]) & (victims | goals_now(puzzle))


def _why_attacked(puzzle: Encoded, square: int) -> str:
    """Name the cheapest attacker, which is the one that counts under every rule."""
    enemy = enemy_of(puzzle, puzzle[START])
    attackers = _attackers(puzzle, square, enemy)
    attacker = min(attackers, key=lambda at: _WORTH[letter_on(puzzle, at)])
    reason = f"{NAME_OF[square]} is attacked by {piece_on(puzzle, attacker)}"
    mover = letter_on(puzzle, puzzle[START])
    if not weighs_material(puzzle[AVOID]) or mover == "K":
        return reason
    if square & enemy and _is_open_to_last_move(puzzle, square):
        return f"{reason}, and only your last move may trade your {mover_of(puzzle)}"
    if _WORTH[letter_on(puzzle, attacker)] < _WORTH[mover]:
        return f"{reason}, which is worth less than your {mover_of(puzzle)}"
    if any(_attackers(puzzle, square, (puzzle[WHITE] | puzzle[BLACK]) & ~enemy)):
        return f"{reason}, and you lose more than you win if both sides go on taking there"
    return f"{reason}, and none of your pieces defends it"


def _is_open_to_last_move(puzzle: Encoded, square: int) -> bool:
    """Whether the mover could land on the square if that were the only goal."""
    alone = list(puzzle[:PUZZLE_WORDS])
    alone[GOALS] = square
    alone[MUST_CHECK] = False
    _, landings, _ = search.options(tuple(alone))
    return bool(landings & square)


def _attackers(puzzle: Encoded, square: int, side: int) -> Iterator[int]:
    """The pieces of one side that attack a square, with the mover lifted off."""
    shields = (puzzle[WHITE] | puzzle[BLACK]) ^ puzzle[START]
    pawn = "P" if side & puzzle[WHITE] else "p"
    for at in squares_in(side & shields & _in_range(square)):
        letter = letter_on(puzzle, at)
        between = _between(pawn if letter == "P" else letter, at, square)
        if between is not None and not between & shields:
            yield at


@functools.cache
def _in_range(square: int) -> int:
    """The squares from which some piece attacks it, on an empty board."""
    others = (at for at in NAME_OF if at != square)
    return sum(at for at in others if any(_between(kind, at, square) is not None for kind in "NQ"))


@functools.cache
def _between(letter: str, origin: int, target: int) -> int | None:
    """The squares that a piece passes to attack `target`, or None if it does not move that way.

    `letter` is a capital for either colour, except that "p" is a black pawn.
    """
    first, last = origin.bit_length() - 1, target.bit_length() - 1
    files = last % 8 - first % 8
    ranks = last // 8 - first // 8
    length = max(abs(files), abs(ranks))
    is_straight = files * ranks == 0
    is_diagonal = abs(files) == abs(ranks)
    can_attack = {
        "P": (abs(files), ranks) == (1, 1),
        "p": (abs(files), ranks) == (1, -1),
        "N": abs(files * ranks) == 2,
        "B": is_diagonal,
        "R": is_straight,
        "Q": is_straight or is_diagonal,
        "K": length == 1,
    }
    if not can_attack[letter]:
        return None
    passed = range(first, last, (last - first) // length)[1:] if letter in "BRQ" else ()
    return sum(1 << bit for bit in passed)
