import compileall
import gc
import os
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager

import pytest
from cases import ROOT
from editing import edit
from hypothesis import HealthCheck, settings
from transcripts import WITH_AUTHOR, shorten_review

from pzlgrammar.engine import INSTALLED

# As on the command line: parsing makes many objects and little garbage, and collections slow it.
gc.set_threshold(100_000)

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


# Each of their tests starts a browser or two more copies of the package. A file that is named on
# the command line always runs.
SLOW_FILES = """
    test_review.py test_review_python.py test_changing_a_format.py test_playground_page.py
""".split()
collect_ignore = [] if os.environ.get("ALL_TESTS") else SLOW_FILES


def pytest_report_header():
    if collect_ignore:
        return f"unless they are named, or ALL_TESTS=1 is set, left out: {', '.join(SLOW_FILES)}"
    return None


def pytest_configure(config):
    """Many tests start the package in a new process, which would else compile it each time."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(ROOT / "pzlgrammar", quiet=1)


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
    """Edits a copy of one grammar, as `editing.edit` does. Gives the folder of all such copies."""

    def edit_a_copy(name, /, **changes):
        (folder := tmp_path / "grammars").mkdir(exist_ok=True)
        path = folder / f"{name}.lark"
        source = path.read_text("utf-8") if path.exists() else INSTALLED.source(name)
        path.write_text(edit(source, **changes), "utf-8")
        return folder

    return edit_a_copy


@pytest.fixture(scope="session")
def need():
    """Skips a test whose outside tool is absent. `.ci/run` installs them, and allows no skip."""

    def check(is_there, why):
        if not is_there:
            (pytest.fail if os.environ.get("REQUIRE_TOOLS") else pytest.skip)(why)
        return is_there

    return check


@pytest.fixture(scope="session")
def python():
    def run(*arguments, **options):
        options = {"capture_output": True, "encoding": "utf-8", "timeout": 300} | options
        return subprocess.run([sys.executable, *map(str, arguments)], **options)

    return run


@pytest.fixture(scope="session")
def wheel(python, tmp_path_factory):
    """The built wheel. It is unpacked beside it, in the folder `site`."""
    folder = tmp_path_factory.mktemp("wheel")
    built = python("-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    assert built.returncode == 0, built.stderr
    [path] = folder.glob("*.whl")
    with zipfile.ZipFile(path) as archive:
        archive.extractall(folder / "site")
    compileall.compile_dir(folder / "site", quiet=1)
    return path


@pytest.fixture(scope="session")
def quick_site(wheel):
    """The unpacked wheel with a review that tries fewer texts."""
    site = wheel.with_name("quick")
    shutil.copytree(wheel.with_name("site"), site)
    shorten_review(site)
    return site


@pytest.fixture(scope="session")
def git(need):
    """Runs git commands in a folder."""
    need(shutil.which("git"), "needs git")

    def run(folder, *commands):
        for command in commands:
            subprocess.run(["git", *command.split()], cwd=folder, check=True, env=WITH_AUTHOR)

    return run


@pytest.fixture(scope="session")
def serving(wheel):
    """Runs the wheel's playground in a folder, and gives its address."""

    @contextmanager
    def serve(folder, *arguments, site=None):
        command = [sys.executable, "-m", "pzlgrammar", "playground", "--no-browser", "--port", "0"]
        with subprocess.Popen(
            [*command, *arguments],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(site or wheel.with_name("site"))},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                yield re.search(r"http\S+", process.stdout.readline())[0]
            finally:
                process.terminate()
            assert process.communicate(timeout=60) == ("", "")

    return serve
