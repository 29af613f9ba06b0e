"""PGN: every position of each game's main line.

python-chess plays the moves, but does not split the text. Its own reader skips what it does not
recognise, so that "Sf3" moves a pawn and an open comment swallows the games after it.
"""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from bitknight._chess.files.fen import Record, record, usual
from bitknight._text.text import INVISIBLE
from bitknight._values import extras
from bitknight._values.errors import ParseError, show

TAG_START = r'\[\s*+([\w+#=:-]++)\s*+["“]'
FIRST_MOVE = "[N♘]?[a-h][34]"  # White's; none is legal as Black's reply

_TAG = re.compile(rf'{TAG_START}(.*?)["”]\s*+\]')
_TOKEN = re.compile(
    rf"{_TAG.pattern}|\[.*|\{{[^}}]*+\}}?|;.*|[()]|[0-9]++[.…]++|\$[0-9]+"
    rf"|[^\s{INVISIBLE}{{}}();$]++(?:\([QRBN]\))?|[}}$]"
)
_JUDGEMENTS = "-+=/!?#±∓∞⩲⩱□‼⁇⁉⁈"
_REMARK = re.compile(rf"[{{;].*|\$[0-9]+|[.…]+|[{_JUDGEMENTS}\u2013]{{1,3}}|e\.p\.|[ND]", re.DOTALL)
_NUMBER = re.compile(r"([0-9]{1,9})([.…]*)")
_RESULTS = "1-0", "0-1", "1/2-1/2", "1/2", "½-½", "*"
_SPELLINGS = str.maketrans("♔♕♖♗♘♚♛♜♝♞\u2013\xd7:o", "KQRBNKQRBN-xxO", "()")
_STANDARD = "", "standard", "normal", "classical", "chess", "fromposition"
_CHESS960 = "chess960", "fischerandom", "fischerrandom", "freestyle"
_UNCLOSED = {"{": "a comment opens here and does not close", "(": "a variation does not close"}
_Token: TypeAlias = tuple[int, str]  # with its line


def records(lines: Iterable[_Token], keep: Sequence[str]) -> Iterator[Record]:
    """A game yields its first position and one after each move, up to any fault."""
    for tags, moves in filter(any, _games(_tokens(lines))):
        try:
            yield from _positions(tags, moves, keep)
        except ParseError as error:
            yield error


def _tokens(lines: Iterable[_Token]) -> Iterator[_Token]:
    """Tags, numbers, moves, results and brackets. A comment that does not close is "{"."""
    comment = 0  # the line on which an open comment began
    for number, line in lines:
        if comment and _TAG.match(line):
            yield comment, "{"
        elif comment:
            _, closed, line = line.partition("}")
            if not closed:
                continue
        comment = 0
        for match in _TOKEN.finditer("" if line.startswith(("%", "```")) else line):
            comment = number if match[0][0] == "{" and match[0][-1] != "}" else 0
            if match[0] == "--" or not _REMARK.fullmatch(match[0]):
                yield number, match[0]
    if comment:
        yield comment, "{"


def _games(tokens: Iterable[_Token]) -> Iterator[tuple[list[_Token], list[_Token]]]:
    """The tags and the main line of each game. A variation that does not close is "("."""
    tags, moves, opened, previous = list[_Token](), list[_Token](), list[_Token](), 0
    for (line, token), (_, following) in itertools.pairwise(itertools.chain(tokens, [(0, "")])):
        # With no moves, the tags begin again after a blank line. With no tags, each line may be
        # one of a list of openings.
        is_again = len(tags) > 1 and line > previous + 1 and tags[0][1].startswith(token.split()[0])
        is_first = token == "1." and line > previous and re.match(FIRST_MOVE, following)
        if (moves or opened or is_again) if token[0] == "[" else is_first and not (tags or opened):
            yield tags, moves + opened[:1]
            tags, moves, opened = [], [], []
        previous = line
        if token[0] == "[":
            tags.append((line, token))
        elif token in _UNCLOSED:
            opened.append((line, token))
        elif token == ")" and opened:
            opened.pop()
        elif not opened and token.translate(_SPELLINGS) in _RESULTS:
            yield tags, [*moves, (line, "*")] if tags else moves
            tags, moves = [], []
        elif not opened:
            moves.append((line, token))
    yield tags, moves + opened[:1]


def _positions(tokens: list[_Token], moves: list[_Token], keep: Sequence[str]) -> Iterator[Record]:
    tags: dict[str, _Token] = {}
    listed, kept = [], [""] * len(keep)
    for line, token in tokens:
        if not (tag := _TAG.fullmatch(token)):
            raise ParseError('this tag is not in the form [Name "value"]', line)
        tags[tag[1].lower()] = line, re.sub(r'\\([\\"])', r"\1", tag[2])
        kept = [tags.get(name.lower(), (0, ""))[1] for name in keep]
        listed += [record(*tags["fen"], kept)] if tag[1].lower() == "fen" and not moves else []
    yield from listed[:-1]  # with no moves, FEN tags are a list of positions
    if moves and moves[-1][1] in ("*", tags.get("result", (0, ""))[1]):  # 0-0 is also a move
        moves = moves[:-1]
    line, token = (tokens or moves)[0]
    if not (tags or token in _UNCLOSED or re.match(rf"[0-9]|{FIRST_MOVE}", token)):
        raise ParseError(f"{show(token)} stands outside any game", line)
    board, last, lead = _start(tags), 0, None if "fen" in tags else 0
    yield line, board.fen(), kept
    for line, token in moves:
        if number := _NUMBER.fullmatch(token):  # it may repeat or lag, but a jump is a lost move
            lead = int(number[1]) - board.fullmove_number if lead is None else lead
            if not last <= (last := int(number[1])) <= (due := board.fullmove_number + lead):
                raise ParseError(f"move {last} stands where move {due} belongs", line)
            continue
        move = re.sub(r"e\.?p\.?$|/(?=[QRBN])", "", token.translate(_SPELLINGS).rstrip(_JUDGEMENTS))
        try:
            board.push_san(token if token == "--" else move)
        except ValueError:
            cause = f"{show(token)} is not a legal move, in English notation, at this point"
            raise ParseError(_UNCLOSED.get(token, cause), line) from None
        yield line, board.fen(), kept


def _start(tags: dict[str, _Token]) -> Any:
    line, variant = tags.get("variant", (0, ""))
    if (name := variant.lower().replace(" ", "")) not in _STANDARD + _CHESS960:
        raise ParseError(f"only standard chess and Chess960 are read, not {show(variant)}", line)
    line, fen = tags.get("fen", (0, extras.chess().STARTING_FEN))
    try:
        board = extras.chess().Board(usual(fen))
    except ValueError as error:
        raise ParseError(str(error), line) from None
    board.chess960 = name in _CHESS960 or board.has_chess960_castling_rights()
    return board
