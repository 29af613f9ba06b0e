"""Optional dependencies, imported only where they are needed."""

import importlib
from typing import Any


def chess(submodule: str = "") -> Any:
    """python-chess, or one of its submodules."""
    try:
        return importlib.import_module(f"chess.{submodule}".rstrip("."))
    except ModuleNotFoundError as error:
        if error.name != "chess":
            raise
        raise ModuleNotFoundError(
            "this needs python-chess, from bitknight's 'chess' extra: pip install chess",
            name="chess",
        ) from None
