"""The name under which a public class or function shows."""

from collections.abc import Callable
from typing import Any, TypeVar

_Thing = TypeVar("_Thing", bound=Callable[..., Any])


def public(thing: _Thing) -> _Thing:
    """Make it, and its methods, `bitknight.X` in tracebacks, `help()` and pickles."""
    for name in dir(thing):
        member = getattr(thing, name, None)
        method: Any = getattr(member, "__func__", member)
        if hasattr(method, "__code__") and method.__module__.startswith("bitknight."):
            method.__module__, method.__qualname__ = "bitknight", f"{thing.__name__}.{name}"
    thing.__module__ = "bitknight"
    return thing
