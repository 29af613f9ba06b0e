"""The one rule by which readers skip lines.

A line is skipped only if it is marked as a comment, or if nothing in it, at any place, could be
the format's data. Any other line goes to the reader, which reads it whole or refuses it. So a
damaged or labelled record is an error, and never passes for a title. Titles stand only round the
data: among its records, a reader skips nothing but comments.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple


class Rule(NamedTuple):
    """What a format says about a line. A test for data errs on the side of yes."""

    is_comment: Callable[[str], object]
    could_hold_data: Callable[[str], object]

    def skips(self, line: str) -> bool:
        return bool(self.is_comment(line) or not self.could_hold_data(line))

    def first_data(self, lines: Iterable[str]) -> int | None:
        """The index of the first line that is not skipped. Those above it are titles."""
        return next((index for index, line in enumerate(lines) if not self.skips(line)), None)
