"""Saving onto a file that the puzzles were read from keeps everything, or leaves it as it was."""

import gzip
import io
import json
import os
import pickle
import tempfile
import warnings
from pathlib import Path

import pytest
import strategies
from cases import CASES, EXAMPLES, LEVEL, OTHER, PUZZLE, SOLUTION, line_of, rows_of
from hypothesis import given
from hypothesis import strategies as st

import pzlgrammar as pzl

WIDER = "######\n#@$ .#\n######\n"
SET = f"Title: Rooms\nCopyright: Ann\n\nHall\n{LEVEL}Author: Bo\n\nSolution\nR\n\nYard\n{WIDER}"
RUSSIAN = f"Склад\n{LEVEL}"
SLC = "<SokobanLevels{}><LevelCollection>{}<Level Id='1'><L>#@$.#</L></Level></LevelCollection></SokobanLevels>"  # noqa: E501
LARGE = "1" + "." * 254 + "G"


def whole(puzzles):
    return puzzles.title, dict(puzzles.metadata), [puzzle.to_dict() for puzzle in puzzles]


@pytest.fixture
def file(tmp_path):
    def make(name, text, encoding="utf-8"):
        (path := tmp_path / name).write_bytes(text.encode(encoding))
        return path

    return make


def refusal(puzzles, path, *format, **options):
    before = path.read_bytes()
    with pytest.raises(pzl.WriteError, match="refusing to overwrite") as caught:
        pzl.dump(puzzles, path, *format, **options)
    assert path.read_bytes() == before and os.listdir(path.parent).count(path.name) == 1
    return str(caught.value).split(": ", 1)[1]


def test_a_puzzle_knows_its_file(file):
    path = file("many.sdm", f"{PUZZLE}\n{OTHER}\n" * 200)
    puzzles = pzl.load_all(path)
    assert {puzzle.source for puzzle in puzzles} == {str(path)}
    first = puzzles[0]
    assert first.replace(title="x").source == pickle.loads(pickle.dumps(first)).source == str(path)
    assert first.replace(source=None).source is pzl.loads(PUZZLE).source is None
    assert first.replace(source="b.txt").source == "b.txt"
    assert first == pzl.loads(PUZZLE) and "source" not in first.to_dict()
    levels = file("many.xsb", f"; 1\n{LEVEL}\n" * 200)
    assert {level.source for level in pzl.iter_load(levels)} == {str(levels)}


@pytest.mark.parametrize("name", ["set.txt", "set.xsb", "set.sok"])
@pytest.mark.parametrize("wrap", [lambda levels: levels, list, iter, pzl.Collection])
def test_a_set_keeps_its_title_its_notes_and_its_solutions(file, name, wrap):
    levels = pzl.load_all(path := file(name, SET))
    pzl.dump(wrap(levels), path)
    assert whole(pzl.load_all(path)) == whole(levels)
    assert (levels.title, levels.metadata) == ("Rooms", {"copyright": "Ann"})
    assert levels[0].solutions[0].moves == "R"


def test_a_stream_is_saved_onto_its_own_file_however_late_that_shows(file):
    path = file("a.txt", f"# Mine\n\nFirst\n{PUZZLE} {SOLUTION}\n")
    strangers = [pzl.loads(OTHER)] * 2500
    pzl.dump((p for part in (strangers, pzl.iter_load(path)) for p in part), path)
    pzl.dump(pzl.iter_load(path), path)
    saved = pzl.load_all(path)
    assert (len(saved), saved.metadata, saved[-1].title) == (2501, {"comment": "Mine"}, "First")
    assert line_of(saved[-1].solution) == SOLUTION


def test_what_the_caller_takes_out_is_no_loss(file):
    levels = pzl.load_all(path := file("set.sok", SET))
    pzl.dump(levels[1:].replace(title=None, metadata={}), path)
    assert path.read_text() == f"Yard\n{WIDER}"


def test_another_files_heading_does_not_replace_the_files_own(file):
    levels = pzl.load_all(path := file("set.sok", SET))
    others = pzl.load_all(file("other.sok", f"Title: Others\n\nShed\n{LEVEL}"))
    assert "another file's" in refusal(others.replace(puzzles=[*others, *levels]), path)


def test_the_file_is_known_by_any_name_and_from_any_folder(file, tmp_path, monkeypatch):
    path = file("a.slc", SLC.format("", "<!-- licence -->"))
    (tmp_path / "link.slc").symlink_to(path)
    monkeypatch.chdir(tmp_path)
    with open("a.slc") as opened:
        levels = pzl.load_all(opened)
    monkeypatch.chdir(tmp_path.parent)
    assert refusal(list(levels), tmp_path / "link.slc").startswith("its XML comments would be lost")


@pytest.mark.parametrize(
    ("text", "loss"),
    [
        (f":: mine\n{LEVEL}", "its :: comments would be lost; write to another file"),
        (SLC.format(" owner='Ann'", ""), "the attributes of <SokobanLevels> would be lost"),
        (f"puzzle,id\n{PUZZLE},1\n# hard\n{OTHER},2\n", "the comments between its rows"),
        ((EXAMPLES / "gcg.txt").read_text(), "its moves would be lost"),
        (f"{PUZZLE}\n{OTHER[1:]}\n", "line 2 cannot be read, and would be lost"),
        ("# Mine\n\nIsles\n3 3\n2 - 2\n- - -\n1 - 1\n", "grid leaves out the collection's"),
    ],
)  # fmt: skip
def test_what_the_file_has_and_the_new_text_would_not_is_named(file, text, loss):
    path = file("a.txt", text)
    assert refusal(pzl.iter_load(path, on_error=id), path).startswith(loss)


def test_a_named_format_or_layout_must_hold_everything_too(file):
    levels = pzl.load_all(path := file("set.txt", SET))
    assert "leaves out the collection's title" in refusal(levels, path, "sokoban")
    assert "the solutions" in refusal(levels, path, layout="pzl")
    assert "svg cannot be read back" in refusal(levels, path, "svg")
    pzl.dump(levels, path, "json")
    assert pzl.detect(path.read_text()) == "json" and whole(pzl.load_all(path)) == whole(levels)


def test_strict_mode_does_not_cost_a_file_its_titles(file):
    path = file("a.txt", "Monday\n" + rows_of(PUZZLE))
    assert "strict mode passes over the title" in refusal(pzl.load(path, strict=True), path)


def test_a_guessed_encoding_is_refused_and_a_named_one_is_saved(file):
    path = file("a.sok", RUSSIAN, "cp1251")
    with pytest.warns(pzl.PuzzleWarning, match="Windows-1252"):
        garbled = pzl.load_all(path)
    assert "name the encoding" in refusal(garbled, path)
    levels = pzl.load_all(path, encoding="cp1251")
    for _ in range(2):
        pzl.dump(levels, path)
        assert path.read_text("utf-8-sig") == RUSSIAN
        assert pzl.load(path).title == pzl.load(path, encoding="cp1251").title == "Склад"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("large.txt", f"{LARGE}\n{LARGE[::-1]}\n"),
        ("small.txt", "1..............4\n"),
        ("rated.sdm", f"a7 {PUZZLE} {SOLUTION} 2.5 # hard\n{OTHER}\n"),
        ("library.txt", f":0100:3:+6{PUZZLE[1:]}:112:::\n"),
        ("bars.txt", (EXAMPLES / "sudoku-bars.txt").read_text()),
        ("levels.txt", f"Level 1\n'Hall'\n{LEVEL}"),
        ("table.txt", f"puzzle,givens\n{PUZZLE},26\n"),
        ("table.tsv", f"puzzle\trating\n{PUZZLE}\t2\n"),
        ("lines.json", pzl.dumps([pzl.loads(PUZZLE)] * 2, "json")),
        ("links.txt", "https://puzz.link/p?hashi/3/3/2g2i1g1\n"),
    ],
)
def test_a_file_keeps_its_form(file, name, text):
    pzl.dump(pzl.load_all(path := file(name, text)), path)
    assert path.read_text() == text


def test_a_file_takes_a_layout_that_holds_what_was_added(file):
    puzzle = pzl.load(path := file("a.txt", rows_of(PUZZLE)))
    pzl.dump(puzzle.replace(title="Monday", metadata=puzzle.metadata | {"Author": "Ann"}), path)
    assert path.read_text() == f"Monday\n{rows_of(PUZZLE)}Author: Ann\n"
    puzzle = pzl.load(path := file("a.sdm", PUZZLE + "\n"))
    assert "leaves out the title" in refusal(puzzle.replace(title="Monday"), path)


def test_a_file_keeps_its_notation_and_its_compression(file, tmp_path):
    path, notation = file("a.map", "2~2\n~~~\n"), EXAMPLES / "notations" / "bridges.lark"
    puzzle = pzl.load(path, "bridges", notation=notation)
    pzl.dump(puzzle.replace(cells=[[1, 0, 1]]), path)
    assert path.read_text() == "1~1\n"
    (packed := tmp_path / "set.txt.gz").write_bytes(gzip.compress(SET.encode()))
    pzl.dump(list(pzl.load_all(packed)), packed)
    assert b"Copyright: Ann" in gzip.decompress(packed.read_bytes())


def test_an_unsound_grid_is_saved_though_only_its_games_name_can_read_it(file):
    puzzle = pzl.load(path := file("a.txt", "3 3\n2 - 2\n- - -\n1 - 1\n"))
    with pytest.warns(pzl.PuzzleWarning, match="name bridges"):
        pzl.dump(odd := puzzle.replace(cells=[[2, 0, 1], [0, 0, 0]]), path)
    assert pzl.load(path, "bridges") == odd


def test_any_other_file_is_simply_replaced(file):
    path = file("b.txt", "anything")
    with pytest.warns(pzl.PuzzleWarning, match="leaves out"):
        pzl.dump(pzl.iter_load(file("set.sok", SET)), path)
    assert path.read_text().startswith("Level 1\n'Hall'\n")


def test_convert_has_the_same_guard(cli, file):
    path = file("a.sok", RUSSIAN, "cp1251")
    status, _, messages = cli("convert", path, "-o", path)
    assert status == 1 and "name the encoding" in messages
    assert cli("convert", path, "-o", path, "--encoding", "cp1251")[0] == 0
    assert pzl.load(path).title == "Склад"
    path = file("set.txt", SET)
    assert cli("convert", path, file("more.xsb", WIDER), "-o", path) == (0, "", "")
    assert (len(saved := pzl.load_all(path)), saved.title) == (3, "Rooms")


_CHANGES = st.fixed_dictionaries(
    {}, optional={"title": strategies.titles, "metadata": strategies.metadata}
)


@given(
    strategies.damaged_cases([case for case in CASES if case.is_valid]),
    st.sampled_from(["a.txt", "a.txt", "a.sdk", "a.sdm", "a.sok"]),
    _CHANGES,
    st.booleans(),
)
def test_saving_keeps_everything_or_leaves_the_file(case, name, changes, as_a_list):
    format, text = case
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore", pzl.PuzzleWarning)
        (path := Path(folder, name)).write_bytes(data := text.encode("utf-8", "replace"))
        errors = []
        stream = pzl.iter_load(path, format, on_error=errors.append)
        if not (puzzles := list(stream)):
            return
        puzzles[-1] = puzzles[-1].replace(**changes)
        wanted = pzl.Collection(puzzles, title=stream.title, metadata=stream.metadata)
        try:
            pzl.dump(puzzles if as_a_list else wanted, path)
        except pzl.WriteError:
            assert path.read_bytes() == data
            return
        assert not errors and os.listdir(folder) == [name]
        saved = pzl.load_all(io.BytesIO(path.read_bytes()), format or puzzles[0].kind)
    assert saved == wanted
    for old, new in zip([wanted, *wanted], [saved, *saved], strict=True):
        assert not old.title or new.title == old.title
        assert all(new.metadata.get(key) == text for key, text in old.metadata.items() if text)
        for field in ("solution", "solutions"):
            assert getattr(new, field, None) == getattr(old, field, None)


def test_convert_may_drop_exact_copies_from_its_input(cli, file):
    path = file("a.sdm", f"{PUZZLE}\n{PUZZLE}\n")
    assert cli("convert", path, "--unique", "-o", path)[0] == 0
    assert path.read_text() == f"{PUZZLE}\n"
    path = file("a.sdm", f"{PUZZLE}\n{PUZZLE} # again\n")
    assert cli("convert", path, "--unique", "-o", path)[0] == 1


@pytest.mark.parametrize("text", [SET, f"Title: Rooms\n\n{LEVEL}", f":: mine\n{LEVEL}"])
def test_an_original_is_not_replaced_by_its_bare_boards(cli, file, tmp_path, text):
    file("bare.xsb", f"{LEVEL}\n{WIDER}")
    path = file("set.sok", text)
    assert (cli("convert", tmp_path, "-o", path)[0], path.read_text()) == (1, text)


@pytest.mark.parametrize("indent", [None, 0, 2])
@pytest.mark.parametrize("data", [[PUZZLE, OTHER], {"name": "Week", "puzzles": [PUZZLE, OTHER]}])
def test_a_json_document_stays_one(file, data, indent):
    puzzles = pzl.load_all(path := file("a.json", json.dumps(data, indent=indent)))
    pzl.dump(puzzles, path)
    assert json.loads(path.read_text())[-1] == puzzles[1].to_dict()
    assert whole(pzl.load_all(path)) == whole(puzzles)


def test_ipuz_tags_are_not_turned_into_text(file):
    text = pzl.dumps(pzl.loads(PUZZLE).replace(title="x"), "ipuz").replace('"x"', '"<b>x</b>"')
    assert "HTML tags" in refusal(pzl.load(path := file("a.ipuz", text)), path)


@pytest.mark.parametrize("title", ["*", "***", "* * *"])
def test_a_title_of_stars_is_no_row(title):
    level = pzl.loads(LEVEL).replace(title=title)
    assert pzl.loads(pzl.dumps(level, layout="sok")).to_dict() == level.to_dict()
