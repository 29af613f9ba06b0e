"""Compile every kernel into the cache now, so that no later use has to wait."""

import importlib
import pkgutil
import warnings
from argparse import ArgumentParser, Namespace

import bitknight
from bitknight._cli.output.result import Result


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "The cache is in ~/.cache/bitknight, or in $BITKNIGHT_CACHE_DIR if that is set."


def run(arguments: Namespace) -> Result:
    from bitknight._jit import cache, jit

    if cache.is_off():
        raise ValueError("there is no cache to fill, because BITKNIGHT_CACHE_DIR is 'off'")
    for module in pkgutil.walk_packages(bitknight.__path__, "bitknight."):
        if module.name.endswith("_kernel"):
            importlib.import_module(module.name)
    try:
        with warnings.catch_warnings(action="error", category=cache.CacheWarning):
            for load in jit.LOADERS:
                load()
    except cache.CacheWarning as warning:
        raise ValueError(str(warning)) from None
    return Result(text=lambda: [f"{len(jit.LOADERS)} kernels are ready in {cache.folder()}"])
