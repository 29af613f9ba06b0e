"""Shrinking thresholds and chunk sizes, so that a small case crosses each of them."""

import contextlib
from unittest import mock


@contextlib.contextmanager
def shrunk(random, seams):
    """Give each constant of `{module: {name: small values}}` one of those values, or its own."""
    with contextlib.ExitStack() as stack:
        for module, constants in seams.items():
            for name, values in constants.items():
                value = random.choice([*values, getattr(module, name)])
                stack.enter_context(mock.patch.object(module, name, value))
        yield
