"""The guide to changing a format is run as it is written, in a copy of the checkout."""

import re
import shutil

from cases import ROOT
from transcripts import assert_shown, code_blocks, shell, shorten_review

GUIDE = code_blocks(ROOT / "docs" / "changing-a-format.md")
PARTS = "examples grammars pzlgrammar tests pyproject.toml .gitignore".split()
LEFT_OUT = shutil.ignore_patterns("node_modules", "corpus", "released")


def apply(diff, folder):
    header, *lines = diff.splitlines(keepends=True)
    sign, name = header.split()
    old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    if sign == "---":
        source = (folder / name).read_text()
        assert source.count(old) == 1
        new = source.replace(old, new)
    (folder / name).write_text(new)


def checkout(folder):
    for part in PARTS:
        if (ROOT / part).is_dir():
            shutil.copytree(ROOT / part, folder / part, ignore=LEFT_OUT)
        else:
            shutil.copy(ROOT / part, folder)
    # A case for each format stands in for the corpus.
    for format in ("kakuro", "shikaku", "sudoku"):
        (cases := folder / "tests" / "corpus" / format / "valid").mkdir(parents=True)
        shutil.copy(min(ROOT.glob(f"examples/{format}*.txt")), cases / "example.txt")
    shorten_review(folder)
    first = "pytest --snapshot-update tests/test_snapshots.py"
    done = shell(f"{first} && python -m pzlgrammar.maintain.reference", folder)
    assert done.returncode == 0, done.stdout


def test_the_transcript(tmp_path, git, need):
    need(shutil.which("bash"), "needs bash")
    checkout(tmp_path)
    git(tmp_path, "init -q", "add .", "commit -qm first")
    for language, block in GUIDE:
        if language == "diff":
            apply(block, tmp_path)
        for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, _, shown = step.partition("\n")
            done = shell(command, tmp_path)
            assert_shown(shown, done.stdout)
            assert done.returncode == ("Behaviour has changed." in done.stdout), done.stdout
