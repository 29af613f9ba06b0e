"""The words for why there is no route."""

from bitknight._engines.grids.grid import Points
from bitknight._engines.questions.reasons import Cause, Reason
from bitknight._pictures.scene import ChessOverlay
from bitknight._values.errors import count_moves, digits
from bitknight._values.square import Point, Square

_WORDS = {
    Cause.NONE: "reachable: a route of {moves} leads {between}",
    Cause.BLOCKED: "blocked: {end} is not a free square{obstacle}",
    Cause.BOXED_IN: "cannot move: there is no move from {start}",
    Cause.CUT_OFF: "cut off: no route leads {between}",
    Cause.TOO_FAR: "too far: it takes {moves} to get {between}, more than {k}",
    Cause.OUT_OF_RANGE: "too far: no route of up to {k_moves} leads {between}",
    Cause.NO_PARITY: "wrong parity: no route {between} has an {parity} number of moves",
    Cause.LATE_PARITY: "wrong parity: the shortest {parity} route {between} has {moves}",
    Cause.GAP: "too far: {end} is taken in {moves}, or else in more than {k}",
    Cause.CANNOT_WAIT: "cannot move: {end} is reached in {moves}, with no way to use up more",
    Cause.OUT_OF_STEP: "wrong length: {end} is reached in {moves}, but no route has exactly {k}",
}


def worded(reason: Reason, starts: Points, target: Point, k: int | None, obstacle: str) -> str:
    start = Square(*starts[0]) if len(starts) == 1 else "any start"
    end = Square(*target)
    k = k or 0
    return _WORDS[reason.cause].format(
        start=start,
        end=end,
        between=f"from {start} to {end}",
        moves=count_moves(reason.moves),
        k=digits(k),
        k_moves=count_moves(k),
        parity="odd" if k % 2 else "even",
        obstacle=obstacle,
    )


def obstacle(overlay: ChessOverlay, start: Point, target: Point, may_capture: bool | None) -> str:
    """The clause that says why a knight cannot land on a square of a chess position.

    `may_capture` is None if the call has no `capture` option.
    """
    piece = overlay.pieces.get(target)
    mover = overlay.pieces.get(start)
    if target in overlay.avoided:
        return ", because it is attacked"
    if piece is None:
        return ""
    if may_capture is None or mover is None:
        return ", because a piece stands on it"
    if piece.isupper() == mover.isupper():
        return ", because a piece of the knight's own side stands on it"
    if piece in "Kk":
        return ", because the king stands on it, and cannot be taken"
    if may_capture:
        return ", and the piece on it cannot be taken, because it is defended"
    return "; only a capture (capture=True, --capture) can end on a piece"
