"""Links, game IDs, positions and ipuz, with the expected values written out."""

import json

import pytest
from cases import example, line_of, read

import pzlgrammar as pzl

SITE = "https://puzz.link/p?"


@pytest.mark.parametrize(
    ("text", "pzl_text"),
    [
        (f"{SITE}hashi/3/3/2g3k1\n", "203\n000\n001\n"),
        (f"{SITE}kakuro/2/2/n4637\n", ".4,6\n3**\n7**\n"),
        (f"{SITE}shikaku/4/4/-10u\n", "\\16000\n0000\n0000\n0000\n"),
        ("3x3m2:2a3e1\n", "203\n000\n001\n"),
        ("4x2:a4c2a2\n", "0400\n0202\n"),
    ],
)
def test_both_ways(text, pzl_text):
    puzzle = pzl.loads(text)
    assert pzl.dumps(puzzle) == pzl_text
    assert pzl.dumps(puzzle, pzl.detect(text)) == text


def test_box_shapes():
    tall = pzl.loads("3x2:" + "z" + "j")
    assert (tall.box_width, tall.box_height) == (2, 3)
    wide = pzl.loads(f"{SITE}sudoku/6/6/g3")
    assert (wide.box_width, wide.box_height, wide.givens[0, 1]) == (3, 2, 3)
    for format in ("puzzlink", "ipuz", "csv"):
        with pytest.raises(pzl.WriteError, match="boxes 2 wide and 3 high"):
            pzl.dumps(tall, format)


def test_cgp_keeps_its_turns_and_operations():
    game = read("cgp/operations")[0]
    assert (game.board[7], game.racks, game.scores) == ("......Hi.......", ("AB?", ""), (8, -2))
    assert game.metadata == {"scoreless turns": "1", "lex": "CSW21", "gid": "7"}
    assert pzl.dumps(game, "cgp").endswith(" AB?/ 8/-2 1 lex CSW21; gid 7;\n")
    assert pzl.loads(example("cgp")) == pzl.loads(example("scrabbler"))


def test_ipuz():
    [puzzle] = read("ipuz/small")
    grids = [line_of(grid) for grid in (puzzle.givens, puzzle.entries, puzzle.solution)]
    assert grids == ["...3..4114..3...", "4" + "." * 15, "4123234114323214"]
    assert (puzzle.title, puzzle.metadata) == ("Small", {"author": "A. Setter"})
    data = json.loads(pzl.dumps(puzzle, "ipuz"))
    assert pzl.loads(f"ipuz({json.dumps(data)})").to_dict() == puzzle.to_dict()
    data["saved"][0][1] = {"hints": ["1", 2]}
    assert pzl.loads(json.dumps(data)).candidates[0, 1] == (1, 2)


@pytest.mark.parametrize(
    ("puzzle", "format", "why"),
    [
        (pzl.Shikaku([[100]]), "shikaku", "stops at 99"),
        (pzl.Shikaku([[8192]]), "puzzlink", "stops at 8191"),
        (pzl.Bridges([[1, 1]]), "tatham", "r1c1 and r1c2 touch"),
        (pzl.Kakuro([["*", "."], [".", "."]]), "puzzlink", "cannot hold r1c1"),
        (pzl.Kakuro([[pzl.Clue(down=3), "*"], ["*", "."]]), "kakuro", "lone sum at r1c1"),
        (pzl.Kakuro([["."]]), "tatham", "cannot hold kakuro"),
        (pzl.Sokoban(["#@$."]), "sokoban", "start and end with a wall"),
    ],
)
def test_what_a_target_cannot_hold_is_refused_by_name(puzzle, format, why):
    with pytest.raises(pzl.WriteError, match=why):
        pzl.dumps(puzzle, format)


def test_tathams_short_forms_and_save_files():
    kinds = [puzzle.kind for puzzle in read("tatham/short-forms")]
    assert kinds == ["sudoku"] * 3 + ["bridges"] * 3
    assert list(read("tatham/save-file")) == [pzl.loads("...3..4114..3...")]


def test_a_links_options_change_nothing():
    bridges, shikaku = read("puzzlink/options-and-flags")
    assert (bridges, shikaku.cells[0]) == (pzl.loads("3x3m2:2a3e1"), (4097, 0))
    assert pzl.dumps(shikaku, "puzzlink").endswith("/=001g\n")


def test_another_tile_set_is_no_problem():
    [game] = read("cgp/dash-options")
    assert (game.metadata["lex"], game.check()) == ("RD29", [])
    assert [problem.code for problem in game.replace(metadata={}).check()] == ["too-many-tiles"]


def test_ipuz_text_and_charset():
    [puzzle] = read("ipuz/wordoku")
    assert (puzzle.title, puzzle.givens[0, 0], puzzle.candidates[0, 1]) == (
        "Tom & Jerry",
        1,
        (2, 4),
    )
    with pytest.warns(pzl.PuzzleWarning, match="date"):
        text = pzl.dumps(puzzle.replace(candidates=None, metadata={"date": "02/31/2020"}), "ipuz")
    assert '"Tom &amp; Jerry"' in text and "date" not in text


def test_what_the_other_programs_require_is_always_written():
    assert "<opensudoku>\n  <name>Sudoku</name>\n" in pzl.dumps(read("sudoku/line"), "opensudoku")
    text = pzl.dumps(read("sokoban/no-box"), "slc")
    assert all(part in text for part in ("<Title>", "<Description>", 'Copyright=""', 'Id="1"'))
