"""The reference pages: ours, and that of a user's notation."""

import re
from xml.etree import ElementTree

import pytest
from cases import CASES, ROOT

from pzlgrammar.api import table
from pzlgrammar.cli import run
from pzlgrammar.engine import INSTALLED, Grammars
from pzlgrammar.maintain.reference.shapes import Either, Labelled, Link, OneOf, Repeat, Series, Text
from pzlgrammar.maintain.reference.syntax import Syntax

FORMATS = ROOT / "docs" / "formats"
NOTATIONS = ROOT / "examples" / "notations"
SEVEN = [format.name for format in table.READABLE if format.is_pzl]
LINE_END = OneOf(named=("line end",))
BRIDGES = 'start: row+\nrow: (clue | empty)+ "\\n"\nclue: /[1-8]/\nempty: "~"\n'


def labels(path):
    return [node.text for node in ElementTree.parse(path).iter() if node.tag.endswith("text")]


def diagrams(source, **others):
    return Syntax("mine.lark", Grammars({"mine.lark": source, **others})).diagrams()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("sudoku", ["0–9  .", "|", "*", "[Puzzle]"]),
        ("kakuro", ["*", ".", "/  \\", ","]),
        ("sumpuzzle", ["+  -  x  /", "=", "#"]),
        ("sokoban", ["#  @  +  $  *  .", "space", "Level", "'"]),
        ("scrabbler", [".  A–Z  a–z", "15 times"]),
        ("bridges", ["0–8"]),
        ("shikaku", ["\\", "1–9", "0"]),
    ],
)
def test_a_diagram_holds_the_characters_to_type(name, typed):
    assert set(typed) <= set(labels(FORMATS / "images" / f"{name}-rules.svg"))


def test_a_diagram_that_says_nothing_is_left_out():
    assert [*Syntax("sokoban", INSTALLED).diagrams()] == "record level NUMBER NAME ROW".split()
    assert [*Syntax("kakuro", INSTALLED).diagrams()] == ["row", "SUM"]


@pytest.mark.parametrize("name", SEVEN)
def test_a_page_opens_with_what_a_reader_came_for(name):
    headings = re.findall("(?m)^## ([A-Z].*)", (FORMATS / f"{name}.md").read_text("utf-8"))
    assert headings[:3] == ["Example", "Symbols", "Rules"]


@pytest.mark.parametrize("name", SEVEN)
def test_each_error_on_a_page_is_one_that_its_format_gives_in_a_case(name):
    readings = [case.read() for case in CASES if case.format in (name, None)]
    notes = [note for reading in readings for note in [*reading.warnings, reading.error] if note]
    seen = {note.code for note in notes if note.format == name}
    page = (FORMATS / f"{name}.md").read_text("utf-8").partition("## Errors")[2]
    assert set(re.findall(r"(?m)^\| `([-a-z]+)`", page)) - seen == set()


def test_the_index_starts_with_the_seven():
    links = re.findall(r"\| \[(\w+)\]", (FORMATS / "README.md").read_text("utf-8"))
    assert links[:7] == SEVEN


@pytest.mark.parametrize(
    ("body", "shape"),
    [
        ('"a" | "b" | "0".."9"', OneOf(("a", "b", "0–9"))),
        (r'"go \"on\"\n"', Series((Text('go "on"'), LINE_END))),
        (r"/[^;\n]+/", Repeat(OneOf((";",), ("line end",), is_negated=True), 1, None)),
        (r"/(?!x)\d{2,3}/", Repeat(OneOf(named=("digit",)), 2, 3)),
        ('"ab"i', Labelled("any case", Text("ab"))),
        ('"ab" -> one | "cd"', Either((Labelled("one", Text("ab")), Text("cd")))),
        ('["ab"] "cd"~3', Series((Repeat(Text("ab"), 0, 1), Repeat(Text("cd"), 3, 3)))),
        ('_two{"ab"}\n_two{x}: x x', Series((Text("ab"), Text("ab")))),
        ("INT\n%import common.INT", Labelled("INT", Repeat(OneOf(("0–9",)), 1, None))),
        ('_a\n_a: "a"\n%extend _a: "b"', OneOf(("a", "b"))),
        ('"ab" start?', Series((Text("ab"), Repeat(Link("start"), 0, 1)))),
    ],
)
def test_what_is_drawn(body, shape):
    assert diagrams(f"start: {body}\n")["start"] == shape


def test_an_import_is_drawn_as_the_importer_has_changed_it():
    source = '%import .base (start, _CELL)\n%override _CELL: "x"\n'
    drawn = diagrams(source, base='start: _CELL "\\n"\n_CELL: "o"\n')
    assert drawn == {"start": Series((OneOf(("x",)), LINE_END))}


@pytest.mark.parametrize("path", sorted(NOTATIONS.glob("*.lark")), ids=lambda path: path.stem)
def test_each_example_notation_gets_its_page(path, folder):
    assert run(["reference", str(path), "--example", str(path.with_suffix(".map")), "-o", "d"]) == 0
    page = (folder / "d" / f"{path.stem}.md").read_text("utf-8")
    game = path.stem.replace("islands", "bridges")
    assert f"A notation for {game}." in page or f"It is drawn as {game}," in page
    assert all(
        labels(folder / "d" / image) for image in re.findall(r"images/[-\w]+-rules.svg", page)
    )
    assert (folder / "d" / "images" / f"{path.stem}.svg").exists()


def test_a_notations_comments_make_its_page_and_stay_text(folder):
    source = "// Islands <script>\n// game: bridges\n\n" + BRIDGES.replace('"~"', '"|"  // [a](b)')
    (folder / "mine.lark").write_text(source.replace("row: ", "// One a line.\nrow: "))
    assert run(["reference", "mine.lark"]) == 0
    page = (folder / "mine.md").read_text("utf-8").partition("## The grammar")[0]
    assert "\nIslands &lt;script>\n" in page
    assert "| `\\|` | `empty` | \\[a\\](b) |" in page
    assert "| `1` to `8` | `clue` | A cell with a number in it. |" in page
    assert "- `row`: One a line." in page


def test_without_an_example_the_game_need_not_be_told(folder):
    (folder / "mine.lark").write_text(BRIDGES)
    assert run(["reference", "mine.lark"]) == 0
    assert "A notation for sudoku, bridges or shikaku." in (folder / "mine.md").read_text("utf-8")


def test_a_page_is_replaced_but_a_file_of_the_users_is_not(folder, capsys):
    (folder / "mine.lark").write_text(BRIDGES)
    assert [run(["reference", "mine.lark"]) for _ in range(2)] == [0, 0]
    (folder / "mine.md").write_text("My notes\n")
    assert run(["reference", "mine.lark"]) == 2
    assert (folder / "mine.md").read_text() == "My notes\n"
    assert "mine.md was not made from this notation" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("source", "status", "words"),
    [(BRIDGES + "%ingore x\n", 2, "mine.lark:5"), (BRIDGES, 1, "bad.map:1:2: error")],
)
def test_a_mistake_writes_nothing(source, status, words, folder, capsys):
    (folder / "mine.lark").write_text(source)
    (folder / "bad.map").write_text("1?1\n")
    assert run(["reference", "mine.lark", "--example", "bad.map", "-f", "bridges"]) == status
    assert words in capsys.readouterr().err
    assert not (folder / "mine.md").exists()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("start: row+", "start: _all{row}\n_all{x}: x+", "- The rows stand in order"),
        ('"~"', '"~"  // Water.\n%extend empty: "_"', "| `~` or `_` | `empty` | Water. |"),
        ('"~"', '"~~" | /(?i:w)/', "| `~~`; or `w` in any case | `empty` |"),
        ('empty: "~"', 'empty: "~"\n%ignore /;.*/', "nothing: what `/;.*/` matches."),
        (
            'empty)+ "\\n"\nclue: /[1-8]/\nempty: "~"',
            'sea)+ "\\n"\nclue: /[1-8]/\nsea: "~" -> empty  // Calm.\n  | "^" -> empty  // Rough.',
            "| `~` | `empty` | Calm. |\n| `^` | `empty` | Rough. |",
        ),
    ],
)
def test_a_page_is_true_of_any_way_to_say_a_thing(old, new, words, folder):
    (folder / "mine.lark").write_text(BRIDGES.replace(old, new))
    assert run(["reference", "mine.lark"]) == 0
    assert words in (folder / "mine.md").read_text("utf-8")
