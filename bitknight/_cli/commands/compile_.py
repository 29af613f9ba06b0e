"""Compile every kernel into the cache now, so that no later use has to wait."""

from argparse import ArgumentParser, Namespace

from bitknight._cli.output.result import Result


def configure(parser: ArgumentParser) -> None:
    parser.epilog = "The cache is in ~/.cache/bitknight, or in $BITKNIGHT_CACHE_DIR if that is set."


def run(arguments: Namespace) -> Result:
    from bitknight._kernels.runtime import cache, everything

    count = everything.fill_cache()
    return Result(text=lambda: [f"{count} kernels are ready in {cache.folder()}"])
