import io
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from types import SimpleNamespace

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the oracle's matrices are tiny

import pytest
from hypothesis import settings

from bitknight._cli import main

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command in this process."""

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        assert "bitknight: failed with" not in err  # a bug must not pass for bad input
        return SimpleNamespace(status=status, out=out, err=err)

    return run


class Children:
    """Python in child processes. Keyword arguments are environment variables."""

    def __init__(self, folder):
        self.folder = folder
        self.cache = folder / "cache"
        self.paths = [ROOT, ROOT / "scripts"]
        self.started = []

    def copy_package(self):
        """From now on the children import a copy, which a test may edit."""
        self.paths[0] = self.folder / "copy"
        junk = shutil.ignore_patterns("__pycache__")
        return shutil.copytree(ROOT / "bitknight", self.paths[0] / "bitknight", ignore=junk)

    def start(self, code, **variables):
        script = self.folder / f"child_{len(self.started)}.py"
        script.write_text(textwrap.dedent(code))
        variables["PYTHONPATH"] = os.pathsep.join(map(str, self.paths))
        environment = os.environ | {name: str(value) for name, value in variables.items()}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.started.append(subprocess.Popen([sys.executable, script], env=environment, **pipes))
        return self.started[-1]

    def finish(self, process, status=0):
        out, err = process.communicate(timeout=280)
        assert (process.returncode, err) == (status, "")
        return out.strip()

    def run(self, code, **variables):
        return self.finish(self.start(code, **variables))


@pytest.fixture
def children(tmp_path):
    made = Children(tmp_path)
    yield made
    for process in made.started:
        process.kill()
