"""A scene as a labelled grid of text."""

from collections.abc import Iterator

from bitknight._pictures.scene import Scene, short
from bitknight._values.square import file_name


def lines(scene: Scene) -> Iterator[str]:
    """The highest rank first, then the file letters. The scene must not be downscaled.

    Programs read these grids, so a cell has one number: a route's first move to it, or its last.
    """
    left, low, width, height = scene.window
    marks = dict.fromkeys(scene.goals, "T") | dict.fromkeys(scene.starts, "N")
    marks |= dict.fromkeys(scene.overlay.avoided, "!") | dict(scene.overlay.pieces)
    moves = {point: move for move, point in reversed(scene.stops)}
    if scene.stops and moves[scene.stops[-1][1]]:
        moves[scene.stops[-1][1]] = scene.stops[-1][0]
    marks |= {point: short(move) for point, move in moves.items()}
    marks_by_rank: dict[int, dict[int, str]] = {}
    for (file, rank), mark in marks.items():
        marks_by_rank.setdefault(rank - low, {})[file - left] = mark

    highest = 0 if scene.written is None else scene.written.max()
    cell = max(map(len, [str(highest), file_name(left + width - 1), *marks.values()]))
    margin = len(str(low + height))
    for row in reversed(range(height)):
        cells = ["x" if blocked else "." for blocked in scene.blocked[row].tolist()]
        for column, mark in marks_by_rank.get(row, {}).items():
            cells[column] = mark
        if scene.written is not None:
            depths = scene.written[row].tolist()
            cells = [text if n < 0 else str(n) for text, n in zip(cells, depths, strict=True)]
        yield " ".join([str(low + row + 1).rjust(margin), *(text.rjust(cell) for text in cells)])
    yield " ".join([" " * margin, *(file_name(left + i).rjust(cell) for i in range(width))])
