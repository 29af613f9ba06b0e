"""One batch of games once they are played: their positions, moves, tags and faults."""

import numpy as np
from numpy.typing import NDArray

from bitknight._games import (
    boundaries_kernel,
    fens_kernel,
    moves_kernel,
    replay_kernel,
    setups,
    tokens_kernel,
)
from bitknight._games.tags import SourceText, TagSpans
from bitknight._positions.files import clues
from bitknight._text import comments
from bitknight._text.text import NOT_TEXT, UNDECODED
from bitknight._values.errors import ParseError, show

_CAUSES = {
    tokens_kernel.BAD_TAG: 'this tag is not in the form [Name "value"]',
    tokens_kernel.UNCLOSED_COMMENT: "a comment opens here and does not close, or it quotes a game",
    tokens_kernel.VARIATION: "a variation does not close",
    tokens_kernel.CLOSING: "a ')' closes no variation",
    tokens_kernel.POSITION: 'a FEN must stand in a tag above its game, as [FEN "..."]',
    tokens_kernel.CUT_SHORT: "the file is cut short: this game has a Result tag, but no result",
}


class Replayed:
    """The played games of one batch. Its methods take a game by its index in the batch.

    A bad game keeps its positions up to the fault.
    """

    def __init__(
        self,
        source: SourceText,
        token_table: NDArray[np.int64],
        game_table: NDArray[np.int64],
        first_number: int,
    ) -> None:
        self.source = source
        # Text between games uses up no number: it has that of the game after it.
        is_game = 1 - game_table[:, boundaries_kernel.IS_STRAY]
        self.numbers = is_game.cumsum() - is_game + first_number
        self.next_number = int(self.numbers[-1] + is_game[-1])
        self._tokens = token_table
        self._games = game_table
        self._bad_setups: dict[int, str] = {}
        self.is_chess960 = np.zeros(len(game_table), np.bool_)
        starts = self._starts()
        self.is_chess960 |= setups.have_chess960_rights(starts)

        room = int(game_table[:, boundaries_kernel.LENGTH].sum())
        table = np.empty((moves_kernel.STATE_WORDS, room), np.uint64)
        played = np.empty(room, np.int64)
        count = replay_kernel.replay(token_table, game_table, starts, table, played)
        self.table = np.ascontiguousarray(table[:, :count])  # [word of the state, position]
        self.moves = played[:count]
        self.lengths = game_table[:, boundaries_kernel.LENGTH]
        self.is_bad = game_table[:, boundaries_kernel.FAULT] != boundaries_kernel.NONE
        self.is_listed = game_table[:, boundaries_kernel.IS_LISTED] != 0

    def _starts(self) -> NDArray[np.uint64]:
        """The first state of each game. A bad FEN or Variant tag becomes the FAULT of its game."""
        starts = np.empty((len(self._games), moves_kernel.STATE_WORDS), np.uint64)
        starts[:] = np.array(setups.INITIAL, np.uint64)
        for column in boundaries_kernel.VARIANT_TAG, boundaries_kernel.FEN_TAG:
            has_tag = self._games[:, column] != boundaries_kernel.NONE
            chosen = np.flatnonzero(
                has_tag & (self._games[:, boundaries_kernel.FAULT] == boundaries_kernel.NONE)
            )
            spans = self._spans(self._games[chosen, column]).tolist()
            for game, span in zip(chosen.tolist(), spans, strict=True):
                _, value = self.source.tag(*span)
                try:
                    if column == boundaries_kernel.FEN_TAG:
                        starts[game] = setups.state_of(value)
                    else:
                        self.is_chess960[game] = setups.names_chess960(value)
                except ParseError as error:
                    self._games[game, boundaries_kernel.FAULT] = self._games[game, column]
                    self._bad_setups[game] = error.cause
        return starts

    def _spans(self, indices: NDArray[np.int64]) -> NDArray[np.int64]:
        return self._tokens[indices, tokens_kernel.START : tokens_kernel.END + 1]

    def plies(self) -> NDArray[np.int64]:
        """For each position, the half-moves before it in its game."""
        return _indices_in_groups(self.lengths)

    def fen_tag(self, game: int) -> str:
        start, end = self._spans(self._games[game, boundaries_kernel.FEN_TAG]).tolist()
        return self.source.tag(start, end)[1]

    def tag_spans(self, is_chosen: NDArray[np.bool_]) -> TagSpans:
        """The tags of some games, each of which must have a first position."""
        firsts = self._games[is_chosen, boundaries_kernel.FIRST]
        counts = self._games[is_chosen, boundaries_kernel.MOVETEXT] - firsts
        spans = self._spans(np.repeat(firsts, counts) + _indices_in_groups(counts))
        return TagSpans(self.source, self.numbers[is_chosen], counts, spans)

    def fault(self, game: int) -> ParseError:
        start = int(self._tokens[self._games[game, boundaries_kernel.FAULT], tokens_kernel.START])
        cause = self._bad_setups.get(game) or self._cause(game)
        if cause != NOT_TEXT:
            cause += self._advice(game)
        return ParseError(cause, self.source.line_at(start))

    def _advice(self, game: int) -> str:
        """The end of the message, if the line of the fault may be meant as a title or a note."""
        facts = self._games[game].tolist()
        first_kind, game_start, _, _ = self._tokens[facts[boundaries_kernel.FIRST]].tolist()
        kind, start, _, _ = self._tokens[facts[boundaries_kernel.FAULT]].tolist()
        text = self.source.text
        line = text[text.rfind("\n", 0, start) + 1 :].lstrip("{} \t")
        line_start = len(text) - len(line)
        is_word = kind == tokens_kernel.UNKNOWN
        opens_game = line_start == game_start and first_kind != tokens_kernel.TAG
        if not (opens_game and (is_word or start == game_start)):
            return comments.ADVICE if is_word and start == line_start else ""
        if data := clues.pgn_data_in(line.partition("\n")[0]):
            return f"; a line that holds {data} is not skipped as a title{comments.ADVICE}"
        doubt = "" if self.numbers[game] else " (is this file PGN?)"
        return doubt + comments.ADVICE

    def _cause(self, game: int) -> str:
        facts = self._games[game].tolist()
        kind, start, end, value = self._tokens[facts[boundaries_kernel.FAULT]].tolist()
        text = self.source.text
        word = show(text[start:end])
        opens_badly = (
            kind == tokens_kernel.UNKNOWN
            and facts[boundaries_kernel.FAULT] == facts[boundaries_kernel.FIRST]
        )
        # Outside any game, the whole line is checked for undecoded bytes: the file may be binary.
        if UNDECODED.search(text[start:].partition("\n")[0] if opens_badly else text[start:end]):
            return NOT_TEXT
        if kind in _CAUSES:
            return _CAUSES[kind]
        before = text[self._tokens[facts[boundaries_kernel.FAULT] - 1, tokens_kernel.END] : start]
        if before.count("{") > before.count("}"):
            return f"{word} stands after a comment, which ends at its first closing brace"
        if opens_badly or not self.lengths[game]:
            return f"{word} stands outside any game"
        if kind == tokens_kernel.BLACK_NUMBER:
            return f"{value}... is the number of a move by Black, but White is to move"
        if kind == tokens_kernel.NUMBER:
            return f"move {value} stands where move {facts[boundaries_kernel.DUE]} belongs"
        if kind != tokens_kernel.MOVE:
            return f"{word} is not a move in English notation"
        if facts[boundaries_kernel.IS_AMBIGUOUS]:
            return f"{word} is ambiguous: more than one piece can make that move"
        return f"{word} is not a legal move at this point"


def fens(states: NDArray[np.uint64], rows: NDArray[np.int64]) -> bytes:
    """The FENs of some positions in a table of states, one a line."""
    text = np.empty(len(rows) * fens_kernel.MOST_BYTES, np.uint8)
    size = fens_kernel.write(states, rows, text)
    return text[:size].tobytes()


def _indices_in_groups(lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    """For groups of these lengths, laid end to end, each item's index in its group."""
    firsts = np.repeat(np.cumsum(lengths) - lengths, lengths)
    return np.arange(len(firsts), dtype=np.int64) - firsts
