"""Imports go one way."""

import ast
import re

import pytest
from cases import ROOT

from pzlgrammar.api import table

PACKAGE = ROOT / "pzlgrammar"
# From the top. A module may import from its own layer and from those after it.
LAYERS = (
    "__main__ cli maintain __init__ api formats engine drawing puzzles errors limits words".split()
)
# `str(puzzle)` is a drawing, so these two import it when they are called.
UPWARDS = {("puzzles/base.py", "drawing"), ("puzzles/collection.py", "drawing")}


def imports():
    for path in sorted(PACKAGE.rglob("*.py*")):
        nodes = ast.walk(ast.parse(path.read_text("utf-8"))) if path.suffix != ".pyc" else ()
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for name in node.names:
                    yield path.relative_to(PACKAGE).as_posix(), prefix + name.name


def test_imports_go_down_the_layers():
    upwards = set()
    for path, name in imports():
        if name.startswith("pzlgrammar."):
            layer = name.split(".")[1].replace("__version__", "__init__")
            if LAYERS.index(layer) < LAYERS.index(re.split("[/.]", path)[0]):
                upwards.add((path, layer))
    assert upwards == UPWARDS


@pytest.mark.parametrize("folder", ["engine", "formats/notes"])
def test_shared_machinery_names_no_format_or_game(folder):
    # `json` is also the standard library's module, and a grid is what any puzzle has.
    names = "|".join(set(table.FORMATS) - {"json", "grid"})
    sources = {path.name: path.read_text("utf-8") for path in (PACKAGE / folder).glob("*.py")}
    assert [name for name, text in sources.items() if re.search(names, text, re.I)] == []


def test_only_larks_public_names_are_imported():
    used = {name for _, name in imports() if name.startswith("lark.")}
    public = "Lark TextSlice Token Tree UnexpectedInput exceptions.VisitError"
    public += " lexer"  # for the switch in `engine/internals.py`
    assert used == {f"lark.{name}" for name in public.split()}
