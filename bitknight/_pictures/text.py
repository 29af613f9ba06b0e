"""A scene as a labelled grid of text."""

from collections.abc import Iterator

from bitknight._pictures.scene import Scene, short
from bitknight._values.square import Point, file_name


def lines(scene: Scene) -> Iterator[str]:
    """The highest rank first, then the file letters. The scene must not be downscaled."""
    left, low, width, height = scene.window
    overlays = _overlays(scene)
    overlays_by_row: dict[int, dict[int, str]] = {}
    for (file, rank), symbol in overlays.items():
        overlays_by_row.setdefault(rank - low, {})[file - left] = symbol

    highest = 0 if scene.written is None else scene.written.max()
    cell = max(map(len, [str(highest), file_name(left + width - 1), *overlays.values()]))
    margin = len(str(low + height))
    for row in reversed(range(height)):
        cells = ["x" if blocked else "." for blocked in scene.blocked[row].tolist()]
        for column, symbol in overlays_by_row.get(row, {}).items():
            cells[column] = symbol
        if scene.written is not None:
            depths = scene.written[row].tolist()
            cells = [text if n < 0 else str(n) for text, n in zip(cells, depths, strict=True)]
        yield " ".join([str(low + row + 1).rjust(margin), *(text.rjust(cell) for text in cells)])
    yield " ".join([" " * margin, *(file_name(left + i).rjust(cell) for i in range(width))])


def _overlays(scene: Scene) -> dict[Point, str]:
    """The symbol of each square that holds something. Later kinds overwrite earlier ones.

    A route's square shows one number, so that programs can parse the grid: the first move to it.
    The square on which the route ends shows its last move instead, unless that is the start.
    """
    overlays = dict.fromkeys(scene.goals, "T") | dict.fromkeys(scene.starts, "N")
    overlays |= dict.fromkeys(scene.overlay.avoided, "!")
    overlays |= scene.overlay.pieces
    moves = {point: move for move, point in reversed(scene.stops)}
    if scene.stops:
        last_move, end = scene.stops[-1]
        if moves[end] > 0:
            moves[end] = last_move
    return overlays | {point: short(move) for point, move in moves.items()}
