import os
import shutil
import subprocess
import sys

import pytest
from cases import ROOT
from hypothesis import HealthCheck, settings

# Seeded, and with no deadline, so that a run neither flakes nor times anything.
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("EXAMPLES", 60)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command in this process. Gives its status, its output and its messages."""
    import io

    from pzlgrammar.cli import run

    def command(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = run([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return command


@pytest.fixture
def edited(tmp_path):
    """Makes a copy of the grammars, with one text replaced in one of them."""

    def edit(name, old, new):
        folder = tmp_path / "grammars"
        if not folder.exists():
            shutil.copytree(ROOT / "grammars", folder)
        path = folder / f"{name}.lark"
        source = path.read_text(encoding="utf-8")
        assert source.count(old) == 1
        path.write_text(source.replace(old, new), encoding="utf-8")
        return folder

    return edit


@pytest.fixture
def need():
    """Skips a test whose outside tool is absent. `.ci/run` installs them, and allows no skip."""

    def check(is_there, why):
        if not is_there:
            (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(why)
        return is_there

    return check


@pytest.fixture
def python():
    def run(*arguments, **options):
        options = {"capture_output": True, "encoding": "utf-8", "timeout": 300} | options
        return subprocess.run([sys.executable, *map(str, arguments)], **options)

    return run
