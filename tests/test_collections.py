"""`convert` on several files, with bad and repeated puzzles."""

import gzip

import pytest
from cases import LEVEL, OTHER, PUZZLE, SOLUTION, line_of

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
    assert messages.endswith(
        "Wrote 3 puzzles from 2 files; skipped 1 bad, 1 repeated and 2 files with no puzzle.\n"
    )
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


def test_convert_does_not_read_its_own_output_in_a_folder(cli, python, tmp_path):
    (tmp_path / "a.sdm").write_text(f"{PUZZLE}\n{OTHER}\n" * 2000)
    (tmp_path / "notes.md").write_text("Mine")
    for _ in range(2):
        status, _, messages = cli("convert", tmp_path, "-o", tmp_path / "all.sdm")
        assert messages == "Wrote 4,000 puzzles from 1 file; skipped 1 file with no puzzle.\n"
        assert (status, len(pzl.load_all(tmp_path / "all.sdm"))) == (0, 4000)
    with (tmp_path / "all.sdm").open("w") as output:
        python("-m", "pzlgrammar", "convert", tmp_path, capture_output=False, stdout=output)
    assert len(pzl.load_all(tmp_path / "all.sdm")) == 4000
    with (path := tmp_path / "a.sdm").open("a") as output:
        done = python("-m", "pzlgrammar", "convert", path, capture_output=False, stdout=output)
    assert (done.returncode, len(pzl.load_all(path))) == (2, 4000)


def test_an_original_among_the_inputs_is_not_taken_for_an_earlier_output(cli, tmp_path):
    (tmp_path / "a.sdm").write_text(PUZZLE)
    (original := tmp_path / "b.sdm").write_text(OTHER)
    status, _, messages = cli("convert", tmp_path, "-o", original)
    assert (status, original.read_text()) == (1, OTHER) and "name it as an input" in messages
    assert cli("convert", tmp_path, original, "-o", original)[0] == 0
    assert original.read_text() == f"{PUZZLE}\n{OTHER}\n"


def test_unique_counts_the_solutions_that_it_leaves_out(cli):
    solved = f"{PUZZLE} {SOLUTION}\n"
    *_, messages = cli("convert", "-", "--unique", "--to", "json", stdin=f"{PUZZLE}\n{solved}")
    assert messages.endswith(" Left out 1 solution that only the repeated puzzles had.\n")
    *_, messages = cli("convert", "-", "--unique", "--to", "json", stdin=solved * 2)
    assert messages == "Wrote 1 puzzle from 1 file; skipped 1 repeated.\n"


@pytest.mark.parametrize("name", ["out.png", "out.xml", "out.jsn"])
def test_an_unknown_extension_is_a_wrong_call(cli, tmp_path, name):
    status, _, messages = cli("convert", "-", "-o", tmp_path / name, stdin=PUZZLE)
    assert status == 2 and "name one with --to" in messages and not list(tmp_path.iterdir())
    assert cli("convert", "-", "-o", tmp_path / name, "--to", "json", stdin=PUZZLE)[0] == 0


def test_dump_writes_no_text_as_a_picture(tmp_path):
    with pytest.raises(pzl.WriteError, match="such as svg"):
        pzl.dump(pzl.loads(PUZZLE), tmp_path / "out.png")


@pytest.mark.parametrize(
    ("to", "text", "start"),
    [
        ("sok", f"; Hall\n{LEVEL}", "Hall\n#"),
        ("xsb", f"; Hall\n{LEVEL}", "Hall\n#"),
        ("sdk", f"#A Ann\n{PUZZLE}", "#A Ann\n[Puzzle]\n"),
        ("jsonl", PUZZLE, '{"kind": "sudoku"'),
    ],
)
def test_an_extension_can_name_what_to_write(cli, to, text, start):
    status, output, messages = cli("convert", "-", "--to", to, stdin=text)
    assert (status, messages) == (0, "") and output.startswith(start)
    with pytest.raises(pzl.PuzzleError, match="an extension of the format"):
        pzl.dumps(pzl.loads(text), to)


def test_a_collection_is_changed_by_replace():
    one, two = pzl.loads(PUZZLE), pzl.loads(OTHER)
    week = pzl.Collection([one], title="Week", metadata={"author": "Ann", "date": "May"})
    changed = week.replace(puzzles=[two], metadata=week.metadata | {"Author": "Bo"})
    assert ([*changed], changed.title) == ([two], "Week") and [*week] == [one]
    assert changed.metadata == {"author": "Bo", "date": "May"}
    assert week.replace(title=None).title is None
    assert {"author": "Bo", "id": "1"} | week.metadata == {**week.metadata, "id": "1"}


def test_no_puzzles_make_an_empty_json_file_that_opens(tmp_path):
    pzl.dump([], path := tmp_path / "none.jsonl")
    assert (path.read_text(), len(pzl.load_all(path)), pzl.dumps([], "json")) == ("", 0, "")
    with pytest.raises(pzl.ParseError, match="holds no puzzle"):
        pzl.load(path)
    pzl.dump(pzl.Collection(title="Week"), path)
    assert pzl.load_all(path).title == "Week"
    with pytest.raises(pzl.WriteError, match="no puzzle to write"):
        pzl.dump([], tmp_path / "none.sdm")
