"""The floors of the package, and the promises that a release makes."""

import ast
import dataclasses
import inspect
from pathlib import Path

import bitknight as bk

HERE = Path(__file__).parent
PACKAGE = Path(bk.__file__).parent

FLOORS = [
    "_stored __version__",
    "_values",
    "_kernels",
    "bitboard batch",
    "_engines _pictures",
    "_boards",
    "_text",
    "_solvers _chess",
    "__init__",
    "_cli __main__",
]
FLOOR_OF = {name: number for number, names in enumerate(FLOORS) for name in names.split()}


def imported_parts(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "imports are absolute"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                package, part, *_ = f"{prefix}{alias.name}.__init__".split(".")
                if package == "bitknight":
                    yield part if part in FLOOR_OF else "__init__"


def test_no_floor_imports_one_above_it():
    assert list(imported_parts("from bitknight._cli.files import read")) == ["_cli"]
    for path in PACKAGE.rglob("*.py"):
        home = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for part in imported_parts(path.read_text()):
            assert FLOOR_OF[part] <= FLOOR_OF[home], f"{path} imports {part}"
            assert home != "_kernels" or part == "_kernels", "the cache key covers _kernels alone"


def signature(function):
    whole = inspect.signature(function)
    parameters = [p.replace(annotation=p.empty) for p in whole.parameters.values()]
    return str(whole.replace(parameters=parameters, return_annotation=whole.empty))


def public_names(owner, prefix):
    names = getattr(owner, "__all__", None)
    if names is None:
        inherited = dir(ValueError) if issubclass(owner, Exception) else []
        fields = (
            [f.name for f in dataclasses.fields(owner)] if dataclasses.is_dataclass(owner) else []
        )
        names = sorted({n for n in [*dir(owner), *fields] if n[0] != "_" and n not in inherited})
        is_made_by_callers = owner.__name__ not in ("Reach", "Route", "Position", "Knights")
        has_constructor = is_made_by_callers and inspect.isfunction(owner.__init__)
        yield prefix + (signature(owner) if has_constructor else "")
    for name in names:
        value = getattr(owner, name, None)
        if inspect.ismodule(value) or inspect.isclass(value):
            yield from public_names(value, f"{prefix}.{name}")
        else:
            yield f"{prefix}.{name}{signature(value) if callable(value) else ''}"


def test_the_public_names_and_signatures():
    """A line of this file may be added, or gain an optional argument. None may go."""
    assert list(public_names(bk, "bk")) == (HERE / "public_api.txt").read_text().splitlines()


def test_type_checkers_see_every_public_name():
    tree = ast.parse((PACKAGE / "__init__.py").read_text())
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
    assert sorted(alias.asname for node in imports for alias in node.names) == bk.__all__
