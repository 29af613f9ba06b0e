"""Checking the arrays and boards that a Timeline is given."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bitknight._boards.board import Board
from bitknight._values import limits
from bitknight._values.columns import bool_array
from bitknight._values.errors import LimitError, show
from bitknight._values.piece import KNIGHT, Piece

_LEAST_SQUARES = 1024  # a smaller frame takes as much room as this
_NO_FRAMES = "a timeline needs at least one frame, got none"


def checked_frames(frames: Any, piece: Piece) -> list[NDArray[np.bool_]]:
    """The frames in order, in one or more `[time, rank, file]` arrays."""
    if hasattr(frames, "__array__") and np.asarray(frames).dtype != object:
        if np.shape(frames)[:1] == (0,):
            raise ValueError(_NO_FRAMES)
        array = bool_array(frames, "frames", "[time, rank, file]")
        _require_room(*array.shape)
        return [array]
    if not isinstance(frames, Iterable) or isinstance(frames, str | bytes | Set | Mapping):
        raise TypeError(
            "frames must be a bool array, [time, rank, file], or a list of boards or of arrays; "
            f"got {show(frames)}"
        )

    arrays: list[NDArray[np.bool_]] = []
    for time, frame in enumerate(frames):
        array = _checked_frame(frame, f"frame {time}", piece)
        if arrays and array.shape != arrays[0].shape[1:]:
            raise ValueError(
                f"frames must be of one size, but frame 0 is {size_of(arrays[0])} "
                f"and frame {time} is {size_of(array)}"
            )
        _require_room(time + 1, *array.shape)
        arrays.append(array[None])
    if not arrays:
        raise ValueError(_NO_FRAMES)
    return arrays


def _checked_frame(frame: Any, name: str, piece: Piece) -> NDArray[np.bool_]:
    if not isinstance(frame, Board):
        # A generator may yield one array again and again, and change it in between.
        return bool_array(frame, name, "[rank, file]").copy()
    if piece == KNIGHT != frame.piece:
        raise ValueError(
            f"{name} is a board for {frame.piece!r}, but the timeline's piece is the knight; "
            f"a frame gives only its walls, so pass piece={frame.piece!r}"
        )
    _require_room(1, frame.height, frame.width)
    return frame.to_array()


def size_of(array: NDArray[np.bool_]) -> str:
    return f"{array.shape[-1]}x{array.shape[-2]}"


def _require_room(count: int, height: int, width: int) -> None:
    if count * max(width * height, _LEAST_SQUARES) > limits.FLOOD_SQUARES:
        raise LimitError(
            f"a timeline may have {limits.FLOOD_SQUARES:,} squares in all its frames, with each "
            f"counted as at least {_LEAST_SQUARES:,}, and this has {count:,} of {width}x{height}; "
            "frames that repeat need be given only once"
        )
