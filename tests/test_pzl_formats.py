"""The seven pzl formats, with the expected values written out."""

import pytest
from cases import PUZZLE, SOLUTION, example, line_of, read

import pzlgrammar as pzl
from pzlgrammar import Clue, KakuroCell
from pzlgrammar.puzzles import GAMES

PLAIN_LAYOUTS = ["rows", "line", "sdk", "bars", "spaced", "framed", "marked"]
GROUP_LAYOUTS = ["candidates", "candidates-line", "candidates-boxed"]
ONE_EXAMPLE_EACH = ["sudoku-framed", *(game for game in GAMES if game != "sudoku")]


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("layout", PLAIN_LAYOUTS + GROUP_LAYOUTS)
def test_each_layout_is_a_named_rule(layout, strict):
    tree = pzl.parse_tree(example(f"sudoku-{layout}"), strict=strict)
    assert [child.data for child in tree.children] == [layout.replace("-", "_")]


@pytest.mark.parametrize("layout", PLAIN_LAYOUTS)
def test_plain_layouts(layout):
    text = example(f"sudoku-{layout}")
    puzzle = pzl.loads(text)
    assert line_of(puzzle.givens) == PUZZLE
    assert pzl.dumps(puzzle, layout=layout) == text


def test_marked_tells_entries_from_givens():
    puzzle = pzl.loads(example("sudoku-marked"))
    assert [81 - grid.flat.count(0) for grid in (puzzle.givens, puzzle.entries)] == [26, 16]
    assert puzzle.entries[0] == (6, 0, 0, 0, 0, 0, 5, 0, 8)
    assert all(d in (0, int(s)) for d, s in zip(puzzle.filled.flat, SOLUTION, strict=True))


@pytest.mark.parametrize("layout", GROUP_LAYOUTS)
def test_format_8(layout):
    puzzle = pzl.loads(example(f"sudoku-{layout}"))
    assert puzzle.givens[0] == (7, 3, 0, 0, 0, 4, 0, 0, 0)
    assert puzzle.candidates[0][:4] == ((), (), (1, 5, 6, 9), (2, 6))
    assert pzl.dumps(puzzle) == example("sudoku-candidates")


def test_kakuro():
    puzzle = pzl.loads(example("kakuro"))
    assert (puzzle.cells.height, puzzle.cells.width) == (14, 12)
    assert puzzle.cells[1][4:8] == (KakuroCell.OPEN, Clue(26, None), KakuroCell.BLANK, Clue(28, 21))
    assert puzzle.cells[3][8:10] == (Clue(down=9), Clue(across=14))
    assert puzzle.runs[0] == ("across", 19, ((1, 1), (1, 2), (1, 3), (1, 4)))


def test_a_comma_tells_two_sums_from_one():
    assert pzl.loads(".2,3\n5**\n", "kakuro").cells[0] == (".", Clue(down=2), Clue(down=3))
    assert read("kakuro/short-rows")[0].cells[0] == (".", Clue(down=23), ".")
    assert read("kakuro/commas-and-spaces") == read("kakuro/small")


def test_the_sum_puzzles_solution_satisfies_its_equations():
    solution = pzl.Grid([[6, 8, 5], [1, 9, 3], [7, 4, 2]])
    puzzle = pzl.loads(example("sumpuzzle"))
    assert [equation.total for equation in puzzle.equations] == [70, -5, 1, 14, 288, 4]
    assert all(e.holds([solution[cell] for cell in e.cells]) for e in puzzle.equations)
    assert puzzle.down[2].operators == ("+", "/")
    assert not puzzle.down[2].holds([5, 4, 2])  # 9 / 2 is not exact


def test_sokoban():
    first, second = pzl.loads_all(example("sokoban"))
    assert (first.title, second.title) == ("NABOKOSMOS 01", "NABOKOSMOS 02")
    assert (first.line, second.line) == (1, 11)
    assert first.player == (5, 3)
    assert first.boxes == {(2, 3), (3, 2), (3, 3), (3, 4), (4, 3)}
    assert first.goals == {(2, 3), (2, 5), (3, 4), (4, 3), (4, 5)}
    assert (0, 1) in first.walls and (0, 0) not in first.walls


def test_scrabbler():
    game = pzl.loads(example("scrabbler"))
    assert (game.board[4], game.board[3, 7]) == ("K...MOFUSSIL...", "Q")
    assert (game.racks, game.scores) == (("NEBEDOX", "UBD?OIE"), (248, 240))
    assert read("scrabbler/two-on-a-line")[0].scores == (248, -3)
    assert read("scrabbler/empty-racks")[0].racks == ("", "")


def test_bridges_and_shikaku():
    assert read("bridges/small")[0].islands == {(0, 0): 2, (0, 2): 2, (2, 0): 1, (2, 2): 1}
    assert read("shikaku/backslash-takes-two-digits")[0].cells[0] == (12, 0, 0, 0)
    clues = pzl.loads(example("shikaku")).clues
    assert (clues[0, 13], sum(clues.values())) == (12, 36 * 20)


@pytest.mark.parametrize("name", ONE_EXAMPLE_EACH)
def test_the_examples_are_sound_and_are_written_as_they_stand(name):
    text, game = example(name), name.partition("-")[0]
    puzzles = pzl.loads_all(text, strict=True)
    assert pzl.detect(text) == game
    assert [puzzle.check() for puzzle in puzzles] == [[]] * len(puzzles)
    assert pzl.dumps(puzzles, layout=name.partition("-")[2] or None) == text


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("\ufeff" + text).encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.rstrip("\n").encode(),
        lambda text: text.encode() + b"\x1a",
        lambda text: f"\n \n{text}\n\n".encode(),
        lambda text: text.replace("\n", " \t\n").encode(),
    ],
)
@pytest.mark.parametrize("name", [*ONE_EXAMPLE_EACH, "puzzlink", "tatham", "cgp"])
def test_what_an_editor_does_changes_nothing(name, save, tmp_path):
    (path := tmp_path / "puzzle").write_bytes(save(example(name)))
    assert pzl.load_all(path) == pzl.loads_all(example(name))


@pytest.mark.parametrize("game", ["sumpuzzle", "bridges", "shikaku"])
@pytest.mark.parametrize("form", ["\ufeff{}\n", "\n{}\n", "{}\n\n", "{} \n", "{}\r", "{}\n\x1a"])
def test_strict_mode_is_as_intolerant_as_pzl(game, form):
    text = example(game).rstrip("\n")
    assert pzl.loads(text.replace("\n", "\r\n"), game, strict=True) == pzl.loads(form.format(text))
    with pytest.raises(pzl.ParseError):
        pzl.loads(form.format(text), game, strict=True)


def test_an_error_has_the_place_that_the_user_sees():
    with pytest.raises(pzl.ParseError) as caught:
        pzl.loads("\ufeff\r\n\r\n202\r\n09\r\n", "bridges")
    assert str(caught.value) == (
        "<text>:4:2: error[unexpected-character]: found '9', expected a digit 0-8\n"
        "  4 | 09\n"
        "    |  ^\n"
        "  hint: an island has at most 8 bridges, two on each side\n"
        "  hint: this was read as bridges\n"
        "  hint: for a file in another layout, draft a notation: pzlgrammar draft FILE -f bridges"
    )
    assert (caught.value.format, caught.value.source) == ("bridges", None)


def test_the_grammar_decides(edited, cli):
    text = "20402\n00000\n40804\n00000\n20402\n"
    assert cli("show", "-", "--format", "bridges", stdin=text)[0] == 0
    folder = edited("bridges", POINT='"0".."7"')
    status, _, errors = cli("show", "-", "--format", "bridges", "--grammars", folder, stdin=text)
    assert status == 1
    assert "<stdin>:3:3: error[unexpected-character]: found '8', expected a digit 0-7" in errors
