"""The disk cache of compiled kernels: one checksummed file a kernel, written by rename.

numba's own cache fails at import when nothing is writable, crashes on a damaged file, and runs
old code after a callee in another file changes. Here any failure is a recompile.
"""

import contextlib
import hashlib
import os
import pickle
import sys
import time
from pathlib import Path
from typing import Any

import numba
import numpy as np

_SOURCES = Path(__file__).parent.parent  # all of _kernels
_SUFFIX = ".bitknight"
_KEEP_SECONDS = 90 * 86_400  # older files, as of past releases, are deleted when one is saved


def _source_digest() -> bytes | None:
    """A hash of every kernel source, or None where they cannot be read, as in a zip file."""
    try:
        texts = [path.read_bytes() for path in sorted(_SOURCES.rglob("*.py"))]
    except OSError:
        return None
    return hashlib.sha256(b"\0".join(texts)).digest() if texts else None


_DIGEST = _source_digest()


def attach(dispatcher: Any) -> None:
    """Give `dispatcher` a disk cache, unless the private hook that this needs has changed."""
    with contextlib.suppress(Exception):
        folder = _folder()
        if folder is None or _DIGEST is None:
            return
        setting = (
            _DIGEST,
            (sys.version, numba.__version__, np.__version__),
            dispatcher.targetctx.codegen().magic_tuple(),
            (numba.config.BOUNDSCHECK, numba.config.OPT, numba.config.DEBUGINFO_DEFAULT),
        )
        function = dispatcher.py_func
        tag = hashlib.sha256(repr(setting).encode()).hexdigest()[:16]
        module = function.__module__.removeprefix("bitknight._kernels.")
        name = f"{module}.{function.__name__}-{tag}{_SUFFIX}"
        entry = _Entry(folder / name, _DIGEST + name.encode())
        dispatcher._cache.load_overload = entry.load
        dispatcher._cache.save_overload = entry.save


def _folder() -> Path | None:
    chosen = os.environ.get("BITKNIGHT_CACHE_DIR")
    if chosen:
        return None if chosen == "off" else Path(chosen)
    base = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME")
    return Path(base or Path.home() / ".cache") / "bitknight"


def _is_private(status: os.stat_result) -> bool:
    """Loading a cache file runs its code, so no other user may be able to write it."""
    if not hasattr(os, "geteuid"):  # Windows, where the home folder's own rights apply
        return True
    return status.st_uid in (0, os.geteuid()) and not status.st_mode & 0o022


class _Entry:
    """One kernel's file. The checksum includes `key`, so stale code reads as damage."""

    def __init__(self, path: Path, key: bytes) -> None:
        self.path = path
        self.key = key

    def checksum(self, payload: bytes) -> bytes:
        return hashlib.sha256(self.key + payload).digest()

    def is_usable(self) -> bool:
        """False if the sources were edited under this process, which may now hold a mix of them."""
        return _is_private(self.path.parent.stat()) and _source_digest() == _DIGEST

    def load(self, *hook_arguments: Any) -> Any:
        with contextlib.suppress(Exception):
            _, context = hook_arguments
            if not self.is_usable():
                return None
            with self.path.open("rb") as file:
                if not _is_private(os.fstat(file.fileno())):
                    return None
                checksum, payload = file.read(32), file.read()
            if checksum == self.checksum(payload):
                return numba.core.compiler.CompileResult._rebuild(context, *pickle.loads(payload))
        return None

    def save(self, *hook_arguments: Any) -> None:
        with contextlib.suppress(Exception):
            _, result = hook_arguments
            if result.library.has_dynamic_globals:
                return
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not self.is_usable():
                return
            payload = numba.core.serialize.dumps(result._reduce())
            draft = self.path.with_suffix(f".{os.urandom(8).hex()}.tmp")
            try:
                with open(draft, "xb", opener=lambda path, how: os.open(path, how, 0o644)) as file:
                    file.write(self.checksum(payload) + payload)
                draft.replace(self.path)
            finally:
                draft.unlink(missing_ok=True)
            for old in self.path.parent.glob(f"*{_SUFFIX}"):
                if old.stat().st_mtime < time.time() - _KEEP_SECONDS:
                    old.unlink()
