"""PGN: every position of each game's main line.

python-chess plays the moves, but does not split the text. Its own reader skips what it does not
recognise, so that "Sf3" moves a pawn and an open comment swallows the games after it.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from bitknight._text.text import INVISIBLE, Record
from bitknight._values import extras
from bitknight._values.errors import ParseError, show

TAG = re.compile(r'\[\s*+(\w++)\s++["“](.*?)["”]\s*+\]')

_TOKEN = re.compile(
    rf"{TAG.pattern}|\{{[^}}]*+\}}?|;.*|[()]|[0-9]++[.…]++|\$[0-9]+"
    rf"|[^\s{INVISIBLE}{{}}();$]++(?:\([QRBN]\))?|[}}$]"
)
_JUDGEMENTS = "-+=/!?#±∓∞⩲⩱□‼⁇⁉⁈"
_REMARK = re.compile(rf"[{{;].*|\$[0-9]+|[.…]+|[{_JUDGEMENTS}\u2013]{{1,3}}|e\.p\.|[ND]", re.DOTALL)
_NUMBER = re.compile(r"([0-9]{1,9})([.…]*)")
_RESULTS = "1-0", "0-1", "1/2-1/2", "1/2", "½-½", "*"
_SPELLINGS = str.maketrans("♔♕♖♗♘♚♛♜♝♞\u2013\xd7:o", "KQRBNKQRBN-xxO", "()")
_STANDARD = "", "standard", "normal", "classical", "chess", "fromposition"
_CHESS960 = "chess960", "fischerandom", "fischerrandom", "freestyle"


def records(lines: Iterable[str], skipped: int) -> Iterator[Record]:
    """A game yields its first position and one after each move, up to any fault."""
    return _games(extras.chess(), _tokens(lines, skipped))


def _tokens(lines: Iterable[str], skipped: int) -> Iterator[tuple[int, str | ParseError]]:
    """Tags, move numbers, moves, results and brackets, without comments and other remarks."""
    comment = 0  # the line on which an open comment began
    for number, line in enumerate(lines, skipped + 1):
        if comment and TAG.match(line):
            yield comment, _unclosed("comment", comment)
        elif comment:
            _, closed, line = line.partition("}")
            if not closed:
                continue
        comment = 0
        for match in _TOKEN.finditer("" if line.startswith("%") else line):
            token = match[0]
            if token[0] == "[" and not match[1]:
                yield number, ParseError('this tag is not in the form [Name "value"]', number)
                break
            comment = number if token[0] == "{" and token[-1] != "}" else 0
            if token == "--" or not _REMARK.fullmatch(token):
                yield number, token
    if comment:
        yield comment, _unclosed("comment", comment)


def _unclosed(what: str, line: int) -> ParseError:
    return ParseError(f"a {what} opens here and does not close", line)


def _games(chess: Any, tokens: Iterable[tuple[int, str | ParseError]]) -> Iterator[Record]:
    game = _Game(chess)
    for line, token in tokens:
        if isinstance(token, ParseError):
            yield from game.fail(token)
            continue
        tag = TAG.fullmatch(token)
        is_result = token.translate(_SPELLINGS) in _RESULTS and not game.variations
        is_next_tag = tag and (game.has_text or tag[1].lower() in game.tags)
        if is_result or is_next_tag or (token == "1." and game.may_end()):
            yield from game.end()
            game = _Game(chess)
        if tag:
            game.tags[tag[1].lower()] = line, tag[2]
        elif not is_result:
            yield from game.read(line, token)
    yield from game.end()


class _Game:
    def __init__(self, chess: Any) -> None:
        self._chess = chess
        self._board: Any = None
        self._has_failed = False
        self._moves = 0
        self._renumbering: int | None = None  # a game from a FEN may count its moves from 1
        self.tags: dict[str, tuple[int, str]] = {}
        self.variations: list[int] = []  # the lines on which they opened
        self.has_text = False

    def may_end(self) -> bool:
        """Whether move 1 would begin another game, as in a list of openings."""
        return bool(self._moves or self._has_failed) and self.has_text and not self.variations

    def read(self, line: int, token: str) -> Iterator[Record]:
        self.has_text = True
        number = _NUMBER.fullmatch(token)
        if token == "(":
            self.variations.append(line)
        elif token == ")" and self.variations:
            self.variations.pop()
        elif not (self.tags or self._board or number):
            yield from self.fail(ParseError(f"{show(token)} stands outside any game", line))
        elif not self.variations:
            yield from self._begin(line)
            if not self._has_failed:
                yield from self._count(line, int(number[1])) if number else self._play(line, token)

    def fail(self, error: ParseError) -> Iterator[Record]:
        if not self._has_failed:
            yield error.line or 0, error
        self._has_failed = True

    def end(self) -> Iterator[Record]:
        if self.tags:
            yield from self._begin(max(self.tags.values())[0])
        if self.variations:
            yield from self.fail(_unclosed("variation", self.variations[0]))

    def _count(self, line: int, number: int) -> Iterator[Record]:
        if self._renumbering is None:
            self._renumbering = number - self._board.fullmove_number if "fen" in self.tags else 0
        if number != (due := self._board.fullmove_number + self._renumbering):
            yield from self.fail(ParseError(f"move {number} stands where move {due} belongs", line))

    def _play(self, line: int, token: str) -> Iterator[Record]:
        move = re.sub(r"e\.?p\.?$|/(?=[QRBN])", "", token.translate(_SPELLINGS).rstrip(_JUDGEMENTS))
        try:
            self._board.push_san(token if token == "--" else move)
        except ValueError:
            cause = f"{show(token)} is not a legal move, in English notation, at this point"
            yield from self.fail(ParseError(cause, line))
        else:
            self._board.clear_stack()
            self._moves += 1
            yield line, self._board.fen()

    def _begin(self, line: int) -> Iterator[Record]:
        if self._board or self._has_failed:
            return
        at, variant = self.tags.get("variant", (line, ""))
        name = variant.lower().replace(" ", "")
        try:
            if name not in _STANDARD + _CHESS960:
                raise ValueError(f"only standard chess and Chess960 are read, not {show(variant)}")
            at, fen = self.tags.get("fen", (line, self._chess.STARTING_FEN))
            self._board = self._chess.Board(fen)
        except ValueError as error:
            yield from self.fail(ParseError(str(error), at))
        else:
            self._board.chess960 = name in _CHESS960 or self._board.has_chess960_castling_rights()
            yield at, self._board.fen()
