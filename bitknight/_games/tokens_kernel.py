"""Cutting PGN into the tokens of its tags and main lines. Comments and variations are dropped."""

from bitknight._games import notation_kernel
from bitknight._games.characters_kernel import (
    DIGIT,
    DOT,
    ELLIPSIS,
    IN_COMMENT,
    IN_LINE,
    IN_NAME,
    IN_VALUE,
    IN_WORD,
    LOWER_CASE,
    MARK,
    NEWLINE,
    PLAIN,
    SPACE,
    byte_at,
    glossary,
    is_a,
    look_up,
    opens_line,
    skip,
    spelled,
    spelling,
)
from bitknight._games.moves_kernel import NO_MOVE, NULL_MOVE
from bitknight._jit.jit import Bytes, OutIntTable, inline, kernel, subroutine

# The columns of a table of tokens. The VALUE of a tag is the spelling of its name in lower case,
# that of a move is the written move, and that of a move number is the number.
KIND, START, END, VALUE, TOKEN_WIDTH = range(5)
# The kinds of token.
TAG, BAD_TAG, MOVE, NUMBER = range(4)
BLACK_NUMBER = 4  # a move number with several dots
RESULT, UNKNOWN = 5, 6
POSITION = 7  # a FEN outside any tag
UNCLOSED_COMMENT = 8
VARIATION = 9  # an opening bracket, which stays in the table only if it does not close
CLOSING = 10  # a closing bracket, which stays in the table only if it closes nothing
CUT_SHORT = 11  # the last word of a file that has lost its end
_REMARK = 12  # anything that is skipped
_LETTER = 13  # N or D alone: a novelty or a diagram, unless it is a move's piece

_OPEN_TAG, _CLOSE_TAG, _OPEN_BRACE, _CLOSE_BRACE, _OPEN_VARIATION, _CLOSE_VARIATION = b"[]{}()"
_QUOTE, _BACKSLASH, _SEMICOLON, _PERCENT, _BACKTICK, _DOLLAR, _STAR, _ZERO, _DASH = b'"\\;%`$*0-'
_A, _Z, _N, _SLASH = b"azN/"
_NOT_A_TAG = -1
_NUMBER_DIGITS = 9
_LONGEST_MARK = 3
_OPEN_WRAPPER, _CLOSE_WRAPPER = spelled("[pgn]"), spelled("[/pgn]")  # as on forums
_WORDS = glossary({RESULT: "1-0 0-1 1/2-1/2 1/2 ½-½", _REMARK: "e.p. ep", _LETTER: "N D"})


@kernel
def scan(text: Bytes, start: int, tokens: OutIntTable, count: int) -> tuple[int, int]:
    """Scan from `start`, and add to the `count` rows of `tokens`, which has room for one a byte.

    The scan stops at the next line between games that may be a title, for the caller to judge.
    Returns the offset at which it stopped, and the new count.
    """
    depth = 0  # of variations
    is_between_games = True
    start = skip(text, start, SPACE)
    at = start
    while at < text.size:
        kind, end, value = _token(text, at)
        if is_between_games and at > start and _may_open_title(text, at, kind, end, value):
            break
        if kind == _LETTER:
            follows_number = count > 0 and NUMBER <= tokens[count - 1, KIND] <= BLACK_NUMBER
            kind = UNKNOWN if _may_be_piece(text, at, follows_number) else _REMARK
        if kind <= BAD_TAG:
            depth = 0  # a tag starts the next game, so an open variation stays as a fault
        if kind != _REMARK and depth == 0:
            tokens[count, KIND] = kind
            tokens[count, START] = at
            tokens[count, END] = end
            tokens[count, VALUE] = value
            count += 1
            is_between_games = kind == RESULT
        if kind == VARIATION:
            depth += 1
        elif kind == CLOSING and depth:
            depth -= 1
            if depth == 0:
                count -= 1  # take back the opening bracket
                is_between_games = count == 0 or tokens[count - 1, KIND] == RESULT
        at = skip(text, end, SPACE)
    return at, count


@inline
def _may_open_title(text: Bytes, at: int, kind: int, end: int, value: int) -> bool:
    """Whether this token opens a line, and not as games do: with a tag, "1. e4" or "e4 e5"."""
    is_first = kind == MOVE or (kind == NUMBER and value == 1)
    opens_moves = is_first and notation_kernel.opening_rank(text, skip(text, end, SPACE)) > 0
    return kind != TAG and not opens_moves and opens_line(text, at)


@inline
def _token(text: Bytes, at: int) -> tuple[int, int, int]:
    """The kind, the end and the value of the token that starts here."""
    first = byte_at(text, at)
    if first == _OPEN_BRACE:
        return _comment(text, at)
    if first == _OPEN_TAG:
        return _tag(text, at)
    if _opens_line_comment(text, at):
        return _REMARK, skip(text, at, IN_LINE), 0
    if _BACKTICK == first == byte_at(text, at + 1) == byte_at(text, at + 2):  # a code fence
        return _REMARK, skip(text, at + 3, IN_NAME), 0
    if is_a(text, at, DOT):
        return _REMARK, skip(text, at, DOT), 0
    if is_a(text, at, IN_WORD | MARK):
        return _number_or_word(text, at)
    if first == _DOLLAR and is_a(text, at + 1, DIGIT):
        return _REMARK, skip(text, at + 1, DIGIT), 0
    if first == _OPEN_VARIATION:
        return VARIATION, at + 1, 0
    if first == _CLOSE_VARIATION:
        return CLOSING, at + 1, 0
    return RESULT if first == _STAR else UNKNOWN, at + 1, 0


@inline
def _opens_line_comment(text: Bytes, at: int) -> bool:
    """A semicolon does so anywhere, but "%" and "//" only at the start of a line."""
    first = byte_at(text, at)
    if first == _SLASH:
        return byte_at(text, at + 1) == _SLASH and opens_line(text, at)
    return first == _SEMICOLON or (first == _PERCENT and byte_at(text, at - 1) == NEWLINE)


@inline
def _may_be_piece(text: Bytes, at: int, follows_number: bool) -> bool:
    """Whether the word after a lone letter could be the rest of its move, as in "1. N f3"."""
    word = skip(text, at + 1, SPACE)
    if follows_number:
        return bool(byte_at(text, at) == _N or _A <= byte_at(text, word) <= _Z)
    return byte_at(text, at) == _N and notation_kernel.is_bare_square(text, word)


@inline
def _comment(text: Bytes, at: int) -> tuple[int, int, int]:
    """A comment ends at its first closing brace.

    A line that opens with a tag ends it too, as a fault. So a lost brace cannot swallow games.
    """
    while at < text.size:
        at = skip(text, at, IN_COMMENT)
        if byte_at(text, at) == _CLOSE_BRACE:
            return _REMARK, at + 1, 0
        at = skip(text, at, SPACE)
        if byte_at(text, at) == _OPEN_TAG and _tag_end(text, at) != _NOT_A_TAG:
            break
    return UNCLOSED_COMMENT, at, 0


@inline
def _number_or_word(text: Bytes, start: int) -> tuple[int, int, int]:
    number = 0
    at = start
    while is_a(text, at, DIGIT) and at < start + _NUMBER_DIGITS:
        number = 10 * number + byte_at(text, at) - _ZERO
        at += 1
    if at > start and (is_a(text, at, DOT) or not is_a(text, at, IN_WORD)):
        return BLACK_NUMBER if _count_dots(text, at) > 1 else NUMBER, skip(text, at, DOT), number

    # A check ends a word, so that a result may touch it.
    end = skip(text, notation_kernel.with_bracketed_promotion(text, skip(text, at, IN_WORD)), MARK)
    move = notation_kernel.read_move(text, start, end)
    if move != NO_MOVE:
        return MOVE, end, move
    if end == start + 2 and byte_at(text, start) == byte_at(text, start + 1) == _DASH:
        return MOVE, end, NULL_MOVE
    if end - start <= _LONGEST_MARK and skip(text, start, MARK) == end:
        return _REMARK, end, 0
    if end == start + 1 and byte_at(text, start) != PLAIN[byte_at(text, start)]:
        return UNKNOWN, end, 0  # a figurine alone is not the remark N
    slashes = 0
    for at in range(start, end):
        slashes += byte_at(text, at) == _SLASH
    other = POSITION if slashes > 4 else UNKNOWN
    return look_up(spelling(text, start, end, PLAIN), _WORDS, other), end, 0


@inline
def _count_dots(text: Bytes, at: int) -> int:
    """The number of dots between here and the next word. An ellipsis counts as two."""
    dots = 0
    while at < text.size and is_a(text, at, DOT | SPACE):
        dots += is_a(text, at, DOT) + (byte_at(text, at) == ELLIPSIS)
        at += 1
    return dots


@inline
def _tag(text: Bytes, start: int) -> tuple[int, int, int]:
    name = skip(text, start + 1, SPACE)
    key = spelling(text, name, skip(text, name, IN_NAME), LOWER_CASE)
    end = _tag_end(text, start)
    if end != _NOT_A_TAG:
        return TAG, end, key
    end = min(skip(text, start + 2, IN_NAME) + 1, text.size)
    if spelling(text, start, end, LOWER_CASE) in (_OPEN_WRAPPER, _CLOSE_WRAPPER):
        return _REMARK, end, 0
    return BAD_TAG, skip(text, start, IN_LINE), key


@inline
def _value_start(text: Bytes, at: int) -> int:
    """The index after the opening quote, if a tag's bracket, name and quote start here."""
    name = skip(text, at + 1, SPACE)
    name_end = skip(text, name, IN_NAME)
    quote = skip(text, name_end, SPACE)
    return quote + 1 if name_end > name and byte_at(text, quote) == _QUOTE else _NOT_A_TAG


@inline
def _after_closing(text: Bytes, at: int) -> int:
    """The index after a tag's closing quote and bracket, if they start here."""
    if byte_at(text, at) != _QUOTE:
        return _NOT_A_TAG
    bracket = skip(text, at + 1, SPACE)
    return bracket + 1 if byte_at(text, bracket) == _CLOSE_TAG else _NOT_A_TAG


@subroutine
def _tag_end(text: Bytes, start: int) -> int:
    """The index after the tag that starts here, or _NOT_A_TAG.

    The value ends at a quote that a bracket follows, since many programs do not escape quotes. An
    escaped quote ends it only if no other does, as in `[Site "C:\\"]`. If the value holds the start
    of another tag, this tag was cut short.
    """
    value = _value_start(text, start)
    if value == _NOT_A_TAG:
        return _NOT_A_TAG
    escaped_end = _NOT_A_TAG
    at = skip(text, value, IN_VALUE)
    if byte_at(text, at) == NEWLINE:  # the value may go on over one more line
        return _after_closing(text, skip(text, at + 1, IN_VALUE))
    while byte_at(text, at) != NEWLINE:
        end = _after_closing(text, at)
        if end != _NOT_A_TAG and not _is_escaped(text, at):
            return end
        if escaped_end == _NOT_A_TAG:
            escaped_end = end
        other = _value_start(text, at) if byte_at(text, at) == _OPEN_TAG else _NOT_A_TAG
        if other != _NOT_A_TAG and _after_closing(text, other - 1) == _NOT_A_TAG:
            break
        at = skip(text, at + 1, IN_VALUE)
    return escaped_end


@inline
def _is_escaped(text: Bytes, at: int) -> bool:
    first_backslash = at
    while byte_at(text, first_backslash - 1) == _BACKSLASH:
        first_backslash -= 1
    return (at - first_backslash) % 2 == 1
