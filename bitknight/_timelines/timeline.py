"""Timeline: the value, and its questions."""

from collections.abc import Iterable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bitknight import _stored
from bitknight._boards.board import Board
from bitknight._boards.route import Route
from bitknight._engines.grids.grid import Grid
from bitknight._engines.grids.walls import Walls
from bitknight._engines.searches.periods.cycles import Frontiers
from bitknight._engines.searches.periods.steppers import ShiftStepper, String
from bitknight._timelines import timed
from bitknight._timelines.frames import Frames, checked_frames, size_of, stored_frames
from bitknight._values import checks
from bitknight._values.columns import bool_array
from bitknight._values.errors import show
from bitknight._values.piece import KNIGHT, Piece
from bitknight._values.public import public
from bitknight._values.square import Point, SquareLike, Window, locate
from bitknight._values.work import lazy

_PRINTED_FRAMES = 4
_PRINTED_SQUARES = 2**14  # larger frames are not printed


@public
class Timeline:
    """An immutable board whose walls change with every move.

    `frames` is a bool array, `[time, rank, file]`, in which True is blocked, or some boards. The
    move that ends at time t lands on a free square of frame t, and its `via` is judged there too.
    After the last frame they go on from `loop_from`; -1 keeps the last for ever. With `wait`,
    staying on a free square is a move. Each question starts at time `at`.

    >>> shut, ajar = bk.Board(3, 1, blocked="b1"), bk.Board(3, 1)
    >>> bk.Timeline([shut, shut, ajar], piece=bk.WAZIR, wait=True).path("a1", "c1")
    <Route a1 a1 b1 c1, 3 moves>
    """

    def __init__(
        self,
        frames: ArrayLike | Iterable[Board | ArrayLike],
        *,
        piece: Piece = KNIGHT,
        wait: bool = False,
        loop_from: SupportsIndex = 0,
    ) -> None:
        checks.instance(piece, Piece, "piece")
        wait = checks.flag(wait, "wait")
        first = checks.integer(loop_from, "loop_from")
        checked = checked_frames(frames, piece)
        count = checked.shape[0]
        if not -count <= first < count:
            raise ValueError(
                f"loop_from must be a frame from 0 to {count - 1}, or from {-count} to -1 to count "
                f"from the end; got {show(first)}"
            )
        self._set_frames(checked, piece, wait, first % count)

    def _set_frames(self, frames: Frames, piece: Piece, wait: bool, loop_from: int) -> None:
        self._piece = piece
        self._wait = wait
        count, self._height, self._width = frames.shape
        window = Window(0, 0, self._width, self._height)
        self._stepper = ShiftStepper(piece, window, frames.blocked, count, loop_from, wait)

    @classmethod
    def _of(
        cls, shape: tuple[int, int, int], walls: bytes, piece: Piece, wait: bool, loop_from: int
    ) -> "Timeline":
        timeline = cls.__new__(cls)
        timeline._set_frames(stored_frames(shape, walls), piece, wait, loop_from)
        return timeline

    # Questions.

    def can_reach(
        self, start: SquareLike, target: SquareLike, k: SupportsIndex, *, at: SupportsIndex = 0
    ) -> bool:
        """Whether the piece can stand on `target` after exactly `k` moves.

        >>> timeline = bk.Timeline([bk.Board(8), bk.Board(8), bk.Board(8, blocked="h8")])
        >>> [timeline.can_reach("a1", "h8", 10**18 + more) for more in (0, 2, 4)]
        [True, True, False]
        """
        origin, end, frame = self._question(start, target, at)
        frontiers = self._frontiers_to(origin, end, checks.integer(k, "k", 0), frame)
        return frontiers is not None

    def distance(
        self, start: SquareLike, target: SquareLike, *, at: SupportsIndex = 0
    ) -> int | None:
        """The fewest moves from `start` to `target`, waits included, or None if there is no route.

        >>> timeline = bk.Timeline([bk.Board(8), bk.Board(8, blocked="b3")])
        >>> timeline.distance("a1", "b3"), timeline.distance("a1", "b3", at=1)
        (None, 1)
        """
        walk = timed.shortest_walk(self._stepper, *self._question(start, target, at), trace=False)
        return None if walk is None else walk.moves

    def path(
        self,
        start: SquareLike,
        target: SquareLike,
        k: SupportsIndex | None = None,
        *,
        at: SupportsIndex = 0,
    ) -> Route | None:
        """A shortest route, or one of exactly `k` moves; None if there is none.

        A wait shows as a repeated square. The route's picture has the walls that never move.

        >>> bk.Timeline([bk.Board(8), bk.Board(8, blocked="b3")]).path("a1", "d4")
        <Route a1 c2 d4, 2 moves>
        """
        origin, end, frame = self._question(start, target, at)
        if k is None:
            walk = timed.shortest_walk(self._stepper, origin, end, frame, trace=True)
            return None if walk is None else Route._of(self._board_of_fixed_walls, walk.legs)
        k = checks.integer(k, "k", 0)
        frontiers = self._frontiers_to(origin, end, k, frame)
        if frontiers is None:
            return None
        return Route._of(self._board_of_fixed_walls, frontiers.legs([origin], end, k))

    def frontier(
        self, start: SquareLike | NDArray[np.bool_], k: SupportsIndex, *, at: SupportsIndex = 0
    ) -> NDArray[np.bool_]:
        """Where the piece can stand after exactly `k` moves, as `[rank, file]`.

        `start` may be such an array too, so one call can go on from another.

        >>> timeline = bk.Timeline([bk.Board(8), bk.Board(8, blocked="b3")])
        >>> int(timeline.frontier(timeline.frontier("a1", 1), 1, at=1).sum())
        6
        """
        frontiers = Frontiers(self._stepper, self._starts(start), self._frame(at))
        return self._table(frontiers.at(checks.integer(k, "k", 0)))

    def _frontiers_to(self, start: Point, target: Point, k: int, frame: int) -> Frontiers | None:
        """The frontiers from `start`, if F(k) holds the target."""
        stepper = self._stepper
        if k and not stepper.holds(stepper.motion.free[stepper.frame_at(frame + k)], target):
            return None
        frontiers = Frontiers(stepper, stepper.string_of([start]), frame)
        return frontiers if frontiers.holds(target, k) else None

    # Arguments and results.

    def _question(
        self, start: SquareLike, target: SquareLike, at: SupportsIndex
    ) -> tuple[Point, Point, int]:
        origin = locate(start, self._width, self._height, "start")
        end = locate(target, self._width, self._height, "target")
        return origin, end, self._frame(at)

    def _frame(self, at: SupportsIndex) -> int:
        return self._stepper.frame_at(checks.integer(at, "at", 0))

    def _starts(self, start: Any) -> String:
        is_rows = isinstance(start, list) and any(isinstance(row, list) for row in start)
        if not is_rows and not getattr(start, "ndim", 0):
            return self._stepper.string_of([locate(start, self._width, self._height, "start")])
        array = bool_array(start, "start", "[rank, file]")
        if array.shape != (self._height, self._width):
            raise ValueError(
                f"start is an array for a {size_of(array.shape)} board, "
                f"but the frames are {self._width}x{self._height}"
            )
        return np.asarray(self._stepper.packed([~array], 1)[0])

    def _table(self, string: String) -> NDArray[np.bool_]:
        table = np.empty((self._height, self._width), np.bool_)
        self._stepper.fill(table, string)
        return table

    def _board(self, free: String) -> Board:
        bands = self._stepper.unpacked(free[None])
        bits = np.concatenate([np.packbits(band, axis=1, bitorder="little") for band in bands])
        return Board._of(Grid(self._piece, Walls.from_bits(self._width, bits)))

    @lazy
    def _board_of_fixed_walls(self) -> Board:
        return self._board(np.bitwise_or.reduce(self._stepper.motion.free))

    # The timeline as a value.

    def _fields(self) -> tuple[Any, ...]:
        motion = self._stepper.motion
        shape = len(motion.free), self._height, self._width
        walls = b"".join(np.packbits(band).data for band in self._stepper.unpacked(motion.free))
        return shape, walls, self._piece, self._wait, motion.loop_from

    def __eq__(self, other: object) -> bool:
        return self._fields() == other._fields() if isinstance(other, Timeline) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._fields())

    def __reduce__(self) -> tuple[Any, ...]:
        return _stored.reduced(Timeline, *self._fields())

    def __repr__(self) -> str:
        motion = self._stepper.motion
        count = len(motion.free)
        parts = [
            f"{self._width}x{self._height}",
            "1 frame" if count == 1 else f"{count} frames",
            repr(self._piece),
        ]
        if self._wait:
            parts.append("may wait")
        if motion.loop_from:
            parts.append(f"loops from {motion.loop_from}")
        return f"<Timeline {', '.join(parts)}>"

    def __str__(self) -> str:
        """The first frames, as diagrams."""
        if self._width * self._height > _PRINTED_SQUARES:
            return repr(self)
        frames = self._stepper.motion.free
        lines = [repr(self)]
        for time, free in enumerate(frames[:_PRINTED_FRAMES]):
            lines += [f"time {time}", str(self._board(free))]
        if len(frames) > _PRINTED_FRAMES:
            lines.append(f"and {len(frames) - _PRINTED_FRAMES} more")
        return "\n".join(lines)
