"""`pzlgrammar review`."""

import os
import re
import shutil
import subprocess

import pytest
from cases import EXAMPLES, ROOT

GRAMMARS = ROOT / "grammars"
THREE_DIGITS = ("shikaku", '"1".."9" "0".."9"', '"1".."9" ("0".."9")~1..2')


def test_comments_and_layout_are_no_difference(cli, edited):
    edited("bridges", "/// 0 is an empty point.", "/// 0 is water.")
    folder = edited("bridges", "row: POINTS _NL", "row :\t( POINTS   _NL )  // a row")
    assert cli("review", GRAMMARS, folder) == (
        0,
        f"No difference between {GRAMMARS} and {folder}.\n",
        "",
    )


def test_a_change_that_no_valid_case_covers_has_a_witness(cli, edited):
    folder = edited("bridges", '"0".."8"', '"0".."9"')
    status, report, _ = cli("review", GRAMMARS, folder, "--corpus", EXAMPLES)
    assert status == 1
    assert "changed: POINT (bridges.lark:25)" in report
    assert "Corpus: 0 of 1 file read differently" in report
    assert "    now accepted:\n      | 9\n" in report
    assert "not a proof" in report
    assert cli("review", GRAMMARS, folder, "--corpus", EXAMPLES)[1] == report


def test_the_corpus_is_reported_with_the_worst_first(cli, edited):
    status, report, _ = cli("review", GRAMMARS, edited(*THREE_DIGITS))
    assert status == 1
    assert re.search(r"now refused: \S*examples/shikaku.txt\n +now: line 1", report)
    assert report.index("ANOTHER PUZZLE:") < report.rindex("now refused:")


def test_another_puzzle_comes_with_a_diff(cli, edited, tmp_path):
    (first := tmp_path / "a.txt").write_text("\\120\n")
    (second := tmp_path / "b.txt").write_text("\\120\n00\n")
    report = cli("review", GRAMMARS, edited(*THREE_DIGITS), "--corpus", second, first)[1]
    assert re.search(
        r"ANOTHER PUZZLE: \S*a.txt\n +- +\[12 0\]\n +\+ +\[120\]\n.*\n +now refused", report
    )


def test_a_comment_that_swallows_the_line_end_merges_rows(cli, edited, tmp_path):
    folder = edited("kakuro", '_COMMA: ","', '_COMMA: ","\n%ignore /#[^\\n]*\\n/')
    (case := tmp_path / "a.kakuro").write_text("..\n..# two\n..\n")
    report = cli("review", GRAMMARS, folder, "--corpus", case, "--html", tmp_path / "a.html")[1]
    corpus, witnesses, strict = re.split("  Witnesses|  Strict mode", report)
    assert corpus.endswith(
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
    assert "LINES ARE MERGED: lines 1 and 2 become one `row`" in witnesses
    assert strict.startswith(": CHANGED\n") and "edit kakuro_spaced.lark instead" in strict
    assert report.endswith("lines are merged, text is dropped and strict mode changes.\n")
    assert "lines 2 and 3 become one" in (tmp_path / "a.html").read_text()


def test_a_comment_in_the_dialect_leaves_rows_and_strict_mode_alone(cli, edited):
    folder = edited("kakuro_spaced", "%ignore SPACE", "%ignore SPACE\n%ignore /#[^\\n]*/")
    report = cli("review", GRAMMARS, folder)[1]
    assert "Strict mode: takes the same texts" in report and "Writers: still read" in report
    assert report.endswith("In kakuro, text is dropped.\n")


def test_a_change_to_strict_mode_alone(cli, edited):
    report = cli("review", GRAMMARS, edited("kakuro", '_COMMA: ","', '_COMMA: "," | " "'))[1]
    strict = report.partition("  Strict mode: CHANGED\n")[2]
    assert re.search(
        r"now accepted:\n +\| \S \S\n +was: .*found a space.*\n +now: a puzzle", strict
    )


@pytest.mark.parametrize(
    ("edit", "why"),
    [
        (THREE_DIGITS, r"the clue \d{3} at r1c1 does not fit pzl's shikaku format"),
        (("bridges", '"0".."8"', '"0".."9"'), "what the json writer gives is refused: .* not 9"),
    ],
)
def test_a_newly_accepted_puzzle_that_cannot_be_written(cli, edited, edit, why):
    assert re.search(
        f"A PUZZLE CANNOT BE WRITTEN: {why}", cli("review", GRAMMARS, edited(*edit))[1]
    )


def test_a_writers_output_that_is_no_longer_read(cli, edited):
    report = cli("review", GRAMMARS, edited("kakuro", '("/" | "\\\\")', '"\\\\"'))[1]
    assert re.search(r"now refused: what the kakuro writer gives\n +\| \d+/\d+\n", report)
    assert report.endswith("a writer's output is no longer read.\n")


def test_two_notations(cli, tmp_path):
    old, new = EXAMPLES / "notations" / "kakuro.lark", tmp_path / "new.lark"
    new.write_text(old.read_text().replace('down? ":" across?', 'across? ":" down?'))
    status, report, _ = cli("review", old, new, "-f", "kakuro", "--corpus", old.with_suffix(".map"))
    assert status == 1 and "changed: sums (new.lark:7)" in report
    assert re.search(r"ANOTHER PUZZLE: \S*kakuro.map\n +- +\[\. 4\\- 7\\- \.\]", report)
    assert "In kakuro, a text gives another puzzle" in report
    assert "Strict mode" not in report and "Writers" not in report
    assert cli("review", old, old, "-f", "kakuro")[0] == 0

    new.write_text(old.read_text().replace("blank", "blnk"))
    assert "new.lark:6: `blnk` is none of" in cli("review", old, new, "-f", "kakuro")[1]


@pytest.mark.parametrize(
    ("rest", "why"),
    [
        ([], "NEW is missing"),
        ([GRAMMARS, "-f", "kakuro"], "grammars is no file"),
        ([GRAMMARS / "kakuro.lark"], "notations need their game as --format"),
    ],
)
def test_notations_wrongly_called(cli, rest, why):
    status, _, errors = cli("review", EXAMPLES / "notations" / "kakuro.lark", *rest)
    assert status == 2 and why in errors


def test_a_format_narrows_the_report(cli, edited):
    assert cli("review", GRAMMARS, edited(*THREE_DIGITS), "--format", "kakuro")[0] == 0


@pytest.mark.parametrize(
    ("edits", "method"),
    [
        ([("row: POINTS _NL", "row: POINT+ _NL")], "row"),
        ([("POINTS: POINT+", "POINTS: DOT+"), ("POINT: ", "DOT: ")], "parts"),
        ([("start: row+", "start: line+"), ("row: POINTS", "line: POINTS")], "row"),
    ],
)
def test_a_misfit_names_the_method(cli, edited, edits, method):
    *_, folder = [edited("bridges", *edit) for edit in edits]
    where = f"see BridgesTransformer.{method} in pzlgrammar/formats/bridges.py"
    assert re.search(rf"bridges.lark:\d+: .*\n +{where}\n", cli("review", GRAMMARS, folder)[1])


def test_a_renamed_rule_names_an_inherited_method(cli, edited):
    edited("scrabbler", "board racks", "board hands")
    report = cli("review", GRAMMARS, edited("scrabbler", "\nracks:", "\nhands:"))[1]
    assert "see GameTransformer.racks in" in report


def test_a_new_rule_gives_the_same_puzzle_from_another_tree(cli, edited):
    folder = edited("bridges", "row: POINTS _NL", "row: points _NL\npoints: POINTS")
    report = cli("review", GRAMMARS, folder)[1]
    assert "added: points" in report and "same puzzle from another tree" in report
    assert "Witnesses: none found" in report


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("row: POINTS _NL", "row: (POINTS _NL", r":17: does not compile"),
        ("row: POINTS _NL", "row: DOTS _NL", r":17: does not compile: .*DOTS"),
        ('"0".."8"', "/[0-8/", r":2\d: does not compile: the pattern"),
        ('"0".."8"', '"0".."8" |', r":25: does not compile: POINT ends with \|"),
        ("POINTS: POINT+", "POINTS: POINT*", r":22: does not compile: POINTS can match nothing"),
        ("row: POINTS _NL", "row: POINT+ _NL", r":17: row no longer fits its transformer"),
    ],
)
def test_a_broken_grammar_is_a_message_with_its_line(cli, edited, old, new, message):
    status, report, errors = cli("review", GRAMMARS, edited("bridges", old, new))
    assert (status, errors) == (1, "")
    assert re.search(r"bridges\.lark" + message, report)


def test_a_renamed_rule_no_longer_fits(cli, edited):
    edited("bridges", "start: row+", "start: line+")
    folder = edited("bridges", "row: POINTS", "line: POINTS")
    assert (
        "bridges.lark:17: line no longer fits its transformer" in cli("review", GRAMMARS, folder)[1]
    )
    assert cli("show", EXAMPLES / "bridges.txt", "--grammars", folder)[0] == 2


def test_a_missing_or_stray_file_is_a_difference(cli, edited):
    folder = edited("bridges", "A row stands", "Each row stands")
    (folder / "kakuro.lark").rename(folder / "kakuru.lark")
    status, report, _ = cli("review", GRAMMARS, folder)
    assert status == 1
    assert "kakuro.lark has no counterpart" in report and "no format uses kakuru.lark" in report


def test_git_revisions(cli, edited, tmp_path, monkeypatch, need):
    need(shutil.which("git"), "needs git")
    monkeypatch.chdir(tmp_path)
    edited("bridges", '"0".."8"', '"0".."7"')
    for command in ("init -q", "add .", "-c user.name=t -c user.email=t@example.org commit -qm a"):
        subprocess.run(["git", *command.split()], check=True)
    assert cli("review", "HEAD", "grammars")[0] == 0
    status, report, _ = cli("review", "HEAD")
    assert status == 1 and "    now accepted:\n      | 8\n" in report
    edited("bridges", '"0".."7"', '"0".."6"')
    status, report, _ = cli("review", "HEAD")
    assert status == 1 and re.search(r"    now refused:\n      \| \d?7\n", report)


def test_the_page_in_a_browser(cli, edited, tmp_path, need):
    browser = need(shutil.which("chromium") or shutil.which("chromium-browser"), "needs Chromium")
    hostile = "</pre><script>document.title='run'</script><img src=x>"
    (case := tmp_path / "<i>.sok").write_text(f"'{hostile}'\n#####\n#@$.#\n#####\n")
    folder = edited("sokoban", "NAME: ", 'NAME: "!" ')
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
