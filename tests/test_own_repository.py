"""The recipes of docs/reviewing.md, in a repository that has only the wheel."""

import shutil
import textwrap

import pytest
from cases import EXAMPLES, ROOT
from transcripts import code_blocks, shell

RECIPES = dict(code_blocks(ROOT / "docs" / "reviewing.md"))


@pytest.fixture
def run(tmp_path, quick_site, git, need):
    need(shutil.which("bash"), "needs bash")
    (tmp_path / "cases").mkdir()
    (tmp_path / "cases" / "good.map").write_text("2~2\n")
    (tmp_path / "cases" / "bad.map").write_text("2w2\n")
    (tmp_path / "test_notation.py").write_text(RECIPES["python"])
    shutil.copy(EXAMPLES / "notations" / "bridges.lark", tmp_path / "mine.lark")
    git(
        tmp_path, "init -q", "add .", "commit -qm first", "update-ref refs/remotes/origin/main HEAD"
    )
    return lambda command, **more: shell(command, tmp_path, PYTHONPATH=quick_site, **more)


def take_w_for_water(folder):
    path = folder / "mine.lark"
    path.write_text(path.read_text().replace('"~"', '"~" | "w"'))


def test_snapshots_pin_a_notation(run, tmp_path):
    assert "2 snapshots generated" in run("pytest --snapshot-update").stdout
    pinned = (tmp_path / "__snapshots__" / "test_notation.ambr").read_text()
    assert "[2 0 2]" in pinned and "found 'w'" in pinned and tmp_path.name not in pinned
    take_w_for_water(tmp_path)
    assert "1 failed, 1 passed" in run("pytest").stdout


def test_a_review_in_a_pull_request(run, tmp_path):
    step = textwrap.dedent(RECIPES["yaml"].partition("run: |\n")[2])
    script, page = f"set -eo pipefail\n{step}", tmp_path / "summary.md"
    take_w_for_water(tmp_path)
    assert run(script, GITHUB_BASE_REF="main", GITHUB_STEP_SUMMARY=page).returncode == 0
    assert "      Newly accepted: cases/bad.map, and texts such as 'w'\n" in page.read_text()
    assert run(script, GITHUB_BASE_REF="gone", GITHUB_STEP_SUMMARY=page).returncode != 0
    (tmp_path / "mine.lark").write_text("start: (\n")
    assert run(script, GITHUB_BASE_REF="main", GITHUB_STEP_SUMMARY=page).returncode != 0
    assert "does not compile" in page.read_text()
