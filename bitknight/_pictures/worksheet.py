"""A worksheet of mazes, as one HTML page that needs no other file."""

from collections.abc import Callable, Iterator
from html import escape

_QUESTIONS, _ANSWERS = 6, 12  # to a printed page

# A page's content is at most 180 by 250 mm, which fits both A4 and Letter inside these margins.
_STYLE = """
@page { margin: 13mm 14mm }
body { margin: 0; font: 10pt/1.3 sans-serif; color: #1c2028; background: #fff }
section { max-width: 180mm; margin: 0 auto }
section + section { break-before: page }
header { display: flex; justify-content: space-between; align-items: baseline }
h1 { margin: 0; font-size: 16pt }
header span { color: #555; font-size: 8pt }
p { margin: 1mm 0 0 }
div { display: grid; grid-template-columns: repeat(2, 1fr); gap: 2mm 8mm; margin-top: 4mm }
.questions figure { justify-self: center }
figure { margin: 0; min-width: 0; break-inside: avoid }
figcaption { padding-left: 3.5mm }
svg { display: block; width: auto; max-width: 100%; height: 70mm }
.answers div { grid-template-columns: repeat(3, 1fr); gap: 1.5mm 4mm }
.answers svg { height: 48mm }
.answers figcaption { padding-left: 2mm; font-size: 7.5pt; line-height: 1.2 }
@media screen { section { padding: 8mm } }
"""

Figure = Callable[[int], tuple[str, str]]  # a maze's caption and its SVG, by its index


def lines(count: int, rules: str, note: str, question: Figure, answer: Figure) -> Iterator[str]:
    yield '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width">'
    yield f"<title>Knight mazes</title>\n<style>{_STYLE}</style>"
    for kind, title, words, figure, most in (
        ("questions", "Knight mazes", f"<p>{escape(rules)}</p>", question, _QUESTIONS),
        ("answers", "Answers", "", answer, _ANSWERS),
    ):
        for first in range(0, count, most):
            yield f'<section class="{kind}">'
            yield f"<header><h1>{title}</h1><span>{escape(note)}</span></header>{words}<div>"
            for index in range(first, min(count, first + most)):
                caption, svg = figure(index)
                yield f"<figure><figcaption><b>{index + 1}.</b> {escape(caption)}</figcaption>"
                yield f"{svg}</figure>"
            yield "</div></section>"
    yield "</html>"
