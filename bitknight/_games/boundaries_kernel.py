"""Finding where each game starts and ends among the tokens."""

from bitknight._games.characters_kernel import (
    DIGIT,
    HALF,
    IN_NAME,
    IN_VALUE,
    NEWLINE,
    SPACE,
    byte_at,
    is_a,
    opens_line,
    skip,
    spelled,
)
from bitknight._games.notation_kernel import is_first_move
from bitknight._games.tokens_kernel import (
    BAD_TAG,
    BLACK_NUMBER,
    CUT_SHORT,
    END,
    KIND,
    MOVE,
    NUMBER,
    POSITION,
    RESULT,
    START,
    UNCLOSED_COMMENT,
    VALUE,
    VARIATION,
)
from bitknight._jit.jit import Bytes, IntTable, OutInts, OutIntTable, inline, kernel, subroutine

# The columns of a table of games. The first six hold the index of a token, or NONE.
FIRST = 0  # the game's first token
MOVETEXT = 1  # the first token after its tags
LAST = 2  # the end of its main line: the result, or else the token after the game
FEN_TAG = 3
VARIANT_TAG = 4
FAULT = 5  # the token that makes the game bad
LENGTH = 6  # the number of its positions
IS_LISTED = 7  # 1 if the game is an entry in a list of FEN tags, other than the last entry
IS_STRAY = 8  # 1 if this row is no game, but text between games
DUE = 9  # the move number that was expected, if the fault is a move number
IS_AMBIGUOUS = 10  # 1 if the fault is a move that several pieces can make
GAME_WIDTH = 11
NONE = -1

_FEN, _VARIANT, _RESULT = map(spelled, ["fen", "variant", "result"])
_MATE = ord("#")


@kernel
def split(text: Bytes, tokens: OutIntTable, is_final: bool, games: OutIntTable) -> tuple[int, int]:
    """Fill `games`, which has a row for each token. Returns the numbers of games and tokens used.

    Unless `is_final`, a last game with no result is left out, since the next batch may continue it.
    """
    count = 0
    first = 0
    while first < len(tokens):
        movetext = _end_of_tags(text, tokens, first)
        end = _end_of_movetext(text, tokens, first, movetext)
        has_result = tokens[end - 1, KIND] == RESULT
        if end == len(tokens) and not (has_result or is_final):
            break
        last = end - (has_result or _ends_as_its_tag_says(text, tokens, first, movetext, end))
        if last == len(tokens) > movetext and _is_cut_short(text, tokens, first, movetext):
            tokens[last - 1, KIND] = CUT_SHORT  # even a legal move: O-O may be a cut O-O-O
        if movetext == end:
            count, first = _list_fens(text, tokens, first, end, games, count)
        if first < last:  # a result alone is no game
            _fill_row(text, tokens, first, movetext, last, games[count])
            count += 1
        first = end
    return count, first


@inline
def _is_tag(tokens: IntTable, index: int) -> bool:
    return bool(tokens[index, KIND] <= BAD_TAG)


@inline
def _newlines_before(text: Bytes, tokens: IntTable, index: int) -> int:
    """The number of line breaks between this token and the one before."""
    newlines = 0
    for at in range(tokens[index - 1, END], tokens[index, START]):
        newlines += text[at] == NEWLINE
    return newlines


@inline
def _end_of_tags(text: Bytes, tokens: IntTable, first: int) -> int:
    """The index after the tags of the game that starts at `first`.

    A game may have no movetext. So its first tag, repeated after a blank line, starts a new game.
    """
    index = first
    while index < len(tokens) and _is_tag(tokens, index):
        is_repeat = index > first + 1 and tokens[index, VALUE] == tokens[first, VALUE]
        if is_repeat and _newlines_before(text, tokens, index) > 1:
            break
        index += 1
    return index


@inline
def _end_of_movetext(text: Bytes, tokens: IntTable, first: int, movetext: int) -> int:
    """The index after a game's last token."""
    may_be_list = first == movetext  # a list of openings, which has no tags
    for index in range(movetext, len(tokens)):
        may_be_list &= tokens[index, KIND] != POSITION  # the moves after a FEN are not a new game
        if tokens[index, KIND] == RESULT:
            return index + 1
        if _is_tag(tokens, index):
            return index
        if may_be_list and index > first and _opens_new_line_of_play(text, tokens, index):
            return index
    return len(tokens)


@inline
def _opens_new_line_of_play(text: Bytes, tokens: IntTable, index: int) -> bool:
    """Whether this token opens a line as "1. d4" does. In a list of openings that starts a game."""
    is_one = tokens[index, KIND] == NUMBER and tokens[index, VALUE] == 1
    if not is_one or index + 1 == len(tokens):
        return False
    return (
        is_first_move(text, tokens[index + 1, START]) and _newlines_before(text, tokens, index) > 0
    )


@inline
def _last_tag(tokens: IntTable, first: int, movetext: int, name: int) -> int:
    for index in range(movetext - 1, first - 1, -1):
        if tokens[index, VALUE] == name:
            return index
    return NONE


@inline
def _first_bad_tag(tokens: IntTable, first: int, movetext: int) -> int:
    for index in range(first, movetext):
        if tokens[index, KIND] == BAD_TAG:
            return index
    return NONE


@inline
def _result_value(text: Bytes, tokens: IntTable, first: int, movetext: int) -> int:
    """Where the value of the Result tag starts, or NONE."""
    tag = _last_tag(tokens, first, movetext, _RESULT)
    return NONE if tag == NONE else skip(text, tokens[tag, START] + 1, IN_NAME | SPACE) + 1


@inline
def _is_cut_short(text: Bytes, tokens: IntTable, first: int, movetext: int) -> bool:
    """Whether the file ends in the middle of its last game, which has no result.

    Some programs never write results. So the Result tag must give a win or a draw, the file must
    lack a final line break, and the last move must not be mate.
    """
    value = _result_value(text, tokens, first, movetext)
    is_finished = value != NONE and (is_a(text, value, DIGIT) or byte_at(text, value) == HALF)
    last = len(tokens) - 1
    if not is_finished or opens_line(text, text.size) or _is_unclosed(tokens, last):
        return False
    for at in range(tokens[last, START], tokens[last, END]):  # noqa: SIM110
        if text[at] == _MATE:
            return False
    return True


@inline
def _ends_as_its_tag_says(
    text: Bytes, tokens: IntTable, first: int, movetext: int, end: int
) -> bool:
    """Whether the last word equals the Result tag. If so, "0-0" is a forfeit and not castling."""
    value = _result_value(text, tokens, first, movetext)
    if value == NONE or end == movetext:
        return False
    word = tokens[end - 1, START]
    length = tokens[end - 1, END] - word
    if skip(text, value, IN_VALUE) != value + length or value + length > text.size:
        return False
    same = 0
    while same < length and text[value + same] == text[word + same]:
        same += 1
    return bool(same == length)


@inline
def _list_fens(
    text: Bytes, tokens: IntTable, first: int, end: int, games: OutIntTable, count: int
) -> tuple[int, int]:
    """Among tags with no movetext, make a game of each FEN tag but the last.

    Returns the number of games, and the first token that is left.
    """
    if _first_bad_tag(tokens, first, end) != NONE:
        return count, first
    for index in range(first, _last_tag(tokens, first, end, _FEN)):
        if tokens[index, VALUE] == _FEN:
            _fill_row(text, tokens, first, index + 1, index + 1, games[count])
            games[count, IS_LISTED] = 1
            count += 1
            first = index + 1
    return count, first


@subroutine
def _fill_row(
    text: Bytes, tokens: IntTable, first: int, movetext: int, last: int, game: OutInts
) -> None:
    game[FIRST] = first
    game[MOVETEXT] = movetext
    game[LAST] = last
    game[FEN_TAG] = _last_tag(tokens, first, movetext, _FEN)
    game[VARIANT_TAG] = _last_tag(tokens, first, movetext, _VARIANT)
    game[FAULT] = _first_bad_tag(tokens, first, movetext)
    game[IS_LISTED] = 0
    length = 1
    for index in range(movetext, last):
        length += tokens[index, KIND] == MOVE
    game[LENGTH] = length
    game[IS_STRAY] = first == movetext and length == 1 and not _may_hide_moves(tokens, first)
    if game[IS_STRAY] or (first == movetext and not _could_open_a_game(text, tokens, first)):
        game[FAULT] = first


@inline
def _is_unclosed(tokens: IntTable, index: int) -> bool:
    return bool(tokens[index, KIND] == UNCLOSED_COMMENT or tokens[index, KIND] == VARIATION)


@inline
def _may_hide_moves(tokens: IntTable, index: int) -> bool:
    """Whether this first token marks a game, even if no move can be read, as in "1. Sf3"."""
    is_first_number = NUMBER <= tokens[index, KIND] <= BLACK_NUMBER and tokens[index, VALUE] <= 1
    return bool(is_first_number or _is_unclosed(tokens, index))


@inline
def _could_open_a_game(text: Bytes, tokens: IntTable, index: int) -> bool:
    start = tokens[index, START]
    return bool(
        _is_unclosed(tokens, index) or is_a(text, start, DIGIT) or is_first_move(text, start)
    )
