"""The command line."""

import json
import os
import shutil
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from cases import CORPUS, EXAMPLES, LEVEL, OTHER, PUZZLE, SOLUTION, example

import pzlgrammar as pzl

COMMAND = [sys.executable, "-m", "pzlgrammar"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs terminals and signals")


def on_a_terminal(*arguments, **environment):
    import pty

    screen, terminal = pty.openpty()
    variables = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"}
    with subprocess.Popen(arguments, stdout=terminal, stderr=terminal, env=variables | environment):
        os.close(terminal)
        shown = b""
        try:
            while chunk := os.read(screen, 4096):
                shown += chunk
        except OSError:  # how Linux says that the other side has closed
            pass
    os.close(screen)
    return shown.decode()


def test_show_draws_a_kakuros_split_cells(cli):
    assert cli("show", "https://puzz.link/p?kakuro/1/1/k55") == (
        0,
        "┌─────┬─────┐\n"
        "│░░░░░│ ╲   │\n"
        "│░░░░░│ 5 ╲ │\n"
        "├─────┼─────┤\n"
        "│ ╲  5│     │\n"
        "│   ╲ │     │\n"
        "└─────┴─────┘\n",
        "",
    )


def test_str_draws_in_ascii():
    assert str(pzl.loads("2x2:c3b4_1_1_4b3c").replace(title="Small")) == (
        "Small\n"
        "+------+------+\n"
        "| .  . | .  3 |\n"
        "| .  . | 4  1 |\n"
        "+------+------+\n"
        "| 1  4 | .  . |\n"
        "| 3  . | .  . |\n"
        "+------+------+"
    )


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.txt")), ids=lambda path: path.stem)
def test_every_example_is_drawn(cli, path):
    status, drawing, errors = cli("show", path)
    assert (status, errors) == (0, "")
    assert drawing.count("\n") >= 3 and "\x1b" not in drawing
    assert str(pzl.load_all(path)[0]).isascii()


@posix_only
def test_colour_only_on_a_terminal_that_wants_it():
    show = [*COMMAND, "show", str(EXAMPLES / "sudoku-marked.txt")]
    assert "\x1b[36m(6)" in on_a_terminal(*show)
    assert "\x1b" not in on_a_terminal(*show, NO_COLOR="1")
    assert on_a_terminal(*show, NO_COLOR="1", PYTHONIOENCODING="ascii").startswith("+---------+")


@posix_only
def test_a_progress_bar_for_long_work():
    script = (
        "from pzlgrammar import cli, __main__ as m; cli.console.ProgressLine._DELAY = 0; m.main()"
    )
    shown = on_a_terminal(sys.executable, "-c", script, "check", str(EXAMPLES / "kakuro.txt"))
    assert "] 100%  1 puzzle" in shown
    assert shown.endswith("\x1b[KChecked 1 puzzle in 1 file: no errors.\r\n")


@pytest.mark.parametrize(
    "command",
    [["show"], ["tree"], ["check"], ["convert", "--to", "sokoban"], ["convert", "--to", "json"]],
)
@pytest.mark.parametrize("board", [LEVEL, LEVEL.replace("$", "\x1b")])
def test_control_characters_never_reach_the_terminal(cli, command, board):
    _, output, errors = cli(*command, "-", stdin=f"'a\x1b[2J\x07\x9b'\n{board}")
    assert output + errors and (output + errors).replace("\n", "").isprintable()


def test_check_goes_on_after_a_bad_puzzle(cli):
    status, output, _ = cli("check", "-", stdin=f"{PUZZLE[1:]}\n{OTHER}\n2{PUZZLE[1:]}\n")
    places = [line.split("]")[0] for line in output.splitlines() if line.startswith("<stdin>")]
    assert places == ["<stdin>:1:81: error[cell-count", *["<stdin>:3:1: error[repeated-digit"] * 3]
    assert (status, output.splitlines()[-1]) == (1, "Checked 2 puzzles in 1 file: 4 errors.")


def test_check_as_json_and_for_github(cli):
    text = "\n.18,3\n10**\n11**\n"
    assert json.loads(cli("check", "-", "--output-format", "json", stdin=text)[1]) == {
        "path": "<stdin>",
        "line": 3,
        "column": 3,
        "severity": "error",
        "code": "impossible-sum",
        "message": "the down run at r2c2 must make 18, but 2 cells can make 3 to 17",
        "hint": None,
        "cells": [[2, 2], [3, 2]],
    }
    annotation = cli("check", "-", "--output-format", "github", stdin=text)[1]
    assert annotation.startswith("::error file=<stdin>,line=3,col=3,title=impossible-sum::the down")


def test_check_takes_folders(cli, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path / "inner")
    (tmp_path / ".hidden.txt").write_text("202\n09\n")
    (tmp_path / "LICENSE").write_text("Some words.")
    assert cli("check", tmp_path)[:2] == (
        0,
        "Checked 23 puzzles in 22 files: no errors, 17 skipped files.\n",
    )
    status, output, errors = cli("check", tmp_path / "missing", tmp_path / "inner" / "kakuro.txt")
    assert (status, "No such file" in errors, "1 puzzle" in output) == (2, True, True)


def test_convert(cli):
    assert cli("convert", "3x3m2:2a3e1", "--to", "bridges") == (0, "203\n000\n001\n", "")
    status, output, errors = cli(
        "convert", "-", "--to", "sudoku", "--layout", "line", stdin=f"{PUZZLE} {SOLUTION}"
    )
    assert (status, output) == (0, PUZZLE + "\n")
    assert errors == "warning[left-out]: sudoku in the line layout leaves out the solution\n"


def test_an_index_counts_damaged_puzzles_too(cli):
    text = f"{PUZZLE}\n{PUZZLE[1:]}\n{OTHER}\n"
    convert = ["convert", "-", "--to", "sudoku", "--layout", "line", "--index"]
    assert cli(*convert, 3, stdin=text)[:2] == (0, OTHER + "\n")
    assert cli(*convert, 2, stdin=text)[:2] == (1, "")
    assert cli(*convert, 2, stdin=PUZZLE)[0] == 2


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"{PUZZLE}\n" * 900 + "123\n", ["--to", "json"]),
        (f"Monday\n{PUZZLE}\n", ["--to", "sudoku"]),
        (f"{PUZZLE}\n{OTHER}\n", ["--to", "json", "--index", "1"]),
        (f"{PUZZLE}\n", ["--to", "svg"]),
        (f"Monday\n{PUZZLE}\n", ["--to", "json", "--strict"]),
        (
            f'<opensudoku><game data="{PUZZLE}"/>game data="{OTHER}"/></opensudoku>',
            ["--to", "json"],
        ),
        (f":: By me\n{LEVEL}", ["--to", "json"]),
        (
            '{"kind": "collection", "title": "a"}\n{"kind": "bridges", "cells": [[1]]}\n' * 2,
            ["--to", "json"],
        ),
    ],
    ids=[
        "fails",
        "drops a title",
        "drops a puzzle",
        "cannot be read back",
        "strict",
        "stray text",
        "remark",
        "notes",
    ],
)
def test_convert_never_harms_its_input(cli, tmp_path, text, options):
    (path := tmp_path / "a.txt").write_text(text)
    assert cli("convert", path, "-o", tmp_path / "." / "a.txt", *options)[0] == 1
    assert (path.read_text(), os.listdir(tmp_path)) == (text, ["a.txt"])


def test_convert_may_overwrite_its_input_when_nothing_is_lost(cli, tmp_path):
    (path := tmp_path / "a.txt").write_text(PUZZLE)
    assert cli("convert", path, "--to", "sudoku", "-o", path) == (0, "", "")
    assert path.read_text() == example("sudoku-rows")


def test_a_sheet_keeps_its_titles_as_text(cli):
    titles = ["<b>&\x00", "sumpuzzle", "sokoban", "scrabbler", "bridges", "shikaku", "kakuro"]
    names = ["sudoku-candidates", *titles[1:]]
    puzzles = [
        pzl.loads_all(example(n))[0].replace(title=t) for n, t in zip(names, titles, strict=True)
    ]
    status, svg, _ = cli("convert", "-", "--to", "svg", stdin=pzl.dumps(puzzles, "json"))
    groups = ElementTree.fromstring(svg).findall("{*}g")
    assert (status, [group[-1].text for group in groups]) == (0, ["<b>&\\x00", *titles[1:]])
    islands = ElementTree.fromstring(puzzles[4]._repr_svg_()).findall(".//{*}circle")
    assert len(islands) == len(puzzles[4].islands)


def test_tree_prints_what_the_snapshot_has(cli):
    status, tree, _ = cli("tree", CORPUS / "kakuro/valid/small.txt")
    snapshot = (EXAMPLES.parent / "snapshots/kakuro/valid/small.txt").read_text()
    assert status == 0 and f"# tree\n{tree}\n" in snapshot


def test_grammar(cli):
    assert cli("grammar", "kakuro")[:2] == (0, pzl.grammar("kakuro"))
    assert "svg         write " in cli("grammar")[1]


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["show", "missing.txt"],
        ["show", "."],
        ["show", "-", "--format", "chess"],
        ["show", "-", "--encoding", "klingon"],
        ["show", "-", "--encoding", "idna"],
        ["convert", "2x2:p", "--to", "sudoku", "-o", "missing/"],
        ["convert", "2x2:p", "--to", "sudoku", "--layout", "oval"],
        ["convert", "2x2:p", "--to", "sudoku", "-o", "missing/a.txt"],
        ["convert", "2x2:p", "--to", "json", "--solution"],
        ["convert", "2x2:p", "-o", "a.gcg"],
        ["grammar", "json"],
        ["tree", CORPUS / "json/valid/indented.txt"],
        ["review", "no-such-revision"],
    ],
)
def test_a_wrong_call_exits_2(cli, arguments):
    status, output, errors = cli(*arguments)
    assert (status, output) == (2, "") and errors


@posix_only
@pytest.mark.parametrize("stop", ["close", "interrupt"])
def test_no_traceback_when_it_is_stopped(tmp_path, stop):
    (path := tmp_path / "many.txt").write_text(f"{PUZZLE}\n" * 20_000)
    with subprocess.Popen(
        [*COMMAND, "show", path],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if stop == "interrupt":
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == (130 if stop == "interrupt" else 0)


@posix_only
@pytest.mark.parametrize("stream", ["stdout", "stderr"])
@pytest.mark.parametrize("way", ["closed", "unread"])
def test_the_exit_status_is_true_with_no_one_listening(tmp_path, stream, way):
    (path := tmp_path / "a.txt").write_text(f"{PUZZLE}\nWhose title?\n2{OTHER[1:]}\n")
    reader, writer = os.pipe()
    os.close(reader)
    number = ["stdout", "stderr"].index(stream) + 1
    options = {"preexec_fn": lambda: os.close(number)} if way == "closed" else {stream: writer}

    def status(*arguments):
        return subprocess.run([*COMMAND, *arguments], **options).returncode

    assert status("convert", path, "--to", "json", "-o", tmp_path / "b.json") == 0
    assert len(pzl.load_all(tmp_path / "b.json")) == 2
    assert status("check", path) == (2 if (stream, way) == ("stdout", "closed") else 1)
    os.close(writer)


@posix_only
def test_check_follows_linked_folders_once(cli, tmp_path):
    (tmp_path / "examples").symlink_to(EXAMPLES)
    (tmp_path / "again").symlink_to(tmp_path)
    assert cli("check", tmp_path)[1] == cli("check", EXAMPLES)[1]


def test_the_shell_completes_commands(python):
    asking = {
        "_PZLGRAMMAR_COMPLETE": "bash_complete",
        "COMP_WORDS": "pzlgrammar sn",
        "COMP_CWORD": "1",
    }
    assert python("-m", "pzlgrammar", env=os.environ | asking).stdout == "plain,snapshot\n"


def test_an_annotation_has_a_line_for_each_hint(cli):
    output = cli("check", "-", "--output-format", "github", stdin=".46\n3**\n7**\n")[1]
    assert output.count("%0Ahint: ") == 3 and "\\n" not in output
