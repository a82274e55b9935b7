"""`convert` on several files, with bad and repeated puzzles."""

import gzip

import pytest
from cases import LEVEL, OTHER, PUZZLE, line_of

import pzlgrammar as pzl

LINES = [f"{digit}{PUZZLE[1:]}" for digit in "123456789"]
MANY = "".join(f"{PUZZLE} {number}\n" for number in range(3000))


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "sets").mkdir()
    (folder / "a.sdm").write_text(f"{PUZZLE}\n{PUZZLE[1:]}\n{OTHER}\n")
    (folder / "b.csv").write_text(f"puzzle,level\n{OTHER},hard\n{LINES[0]},easy\n")
    (folder / "notes.md").write_text(f"{LINES[1]}\n")
    (folder / "LICENSE").write_text("Do as you please.\n")
    return folder


def test_a_folder_becomes_one_file_in_the_format_of_its_name(cli, folder, tmp_path):
    target = tmp_path / "all.json"
    assert cli("convert", folder, "-o", target)[0] == 1 and not target.exists()
    status, _, messages = cli("convert", folder, "-o", target, "--skip-bad", "--unique")
    assert status == 0 and "a.sdm:2:81: error[cell-count]" in messages
    assert messages.endswith("Wrote 3 puzzles from 2 files; skipped 1 bad and 1 repeated.\n")
    assert [line_of(p.givens) for p in pzl.load_all(target, "json")] == [PUZZLE, OTHER, LINES[0]]


@pytest.mark.parametrize(
    ("options", "numbers"),
    [
        (["--index", "2-4"], [2, 3, 4]),
        (["--index", "7,1,3-4"], [1, 3, 4, 7]),
        (["--index", "1", "--index", "9"], [1, 9]),
        (["--index", "8-"], [8, 9]),
        (["--index", "8-50"], [8, 9]),
    ],
)
def test_index(cli, options, numbers):
    done = cli("convert", "-", *options, stdin="\n".join(LINES))
    assert done == (0, "".join(LINES[number - 1] + "\n" for number in numbers), "")


@pytest.mark.parametrize("index", ["0", "5-3", "a", "1,,2", "10-12"])
def test_a_wrong_index(cli, index):
    assert cli("convert", "-", "--index", index, stdin="\n".join(LINES))[:2] == (2, "")


def test_index_counts_on_across_files_and_bad_puzzles(cli, folder):
    assert cli("convert", folder, "--index", "5", "--layout", "line")[:2] == (0, LINES[0] + "\n")


@pytest.mark.parametrize(
    ("name", "options"), [("a.sdm", ["--skip-bad"]), ("b.csv", ["--skip-bad", "--unique"])]
)
def test_an_input_is_never_replaced_by_less(cli, folder, name, options):
    before = (folder / name).read_text()
    status, _, messages = cli("convert", folder, "--to", "json", "-o", folder / name, *options)
    assert (status, (folder / name).read_text()) == (1, before) and "refusing" in messages


def test_an_input_may_be_replaced_by_more(cli, folder):
    assert cli("convert", folder / "b.csv", "-", "-o", folder / "b.csv", stdin=LINES[1])[0] == 0
    assert len(pzl.load_all(folder / "b.csv")) == 3


def test_the_titles_of_merged_files_are_left_out_aloud(cli, tmp_path):
    (path := tmp_path / "a.sok").write_text(f"Title: A set\n\n{LEVEL}")
    assert "own titles and notes are left out" in cli("convert", path, path, "--to", "json")[2]


def test_a_file_that_is_named_twice_is_not_replaced_by_less(cli, tmp_path):
    (path := tmp_path / "a.sdm").write_text(text := f"{PUZZLE}\n{OTHER}\n")
    status, _, messages = cli("convert", path, path, "--index", "1,3", "-o", path)
    assert (status, path.read_text()) == (1, text) and "puzzles are left out" in messages


@pytest.mark.parametrize("options", [["--skip-bad"], ["--index", "2990"]])
@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(MANY.encode())[:-400],
        f'<opensudoku><game data="{PUZZLE}"/><game <game data="{OTHER}"/></opensudoku>'.encode(),
        f'["{PUZZLE}", "{OTHER}" "{PUZZLE}"]'.encode(),
    ],
    ids=["gzip", "xml", "json"],
)
def test_an_error_that_ends_a_file_fails_the_command(cli, tmp_path, data, options):
    (first := tmp_path / "first").write_bytes(data)
    (second := tmp_path / "second").write_text(MANY)
    status = cli("convert", first, second, "-o", tmp_path / "all.sdm", *options)[0]
    assert status == 1 and not (tmp_path / "all.sdm").exists()


def test_a_notations_grammar_is_never_overwritten(cli, tmp_path):
    (base := tmp_path / "base.lark").write_text(source := "CLUE: /[1-8]/\n")
    (mine := tmp_path / "mine.lark").write_text(
        'start: clue+ "\\n"\nclue: CLUE\n%import .base.CLUE'
    )
    for target in (base, mine):
        options = ["-f", "bridges", "--notation", mine, "--to", "json", "-o", target]
        status, _, messages = cli("convert", "-", *options, stdin="1111")
        assert status == 1 and "refusing to overwrite the grammar" in messages
    assert base.read_text() == source
