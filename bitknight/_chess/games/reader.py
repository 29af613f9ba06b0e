"""Reading PGN as a stream of batches, each of whole games."""

import itertools
import re
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._chess.files import fen, formats, text as texts
from bitknight._chess.games.replayed import Replayed
from bitknight._chess.games.tags import Source
from bitknight._kernels.scan.pgn import characters, games, tokens
from bitknight._values import limits
from bitknight._values.errors import LimitError

BATCH = 1 << 19  # characters scanned at once, unless a game is longer

_Table: TypeAlias = NDArray[np.int64]
# Any move at all after "1." counts, so that a bad first game does not pass for a title.
_OPENS_ANY_MOVE = r"1\s*+\.++\s*+([KQRBND♔-♞]\s++)?\S{0,4}[a-h][1-8]\b(?!\s*+[A-Za-z]{4})"
OPENS_GAME = "|".join(
    [r"\{", formats.OPENS_TAG, formats.OPENS_SPLIT_TAG, formats.OPENS_MOVES, _OPENS_ANY_MOVE]
)
# Nor may a damaged first tag pass for one. But a title may be in brackets, as "[My games]" is.
_TAG_NAMES = r"Event|Site|Date|Round|(White|Black)(?!\sto\s)|Result|FEN|SetUp|Variant"
_DAMAGED_TAG = re.compile(
    rf"""\[\s*+(?i:{_TAG_NAMES})(?![^\W\d_])  # a usual name
    |\[\s*+\w++\s++(['\u2018].*['\u2019]|\S.*["”])\s*+\]  # the wrong quotes, or only the last
    |[^\s\[]{{0,3}}\[?\w++\s*+["“].*["”]\]  # no opening bracket, or something before it
    """,
    re.VERBOSE,
)


def batches(text: Iterator[str], words: int) -> Iterator[Replayed]:
    """Play the games of a text, keeping the first `words` uint64s of each position.

    A batch can be asked about only until the next is read.
    """
    line, text = _without_title(text)
    scanner = _Scanner()
    number = 0  # of the next game
    rest = ""
    is_final = False
    while not is_final:
        source, is_final = _extended(rest, text)
        # A token that is cut short could pass for another, so only whole lines are scanned.
        end = len(source) if is_final else source.rfind("\n") + 1
        codes = _one_byte_each(source)[:end]
        found, game_table, used = scanner.scan(codes, is_final)
        if len(game_table):
            batch = Replayed(Source(source, line), found, game_table, number, words)
            number = batch.next_number
            yield batch
            del batch  # or it would stay in memory while the next is made

        is_in_game = used < len(found)
        done = int(found[used, tokens.START]) if is_in_game else end
        line += int(np.count_nonzero(codes[:done] == characters.NEWLINE))
        rest = source[done:]
        if is_in_game and rest.startswith(("%", "`")):
            rest = f" {rest}"  # it did not open its line, so it must not pass for an escape
        if len(rest) > limits.RECORD_LENGTH:
            raise LimitError(
                f"line {line}: this {'game' if is_in_game else 'line'} is past the limit of "
                f"{limits.RECORD_LENGTH:,} characters, or holds a comment that does not close"
            )


def _without_title(text: Iterator[str]) -> tuple[int, Iterator[str]]:
    """Skip the lines above the first game. Returns the number of the next line, and the rest."""
    head, text = texts.head(text)
    titles = head[: _count_titles(head)]
    start = next(text)[sum(len(title) + 1 for title in titles) :]
    return len(titles) + 1, itertools.chain([start], text)


def _count_titles(head: list[str]) -> int:
    """The lines to skip above the first game.

    One that looks like a damaged tag is not skipped, so that it is reported, unless it holds no FEN
    and a blank line sets it apart from the first good tag.
    """
    count = formats.count_titles(head, OPENS_GAME)
    lines = [line.strip(fen.BLANK) for line in head[: count + 1]]
    has_tags = lines[count].startswith("[")
    for index, line in enumerate(lines[:count]):
        is_apart = has_tags and not lines[count - 1] and not fen.HOLDS_FEN.match(line)
        if _DAMAGED_TAG.match(line) and not is_apart:
            return index
    return count


def _extended(rest: str, text: Iterator[str]) -> tuple[str, bool]:
    """`rest` with more text, and whether that is all.

    A game that is longer than a batch at least doubles each time, so the scans add up to O(n).
    """
    wanted = min(len(rest) + max(BATCH, len(rest)), limits.RECORD_LENGTH + 1)
    parts = [rest]
    length = len(rest)
    for block in text:
        parts.append(block)
        length += len(block)
        if length >= wanted:
            return "".join(parts), False
    return "".join(parts), True


def _one_byte_each(source: str) -> NDArray[np.uint8]:
    if source.isascii():
        return np.frombuffer(source.encode(), np.uint8)
    points = np.frombuffer(source.encode("utf-32-le", "surrogatepass"), "<u4")
    codes = points.astype(np.uint8)
    wide = np.flatnonzero(points > 127)
    codes[wide] = characters.STAND_INS.take(points[wide].astype(np.int64), mode="clip")
    return codes


class _Scanner:
    """Its tables serve every batch, since fresh memory would cost as much as the scan itself."""

    def __init__(self) -> None:
        self._tokens = np.empty((0, tokens.TOKEN_WIDTH), np.int64)
        self._games = np.empty((0, games.GAME_WIDTH), np.int64)

    def scan(self, codes: NDArray[np.uint8], is_final: bool) -> tuple[_Table, _Table, int]:
        """The tokens, the whole games among them, and the number of tokens that those use."""
        self._tokens = _with_room(self._tokens, len(codes))
        found = self._tokens[: tokens.scan(codes, self._tokens)]
        self._games = _with_room(self._games, len(found))
        count, used = games.split(codes, found, is_final, self._games)
        return found, self._games[:count], used


def _with_room(table: _Table, rows: int) -> _Table:
    """Rows that are never written take no memory."""
    return table if len(table) >= rows else np.empty((rows + rows // 2, table.shape[1]), np.int64)
