"""`@public`: a class or function shows as `bitknight.X`, whichever file defines it."""

from collections.abc import Callable
from typing import Any, TypeVar

_Thing = TypeVar("_Thing", bound=Callable[..., Any])


def public(thing: _Thing) -> _Thing:
    """Make it, and its methods, `bitknight.X` in tracebacks, reprs and pickles."""
    if isinstance(thing, type):
        _rename_methods(thing)
    thing.__module__ = "bitknight"
    return thing


def _rename_methods(kind: type) -> None:
    for name in dir(kind):
        member = getattr(kind, name, None)
        method: Any = getattr(member, "__func__", member)
        if hasattr(method, "__code__") and method.__module__.startswith("bitknight."):
            method.__module__ = "bitknight"
            method.__qualname__ = f"{kind.__name__}.{name}"
