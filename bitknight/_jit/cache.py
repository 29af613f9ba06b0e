"""The disk cache of compiled kernels: one checksummed file a kernel, written by rename.

numba's own cache fails at import when nothing is writable, crashes on a damaged file, and runs
old code after a callee in another file changes. Here any failure is a recompile, and a kernel that
cannot be saved is a warning.
"""

import contextlib
import functools
import hashlib
import os
import pickle
import sys
import time
import warnings
from pathlib import Path
from typing import Any

import numba
import numpy as np

_PACKAGE = Path(__file__).parent.parent
_SUFFIX = ".bitknight"
_KEEP_SECONDS = 90 * 86_400  # saving a kernel deletes files older than this

_MOVE_IT = "set BITKNIGHT_CACHE_DIR to a folder of your own"


class CacheWarning(RuntimeWarning):
    """Kernels cannot be saved, so every process has to compile them."""


def _source_digest() -> bytes | None:
    """A hash of all jitted code, or None where it cannot be read, as in a zip file."""
    try:
        paths = [*_PACKAGE.glob("_jit/*.py"), *_PACKAGE.rglob("*_kernel.py")]
        texts = [path.read_bytes() for path in sorted(paths)]
    except OSError:
        return None
    return hashlib.sha256(b"\0".join(texts)).digest() if texts else None


_DIGEST = _source_digest()


def is_off() -> bool:
    return os.environ.get("BITKNIGHT_CACHE_DIR") == "off"


def folder() -> Path:
    if chosen := os.environ.get("BITKNIGHT_CACHE_DIR"):
        return Path(chosen)
    base = os.environ.get("NUMBA_CACHE_DIR") or os.environ.get("XDG_CACHE_HOME")
    return Path(base or Path.home() / ".cache") / "bitknight"


def attach(dispatcher: Any) -> None:
    """Give `dispatcher` a disk cache, through a private hook of numba's."""
    if is_off():
        return
    if _DIGEST is None:
        _warn("its source files cannot be read, as in a zip file", "install it unzipped, with pip")
        return
    try:
        home = folder()
    except RuntimeError:  # from `Path.home`
        _warn("there is no home folder", _MOVE_IT)
        return
    entry = _Entry(home, _file_name(dispatcher), _DIGEST)
    dispatcher._cache.load_overload = entry.load
    dispatcher._cache.save_overload = entry.save


def _file_name(dispatcher: Any) -> str:
    """The kernel's full name, and a hash of all that its machine code depends on."""
    setting = (
        _DIGEST,
        (sys.version, numba.__version__, np.__version__),
        dispatcher.targetctx.codegen().magic_tuple(),
        (numba.config.BOUNDSCHECK, numba.config.OPT, numba.config.DEBUGINFO_DEFAULT),
    )
    tag = hashlib.sha256(repr(setting).encode()).hexdigest()[:16]
    function = dispatcher.py_func
    module = function.__module__.removeprefix("bitknight.")
    return f"{module}.{function.__name__}-{tag}{_SUFFIX}"


@functools.cache  # so that it warns once, and not for each kernel
def _warn(cause: str, remedy: str) -> None:
    warnings.warn(
        f"bitknight cannot keep its compiled code, so every run waits for it: {cause}. "
        f"To mend that, {remedy}; to accept it, set BITKNIGHT_CACHE_DIR=off",
        CacheWarning,
        stacklevel=1,
    )


def _is_private(status: os.stat_result) -> bool:
    """Whether only this user or root can write it. That matters, as loading runs its code."""
    if not hasattr(os, "geteuid"):  # Windows, where the home folder's own rights apply
        return True
    return status.st_uid in (0, os.geteuid()) and not status.st_mode & 0o022


def _sources_were_edited() -> bool:
    """Whether jitted sources changed since import. The cache key may then match neither version."""
    return _source_digest() != _DIGEST


class _Entry:
    """One kernel's file. Its checksum covers the sources too, so a stale file fails it."""

    def __init__(self, folder: Path, name: str, digest: bytes) -> None:
        self._folder = folder
        self._path = folder / name
        self._key = digest + name.encode()

    def _checksum(self, payload: bytes) -> bytes:
        return hashlib.sha256(self._key + payload).digest()

    def load(self, _signature: Any, context: Any) -> Any:
        with contextlib.suppress(OSError):
            if payload := self._read():
                return numba.core.compiler.CompileResult._rebuild(context, *pickle.loads(payload))
        return None

    def _read(self) -> bytes | None:
        if not _is_private(self._folder.stat()) or _sources_were_edited():
            return None
        with self._path.open("rb") as file:
            if not _is_private(os.fstat(file.fileno())):
                return None
            checksum = file.read(32)
            payload = file.read()
        return payload if checksum == self._checksum(payload) else None

    def save(self, _signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals or _sources_were_edited():
            return
        payload = numba.core.serialize.dumps(result._reduce())
        try:
            # Others may read it, as when root fills the cache of a container image.
            self._folder.mkdir(mode=0o755, parents=True, exist_ok=True)
            if _is_private(self._folder.stat()):
                self._write(payload)
                self._delete_old_files()
            else:
                remedy = f"make it yours alone (chown, chmod go-w), or {_MOVE_IT}"
                _warn(f"other users can write to {self._folder}", remedy)
        except OSError as error:
            _warn(f"{self._folder} cannot be written ({error.strerror})", _MOVE_IT)

    def _write(self, payload: bytes) -> None:
        # The draft has the suffix too, so one that a killed process leaves is deleted in time.
        draft = self._path.with_suffix(f".{os.urandom(8).hex()}{_SUFFIX}")
        try:
            with open(draft, "xb", opener=lambda path, how: os.open(path, how, 0o644)) as file:
                file.write(self._checksum(payload) + payload)
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)

    def _delete_old_files(self) -> None:
        for path in self._folder.glob(f"*{_SUFFIX}"):
            with contextlib.suppress(OSError):  # another process may be deleting it too
                if path.stat().st_mtime < time.time() - _KEEP_SECONDS:
                    path.unlink()
