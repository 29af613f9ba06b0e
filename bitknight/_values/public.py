"""The name under which a public class or function shows."""

from collections.abc import Callable
from typing import Any, TypeVar

_Thing = TypeVar("_Thing", bound=Callable[..., Any])


def public(thing: _Thing) -> _Thing:
    """Make it, and its methods, `bitknight.X` in tracebacks, reprs and pickles."""
    if isinstance(thing, type):
        _rename_methods(thing)
        _rename_class(thing)
    else:
        thing.__module__ = "bitknight"
    return thing


def _rename_methods(kind: type) -> None:
    for name in dir(kind):
        member = getattr(kind, name, None)
        method: Any = getattr(member, "__func__", member)
        if hasattr(method, "__code__") and method.__module__.startswith("bitknight."):
            method.__module__ = "bitknight"
            method.__qualname__ = f"{kind.__name__}.{name}"


def _rename_class(kind: Any) -> None:
    first_line = vars(kind).get("__firstlineno__")
    kind.__module__ = _PackageName(kind.__module__)
    if first_line:  # Python 3.13 finds the source by this, and drops it when the module is set
        kind.__firstlineno__ = first_line


class _PackageName(str):
    """The text "bitknight", which as a key of `sys.modules` finds a class's own module.

    Python uses a class's `__module__` in two ways. Pickles and tracebacks write it down, and need a
    name that lasts when files move. `inspect.getsource` looks it up, and needs the class's file.
    """

    _home: str

    def __new__(cls, home: str) -> "_PackageName":
        name = super().__new__(cls, "bitknight")
        name._home = home
        return name

    def __eq__(self, other: object) -> bool:
        return other in ("bitknight", self._home)

    def __hash__(self) -> int:
        return hash(self._home)

    def __reduce__(self) -> tuple[Any, ...]:
        return str, ("bitknight",)
