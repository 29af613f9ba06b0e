"""The layout of the package, and the promises that a release makes."""

import ast
import collections
import dataclasses
import graphlib
import inspect
from pathlib import Path

import bitknight as bk

HERE = Path(__file__).parent
PACKAGE = Path(bk.__file__).parent

# A subject imports only those on earlier lines.
ORDER = [
    "_stored _jit",
    "_values",
    "_core _text _pictures",
    "bitboard _engines",
    "_batches",
    "batch _boards",
    "_timelines _costs _counts _tours _visits _plans _diagrams _positions",
    "_mazes _games _puzzles",
    "_handouts",
    "__init__",
    "_cli",
    "__main__",
]
LINE_OF = {name: number for number, names in enumerate(ORDER) for name in names.split()}
# `Position.solve` is a way in to the puzzles, and imports them when it is called.
EXCEPTION = "bitknight._positions.position", "bitknight._puzzles.solutions"


def module_name(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


MODULES = {module_name(path): path for path in PACKAGE.rglob("*.py")}


def imported(source):
    """Every import that runs, inside a function too."""
    tree = ast.parse(source)
    for node in tree.body:
        if isinstance(node, ast.If) and "TYPE_CHECKING" in ast.unparse(node.test):
            node.body = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), "imports are absolute"
            home = getattr(node, "module", None)
            for alias in node.names:
                name = f"{home}.{alias.name}" if home else alias.name
                if name.startswith("bitknight") and name != "bitknight.__version__":
                    yield name if name in MODULES else home


IMPORTS = {name: set(imported(path.read_text())) for name, path in MODULES.items()}


def subject(module):
    return f"{module}.__init__".split(".")[1]


def test_subjects_import_each_other_in_order():
    assert list(imported("from bitknight._cli.files import read")) == ["bitknight._cli.files"]
    upward = {
        (name, other)
        for name, others in IMPORTS.items()
        for other in others
        if subject(other) != subject(name) and LINE_OF[subject(other)] >= LINE_OF[subject(name)]
    }
    assert upward == {EXCEPTION}


def test_there_is_no_import_circle():
    assert len(list(graphlib.TopologicalSorter(IMPORTS).static_order())) == len(MODULES)


def is_in_the_cache_key(module):
    return module.endswith("_kernel") or subject(module) == "_jit"


def test_kernels_import_only_what_the_cache_key_covers():
    for name in filter(is_in_the_cache_key, MODULES):
        assert all(map(is_in_the_cache_key, IMPORTS[name])), name


def test_no_two_classes_share_a_name():
    names = collections.Counter()
    for path in MODULES.values():
        nodes = ast.walk(ast.parse(path.read_text()))
        names.update({node.name for node in nodes if isinstance(node, ast.ClassDef)})
    assert [name for name, count in names.items() if count > 1] == []


def test_each_subject_has_its_tests_under_its_name():
    folders = {path.parent.name for path in HERE.glob("*/test_*.py")}
    assert folders == {path.name.lstrip("_") for path in PACKAGE.glob("_[a-z]*") if path.is_dir()}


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
        is_made_by_callers = owner.__name__ not in (
            "Reach",
            "Route",
            "Position",
            "Knights",
            "Games",
            "Turn",
            "Solutions",
        )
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
