"""A stream of text that is read from the top, by Python and by kernels in turn."""

import re
from collections.abc import Iterable

from bitknight._text import text as texts
from bitknight._values import limits
from bitknight._values.errors import LimitError


class Source:
    """A place in a stream: index `at` of the buffer `text`, on line `number`.

    The limits on a text hold for what is read after the last `restart_limits`.
    """

    def __init__(self, blocks: Iterable[str]) -> None:
        self.text = ""
        self.at = 0
        self.number = 1
        self.is_all_read = False  # if so, the buffer ends in a line break
        self._blocks = iter(blocks)
        self._data: bytes | None = None
        self.restart_limits()

    def restart_limits(self) -> None:
        self._first_number = self.number
        self._taken = 0  # characters

    def data(self) -> bytes:
        """The buffer for a kernel, with a byte for each character, and at least a block ahead."""
        self._read_ahead(texts.BLOCK)
        if self._data is None:
            self._data = self.text.encode("ascii", "replace")
        return self._data

    def line(self) -> str | None:
        """The rest of this line, or None at the end of the stream."""
        self._check_limits(self._taken)
        while (end := self.text.find("\n", self.at)) < 0:
            if not self.read_more():
                return None
        return self.text[self.at : end]

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """For a pattern that looks no further than a block ahead."""
        self._read_ahead(texts.BLOCK)
        return pattern.match(self.text, self.at)

    def skip(self, pattern: re.Pattern[str]) -> bool:
        """Pass the text that matches here, if any does."""
        if match := self.match(pattern):
            self.move_to(match.end())
        return bool(match)

    def read_more(self) -> bool:
        """Double the text that lies ahead. False if there was no more."""
        if self.is_all_read:
            return False
        ahead = len(self.text) - self.at
        self._check_limits(self._taken + ahead)
        self._read_ahead(2 * ahead + 1)
        return True

    def skip_line(self) -> None:
        self.move_to(self.text.index("\n", self.at) + 1, 1)

    def move_to(self, at: int, lines: int | None = None) -> None:
        """`lines` is the number of line breaks on the way, if that is known."""
        self.number += self.text.count("\n", self.at, at) if lines is None else lines
        self._taken += at - self.at
        self.at = at

    def _check_limits(self, length: int) -> None:
        if length > limits.TEXT_BYTES or self.number - self._first_number > limits.TEXT_LINES:
            raise LimitError(
                f"line {self._first_number}: the diagram or task that starts here is past the "
                f"limit of {limits.TEXT_BYTES:,} characters or {limits.TEXT_LINES:,} lines"
            )

    def _read_ahead(self, wanted: int) -> None:
        ahead = len(self.text) - self.at
        if ahead >= wanted or self.is_all_read:
            return
        parts = [self.text[self.at :]]
        for block in self._blocks:
            parts.append(texts.visible(block))
            self._taken += len(block) - len(parts[-1])  # or endless NULs would pass the limits
            ahead += len(block)
            if ahead >= wanted:
                break
        else:
            parts.append("\n")
            self.is_all_read = True
        self.text = "".join(parts)
        self.at = 0
        self._data = None
