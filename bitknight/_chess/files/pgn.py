"""PGN: every position of each game's main line.

python-chess plays the moves, but does not split the text. Its own reader skips what it does not
recognise, so that "Sf3" moves a pawn and an open comment swallows the games after it.
"""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bitknight._chess.files.fen import Record, record, usual
from bitknight._text.text import INVISIBLE
from bitknight._values import extras
from bitknight._values.errors import ParseError, show

TAG_START = r'\[\s*+([\w+#=:-]++)\s*+["“]'
FIRST_MOVE = "[N♘]?[a-h][34]"  # White's; none is legal as Black's reply

_TAG = re.compile(rf'{TAG_START}(.*?)["”]\s*+\]')
_TOKEN = re.compile(
    rf"{_TAG.pattern}|\{{[^}}]*+\}}?|;.*|[()]|[0-9]++[.…]++|\$[0-9]+"
    rf"|[^\s{INVISIBLE}{{}}();$]++(?:\([QRBN]\))?|[}}$]"
)
_JUDGEMENTS = "-+=/!?#±∓∞⩲⩱□‼⁇⁉⁈"
_REMARK = re.compile(rf"[{{;].*|\$[0-9]+|[.…]+|[{_JUDGEMENTS}\u2013]{{1,3}}|e\.p\.|[ND]", re.DOTALL)
_NUMBER = re.compile(r"([0-9]{1,9})([.…]*)")
_RESULTS = "1-0", "0-1", "1/2-1/2", "1/2", "½-½", "*"
_SPELLINGS = str.maketrans("♔♕♖♗♘♚♛♜♝♞\u2013\xd7:o", "KQRBNKQRBN-xxO", "()")
_STANDARD = "", "standard", "normal", "classical", "chess", "fromposition"
_CHESS960 = "chess960", "fischerandom", "fischerrandom", "freestyle"


def records(lines: Iterable[str], skipped: int, keep: Sequence[str]) -> Iterator[Record]:
    """A game yields its first position and one after each move, up to any fault."""
    game, previous = _Game(keep), 0
    tokens = itertools.chain(_tokens(lines, skipped), [(0, "[")])
    for (line, token), (_, following) in itertools.pairwise(tokens):
        if isinstance(token, ParseError):
            yield from game.fail(token)
            continue
        tag, is_result = _TAG.fullmatch(token), game.is_result(token, str(following))
        if is_result or game.is_over_at(token, tag, str(following), gap=line - previous):
            yield from game.end()
            game = _Game(keep)
        if tag:
            game.tag(line, tag[1].lower(), re.sub(r'\\([\\"])', r"\1", tag[2]))
        elif not is_result:
            yield from game.read(line, token)
        previous = line
    yield from game.end()


def _tokens(lines: Iterable[str], skipped: int) -> Iterator[tuple[int, str | ParseError]]:
    """Tags, move numbers, moves, results and brackets, without comments and other remarks."""
    comment = 0  # the line on which an open comment began
    for number, line in enumerate(lines, skipped + 1):
        if comment and _TAG.match(line):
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


class _Game:
    def __init__(self, keep: Sequence[str]) -> None:
        self._keep = [name.lower() for name in keep]
        self._board: Any = None
        self._has_text = self._has_failed = False
        self._numbers: tuple[int, int] | None = None  # the last, and their lead over the board's
        self._tags: dict[str, str] = {}
        self._lines: dict[str, int] = {}  # of the tags
        self._fens: list[Record] = []
        self._variations: list[int] = []  # the lines on which they opened

    def is_result(self, token: str, following: str) -> bool:
        """A forfeit is one if the Result tag says so and it comes last: 0-0 is also a move."""
        is_forfeit = token == self._tags.get("result") and following[0] == "["
        return (is_forfeit or token.translate(_SPELLINGS) in _RESULTS) and not self._variations

    def is_over_at(self, token: str, tag: re.Match[str] | None, following: str, gap: int) -> bool:
        """At a tag after the moves, or when the tags begin again after a blank line in their place.

        Without tags, the file may be a list of openings, one to a line.
        """
        if tag:
            is_again = len(self._tags) > 1 and tag[1].lower() == next(iter(self._tags))
            return self._has_text or (is_again and gap > 1)
        is_opening = gap and token == "1." and re.match(FIRST_MOVE, following)
        return bool(is_opening) and not (self._tags or self._variations)

    def tag(self, line: int, name: str, value: str) -> None:
        self._tags[name], self._lines[name] = value, line
        if name == "fen":
            self._fens.append(record(line, value, self._kept()))

    def read(self, line: int, token: str) -> Iterator[Record]:
        self._has_text = True
        number = _NUMBER.fullmatch(token)
        if token == "(":
            self._variations.append(line)
        elif token == ")" and self._variations:
            self._variations.pop()
        elif not (self._tags or self._board or number or re.match(FIRST_MOVE, token)):
            yield from self.fail(ParseError(f"{show(token)} stands outside any game", line))
        elif not self._variations:
            yield from self._begin(line)
            if not self._has_failed:
                yield from self._count(line, int(number[1])) if number else self._play(line, token)

    def fail(self, error: ParseError) -> Iterator[Record]:
        if not self._has_failed:
            yield error
        self._has_failed = True

    def end(self) -> Iterator[Record]:
        if self._tags and not self._has_text:
            yield from self._fens[:-1]  # with no moves, FEN tags are a list of positions
        if self._tags:
            yield from self._begin(max(self._lines.values()))
        if self._variations:
            yield from self.fail(_unclosed("variation", self._variations[0]))

    def _kept(self) -> list[str]:
        return [self._tags.get(name, "") for name in self._keep]

    def _count(self, line: int, number: int) -> Iterator[Record]:
        """Numbers may repeat, and count from 0, or from anything after a FEN. A jump is a loss."""
        due = self._board.fullmove_number
        last, lead = self._numbers or (0, number - due if "fen" in self._tags else 0)
        self._numbers = number, lead
        if not last <= number <= due + lead:
            yield from self.fail(
                ParseError(f"move {number} stands where move {due + lead} belongs", line)
            )

    def _play(self, line: int, token: str) -> Iterator[Record]:
        move = re.sub(r"e\.?p\.?$|/(?=[QRBN])", "", token.translate(_SPELLINGS).rstrip(_JUDGEMENTS))
        try:
            self._board.push_san(token if token == "--" else move)
        except ValueError:
            cause = f"{show(token)} is not a legal move, in English notation, at this point"
            yield from self.fail(ParseError(cause, line))
        else:
            self._board.clear_stack()
            yield line, self._board.fen(), self._kept()

    def _begin(self, line: int) -> Iterator[Record]:
        if self._board or self._has_failed:
            return
        chess, variant = extras.chess(), self._tags.get("variant", "")
        at, name = self._lines.get("variant", line), variant.lower().replace(" ", "")
        try:
            if name not in _STANDARD + _CHESS960:
                raise ValueError(f"only standard chess and Chess960 are read, not {show(variant)}")
            at = self._lines.get("fen", line)
            self._board = chess.Board(usual(self._tags.get("fen", chess.STARTING_FEN)))
        except ValueError as error:
            yield from self.fail(ParseError(str(error), at))
        else:
            self._board.chess960 = name in _CHESS960 or self._board.has_chess960_castling_rights()
            yield at, self._board.fen(), self._kept()
