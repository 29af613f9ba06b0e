"""The tags of a batch of games. They stay in its text until someone asks for them."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bitknight._text.text import INVISIBLE, UNDECODED, is_decoded

Tags: TypeAlias = dict[str, str]

_TAG = re.compile(rf'\[[\s{INVISIBLE}]*+([^\s{INVISIBLE}"“”]++)[^"“”]*+.(.*)["“”]', re.DOTALL)
_ESCAPE = re.compile(r'\\([\\"])')


class SourceText(NamedTuple):
    """Some lines of PGN."""

    text: str
    first_line: int

    def line_at(self, offset: int) -> int:
        return self.first_line + self.text.count("\n", 0, offset)

    def tag(self, start: int, end: int) -> tuple[str, str]:
        """The name and the value of the tag between these offsets."""
        match = _TAG.match(self.text, start, end)
        assert match, "the scanner found a tag here"
        name, value = match.groups()
        if "\\" in value:
            value = _ESCAPE.sub(r"\1", value)
        return name, value.replace("\n", " ")


class TagSpans(NamedTuple):
    """Where the tags of some games stand in their text."""

    source: SourceText
    numbers: NDArray[np.int64]  # each game's number in the file
    counts: NDArray[np.int64]  # how many tags each game has
    spans: NDArray[np.int64]  # the start and the end of every tag

    def of_each_game(self) -> Iterator[Tags]:
        tags = map(self.source.tag, *self.spans.T.tolist())
        return (dict(itertools.islice(tags, count)) for count in self.counts.tolist())

    def undecoded_line(self, names: Sequence[str] = ()) -> int | None:
        """The line of the first tag that did not decode. With `names`, only those tags count."""
        if is_decoded(self.source.text):
            return None
        wanted = {name.lower() for name in names}
        for start, end in self.spans.tolist():
            name, value = self.source.tag(start, end)
            if UNDECODED.search(name + value) and (not wanted or name.lower() in wanted):
                return self.source.line_at(start)
        return None
