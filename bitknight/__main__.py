"""The command as a process of its own, which a signal ends at once."""

import os
import signal
import sys
from typing import NoReturn

INTERRUPTED = 130  # the exit status
_ENDINGS = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"


def run() -> NoReturn:
    for number in signal.Signals:
        # What `nohup` ignores stays ignored.
        if number.name in _ENDINGS and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _end)
    from bitknight._cli import main

    sys.exit(main())


def _end(*_: object) -> NoReturn:
    """Undo any unfinished saving. Then exit directly, since numba can swallow an exception."""
    try:
        sys.modules["bitknight._cli.output.saving"].UNDO.close()
    finally:  # also if that module is not yet imported
        os._exit(INTERRUPTED)


if __name__ == "__main__":
    run()
