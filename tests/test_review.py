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
        r"ANOTHER PUZZLE: \S*a.txt\n +- +\[12 0\]\n +\+ +\[120\]\n +now refused", report
    )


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
    assert status == 1 and "    now refused:\n      | 7\n" in report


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
