"""`pzlgrammar review` of a checkout whose Python has changed. Each version runs with its own."""

import shutil

import pytest
from cases import CORPUS, EXAMPLES, PUZZLE, ROOT, rows_of
from transcripts import FEW_TRIES

from pzlgrammar.maintain.review import corpus, witnesses

SAME = "Every text that was tried is read and written as before, trees and wording aside.\n"


@pytest.fixture(autouse=True)
def _a_short_review(monkeypatch):
    monkeypatch.setattr(witnesses, "TRIES", FEW_TRIES)
    monkeypatch.setattr(witnesses, "_SHRINKING_TRIES", 10)
    monkeypatch.setattr(corpus, "own_corpus", corpus.examples)


@pytest.fixture
def checkout(tmp_path):
    for part in ("pzlgrammar", "grammars"):
        shutil.copytree(ROOT / part, tmp_path / "clone" / part)
    return tmp_path / "clone"


@pytest.fixture
def edit(checkout):
    def replace(path, old, new):
        source = (checkout / path).read_text("utf-8")
        assert old in source
        (checkout / path).write_text(source.replace(old, new), "utf-8")

    return replace


def test_a_rule_that_is_renamed_with_its_method_is_a_refactoring(cli, checkout, edit):
    edit("grammars/bridges.lark", "start: row+", "start: line+")
    edit("grammars/bridges.lark", "\nrow:", "\nline:")
    edit("pzlgrammar/formats/bridges.py", "def row(", "def line(")
    status, report, _ = cli("review", ROOT, checkout, "-f", "bridges")
    assert status == 0 and SAME in report
    assert "same puzzle from another tree: examples/bridges.txt\n" in report


def test_a_swap_in_python_alone_gives_other_puzzles(cli, checkout, edit, git, monkeypatch):
    git(checkout, "init -q", "add .", "commit -qm first")
    edit("pzlgrammar/formats/kakuro.py", "down, across = re", "across,  down = re")
    monkeypatch.chdir(checkout)
    status, report, _ = cli("review", "HEAD", "-f", "kakuro")
    assert status == 1
    assert "Python has changed, in pzlgrammar/formats/kakuro.py." in report
    assert "Existing puzzles: CHANGED in examples/kakuro.txt" in report


def test_a_slip_on_a_fast_path_is_seen_in_a_long_file(cli, checkout, edit):
    edit(
        "pzlgrammar/formats/sudoku/batches.py",
        "_not_cells(transformer))",
        "_not_cells(transformer))[::-1]",
    )
    case = EXAMPLES / "sudoku-line.txt"
    status, report, _ = cli("review", ROOT, checkout, "--corpus", case, "-f", "sudoku")
    assert status == 1 and "sudoku-line.txt repeated 100 times" in report
    assert " of 100 puzzles, from number " in report


def test_a_change_to_a_writer_alone(cli, checkout, edit):
    edit("pzlgrammar/formats/kakuro.py", '"/".join(str(s)', r'"\\".join(str(s)')
    status, report, _ = cli("review", ROOT, checkout, "-f", "kakuro")
    assert status == 1 and "Written otherwise: " in report and "CHANGED" not in report


def test_other_wording_is_shown_and_is_no_change_of_behaviour(cli, checkout, edit):
    edit("pzlgrammar/formats/kakuro.py", "one comma is enough", "a single comma will do")
    cases = CORPUS / "kakuro" / "invalid"
    status, report, _ = cli("review", ROOT, checkout, "--corpus", cases, "-f", "kakuro")
    assert status == 0 and SAME in report and "+   hint: a single comma will do" in report


def test_a_dialect_that_is_removed_or_added_with_its_python(cli, checkout, edit, tmp_path):
    edit("pzlgrammar/formats/sudoku/__init__.py", "        dialects.StandInTransformer,\n", "")
    edit("pzlgrammar/formats/sudoku/__init__.py", "        dialects.DashTransformer,\n", "")
    (checkout / "grammars" / "dashes.lark").unlink()
    (case := tmp_path / "a.txt").write_text(rows_of(PUZZLE.replace(".", "_")))
    report = cli("review", checkout, ROOT, "--corpus", case, "-f", "sudoku")[1]
    assert "  Added: dashes.lark\n" in report
    assert "Taken from loose_stand_ins.lark by stand_ins.lark: " in report


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("\nclass ", "\nclass (", "SyntaxError"),
        ("OPEN, BLANK = ", "OPEN = ", "name 'BLANK' is not defined"),
    ],
)
@pytest.mark.parametrize("is_new", [False, True])
def test_python_that_cannot_run(cli, checkout, edit, old, new, words, is_new):
    edit("pzlgrammar/formats/kakuro.py", old, new)
    sides = (ROOT, checkout) if is_new else (checkout, ROOT)
    status, report, _ = cli("review", *sides, "-f", "kakuro")
    assert status == 2 and words in report
    assert report.startswith(f"Nothing was compared, since {checkout} cannot run:\n")
    assert "pzlgrammar/formats/kakuro.py" in report


def test_a_package_that_cannot_start_does_not_exit_as_if_it_had_found_a_change(python, checkout):
    (checkout / "pzlgrammar" / "formats" / "kakuro.py").write_text("(")
    assert python("-m", "pzlgrammar", "review", "HEAD", cwd=checkout).returncode == 2


def test_no_code_of_a_notations_repository_runs(cli, tmp_path, git, monkeypatch):
    for name in ("pzlgrammar.py", "lark.py", "sitecustomize.py"):
        (tmp_path / name).write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n")
    shutil.copy(EXAMPLES / "notations" / "bridges.lark", mine := tmp_path / "mine.lark")
    git(tmp_path, "init -q", "add .", "commit -qm first")
    mine.write_text(mine.read_text().replace('"~"', '"~" | "w"'))
    monkeypatch.chdir(tmp_path)
    assert cli("review", "HEAD", "mine.lark", "-f", "bridges")[0] == 1
    assert not (tmp_path / "ran").exists()


def test_a_writer_is_tried_on_the_files_of_other_formats(cli, checkout, edit):
    edit("pzlgrammar/formats/slc.py", '("copyright", "author")', '("copyright",)')
    (case := checkout / "a.sok").write_text("#####\n#@$.#\n#####\nAuthor: Ann\n")
    status, report, _ = cli("review", ROOT, checkout, "--corpus", case)
    assert status == 1 and "first by the slc writer" in report


def test_another_limit_is_more_than_wording(cli, checkout, edit):
    edit("pzlgrammar/limits.py", "NESTING = 32", "NESTING = 8")
    (case := checkout / "a.json").write_text("[" * 40 + "]" * 40)
    status, report, _ = cli("review", ROOT, checkout, "--corpus", case, "-f", "json")
    assert status == 1 and "Other limits: " in report
