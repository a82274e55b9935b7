"""`pzlgrammar review`."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from cases import CORPUS, EXAMPLES, ROOT
from editing import line_of
from transcripts import FEW_TRIES

import pzlgrammar as pzl
from pzlgrammar.cli import console
from pzlgrammar.maintain.review import corpus, running, witnesses

GRAMMARS = ROOT / "grammars"
BRIDGES = EXAMPLES / "notations" / "bridges.lark"
THREE_DIGITS = {"LARGE_CLUE": ('"0".."9"', '("0".."9")~1..2')}
UP_TO_9, UP_TO_7 = {"POINT": '"0".."9"'}, {"POINT": '"0".."7"'}
ROW, POINTS, POINT = (line_of("bridges", name) for name in ("row", "POINTS", "POINT"))


@pytest.fixture(autouse=True)
def _a_short_review(monkeypatch):
    """Fewer generated texts, and no cases, which change with the formats."""
    monkeypatch.setattr(witnesses, "TRIES", FEW_TRIES)
    monkeypatch.setattr(corpus, "own_corpus", list)


@pytest.fixture
def copy(edited):
    return edited("bridges", more="// A remark.")


def answer(report):
    """The findings, which stand before the detail."""
    return re.split(r"\n\n\S+, in detail", report)[0] + "\n"


def test_comments_and_layout_are_no_difference(cli, edited):
    folder = edited("bridges", row="\t(  OLD )  // a row", more="/// A remark.")
    assert cli("review", GRAMMARS, folder) == (
        0,
        f"No difference between {GRAMMARS} and {folder}.\n",
        "",
    )


def test_a_change_that_no_valid_case_covers_has_a_witness(cli, edited):
    folder = edited("bridges", **UP_TO_9)
    arguments = ["review", GRAMMARS, folder, "--corpus", EXAMPLES / "bridges.txt"]
    status, report, _ = cli(*arguments)
    assert status == 1
    assert f"changed: POINT (bridges.lark:{POINT})" in report
    assert "Corpus: 0 of 1 file read differently" in report
    assert "    now accepted:\n      | 9\n" in report
    assert report.startswith(
        f"What differs between {GRAMMARS} and {folder}: bridges.\n"
        "Behaviour has changed.\n\nbridges\n"
        "  Newly accepted: texts such as '9'\n"
        "  Newly refused: nothing\n"
        "  Existing puzzles: none reads as another puzzle, in 1 file and 200 generated texts\n"
    )
    assert cli(*arguments)[1] == report


def test_the_corpus_is_reported_with_the_worst_first(cli, edited):
    status, report, _ = cli(
        "review", GRAMMARS, edited("shikaku", **THREE_DIGITS), "--corpus", EXAMPLES
    )
    assert status == 1
    assert re.search(r"Newly refused: \S*examples/shikaku.txt", answer(report))
    assert "Existing puzzles: CHANGED in texts such as" in answer(report)
    assert re.search(r"now refused: \S*examples/shikaku.txt\n +now: line 1", report)
    assert report.index("ANOTHER PUZZLE:") < report.rindex("now refused:")


def test_another_puzzle_comes_with_a_diff(cli, edited, tmp_path):
    (first := tmp_path / "a.txt").write_text("\\120\n")
    (second := tmp_path / "b.txt").write_text("\\120\n00\n")
    report = cli("review", GRAMMARS, edited("shikaku", **THREE_DIGITS), "--corpus", second, first)[
        1
    ]
    assert re.search(
        r"ANOTHER PUZZLE: \S*a.txt\n +- +\[12 0\]\n +\+ +\[120\]\n.*\n +now refused", report
    )


def test_a_comment_that_swallows_the_line_end_merges_rows(cli, edited, tmp_path):
    folder = edited("kakuro", more="%ignore /#[^\\n]*\\n/")
    (case := tmp_path / "a.kakuro").write_text("..\n..# two\n..\n")
    report = cli("review", GRAMMARS, folder, "--corpus", case, "--html", tmp_path / "a.html")[1]
    files, generated = re.split("  Witnesses\n|  Strict mode\n", report)[:2]
    assert files.endswith(
        """\
      now: a puzzle of 2 rows and 4 columns
        kind: 'kakuro'
        cells:
          [. . . .]
          [. . . .]
      LINES ARE MERGED: lines 2 and 3 become one `row`, which used to be one line
      TEXT IS DROPPED: '# two' is in neither the tree nor the puzzle
"""
    )
    assert "LINES ARE MERGED: lines 1 and 2 become one `row`" in generated
    for words in (
        "Lines are merged: lines 2 and 3",
        "Text is dropped",
        "Strict mode: accepts more",
    ):
        assert words in answer(report)
    page = (tmp_path / "a.html").read_text()
    assert page.index("Newly accepted") < page.index("lines 2 and 3 become") < page.index("Rules")


def test_a_comment_in_the_dialect_leaves_rows_and_strict_mode_alone(cli, edited):
    folder = edited("kakuro_spaced", more="%ignore /#[^\\n]*/")
    report = cli("review", GRAMMARS, folder)[1]
    assert "Strict mode: unchanged" in report and "Writers: they write as before" in report
    assert "Text is dropped" in report and "merged" not in report


@pytest.mark.parametrize("keyword", ['"Title:" " "*', '"Title:"i', "/([Tt]itle|Name):/"])
def test_a_keyword_is_not_dropped_text(cli, tmp_path, keyword):
    (case := tmp_path / "a.map").write_text("Title:Monday\n2~2\n")
    source = BRIDGES.read_text().replace("start: ", 'start: (_KEY title "\\n")? ')
    (new := tmp_path / "new.lark").write_text(f"{source}title: /.+/\n_KEY: {keyword}\n")
    report = cli("review", BRIDGES, new, "-f", "bridges", "--corpus", case)[1]
    assert "title: 'Monday'" in report and "Text is dropped" not in report


def test_a_change_to_strict_mode_alone(cli, edited):
    report = cli("review", GRAMMARS, edited("kakuro", _COMMA='OLD | " "'))[1]
    strict = report.partition("  Strict mode\n")[2]
    assert re.search(
        r"now accepted:\n +\| \S \S\n +was: .*found a space.*\n +now: a puzzle", strict
    )


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ({"BLANK": 'OLD | "#"'}, '%extend BLANK: "#"'),
        ({"OPEN": "/[*o]/"}, "%override OPEN: /[*o]/"),
    ],
)
def test_the_advice_for_a_dialect_works_as_it_is_printed(cli, edited, change, line):
    report = cli("review", GRAMMARS, folder := edited("kakuro", **change))[1]
    assert f"leave kakuro.lark as it was, and add to kakuro_spaced.lark:\n    {line}\n" in report
    (folder / "kakuro.lark").unlink()
    edited("kakuro_spaced", more=line)
    report = answer(cli("review", GRAMMARS, folder)[1])
    assert "Newly accepted: texts such as" in report and "Strict mode: unchanged" in report


@pytest.mark.parametrize(
    ("name", "change", "why"),
    [
        ("shikaku", THREE_DIGITS, r"the clue \d{3} at r1c1 does not fit pzl's shikaku format"),
        ("bridges", UP_TO_9, ".* from 0 to 8, not 9"),
    ],
)
def test_a_newly_accepted_puzzle_that_cannot_be_written(cli, edited, name, change, why):
    report = cli("review", GRAMMARS, edited(name, **change))[1]
    assert re.search(f"A PUZZLE CANNOT BE WRITTEN: {why}", report)


def test_a_writers_output_that_is_no_longer_read(cli, edited):
    report = cli("review", GRAMMARS, edited("kakuro", BOTH_SUMS='SUM "\\\\" SUM'))[1]
    assert re.search(r"now refused: what the kakuro writer gave\n +\| \d+/\d+\n", report)
    assert re.search(r"Written before: \d+ texts? of the old writer's no longer", answer(report))


def test_a_notation_that_no_longer_writes(cli, tmp_path):
    old, new = EXAMPLES / "notations" / "bridges.lark", tmp_path / "new.lark"
    new.write_text(old.read_text().replace("start: ", "_SEED: /#[0-9]+/\nstart: _SEED "))
    report = cli("review", old, new, "-f", "bridges")[1]
    assert "No longer written: new.lark cannot write this puzzle: it needs _SEED" in answer(report)


def test_two_notations(cli, tmp_path):
    old, new = EXAMPLES / "notations" / "kakuro.lark", tmp_path / "new.lark"
    new.write_text(old.read_text().replace('down? ":" across?', 'across? ":" down?'))
    status, report, _ = cli("review", old, new, "-f", "kakuro", "--corpus", old.with_suffix(".map"))
    assert status == 1 and "changed: sums (new.lark:7)" in report
    assert re.search(r"ANOTHER PUZZLE: \S*kakuro.map\n +- +\[\. 4\\- 7\\- \.\]", report)
    assert re.search(r"Existing puzzles: CHANGED in \S*kakuro.map", answer(report))
    assert "Strict mode" not in report and "written otherwise: by the notation's writer" in report
    assert cli("review", old, old, "-f", "kakuro")[0] == 0

    new.write_text(old.read_text().replace("blank", "blnk"))
    assert "new.lark:6: `blnk` is none of" in cli("review", old, new, "-f", "kakuro")[1]


@pytest.mark.parametrize(
    ("rest", "why"),
    [
        ([], "NEW is missing"),
        ([GRAMMARS, "-f", "kakuro"], "grammars is no file"),
        ([GRAMMARS / "kakuro.lark"], "its names do not tell its game"),
    ],
)
def test_notations_wrongly_called(cli, rest, why):
    status, _, errors = cli("review", EXAMPLES / "notations" / "kakuro.lark", *rest)
    assert status == 2 and why in errors


def test_a_format_narrows_the_report(cli, edited):
    assert cli("review", GRAMMARS, edited("shikaku", **THREE_DIGITS), "--format", "kakuro")[0] == 0


@pytest.mark.parametrize(
    ("change", "method"),
    [
        ({"row": "POINT+ _NL"}, "row"),
        ({"renamed": {"POINT": "DOT"}}, "parts"),
        ({"renamed": {"row": "line"}}, "row"),
    ],
)
def test_a_misfit_names_the_method(cli, edited, change, method):
    folder = edited("bridges", **change)
    where = f"see BridgesTransformer.{method} in pzlgrammar/formats/bridges.py"
    assert re.search(rf"bridges.lark:\d+: .*\n +{where}\n", cli("review", GRAMMARS, folder)[1])


def test_a_renamed_rule_names_an_inherited_method(cli, edited):
    folder = edited("scrabbler", renamed={"racks": "hands"})
    errors = cli("show", EXAMPLES / "scrabbler.txt", "--grammars", folder)[2]
    assert "see GameTransformer.racks in" in errors


def test_a_new_rule_gives_the_same_puzzle_from_another_tree(cli, edited):
    folder = edited("bridges", row="points _NL", more="points: POINTS")
    report = cli("review", GRAMMARS, folder, "--corpus", EXAMPLES / "bridges.txt")[1]
    assert "added: points" in report and "same puzzle from another tree" in report
    assert "Witnesses: none found, which is not a proof" in report


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"row": "(OLD"}, rf":{ROW}: does not compile"),
        ({"row": "DOTS _NL"}, rf":{ROW}: does not compile: .*DOTS"),
        ({"POINT": "/[0-8/"}, rf":{POINT}: does not compile: the pattern"),
        ({"POINT": "OLD |"}, rf":{POINT}: does not compile: POINT ends with \|"),
        ({"POINTS": "POINT*"}, rf":{POINTS}: does not compile: POINTS can match nothing"),
        ({"row": "POINT+ _NL"}, rf":{ROW}: row no longer fits its transformer"),
        ({"renamed": {"row": "line"}}, rf":{ROW}: line no longer fits its transformer"),
    ],
)
def test_a_broken_grammar_is_a_message_with_its_line(cli, edited, change, message):
    status, _, errors = cli(
        "show", EXAMPLES / "bridges.txt", "--grammars", edited("bridges", **change)
    )
    assert status == 2 and re.search(r"bridges\.lark" + message, errors)


def test_a_mistake_ends_a_review_and_is_blamed_only_on_the_file_that_has_it(cli, edited):
    status, report, errors = cli("review", GRAMMARS, edited("kakuro", _cell="OLD | BLNK"))
    assert (status, errors) == (2, "")
    assert re.findall(r"(\w+\.lark):\d+: does not compile", report) == ["kakuro.lark"]


def test_a_grammar_that_no_format_uses(cli, copy):
    shutil.copy(GRAMMARS / "kakuro.lark", copy / "kakuru.lark")
    status, report, _ = cli("review", GRAMMARS, copy)
    assert status == 0 and "No effect: no format uses kakuru.lark. Give it a" in report


def test_a_folder_needs_only_the_grammars_that_it_changes(cli, tmp_path):
    (tmp_path / "bridges.lark").write_text(pzl.grammar("bridges").replace('.."8"', '.."7"'))
    status, report, _ = cli("review", ROOT / "grammars", tmp_path)
    assert status == 1 and "Removed" not in report and "Newly refused: texts such as" in report


def test_an_edit_to_the_start_of_a_grammar_of_records_is_said_to_be_idle(cli, edited):
    folder = edited("tatham", start="record~1..2")
    status, report, _ = cli("review", GRAMMARS, folder)
    assert status == 0 and re.search(r"No effect: start \(tatham.lark:\d+\) is for Lark", report)


@pytest.mark.parametrize(
    ("name", "rule", "body"),
    [
        ("kakuro", "_cell", 'OLD | "#"'),
        ("kakuro", "row", '((OPEN | "#") _COMMA?)+ _NL'),
        ("shikaku", "row", '(UNKNOWNS | "#" | CLUE)+ _NL'),
        ("sumpuzzle", "_value", 'OLD\n    | "?"'),
        ("grid", "_cell", 'OLD | "~"'),
    ],
)
def test_a_cell_that_the_tree_would_drop_is_a_fault_at_its_line(cli, edited, name, rule, body):
    folder, line = edited(name, **{rule: body}), line_of(name, rule) + body.count("\n")
    status, _, errors = cli("show", EXAMPLES / f"{name}.txt", "--grammars", folder)
    assert status == 2
    assert re.search(rf'{name}.lark:{line}: "." would be read and then dropped', errors)


def test_a_renamed_rule_that_no_python_names_is_a_refactoring(cli, edited):
    folder = edited("grid", renamed={"gap": "between"})
    (case := folder.with_name("two.txt")).write_text("2 - 2\n- - -\n\n\n1 - 1\n- - -\n")
    status, report, _ = cli("review", GRAMMARS, folder, "--corpus", case, "-f", "grid")
    assert status == 0 and "same puzzle from another tree" in report


def test_advice_that_would_break_a_valid_file_is_not_given(cli, edited, monkeypatch):
    monkeypatch.setattr(witnesses, "_SHRINKING_TRIES", 10)
    folder = edited("sudoku", CELL='OLD | "*"')
    report = cli("review", GRAMMARS, folder, "--corpus", EXAMPLES / "sudoku-marked.txt")[1]
    assert "If it has not: make the change in a dialect" in report and "%extend" not in report


def test_a_swap_of_two_symbols_is_one_cause_and_spoils_what_was_written(cli, edited):
    folder = edited("sokoban", BOX='"."', GOAL='"$"')
    cases = CORPUS / "sokoban" / "valid"
    status, report, _ = cli("review", GRAMMARS, folder, "--corpus", cases, "-f", "sokoban")
    assert status == 1 and "Written before: " in answer(report)
    assert re.search(r"likewise \d\d more files", report) and report.count("\n") < 60


def test_a_word_in_a_changed_lookahead_is_tried(cli, edited, tmp_path):
    (case := tmp_path / "a.gcg").write_text("#player1 a A\n#player2 b B\n#note hi\n")
    folder = edited("gcg", NO_FILE_PRAGMA=("|board-layout", ""))
    status, report, _ = cli("review", GRAMMARS, folder, "--corpus", case, "-f", "gcg")
    assert status == 1 and "| #board-layout" in report


def test_a_bound_on_the_number_of_puzzles_is_found(cli, tmp_path):
    old, new = EXAMPLES / "notations" / "sokoban.lark", tmp_path / "new.lark"
    new.write_text(old.read_text().replace("puzzle+", "puzzle~1..10"))
    status, report, _ = cli("review", old, new, "--corpus", old.with_suffix(".map"))
    assert status == 1 and re.search(r"Newly refused: \S*sokoban.map repeated 12 times", report)


@pytest.mark.parametrize("named", [[], ["-f", "shikaku"]])
def test_a_named_file_counts_whatever_format_read_it_before(cli, edited, tmp_path, named):
    (case := tmp_path / "t.shikaku").write_text("4 0 0\n0 0 2\n")
    folder = edited("shikaku", more='%ignore " "')
    report = cli("review", GRAMMARS, folder, "--corpus", case, *named)[1]
    assert "Corpus: 1 of 1 file read differently" in report
    assert re.search(r"Taken from grid.lark by shikaku.lark: \S*t.shikaku", report)


def test_a_runaway_pattern_ends_in_a_message(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(running, "SECONDS", 1)
    (case := tmp_path / "a.map").write_text("~" * 60 + "\n")
    (new := tmp_path / "new.lark").write_text(BRIDGES.read_text().replace('"~"', "/(~+)+!/"))
    status, report, _ = cli("review", BRIDGES, new, "-f", "bridges", "--corpus", case)
    assert status == 2
    assert re.search(r"new.lark cannot run:\n  reading '~~~.* was stopped after 1 sec", report)


def test_a_terminal_shows_progress(cli, edited, monkeypatch):
    monkeypatch.setattr(console, "is_terminal", lambda stream: stream is sys.stderr)
    monkeypatch.setattr(console.ProgressLine, "_DELAY", 0)
    monkeypatch.setattr(console.ProgressLine, "_INTERVAL", 0)
    errors = cli("review", GRAMMARS, edited("bridges", **UP_TO_7))[2]
    assert "\rbridges: trying text 200 of 200" in errors and errors.endswith("\r\x1b[K")


def test_git_revisions(cli, edited, tmp_path, monkeypatch, git):
    monkeypatch.chdir(tmp_path)
    edited("bridges", **UP_TO_7)
    git(tmp_path, "init -q", "add .", "commit -qm first")
    assert cli("review", "HEAD", "grammars")[0] == 0
    status, report, _ = cli("review", "HEAD", "-f", "bridges")
    assert status == 1 and "    now accepted:\n      | 8\n" in report
    edited("bridges", POINT='"0".."6"')
    status, report, _ = cli("review", "HEAD")
    assert status == 1 and re.search(r"    now refused:\n      \| \d?7\n", report)


def test_a_notation_against_a_revision_of_its_own_repository(cli, tmp_path, git):
    (folder := tmp_path / "deep").mkdir()
    (base := folder / "base.lark").write_text('WATER: "~"\n')
    git(tmp_path, "init -q", "add .", "commit -qm first")
    source = BRIDGES.read_text().replace('"~"', "WATER\n%import  .base.WATER")
    (mine := folder / "mine.lark").write_text(source)

    def review(revision="HEAD"):
        return cli("review", revision, mine, "-f", "bridges")

    assert "Added: mine.lark and base.lark\n  Newly accepted: texts such as" in review()[1]
    git(tmp_path, "add .", "commit -qm second")
    assert review()[:2] == (0, f"No difference between HEAD and {mine}.\n")
    base.write_text('WATER: "~" | "w"\n')
    assert "Newly accepted: texts such as 'w'" in review()[1]
    base.write_text('\nWATER: ("~"\n')
    assert re.findall(r"(\w+\.lark:\d+): does not compile", review()[1]) == ["base.lark:2"]
    assert "nor a revision of a repository" in review("gone")[2]


def test_the_page_in_a_browser(cli, edited, tmp_path, need):
    browser = need(shutil.which("chromium") or shutil.which("chromium-browser"), "needs Chromium")
    hostile = "</pre><script>document.title='run'</script><img src=x>"
    (case := tmp_path / "<i>.sok").write_text(f"'{hostile}'\n#####\n#@$.#\n#####\n")
    folder = edited("sokoban", NAME='"!" OLD')
    page = tmp_path / "review.html"
    assert cli("review", GRAMMARS, folder, "--corpus", case, "--html", page)[0] == 1
    assert not re.search(r"<(link|script|img)|(src|href)=\"|url\(", page.read_text())

    # The page allows no script, so a copy without that guard shows what its markup alone does.
    probe = """<script>
      const [left, right] = [...document.querySelectorAll(".pair pre")].map(e => e.getBoundingClientRect());
      document.title += `|${left.top == right.top && left.right <= right.left}`
        + `|${document.querySelectorAll("img, i").length}`
        + `|${document.querySelector("details pre").textContent.includes("<img src=x>")}`;
    </script>"""  # noqa: E501
    page.write_text(re.sub("<meta http-equiv.*", "", page.read_text()) + probe)
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-sync --dump-dom"
    flags += " --disable-background-networking --disable-component-update"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [browser, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", page.as_uri()]
    dom = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    assert "<title>Grammar review|true|0|true</title>" in dom
