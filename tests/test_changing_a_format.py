"""The walk through a format's change is run as it is written, in a copy of the checkout."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys

from cases import ROOT

PARTS = "docs examples grammars pzlgrammar snapshots tests pyproject.toml .gitignore".split()
PYTHON = shlex.quote(sys.executable)
COMMANDS = f"""
python() {{ {PYTHON} "$@"; }}
pytest() {{ python -m pytest "$@"; }}
pzlgrammar() {{ python -m pzlgrammar "$@"; }}
"""


def apply(diff, folder):
    header, *lines = diff.splitlines(keepends=True)
    path = folder / header.split()[1]
    old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_transcript(tmp_path, need):
    need(shutil.which("git") and shutil.which("bash"), "needs git and bash")
    for part in PARTS:
        if (ROOT / part).is_dir():
            leave_out = shutil.ignore_patterns("node_modules", "__pycache__")
            shutil.copytree(ROOT / part, tmp_path / part, ignore=leave_out)
        else:
            shutil.copy(ROOT / part, tmp_path)

    def run(command):
        environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST")}
        return subprocess.run(
            ["bash", "-c", f"{COMMANDS}{command} 2>&1"],
            cwd=tmp_path,
            env=environment,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        ).stdout

    run("git init -q && git add . && git -c user.name=t -c user.email=t@example.org commit -qm a")
    page = (ROOT / "docs" / "changing-a-format.md").read_text(encoding="utf-8")
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```$", page, re.S | re.M):
        if language == "diff":
            apply(block, tmp_path)
        for step in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, _, shown = step.partition("\n")
            output = run(command)
            if not doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS):
                assert output == shown
