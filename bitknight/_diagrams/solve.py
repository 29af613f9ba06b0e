"""Answering a task file, whose board may have any size and any piece."""

import numpy as np

from bitknight._core.queries_kernel import FILE, RANK, K
from bitknight._diagrams.task_file import Task
from bitknight._values.errors import LimitError
from bitknight._values.limits import INFINITY
from bitknight._values.piece import KNIGHT, Piece

_LETTERS = np.frombuffer(b"NY", np.uint8)


def solve(task: Task, piece: Piece = KNIGHT) -> str:
    """One Y or N for each query, from one search."""
    files, ranks, k = (task.queries[:, column] for column in (FILE, RANK, K))
    if not piece.is_reversible and k.max() >= INFINITY:  # the reader kept only its parity
        raise LimitError(
            f"for {piece!r}, which cannot always step back, K in a task file must be less than "
            "2**62; ask about a larger one with `bitknight path`"
        )
    reach = task.board._with_piece(piece).flood(task.start)
    return _LETTERS.take(reach.can_reach_each(files, ranks, k)).tobytes().decode()
