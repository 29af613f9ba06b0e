"""Filling the cache ahead of time."""

import importlib
import pkgutil
import warnings

from bitknight import _kernels
from bitknight._kernels.runtime import cache, jit


def fill_cache() -> int:
    """Compile each kernel that the cache lacks, and return how many kernels there are."""
    if cache.is_off():
        raise ValueError("there is no cache to fill, because BITKNIGHT_CACHE_DIR is 'off'")
    for module in pkgutil.walk_packages(_kernels.__path__, f"{_kernels.__name__}."):
        importlib.import_module(module.name)
    try:
        with warnings.catch_warnings(action="error", category=cache.CacheWarning):
            for load in jit.LOADERS:
                load()
    except cache.CacheWarning as warning:
        raise ValueError(str(warning)) from None
    return len(jit.LOADERS)
