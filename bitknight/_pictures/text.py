"""A scene as a labelled grid of text."""

from collections.abc import Iterator

from bitknight._pictures.scene import Scene
from bitknight._values.square import file_name


def lines(scene: Scene) -> Iterator[str]:
    """The highest rank first, then the file letters. The scene must not be downscaled."""
    left, low, width, height = scene.window
    marks = dict.fromkeys(scene.goals, "T") | dict.fromkeys(scene.starts, "N")
    marks |= dict.fromkeys(scene.scenery.avoided, "!") | dict(scene.scenery.pieces)
    marks |= scene.numbers()
    marks_by_rank: dict[int, dict[int, str]] = {}
    for (file, rank), mark in marks.items():
        marks_by_rank.setdefault(rank - low, {})[file - left] = mark

    highest = 0 if scene.written is None else scene.written.max()
    singles = (mark for mark in marks.values() if "," not in mark)
    widths = [max(map(len, [str(highest), file_name(left + width - 1), *singles]))] * width
    for (file, _), mark in marks.items():  # a list of moves widens its own file only
        widths[file - left] = max(widths[file - left], len(mark))
    margin = len(str(low + height))
    for row in reversed(range(height)):
        cells = ["x" if blocked else "." for blocked in scene.blocked[row].tolist()]
        for column, mark in marks_by_rank.get(row, {}).items():
            cells[column] = mark
        if scene.written is not None:
            levels = scene.written[row].tolist()
            cells = [text if n < 0 else str(n) for text, n in zip(cells, levels, strict=True)]
        yield " ".join([str(low + row + 1).rjust(margin), *map(str.rjust, cells, widths)])
    names = map(file_name, range(left, left + width))
    yield " ".join([" " * margin, *map(str.rjust, names, widths)])
