"""A grammar with the standard names reads a file, and its mistakes are told in plain words."""

import io
import re

import pytest
from cases import EXAMPLES, ROOT

import pzlgrammar as pzl

NOTATIONS = EXAMPLES / "notations"
LEVELS = (NOTATIONS / "sokoban.lark").read_text()
LEVEL = "> Level {}\n=====\n=PBo=\n=====\n\n"


def example(game):
    return pzl.load_all(NOTATIONS / f"{game}.map", game, notation=NOTATIONS / f"{game}.lark")


@pytest.fixture
def read(tmp_path):
    def with_grammar(grammar, game, text, **options):
        (path := tmp_path / "mine.lark").write_text(grammar)
        return list(pzl.iter_load(io.StringIO(text), game, notation=path, **options))

    return with_grammar


@pytest.mark.parametrize(
    ("game", "texts"),
    [
        ("bridges", ["200301\n000000\n300401\n000000\n100100\n"]),
        ("kakuro", [".4,7.\n3**.\n8**.\n"]),
        ("shikaku", ["0400\n0022\n4000\n", "300\n003\n"]),
        ("sudoku", ["...3..4114..3...\n"]),
        ("sokoban", ["######\n#@ $.#\n######\n", "#####\n#+  #\n#$* #\n#   #\n#####\n"]),
    ],
)
def test_the_examples(game, texts):
    assert list(example(game)) == [pzl.loads(text, game) for text in texts]
    assert [problem for puzzle in example(game) for problem in puzzle.check()] == []


def test_titles_and_lines():
    assert [(p.title, p.line) for p in example("sokoban")] == [("Corridor", 1), ("Corner", 6)]


def test_the_docs_quote_the_examples():
    for page, file in [
        ("README.md", "cellar.map"),
        ("docs/notations.md", "cellar.map"),
        ("docs/notations.md", "kakuro.lark"),
        ("docs/notations.md", "kakuro.map"),
    ]:
        assert (NOTATIONS / file).read_text() in (ROOT / page).read_text()


def test_arrays_and_trees():
    path, grammar = NOTATIONS / "sudoku.map", NOTATIONS / "sudoku.lark"
    assert pzl.load_array(path, "sudoku", notation=grammar)[0, 1].tolist() == [0, 0, 4, 1]
    tree = pzl.parse_tree(path.read_text(), "sudoku", notation=grammar)
    assert [(t.value, t.line) for t in tree.scan_values(bool)][2:4] == [("1", 1), ("1", 2)]


def test_a_long_file_is_read_in_slices_and_goes_on_after_damage(read):
    levels = [LEVEL.format(number) for number in range(3000)]
    levels[1500] = levels[1500].replace("B", "?")
    errors = []
    found = read(LEVELS, "sokoban", "".join(levels), on_error=errors.append)
    assert [(p.title, p.line) for p in found] == [
        (f"Level {number}", 5 * number + 1) for number in range(3000) if number != 1500
    ]
    assert [(error.line, error.column) for error in errors] == [(7503, 3)]


def test_a_size_and_a_title_in_front_hold_for_the_collection(tmp_path):
    (path := tmp_path / "mine.lark").write_text(
        'start: title "=" width "\\n" puzzle+\npuzzle: clue+ "\\n"\n'
        "title: /[a-z]+/\nwidth: /[0-9]+/\nclue: /[0-9A-Z]/\n"
    )
    found = pzl.loads_all("set=2\n2020\nA00000\n", "shikaku", notation=path)
    assert found.title == "set"
    assert [p.cells.tolist() for p in found] == [[[2, 0], [2, 0]], [[10, 0], [0, 0], [0, 0]]]


@pytest.mark.parametrize(
    ("game", "text", "code", "place"),
    [
        ("kakuro", "2x2\n# #\n", "row-count", (1, 1)),
        ("kakuro", "1x2\n# [46:]\n", "bad-cell", (2, 4)),
        ("bridges", "2~2\n~~\n2~2\n", "row-length", (2, 3)),
        ("bridges", "~" * 501 + "\n", "limit", (1, 502)),
        ("shikaku", "w=2;1,,\n", "cell-count", (1, 6)),
        ("sudoku", "(sudoku (1 2) (2 1))", "bad-size", (1, 10)),
    ],
)
def test_a_mistake_in_the_file(game, text, code, place):
    with pytest.raises(pzl.ParseError) as caught:
        pzl.loads(text, game, notation=NOTATIONS / f"{game}.lark")
    assert (caught.value.code, (caught.value.line, caught.value.column)) == (code, place)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("box_on_goal", "box_on_gaol", 9, "did you mean `box_on_goal`?"),
        ("-> wall", "-> blank", 5, "`blank` is a name of kakuro, not of sokoban"),
        ('"o" -> goal', '" " -> goal', 7, "`floor` and `goal` can match the same text"),
        (
            "row: square+",
            "row: sqare+",
            4,
            "`sqare` is used but not defined; did you mean `square`",
        ),
        ('"> " title', "/>+ / title", 2, "keeps the text '> ', which no standard name takes"),
        ("row+ _NL?", "(row+ _NL?", 2, "the bracket ( is not closed"),
        (r"/[^\n]+/", r"/[^\n]*/", 3, "can match nothing at all"),
    ],
)
def test_a_mistake_in_the_grammar(read, old, new, line, words):
    with pytest.raises(pzl.PuzzleError, match=re.escape(words)) as caught:
        read(LEVELS.replace(old, new), "sokoban", LEVEL.format(1))
    assert f"mine.lark:{line}: " in str(caught.value)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('flor: " "', "did you mean `floor`"),
        ('floor: " " / "-"', 'put it in quotes: "/"'),
        ('floor: "\\"', "for one backslash"),
        ('floor: ""', "matches nothing"),
        ("floor: '-'", "double quotes"),
        ("floor: “-”", "straight double quotes"),
        ("floor: X", "quotes"),
        ("floor: #", "a bare # starts a comment"),
        ('Floor: " "', "mixes cases"),
        ('floor " "', "a colon is missing"),
        ('floor = " "', "has a colon, not ="),
        ("floor: /(?i)a/", "a flag stands after"),
        ("floor: /1{99999999999}/", "is not valid"),
    ],
)
def test_a_newcomers_slip_is_told_at_its_line(read, line, words):
    grammar = f'start: row+\nrow: (wall | floor)+ "\\n"\n{line}\nwall: "W"\n// the end\n'
    with pytest.raises(pzl.PuzzleError, match=f"mine.lark:3: .*{re.escape(words)}"):
        read(grammar, "sokoban", "W\n")


def test_a_square_with_no_standard_name_is_reported(read):
    with pytest.raises(pzl.ParseError, match=r"unnamed-text.*`crate`"):
        read(LEVELS.replace("-> box\n", "-> crate\n"), "sokoban", LEVEL.format(1))


@pytest.mark.parametrize("game", ["kakuro", "sokoban", "scrabbler"])
def test_a_notation_is_known_by_its_names(cli, game):
    path, notation = NOTATIONS / f"{game}.map", NOTATIONS / f"{game}.lark"
    assert pzl.load_all(path, notation=notation) == example(game)
    assert cli("check", path, "--notation", notation)[0] == 0


def test_a_comment_tells_any_other_game(cli, read, tmp_path):
    status, _, message = cli("show", "-", "--notation", NOTATIONS / "bridges.lark")
    assert status == 2 and "add a line such as `// game: bridges`" in message
    grammar = "// Game: shikaku\n" + (NOTATIONS / "bridges.lark").read_text()
    assert (
        read(grammar, None, "2~\n") == read(grammar, "shikaku", "2~\n") == [pzl.Shikaku([[2, 0]])]
    )
    with pytest.raises(pzl.PuzzleError, match="lark:1: this notation is for shikaku, not for"):
        read(grammar, "bridges", "2~\n")
    with pytest.raises(pzl.WriteError, match="for shikaku, and cannot hold bridges"):
        pzl.dumps(pzl.Bridges([[1, 1]]), notation=tmp_path / "mine.lark")
    with pytest.raises(pzl.PuzzleError, match="`hashi` is no game"):
        read(grammar.replace("shikaku", "hashi"), None, "2~\n")


def test_a_grammar_that_tells_no_game_is_first_told_its_mistake(read):
    with pytest.raises(pzl.PuzzleError, match="did you mean `sums`"):
        read((NOTATIONS / "kakuro.lark").read_text().replace("sums:", "smus:"), None, "")


def test_a_gap_in_a_wall_is_reported_at_the_gap(cli):
    text = "> Open\n======\n=PBo\n======\n"
    status, output, _ = cli("check", "-", "--notation", NOTATIONS / "sokoban.lark", stdin=text)
    assert status == 1 and output.startswith("<stdin>:3:5: error[open-board]")


def test_floor_outside_the_walls_is_refused_only_if_the_player_can_reach_it(read):
    grammar = LEVELS.replace('" " -> floor', '"-" -> floor')
    assert read(grammar, None, "> A\n-=====-\n-=PBo=-\n-=====-\n")[0].rows[1] == "#@$.#"
    with pytest.raises(pzl.ParseError, match=r"2:1: error\[unsupported\]: the player can reach"):
        read(grammar, None, "> A\n-=====-\n--PBo=-\n-=====-\n")


def test_a_pattern_inside_a_rule_has_no_number_in_the_tree(cli):
    notation = EXAMPLES / "notations" / "bridges.lark"
    tree = cli("tree", "-", "-f", "bridges", "--notation", notation, stdin="1\n")[1]
    assert tree == "start\n  row\n    clue\n      /.../ '1'\n"


@pytest.mark.parametrize("row", ["#@$-.#", "-#@$.#"])
def test_a_square_that_is_only_punctuation_is_refused(tmp_path, row):
    (path := tmp_path / "mine.lark").write_text(
        'start: row+\nrow: (wall | player | box | goal | "-")+ "\\n"\n'
        'wall: "#"\nplayer: "@"\nbox: "$"\ngoal: "."\n'
    )
    with pytest.raises(pzl.ParseError, match="'-' stands among the squares") as caught:
        pzl.loads(f"######\n{row}\n######\n", "sokoban", notation=path)
    assert (caught.value.line, caught.value.column) == (2, row.index("-") + 1)
