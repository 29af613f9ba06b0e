"""The answers to a task that was read: its letters, or each query with its reason."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from bitknight._core import knight_kernel
from bitknight._diagrams.task_file import Task
from bitknight._values.errors import digits
from bitknight._values.piece import KNIGHT, Piece
from bitknight._values.square import Square

if TYPE_CHECKING:
    from bitknight._boards.reach import Reach

_LETTERS = np.frombuffer(b"NY", np.uint8)


def letters(task: Task, piece: Piece, reach: "Reach | None" = None) -> str:
    """One Y or N for each query. `reach` is the task's flood, if the caller has it already."""
    files, ranks, k = task.queries.T
    if task.blocked.shape == (8, 8) and piece == KNIGHT:
        free = int.from_bytes(np.packbits(~task.blocked, bitorder="little"), "little")
        start = 1 << 8 * task.start.rank + task.start.file
        frontiers = np.empty(len(k), np.uint64)
        knight_kernel.frontier_at_each(free, start, k.astype(np.uint64), frontiers)
        holds = frontiers.view(np.int64) >> 8 * ranks + files & 1
    else:
        reach = reach or _flood(task, piece)
        holds = reach.can_reach_each(files, ranks, k).view(np.uint8)
        for row, huge in task.huge_k.items():
            holds[row] = reach.can_reach((files[row], ranks[row]), huge)
    return bytes(_LETTERS.take(holds)).decode()


def explained(task: Task, piece: Piece) -> Iterator[str]:
    """A line for each query: the query, its letter and the reason."""
    reach = _flood(task, piece)
    for row, letter in enumerate(letters(task, piece, reach)):
        file, rank, k = task.queries[row].tolist()
        k = task.huge_k.get(row, k)
        yield f"{Square(file, rank)} {digits(k)} {letter} {reach.explain((file, rank), k)}"


def _flood(task: Task, piece: Piece) -> "Reach":
    from bitknight._boards.board import Board  # here, so that the 8x8 task does not wait for it

    return Board.from_array(task.blocked, piece=piece).flood(task.start)
