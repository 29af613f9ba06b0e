"""PGN: every position of each game's main line.

python-chess plays the moves, but does not split the text. Its own reader skips what it does not
recognise, so that "Sf3" moves a pawn and an open comment swallows the games after it.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from bitknight import _extras
from bitknight._errors import ParseError, show
from bitknight._formats.text import INVISIBLE, Record

TAG = re.compile(r'\[\s*+(\w++)\s++["“](.*?)["”]\s*+\]')

_TOKEN = re.compile(
    rf"{TAG.pattern}|\{{[^{{}}]*+\}}?|;.*|[()]|[0-9]++\.++|\$[0-9]+|[^\s{INVISIBLE}{{}}();$]++|[}}$]"
)
_REMARK = re.compile(r"[{;].*|\$[0-9]+|[0-9]*+[.…]*+|[-+=/!?±∓∞]{1,3}|e\.p\.", re.DOTALL)
_RESULTS = "1-0", "0-1", "1/2-1/2", "½-½", "*"
_SPELLINGS = str.maketrans("♔♕♖♗♘♚♛♜♝♞\u2013", "KQRBNKQRBN-", "!?")
_VARIANTS = "standard", "from position", "chess960", "chess 960", "fischerandom"


def records(lines: Iterable[str], skipped: int) -> Iterator[Record]:
    """A game yields its first position and one after each move, up to any fault."""
    return _games(_extras.chess(), _tokens(lines, skipped))


def _tokens(lines: Iterable[str], skipped: int) -> Iterator[tuple[int, str | ParseError]]:
    """Tags, moves, results and brackets, without comments, move numbers and other remarks."""
    comment = 0  # the line on which an open comment began
    for number, line in enumerate(lines, skipped + 1):
        if comment:
            inside, closed, rest = line.partition("}")
            if "{" in inside or TAG.match(inside.strip()):
                yield comment, ParseError("a comment opens here and does not close", comment)
            elif not closed:
                continue
            else:
                line = rest
            comment = 0
        for match in _TOKEN.finditer("" if line.startswith("%") else line):
            token = match[0]
            if comment:
                yield comment, ParseError("a comment opens here and does not close", comment)
            comment = number if token[0] == "{" and token[-1] != "}" else 0
            if token == "--" or not _REMARK.fullmatch(token):
                yield number, token
    if comment:
        yield comment, ParseError("a comment opens here and does not close", comment)


def _games(chess: Any, tokens: Iterable[tuple[int, str | ParseError]]) -> Iterator[Record]:
    game = _Game(chess)
    for number, token in tokens:
        tag = TAG.fullmatch(token) if isinstance(token, str) else None
        if tag and (game.has_begun or tag[1].lower() in game.tags):
            yield from game.end()
            game = _Game(chess)
        if isinstance(token, ParseError):
            yield from game.fail(token)
        elif tag:
            game.tags[tag[1].lower()] = number, tag[2]
        elif token.translate(_SPELLINGS) in _RESULTS and not game.variations:
            yield from game.end()
            game = _Game(chess)
        else:
            yield from game.play(number, token)
    yield from game.end()


class _Game:
    def __init__(self, chess: Any) -> None:
        self._chess = chess
        self._board: Any = None  # stays None, or becomes it, once the game has a fault
        self.tags: dict[str, tuple[int, str]] = {}
        self.variations: list[int] = []  # the lines on which they opened
        self.has_begun = False

    def play(self, number: int, token: str) -> Iterator[Record]:
        yield from self._begin(number)
        if token == "(":
            self.variations.append(number)
        elif token == ")" and self.variations:
            self.variations.pop()
        elif self._board and not self.variations:
            try:
                self._board.push_san(token.translate(_SPELLINGS))
                self._board.clear_stack()
                yield number, self._board.fen()
            except ValueError:
                cause = f"{show(token)} is not a legal move, in English notation, at this point"
                yield from self.fail(ParseError(cause, number))

    def fail(self, error: ParseError) -> Iterator[Record]:
        if self._board or not self.has_begun:
            yield error.line or 0, error
        self._board, self.has_begun = None, True

    def end(self) -> Iterator[Record]:
        if self.tags:
            yield from self._begin(max(self.tags.values())[0])
        if self.variations:
            cause = "a variation opens here and does not close"
            yield from self.fail(ParseError(cause, self.variations[0]))

    def _begin(self, number: int) -> Iterator[Record]:
        if self.has_begun:
            return
        line, variant = self.tags.get("variant", (number, "standard"))
        try:
            if variant.lower() not in _VARIANTS:
                raise ValueError(f"the variant {show(variant)} is not read")
            line, fen = self.tags.get("fen", (number, self._chess.STARTING_FEN))
            self._board = self._chess.Board(fen, chess960=variant.lower() in _VARIANTS[2:])
        except ValueError as error:
            yield from self.fail(ParseError(str(error), line))
        else:
            self.has_begun = True
            yield line, self._board.fen()
