"""`draft` finds the notation of a file, asks what it cannot know, and refuses the rest."""

import io
import re

import pytest
from cases import EXAMPLES, LEVEL, PUZZLE, ROOT, SOLUTION, rows_of
from hypothesis import given
from hypothesis import strategies as st

import pzlgrammar as pzl
from pzlgrammar.engine import Source
from pzlgrammar.formats.standard.names import CELLS
from pzlgrammar.maintain.drafting import search
from pzlgrammar.maintain.drafting.refusal import NoDraft

SUDOKU = pzl.loads(PUZZLE)
KAKURO = pzl.loads(".4,6\n3**\n7**\n", "kakuro")
BRIDGES = pzl.Bridges([[2, 0, 0, 3], [0, 0, 0, 0], [1, 0, 0, 2]])
SHIKAKU = pzl.Shikaku([[0, 12, 0, 0, 0], [0, 0, 0, 0, 3], [0, 0, 0, 0, 0]])
# Its goals are in corners, so they cannot be its boxes.
WAREHOUSE = "######\n#.  .#\n# $$ #\n#  @ #\n#    #\n######\n"


def drafted(text, game):
    """The puzzles that the draft reads, its grammar and its questions."""
    grammar = search.draft(Source.of_text(text), game).grammar
    puzzles = pzl.loads_all(text, notation=io.StringIO(grammar))
    return puzzles, grammar, [question for _, question in search.open_choices(grammar)]


def refusal(text, game):
    with pytest.raises(NoDraft) as caught:
        search.draft(Source.of_text(text), game)
    return str(caught.value)


def spelt(grid, empty, separator="", row="{}"):
    rows = (separator.join(str(cell or empty) for cell in cells) for cells in grid)
    return "".join(row.format(cells) + "\n" for cells in rows)


def level(symbols, board=WAREHOUSE):
    return board.translate(str.maketrans("# .$@", symbols))


@pytest.mark.parametrize("puzzle", [SUDOKU, BRIDGES, SHIKAKU], ids=lambda puzzle: puzzle.kind)
@pytest.mark.parametrize(
    ("empty", "separator", "row"),
    [("x", " ", "{}"), ("-1", ",", "{}"), ("", ";", "{}"), ("-", "|", "|{}|"), ("0", "\t", "{}\t"),
     (" ", " | ", "| {} |"), ("nil", ", ", "[{}],"), ("?", ":", "{}"), ("_", " ", "  ({})")],
)  # fmt: skip
def test_numbers_with_any_separator_and_frame(puzzle, empty, separator, row):
    text = spelt(vars(puzzle).get("cells") or puzzle.givens, empty, separator, row)
    puzzles, _, questions = drafted(text, puzzle.kind)
    assert (list(puzzles), questions) == ([puzzle], [])


def test_a_draft_is_as_short_as_one_would_write_it():
    assert drafted("4 3\n" + spelt(BRIDGES.cells, "~"), "bridges")[1] == (
        "// game: bridges\n"
        "start: size row+\n"
        'size: width " " height _NL\n'
        "row: cell+ _NL\n\n"
        "cell: clue | empty\n"
        "clue: /[1-8]/\n"
        'empty: "~"\n\n'
        "width: NUMBER\n"
        "height: NUMBER\n\n"
        "NUMBER: /[0-9]+/\n"
        '_NL: "\\n"\n'
    )


@pytest.mark.parametrize("band", ["\n", "------+-------+------\n", "- - - - - - - - - - -\n"])
def test_a_sudoku_in_bands(band):
    rows = [f"{r[:3]}|{r[3:6]}|{r[6:]}" for r in rows_of(PUZZLE.replace(".", "-")).split()]
    bands = ("".join(" ".join(row) + "\n" for row in rows[at : at + 3]) for at in (0, 3, 6))
    text = band.join(bands)
    assert list(drafted(f"{text}\n{text}", "sudoku")[0]) == [SUDOKU, SUDOKU]


def test_a_sudoku_on_each_line():
    line = "/".join(rows_of(PUZZLE.replace(".", "?")).split())
    assert list(drafted(f"{line}\n{line}\n", "sudoku")[0]) == [SUDOKU, SUDOKU]


@pytest.mark.parametrize("symbols", ["123456789ABCDEFG", "0123456789abcdef"])
def test_letters_go_on_from_the_digits(symbols):
    rows = [
        [(4 * r + r // 4 + c) % 16 + 1 if (r + c) % 3 else 0 for c in range(16)] for r in range(16)
    ]
    text = "".join("".join(("?" + symbols)[n] for n in row) + "\n" for row in rows)
    assert drafted(text, "sudoku")[0][0].givens.tolist() == rows


def test_stated_boxes_are_read_and_others_are_asked_about():
    either = "1?????\n??????\n??????\n??????\n??????\n?????2\n"
    assert "could be 2 wide" in drafted(either, "sudoku")[2][0]
    tall = "1?????\n??1???\n??????\n??????\n??????\n?????2\n"
    assert drafted(f"2 3\n{tall}", "sudoku")[0][0].box_width == 2


def test_spaces_as_empty_cells_and_a_blank_line_as_a_row():
    puzzles, _, [question] = drafted("2  3\n\n1  2\n", "bridges")
    assert puzzles[0] == BRIDGES and "spaces at the end" in question


@pytest.mark.parametrize(
    "text",
    [
        "X 4\\ 6\\\n\\3 _ _\n\\7 _ _\n",
        "*,C4,C6\nF3,?,?\nF7,?,?\n",
        "| 0/0 | 0/4 | 0/6 |\n| 3/0 |  0  |  0  |\n| 7/0 |  0  |  0  |\n",
        "\\\t4\\\t6\\\n\\3\t\t\n\\7\t\t\n",
        "# (4,-1) (6,-1)\n(-1,3) 0 0\n(-1,7) 0 0\n",
        "-1;4;6\n-3;0;0\n-7;0;0\n",
    ],
)
def test_a_kakuros_cells_are_told_by_their_form(text):
    puzzles, _, questions = drafted(text, "kakuro")
    assert (list(puzzles), questions) == ([KAKURO], [])


def test_a_blank_of_minus_one_is_not_the_start_of_a_sum():
    assert drafted("-1;9;7\n-13;0;0\n-3;0;0\n", "kakuro")[0][0].cells[1, 0].across == 13


def test_a_kakuros_digits_are_its_solution_and_givens_are_asked_about():
    solved = drafted("X,4\\,6\\\n\\3,1,2\n\\7,3,4\n", "kakuro")[0][0]
    assert solved.solution.tolist() == [[0, 0, 0], [0, 1, 2], [0, 3, 4]]
    puzzles, _, [question] = drafted("X,4\\,6\\\n\\3,1,_\n\\7,_,_\n", "kakuro")
    assert puzzles[0] == KAKURO and "dropped" in question


@pytest.mark.parametrize("symbols", ["X-GBP", "10324", "10234", "W.oCs", "█ ○■☺"])
def test_no_box_starts_in_a_corner(symbols):
    assert drafted(level(symbols), "sokoban")[0][0] == pzl.loads(WAREHOUSE)


def test_boxes_that_could_be_the_goals_are_asked_about():
    board = "#######\n#     #\n# $ . #\n# $ . #\n#  @  #\n#######\n"
    [question] = drafted(level("10324", board), "sokoban")[2]
    assert question == '"2" and "3" may be the other way round'
    assert drafted(level("X .$@", board), "sokoban")[2] == []


def test_the_usual_letters_against_the_corners_are_asked_about():
    [question] = drafted(level("X-BGP"), "sokoban")[2]
    assert question == '"B" and "G" may be the other way round'


def test_a_size_line_is_no_row_though_it_has_the_walls_digit():
    board = "".join(row + "#####\n" for row in WAREHOUSE.splitlines())
    puzzles, grammar, _ = drafted("11\n6\n" + level("10324", board), "sokoban")
    assert puzzles[0] == pzl.loads(board) and "start: width _NL height _NL row+" in grammar


@pytest.mark.parametrize(
    ("layout", "title"),
    [
        ("Pack: All\n\nName: One\n{0}\nName: Two\n{0}", None),
        ("All\n\n; One\n\n{0}\n\n; Two\n\n{0}", "All"),
        ("All\n\n{0}One\n\n{0}Two\n", "All"),
        ("Title: All\n\n{0}Title: One\n\n{0}Title: Two\n", "All"),
        ("BEGIN\nOne\n{0}END\nBEGIN\nTwo\n{0}END\n", None),
        ("One\n6 6\n{0}Two\n6 6\n{0}0 0\n", None),
        ("2\nOne\n{0}Two\n{0}", None),
        ("{0}Title: One\nAuthor: Ann\n\n{0}Title: Two\n", None),
        ("One\n6 6\n{0}=====\nTwo\n6 6\n{0}=====\n", None),
        ("Name: One\nA: 1\nB: 2\nC: 3\n{0}\nName: Two\nB: 4\n{0}", None),
    ],
)
def test_several_puzzles_keep_their_titles(layout, title):
    puzzles, *_ = drafted(layout.format(level("X-GBP")), "sokoban")
    assert [puzzle.title for puzzle in puzzles] == ["One", "Two"]
    assert (puzzles.title, set(puzzles)) == (title, {pzl.loads(WAREHOUSE)})


def test_no_line_is_dropped():
    text = f"# By Ann\n# In May\nLevel 3\n{spelt(BRIDGES.cells, '~')}Time: 90\n17\n"
    [puzzle], _, [question] = drafted(text, "bridges")
    notes = {"comment": "By Ann\nIn May", "time": "90", "number": "17"}
    assert (puzzle.title, dict(puzzle.metadata)) == ("Level 3", notes)
    assert "kept as a note" in question


@pytest.mark.parametrize(
    "text",
    ["0 0 2\n0 3 3\n2 0 1\n2 3 2\n", "3 4 4\n1,1,2\n1,4,3\n3,1,1\n3,4,2\n",
     "3 4 4\n0 0 2\n0 3 3\n2 0 1\n2 3 2\n", "x=0 y=0 n=2\nx=3 y=0 n=3\nx=0 y=2 n=1\nx=3 y=2 n=2\n"],
)  # fmt: skip
def test_a_list_always_asks_about_rows_and_columns(text):
    puzzles, _, questions = drafted(text, "bridges")
    assert puzzles[0] == BRIDGES and "the other way round" in questions[0]


def test_a_scrabblers_board():
    game = pzl.load(EXAMPLES / "scrabbler.txt")
    text = "".join(" ".join(row).replace(".", "+") + "\n" for row in game.board)
    assert drafted(text, "scrabbler")[0][0].board == game.board


def test_a_solution_and_a_faulty_puzzle_are_asked_about():
    good, bad = (rows_of(cells).replace(".", "?") for cells in (PUZZLE, "11" + PUZZLE[2:]))
    assert "seems to solve" in drafted(f"{good}\n{rows_of(SOLUTION)}", "sudoku")[2][0]
    assert "puzzle 5 breaks a rule" in drafted("\n".join([good] * 4 + [bad]), "sudoku")[2][0]
    assert "in puzzle 2" in refusal(f"{good}\n{bad}", "sudoku")


def test_a_damaged_row_does_not_become_a_note():
    assert "'2~~3~' is like them" in refusal("2~~3~\n2~~3~~\n~~~~~~\n1~~2~~\n", "bridges")


def test_only_the_start_of_a_long_file_is_searched(monkeypatch):
    monkeypatch.setattr(search, "SAMPLE", 500)
    text = "".join(f"{level('X-GBP')}Title: {number}\n\n" for number in range(50))
    puzzles, _, [question] = drafted(text, "sokoban")
    assert [puzzle.title for puzzle in puzzles] == [str(number) for number in range(50)]
    assert re.search("first [89] puzzles", question)


def test_the_command_prints_the_grammar_apart_from_the_picture(cli):
    status, grammar, told = cli("draft", "-", "-f", "sokoban", stdin=level("X-BGP"))
    assert status == 0 and grammar.startswith("// game: sokoban\n")
    line = 1 + next(at for at, text in enumerate(grammar.split("\n")) if "// check:" in text)
    assert "reads 1 puzzle" in told and f'Check line {line} of the grammar: "B" and "G"' in told


def test_with_no_sound_meaning_the_command_prints_no_grammar(cli):
    status, grammar, told = cli("draft", "-", "-f", "bridges", stdin="2~~3\n~~~~\n1~~1\n")
    assert (status, grammar) == (1, "")
    assert "3 rows of 4 cells that touch" in told and "an odd number" in told
    assert told.rstrip().endswith(str(EXAMPLES / "notations" / "bridges.lark"))


def test_the_command_says_when_no_notation_is_needed(cli):
    assert "no notation" in cli("draft", "-", "-f", "sokoban", stdin=LEVEL)[2]


@pytest.mark.parametrize(
    ("arguments", "ending"), [([], "'my map' -f GAME"), (["-f", "kakuro"], "'my map' -f kakuro")]
)
def test_a_refusal_gives_the_command(cli, tmp_path, monkeypatch, arguments, ending):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my map").write_text("X | 4v | 6v\n3> | _ | _\n7> | _ | _\n")
    assert f"pzlgrammar draft {ending}\n" in cli("check", "my map", *arguments)[1]
    assert "draft" not in cli("check", "my map", "-f", "sumpuzzle")[1]


@given(st.data(), st.sampled_from([*CELLS]))
def test_any_text_gets_a_draft_that_reads_it_or_a_refusal(data, game):
    own = {"sokoban": level("X-GBP"), "kakuro": "X,4\\,6\\\n\\3,_,_\n\\7,_,_\n"}
    text = own.get(game, "3 4\n2 0 0 3\n0 0 0 0\n1 0 0 2\n")
    edits = st.tuples(st.integers(0, 50), st.text(' \n\t"\\/|,0x-', max_size=4))
    for at, piece in data.draw(st.lists(edits, max_size=3)):
        text = text[:at] + piece + text[at:]
    try:
        assert drafted(text, game)[0]
    except NoDraft as error:
        assert str(error).startswith("found ")


def test_the_tutorial_shows_the_draft_that_is_made():
    _, grammar, _ = drafted((EXAMPLES / "notations" / "cellar.map").read_text(), "sokoban")
    assert grammar in (ROOT / "docs" / "notations.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "game", "words"),
    [
        ("1 2 . 2\n2 . . .\n3 . . .\n4 2 . 2\n", "bridges", "may be labels"),
        ("#####\n#2~2#\n#~~~#\n#####\n", "bridges", "may be a frame"),
        ("2;;2;\n;;;\n", "bridges", "one more, empty cell"),
        ("2 2\n\n\n2 2\n", "bridges", "may part two puzzles"),
        ("2~\n~2\n2~\n~2\n", "shikaku", "several square ones"),
        (
            "# 4\\ 7\\\n\\3 . .\n\\8 . .\n\n# 4\\ 7\\\n\\3 1 2\n\\8 3 5\n",
            "kakuro",
            "seems to solve",
        ),
    ],
)
def test_a_grid_that_may_hold_too_much_is_asked_about(text, game, words):
    assert words in drafted(text, game)[2][0]


@pytest.mark.parametrize("row", ['    "{}",', "  [{}],"])
def test_rows_as_a_program_lists_them(row):
    rows = spelt(BRIDGES.cells, "~", ", " if "[" in row else "", row)
    [puzzle], *_ = drafted(f"level = [\n{rows[:-2]}\n]\n", "bridges")
    assert (puzzle, puzzle.title) == (BRIDGES, None)


def test_a_lists_heading_names_its_columns():
    [puzzle], *_ = drafted("x,y,value\n0,0,2\n3,0,3\n0,2,1\n3,2,2\n", "bridges")
    assert (puzzle, puzzle.title) == (BRIDGES, None)


def test_a_levels_moves_are_its_solution():
    [puzzle], *_ = drafted("XXXXX\nXPBGX\nXXXXX\nSolution: R\n", "sokoban")
    assert puzzle.solutions[0].moves == "R"


def test_a_grammar_that_takes_rows_for_titles_is_not_given():
    rows = spelt(BRIDGES.cells, "~")
    puzzles, *_ = drafted(f"One\n{rows}Two\n{rows}", "bridges")
    assert list(puzzles) == [BRIDGES, BRIDGES]


def test_a_position_that_is_listed_twice_is_named():
    assert "listed twice" in refusal("5:0=1\n5:2=1\n5:2=1\n5:0=1\n5:0=1\n", "bridges")


def test_a_3_among_other_numbers_is_no_side_of_a_box():
    assert "box_" not in drafted("3 17\n" + spelt(SUDOKU.givens, "?"), "sudoku")[1]


def test_a_rare_number_that_is_too_large_is_no_empty_cell():
    assert refusal("2~~3\n~9~~\n1~~2\n", "bridges")


def test_an_empty_file_is_called_empty():
    assert "the file is empty" in refusal("\n", "sudoku")
