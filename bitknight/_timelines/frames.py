"""Checking the arrays and boards that a Timeline is given."""

from collections.abc import Iterable, Iterator, Mapping, Set, Sized
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bitknight._boards.board import Board
from bitknight._values import limits
from bitknight._values.columns import bool_array
from bitknight._values.errors import LimitError, show
from bitknight._values.piece import KNIGHT, Piece
from bitknight._values.work import spans

_LEAST_SQUARES = 1024  # the limit counts each frame as at least this many squares
_WORK = 1 << 20  # squares unpacked at once
_NO_FRAMES = "a timeline needs at least one frame, got none"


class Frames(NamedTuple):
    shape: tuple[int, int, int]  # times, ranks and files
    blocked: Iterable[NDArray[np.bool_]]  # the ranks of each frame in turn, some at a time


def checked_frames(frames: Any, piece: Piece) -> Frames:
    if hasattr(frames, "__array__") and np.asarray(frames).dtype != object:
        if np.shape(frames)[:1] == (0,):
            raise ValueError(_NO_FRAMES)
        array = bool_array(frames, "frames", "[time, rank, file]")
        count, height, width = array.shape
        _require_room(count, height, width)
        return Frames((count, height, width), [array])
    if not isinstance(frames, Iterable) or isinstance(frames, str | bytes | Set | Mapping):
        raise TypeError(
            "frames must be a bool array, [time, rank, file], or a list of boards or of arrays; "
            f"got {show(frames)}"
        )

    # Each frame is packed as it comes, because a generator may mutate one array and yield it again.
    count = len(frames) if isinstance(frames, Sized) else 0
    packed = bytearray()
    for time, given in enumerate(frames):
        frame = _checked_frame(given, f"frame {time}", piece)
        its_shape = (frame.height, frame.width) if isinstance(frame, Board) else frame.shape
        if time == 0:
            shape = height, width = its_shape
        if its_shape != shape:
            raise ValueError(
                f"frames must be of one size, but frame 0 is {size_of(shape)} "
                f"and frame {time} is {size_of(its_shape)}"
            )
        count = max(count, time + 1)
        _require_room(count, height, width)
        packed += _packed_ranks(frame).tobytes()
    if not packed:
        raise ValueError(_NO_FRAMES)
    ranks = np.frombuffer(packed, np.uint8).reshape(count * height, -1)
    return Frames((count, height, width), _unpacked_ranks(ranks, width))


def stored_frames(shape: tuple[int, int, int], walls: bytes) -> Frames:
    """The frames of a pickle. `walls` has a bit a square, with no padding between ranks."""
    count, height, width = shape
    bits = np.frombuffer(walls, np.uint8)

    def bands() -> Iterator[NDArray[np.bool_]]:
        for low, high in spans(0, count * height, 8 + _WORK // width // 8 * 8):
            part = bits[low * width // 8 : -(-high * width // 8)]
            yield np.unpackbits(part, count=(high - low) * width).view(np.bool_).reshape(-1, width)

    return Frames(shape, bands())


def _checked_frame(frame: Any, name: str, piece: Piece) -> Board | NDArray[np.bool_]:
    if not isinstance(frame, Board):
        return bool_array(frame, name, "[rank, file]")
    if piece == KNIGHT != frame.piece:
        raise ValueError(
            f"{name} is a board for {frame.piece!r}, but the timeline's piece is the knight; "
            f"a frame gives only its walls, so pass piece={frame.piece!r}"
        )
    return frame


def _packed_ranks(frame: Board | NDArray[np.bool_]) -> NDArray[np.uint8]:
    if isinstance(frame, Board):
        return frame._grid.walls.bits(frame._grid.whole)
    return np.packbits(frame, axis=1, bitorder="little")


def _unpacked_ranks(ranks: NDArray[np.uint8], width: int) -> Iterator[NDArray[np.bool_]]:
    for low, high in spans(0, len(ranks), 1 + _WORK // width):
        yield np.unpackbits(ranks[low:high], 1, width, "little").view(np.bool_)


def size_of(shape: tuple[int, ...]) -> str:
    return f"{shape[1]}x{shape[0]}"


def _require_room(count: int, height: int, width: int) -> None:
    if count * max(width * height, _LEAST_SQUARES) > limits.FLOOD_SQUARES:
        raise LimitError(
            f"a timeline may have {limits.FLOOD_SQUARES:,} squares in all its frames, with each "
            f"counted as at least {_LEAST_SQUARES:,}, and this has {count:,} of {width}x{height}; "
            "frames that repeat need be given only once"
        )
