"""Runs the commands of the docs in a shell, as a reader would type them."""

import doctest
import os
import re
import shlex
import subprocess
import sys

FEW_TRIES = 200
WITH_AUTHOR = {key: value for key, value in os.environ.items() if not key.startswith("PYTEST")} | {
    f"GIT_{role}_{part}": value
    for role in ("AUTHOR", "COMMITTER")
    for part, value in (("NAME", "Test"), ("EMAIL", "test@example.org"))
}
_COMMANDS = f"""
python() {{ {shlex.quote(sys.executable)} "$@"; }}
pytest() {{ python -m pytest -n 0 "$@"; }}
pzlgrammar() {{ python -m pzlgrammar "$@"; }}
"""


def code_blocks(path):
    """Each block's language and text."""
    return re.findall(r"^```(\w+)\n(.*?)^```$", path.read_text(encoding="utf-8"), re.S | re.M)


def shell(command, folder, **environment):
    return subprocess.run(
        ["bash", "-c", _COMMANDS + command],
        cwd=folder,
        env=WITH_AUTHOR | {name: str(value) for name, value in environment.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def assert_shown(shown, output):
    """In what is shown, three dots stand for any text."""
    if not doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS):
        raise AssertionError(f"the docs show\n{shown}\nbut the output is\n{output}")


def shorten_review(site):
    """Makes a copy of the package generate fewer texts, and shrink them less."""
    path = site / "pzlgrammar" / "maintain" / "review" / "witnesses.py"
    source = path.read_text()
    for name, number in {"TRIES": FEW_TRIES, "_SHRINKING_TRIES": 20}.items():
        source, found = re.subn(rf"(?m)^{name} = .*", f"{name} = {number}", source)
        assert found == 1
    path.write_text(source)
