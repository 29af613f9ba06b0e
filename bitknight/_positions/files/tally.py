"""What a command has met in its input: the records, the bad ones, and the names to keep."""

from collections.abc import Callable, Iterable, Sequence

from bitknight._values.errors import ParseError


class Tally:
    def __init__(self, keep: Sequence[str], *, skip_bad: bool) -> None:
        self.keep = keep
        self.skip_bad = skip_bad
        self.records = 0
        self.skipped = 0
        self.first_fault: ParseError | None = None
        self._unseen = dict(enumerate(keep))

    def add_faults(self, count: int, first: Callable[[], ParseError]) -> None:
        """Count some bad records, or stop the run if they are not skipped.

        `first` makes the error for the first of them. It is called only for the run's first fault.
        """
        if not count:
            return
        if not self.skip_bad:
            raise ValueError(f"{first()} (--skip-bad goes on past bad records)")
        self.skipped += count
        self.first_fault = self.first_fault or first()

    def add_kept(self, rows: Iterable[Sequence[object]]) -> None:
        """Note which of the names to keep have a value in these records."""
        for values in rows:
            if not self._unseen:
                return
            for index in list(self._unseen):
                if values[index] not in (None, ""):
                    del self._unseen[index]

    def unseen_names(self) -> list[str]:
        return list(self._unseen.values()) if self.records else []
