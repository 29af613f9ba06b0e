"""Judging another program's answers to a task, with bitknight as the oracle."""

import contextlib
import os
import signal
import subprocess
import tempfile
import threading

import bitknight as bk
from bitknight._diagrams import answers, task_file
from bitknight._diagrams.legend import Legend
from bitknight._text.source import Source

_MOST_OUTPUT = 1 << 16  # bytes, so that a program that prints without end is stopped


class Judge:
    """A check, like those of the families, for the program that `words` run."""

    __name__ = "the judge"

    def __init__(self, words, seconds):
        self._words = words
        self._seconds = seconds

    def __call__(self, task):
        yield "your program", self._answer(task), bk.answer_queries(task.rows(), task.queries())

    def _answer(self, task):
        """The letters that the program prints, without any white space; or how it failed."""
        with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
            given.write(f"{task}\n".encode())
            given.seek(0)
            streams = {"stdin": given, "stdout": subprocess.PIPE, "stderr": errors}
            with subprocess.Popen(self._words, start_new_session=True, **streams) as process:
                output, is_late = self._wait(process)
            errors.seek(max(errors.seek(0, os.SEEK_END) - 1000, 0))
            last_words = errors.read().decode(errors="replace").strip().splitlines()[-1:]
        if is_late:
            return f"no answer in {self._seconds:g} s"
        if len(output) == _MOST_OUTPUT:
            return f"over {_MOST_OUTPUT:,} bytes of output"
        if status := process.returncode:
            how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            return ": ".join([f"a crash ({how})", *last_words])
        return "".join(output.decode(errors="replace").split())[:200] or "nothing"

    def _wait(self, process):
        is_late = threading.Event()
        timer = threading.Timer(self._seconds, lambda: (is_late.set(), _kill(process)))
        timer.start()
        try:
            output = process.stdout.read(_MOST_OUTPUT)
            if len(output) < _MOST_OUTPUT:
                process.wait()
            return output, is_late.is_set()
        finally:
            timer.cancel()
            _kill(process)


def _kill(process):
    """With its children, such as the program that a shell script or `go run` starts."""
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()


def reasons(task):
    """A line for each query, as `solve --explain` prints it."""
    (read,) = task_file.read(Source([str(task)]), Legend({}), None, in_bulk=False)
    return answers.explained(read, bk.KNIGHT)
