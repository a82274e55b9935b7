"""Plain grids, JSON data sets, and what a game's name reads."""

import io
import json

import pytest
from cases import OTHER, PUZZLE, SOLUTION, example, line_of, read

import pzlgrammar as pzl

ISLANDS = pzl.Bridges([[2, 0, 2], [0, 0, 0], [1, 0, 1]])
KAKURO = pzl.loads(".4,6\n3**\n7**\n")
SMALL = pzl.loads("...3..4114..3...")


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("grid/sized-bridges", ISLANDS),
        ("grid/size-with-islands", ISLANDS),
        ("grid/packed", ISLANDS),
        ("grid/size-apart", SMALL),
        ("grid/packed-letters", pzl.Shikaku([[0, 0, 10, 0, 0], [0] * 5])),
        ("grid/one-column", pzl.Shikaku([[12]] + [[0]] * 11)),
        ("grid/kakuro-backslashes", KAKURO),
        ("grid/kakuro-puzzlekit", pzl.loads(".4,7.\n3**4\n7***\n.5**\n")),
        ("json/records", SMALL),
        ("json/nested-rows", SMALL),
        ("json/keys-as-titles", ISLANDS),
    ],
)
def test_the_first_puzzle_of_a_case(name, first):
    assert read(name)[0] == first


def test_titles_and_notes():
    grids, records = read("grid/titles-and-comments"), read("json/keys-as-titles")
    assert (grids.metadata, grids[0].metadata) == ({"comment": "A set"}, {"comment": "easy"})
    assert [puzzle.title for puzzle in grids] == ["First one", "Second one"]
    assert (records.title, [puzzle.title for puzzle in records]) == ("A set", ["a", "b"])
    assert read("json/records")[0].metadata == {"rating": "1.5"}


def test_the_writer_gives_puzzlekits_form():
    assert pzl.dumps(KAKURO, "grid") == "3 3\n- 4, 6,\n,3 0 0\n,7 0 0\n"
    assert pzl.dumps(ISLANDS.replace(title="Isles"), "grid") == "Isles\n3 3\n2 - 2\n- - -\n1 - 1\n"
    with pytest.raises(pzl.WriteError, match="one game"):
        pzl.dumps([KAKURO, ISLANDS], "grid")
    with pytest.warns(pzl.PuzzleWarning, match="name bridges to read"):
        pzl.dumps(pzl.Bridges([[1, 0, 2]]), "grid")


def test_a_files_game_is_decided_once():
    unsound = "3 3\n2 - 2\n- - -\n1 - 2\n\n"
    found = pzl.loads_all(unsound + pzl.dumps(ISLANDS, "grid") + "\n" + unsound)
    assert [puzzle.kind for puzzle in found] == ["bridges"] * 3


def test_a_large_grid_that_is_sound_both_ways_is_shikaku():
    rows = "20202020\n" * 8
    assert pzl.loads(rows, "bridges").check() == []
    assert pzl.detect(rows) == "shikaku"


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("wrap", [lambda rows: rows, lambda rows: {"count": 1, "data": rows}])
def test_a_long_data_set_streams_into_an_array(wrap, indent):
    text = json.dumps(wrap([{"quiz": PUZZLE, "answer": SOLUTION}] * 3000), indent=indent)
    file = io.StringIO(text)
    assert line_of(next(pzl.iter_load(file)).solution) == SOLUTION and file.tell() < len(text)
    solutions = pzl.load_array(io.StringIO(text), field="solution")
    assert solutions.shape == (3000, 9, 9) and solutions[-1, 0, :3].tolist() == [6, 7, 1]


def test_flat_lists_are_grids():
    cells = [[int(cell) for cell in line.replace(".", "0")] for line in (PUZZLE, OTHER)]
    assert [line_of(p.givens) for p in pzl.loads_all(json.dumps(cells))] == [PUZZLE, OTHER]


def test_a_games_name_means_the_game():
    table = pzl.loads(f"puzzle,rating\n{PUZZLE},2\n", "sudoku")
    assert (table.title, table.metadata) == (None, {"rating": "2"})
    assert pzl.loads(example("cgp"), "scrabbler") == pzl.loads(example("cgp"))
    assert pzl.loads(pzl.dumps(KAKURO, "puzzlink"), "kakuro") == KAKURO
    for game, strict, code in [("bridges", False, "other-game"), ("kakuro", True, "unexpected-")]:
        with pytest.raises(pzl.ParseError, match=code):
            pzl.loads(pzl.dumps(KAKURO, "puzzlink"), game, strict=strict)


def test_groups():
    found = read("json/groups")
    assert found.metadata == {"license": "CC0", "version": "2"}
    notes = [{"group": "easy"}, {"group": "packs", "rating": "2"}]
    assert ([p.metadata for p in found], [p.title for p in found]) == (notes, [None, "Last"])


@pytest.mark.parametrize("join", [lambda packs: f"[{','.join(packs)}]", "\n".join])
def test_each_pack_keeps_its_own_values(join):
    packs = [
        {"level": "easy", "cols": 16, "grids": [{"grid": [8] + [0] * 14 + [8]}]},
        {"grids": [{"grid": [8] + [0] * 14 + [8]}], "level": "hard"},
    ]
    found = pzl.loads_all(join(list(map(json.dumps, packs))), "shikaku")
    assert [(p.metadata["level"], p.cells.width) for p in found] == [("easy", 16), ("hard", 4)]
    assert found.metadata == {}


def test_a_value_after_a_short_list_is_converted(cli):
    text = json.dumps({"puzzles": [PUZZLE], "license": "CC0"})
    status, output, messages = cli("convert", "-", "--to", "json", stdin=text)
    assert (status, messages, pzl.loads_all(output).metadata) == (0, "", {"license": "CC0"})


def test_a_value_after_a_long_list_gets_a_warning_on_every_path(cli):
    text = json.dumps({"puzzles": [PUZZLE] * 4000, "license": "CC0"})
    for load in (pzl.load_all, pzl.load_array, lambda file: list(pzl.iter_load(file))):
        with pytest.warns(pzl.PuzzleWarning, match="late-note.*'license'"):
            assert len(load(io.StringIO(text))) == 4000
    assert "late-note" in cli("convert", "-", "--to", "json", stdin=text)[2]


def test_a_further_key_of_our_own_object_is_a_note():
    data = ISLANDS.to_dict() | {"split": "train", "index": 7}
    assert pzl.loads(json.dumps(data)).metadata == {"split": "train", "index": "7"}
    with pytest.raises(pzl.ParseError, match="no field 'soluton'"):
        pzl.loads(json.dumps(data | {"soluton": []}))


def test_a_full_grid_that_solves_another_of_its_record_is_its_solution():
    found = pzl.loads(json.dumps({"board": SOLUTION, "now": "6" + PUZZLE[1:], "start": PUZZLE}))
    assert (line_of(found.givens), line_of(found.solution)) == (PUZZLE, SOLUTION)
    assert found.metadata == {"now": "6" + PUZZLE[1:]}
