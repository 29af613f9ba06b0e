"""Reading PGN as a stream of batches, each of whole games."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._games import boundaries_kernel, characters_kernel, tokens_kernel
from bitknight._games.replayed import Replayed
from bitknight._games.tags import SourceText
from bitknight._positions.files import clues
from bitknight._text import text as texts
from bitknight._values import limits
from bitknight._values.errors import LimitError

BATCH = 1 << 19  # characters scanned at once, unless a game is longer
# It goes before an unfinished game, so that its first token cannot pass for a title or a comment.
_EMPTY_COMMENT = "{}"

_Table: TypeAlias = NDArray[np.int64]


def batches(text: Iterator[str]) -> Iterator[Replayed]:
    """Play the games of a text. A batch is valid only until the next one is read."""
    head, text = texts.head(text, clues.OPENS_PGN_COMMENT)
    is_pgn = any(clues.OPENS_GAME(line.strip(clues.BLANK)) for line in head)
    # If every line is a title, none is skipped, so that a text that is not PGN is a fault.
    scanner = _Scanner(skips_titles=not all(map(clues.is_pgn_title, head)))
    line = 1
    number = 0  # of the next game
    rest = ""
    is_final = False
    while not is_final:
        source, is_final = _extended(rest, text)
        # A token that is cut short could pass for another, so only whole lines are scanned.
        end = len(source) if is_final else source.rfind("\n") + 1
        codes = _one_byte_each(source)[:end]
        tokens, game_table, used = scanner.scan(source, codes, is_final)
        if len(game_table):
            batch = Replayed(SourceText(source, line), tokens, game_table, number)
            if not is_pgn and batch.is_bad.any():  # not even skipping may hide that it is not PGN
                raise batch.fault(int(np.argmax(batch.is_bad)))
            is_pgn = True
            number = batch.next_number
            yield batch
            del batch  # or it would stay in memory while the next is made

        is_in_game = used < len(tokens)
        done = int(tokens[used, tokens_kernel.START]) if is_in_game else end
        line += int(np.count_nonzero(codes[:done] == characters_kernel.NEWLINE))
        rest = source[done:]
        if is_in_game:
            rest = _EMPTY_COMMENT + rest
        if len(rest) > limits.RECORD_LENGTH:
            raise LimitError(
                f"line {line}: this {'game' if is_in_game else 'line'} is past the limit of "
                f"{limits.RECORD_LENGTH:,} characters, or holds a comment that does not close"
            )


def _extended(rest: str, text: Iterator[str]) -> tuple[str, bool]:
    """`rest` with about a batch more of the text, and whether the text has ended.

    For a game longer than a batch, `rest` at least doubles, so the repeated scans add up to O(n).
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
    codes[wide] = characters_kernel.STAND_INS.take(points[wide].astype(np.int64), mode="clip")
    return codes


class _Scanner:
    """Cuts text into tokens and games. It reuses its tables: new ones cost as much as a scan."""

    def __init__(self, *, skips_titles: bool) -> None:
        self._skips_titles = skips_titles
        self._tokens = np.empty((0, tokens_kernel.TOKEN_WIDTH), np.int64)
        self._games = np.empty((0, boundaries_kernel.GAME_WIDTH), np.int64)

    def scan(
        self, source: str, codes: NDArray[np.uint8], is_final: bool
    ) -> tuple[_Table, _Table, int]:
        """The tokens, the whole games among them, and the number of tokens that those use."""
        self._tokens = _with_room(self._tokens, len(codes))
        at = count = 0
        while at < len(codes):
            line_end = source.find("\n", at) + 1 or len(source)
            if self._skips_titles and clues.is_pgn_title(source[at:line_end]):
                at = line_end
            else:
                at, count = tokens_kernel.scan(codes, at, self._tokens, count)
        tokens = self._tokens[:count]
        self._games = _with_room(self._games, len(tokens))
        count, used = boundaries_kernel.split(codes, tokens, is_final, self._games)
        return tokens, self._games[:count], used


def _with_room(table: _Table, rows: int) -> _Table:
    """The table, or a new one if it has too few rows. Spare rows take no memory until written."""
    return table if len(table) >= rows else np.empty((rows + rows // 2, table.shape[1]), np.int64)
