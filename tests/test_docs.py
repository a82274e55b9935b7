"""The README and the docs say what the product does."""

import doctest
import re
import shlex
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from cases import EXAMPLES, ROOT
from transcripts import assert_shown, code_blocks

import pzlgrammar as pzl
from pzlgrammar.api import table
from pzlgrammar.maintain.reference import ours as reference

DOCS = ROOT / "docs"
WRITTEN = [
    ROOT / "README.md",
    *(path for path in sorted(DOCS.glob("*.md")) if path.name != "errors.md"),
]


@pytest.fixture
def in_a_copy(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    shutil.copytree(ROOT / "grammars", tmp_path / "grammars")
    monkeypatch.chdir(tmp_path)


def blocks(path, language):
    return [block for kind, block in code_blocks(path) if kind == language]


def test_the_reference_is_not_stale():
    files = [
        *(DOCS / "formats").rglob("*.*"),
        DOCS / "errors.md",
        DOCS / "../grammars/README.md",
        DOCS / "../pzlgrammar/engine/index.json",
    ]
    on_disk = {
        path.relative_to(DOCS).as_posix(): path.read_text(encoding="utf-8") for path in files
    }
    generated = reference.generated()
    stale = sorted(name for name in on_disk | generated if on_disk.get(name) != generated.get(name))
    assert not stale, f"run `{reference.COMMAND}`"


@pytest.mark.parametrize(
    "path", [path for path in WRITTEN if blocks(path, "pycon")], ids=lambda path: path.name
)
def test_python_examples(path, in_a_copy, need):
    if path.name == "recipes.md":
        need(all(map(find_spec, ["ortools", "pandas"])), "needs: pip install ortools pandas")
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(path, "pycon")), {}, path.name, str(path), 0
    )
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert result.attempted and not result.failed


@pytest.mark.parametrize(
    "path",
    # The page with edits needs a checkout, and has a test of its own.
    [path for path in WRITTEN if blocks(path, "console") and not blocks(path, "diff")],
    ids=lambda path: path.name,
)
def test_command_transcripts(path, in_a_copy, cli):
    saved = r"Save this grammar as `(.+?)`:\n\n```lark\n(.*?)```"
    for name, grammar in re.findall(saved, path.read_text(encoding="utf-8"), flags=re.S):
        Path(name).write_text(grammar, encoding="utf-8")
    for step in re.split(r"^\$ ", "".join(blocks(path, "console")), flags=re.M)[1:]:
        command, _, shown = step.partition("\n")
        words, stdin = shlex.split(command), ""
        if words[0] == "printf":
            words, stdin = words[3:], words[1].replace("\\n", "\n")
        assert words[0] == "pzlgrammar"
        words, file = (words[:-2], words[-1]) if words[-2] == ">" else (words, None)
        _, output, errors = cli(*words[1:], stdin=stdin)
        if file:
            Path(file).write_text(output, encoding="utf-8")
            output = ""
        assert_shown(shown, output + errors)


def test_links_lead_somewhere():
    for path in [*WRITTEN, *(DOCS / "formats").glob("*.md"), ROOT / "grammars/README.md"]:
        text = re.sub(r"```.*?```|`[^`\n]*`", "", path.read_text(encoding="utf-8"), flags=re.S)
        for target in re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)#"]+)', text):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"


def test_every_public_name_is_documented():
    text = (DOCS / "api.md").read_text(encoding="utf-8")
    assert [name for name in pzl.__all__ if not re.search(rf"`{name}\b", text)] == []


def test_the_table_of_conversions_is_the_table_of_formats():
    text = (DOCS / "converting.md").read_text(encoding="utf-8")
    for format in (format for format in table.READABLE if format.is_pzl):
        targets = [f"`{other.name}`" for other in table.WRITABLE if format.name in other.games]
        assert f"| {format.name} | {', '.join(targets)} |" in text


def test_the_help_of_dumps_lists_every_format_and_layout():
    words = " ".join(pzl.dumps.__doc__.split())
    for format in table.WRITABLE:
        assert format.is_pzl or re.search(rf"\b{format.name}\b", words)
        assert not format.layouts or f"{format.name}: {', '.join(format.layouts)}" in words
