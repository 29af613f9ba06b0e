"""Draw the pictures of the README and the guide, into docs/pictures."""

from pathlib import Path

import bitknight as bk

DOCS = Path(__file__).parent.parent / "docs"


def pictures():
    """Each file's path and its text."""
    board = bk.Board(8, blocked="c2 d4")
    position = bk.Position.from_fen("4k3/8/8/3p4/8/8/8/1N2K3")
    puzzle = bk.Puzzle("8/8/2pp4/8/8/1N3b2/8/8", "b3", "f2 b7 f7", avoid="attacks")
    drawn = {
        "puzzle": puzzle.to_svg(answer=True),
        "question": board.to_svg(start="a1", targets="h8"),
        "route": board.path("a1", "h8").to_svg(),
        "flood": board.flood("a1").to_svg(),
        "position": position.flood("b1", avoid="attacks").path("d6").to_svg(),
    }
    return {DOCS / f"pictures/{name}.svg": text for name, text in drawn.items()}


if __name__ == "__main__":
    for path, text in pictures().items():
        path.write_text(text, encoding="utf-8")
