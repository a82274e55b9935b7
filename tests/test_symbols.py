"""The grammar decides on every path: a symbol that is changed there is changed for any reading."""

import pytest
from cases import LEVEL, PUZZLE, example, rows_of

import pzlgrammar as pzl
from pzlgrammar.api.session import Session
from pzlgrammar.api.stream import all_of
from pzlgrammar.engine import INSTALLED, Grammars, Options, Source
from pzlgrammar.errors import GrammarError

SUDOKU = pzl.loads(PUZZLE)
PLAYED = SUDOKU.replace(entries=[[6] + [0] * 8] + [[0] * 9] * 8)
ROOM = "########\n#  @   #\n# $ *. #\n#      #\n########\n"
ON_A_GOAL = "#####\n#+$ #\n#####\n"
LETTERS = "#######\n#-_pb.#\n#--B--#\n#######\n"


def many(unit):
    """Enough of them for every fast path."""
    return unit, unit * max(40, 6000 // len(unit))


def dotted(mark):
    return PUZZLE.replace(".", mark)


KAKURO = "..4,3\n.3/4**\n6***\n3**\n"
SHIKAKU = "\\12000\n0000\n0000\n"
BRIDGES = "202\n000\n202\n"
LONG_KAKURO = (".4,6" * 10 + "\n" + "3**" * 10 + "\n" + "7**" * 10 + "\n") * 90
LONG_SHIKAKU = (("\\12" + "0" * 11) * 30 + "\n") * 160
LONG_BRIDGES = ("20" * 50 + "2\n" + "0" * 101 + "\n") * 49 + "20" * 50 + "2\n"

# The game, the grammar, the definition, the symbol, and a short and a long text that have it.
SYMBOLS = [
    *(
        ("sokoban", "sokoban", name, symbol, many(f"; Easy\n{board}\n"))
        for name, symbol, board in [
            ("WALL", "#", ROOM),
            ("PLAYER", "@", ROOM),
            ("PLAYER_ON_GOAL", "+", ON_A_GOAL),
            ("BOX", "$", ROOM),
            ("BOX_ON_GOAL", "*", ROOM),
            ("GOAL", ".", ROOM),
        ]
    ),
    ("sokoban", "sokoban", "FLOOR", " ", many(f"{ROOM}\n")),
    ("sokoban", "sokoban", "NAME", "'", many(f"'Easy'\n{ROOM}\n")),
    ("sokoban", "xsb", "LABEL", ";", many(f"; Easy\n{ROOM}\n")),
    ("sokoban", "xsb", "ANY_FLOOR", "-", many(f"{LETTERS}\n")),
    ("sokoban", "xsb", "ANY_FLOOR", "_", many(f"{LETTERS}\n")),
    ("sokoban", "xsb", "ANY_BOX", "b", many(f"{LETTERS}\n")),
    ("sokoban", "xsb", "ANY_BOX_ON_GOAL", "B", many(f"{LETTERS}\n")),
    ("sokoban", "xsb", "ANY_PLAYER", "p", many(f"{LETTERS}\n")),
    ("sokoban", "xsb", "ANY_PLAYER_ON_GOAL", "P", many(ON_A_GOAL.replace("+", "P") + "\n")),
    ("sudoku", "sudoku", "CELL", ".", many(f"{PUZZLE}\n")),
    ("sudoku", "sudoku", "CELL", ".", many(f"Monday\n{rows_of(PUZZLE)}")),
    ("sudoku", "sudoku", "MARKED_ROW", "*", many(pzl.dumps(PLAYED, layout="marked") + "\n")),
    *(("sudoku", "symbols", "STAND_IN", mark, many(f"id {dotted(mark)}\n")) for mark in "_xX*?"),
    ("sudoku", "symbols", "DASH", "-", many(f"{dotted('-')}\n")),
    ("sudoku", "symbols", "MARKER", "#", many(f"# Easy\n{PUZZLE}\n\n")),
    ("sudoku", "symbols", "MARKER", ";", many(f"; Easy\n{PUZZLE}\n\n")),
    ("sudoku", "notes", "TITLE_MARKER", "%", many(f"% 1st\n{rows_of(PUZZLE)}")),
    ("sudoku", "sdk", "HEADER", "#", many(f"#A Ann\n{rows_of(PUZZLE)}")),
    ("sudoku", "sdx", "CELL", "u", many(pzl.dumps(PLAYED, layout="sdx") + "\n")),
    ("sudoku", "hodoku", "GRID", "+", many(pzl.dumps(PLAYED, layout="hodoku"))),
    ("sudoku", "sku", "entry", "*", many("2, 2\n|*1 .| . .|\n" + "| . .| . .|\n" * 3 + "\n")),
    ("sudoku", "sku", "PLAIN_ROW", "*", many("2, 2\n*1 . . .\n" + ". . . .\n" * 3 + "\n")),
    *(
        ("bridges", "grid", "EMPTY", mark, many(f"2 {mark} 2\n{mark} {mark} {mark}\n\n"))
        for mark in "-.*_"
    ),
    ("bridges", "grid", "PACKED_EMPTY", ".", many("3 3\n2.2\n...\n2.2\n\n")),
    ("kakuro", "grid_kakuro", "OPEN", ".", many("\\ 4\\ 6\\\n\\3 . .\n\\7 . .\n\n")),
    ("kakuro", "puzzlekit", "BLANK", "-", many("3 3\n- 4, 6,\n,3 0 0\n,7 0 0\n\n")),
    ("kakuro", "puzzlekit", "_BETWEEN_SUMS", ",", many("3 3\n- 4, 6,\n,3 0 0\n,7 0 0\n\n")),
    ("scrabbler", "cgp", "_SLASH", "/", many(pzl.dumps(pzl.loads(example("scrabbler")), "cgp"))),
    ("kakuro", "kakuro", "OPEN", "*", [KAKURO, LONG_KAKURO]),
    ("kakuro", "kakuro", "BLANK", ".", [KAKURO, LONG_KAKURO]),
    ("kakuro", "kakuro", "_COMMA", ",", [KAKURO, LONG_KAKURO]),
    ("kakuro", "kakuro", "BOTH_SUMS", "/", [KAKURO]),
    ("shikaku", "shikaku", "UNKNOWNS", "0", [SHIKAKU, LONG_SHIKAKU]),
    ("shikaku", "shikaku", "LARGE_CLUE", "\\", [SHIKAKU, LONG_SHIKAKU]),
    ("sumpuzzle", "sumpuzzle", "UNKNOWN", ".", [example("sumpuzzle")]),
    ("sumpuzzle", "sumpuzzle", "_FILLER", "#", [example("sumpuzzle")]),
    ("sumpuzzle", "sumpuzzle", "_EQUALS", "=", [example("sumpuzzle")]),
]


def read(text, format, grammars=INSTALLED):
    puzzles = all_of(Session(Source.of_text(text), format, Options(grammars)).events, pytest.fail)
    return puzzles.title, [puzzle.to_dict() for puzzle in puzzles]


def quoted(symbol):
    return '"' + symbol.replace("\\", "\\\\") + '"'


def assert_read_alike(game, texts, grammars, respelling):
    for text in texts:
        wanted = read(text, game)
        for format in (None, game):
            assert read(text.translate(respelling), format, grammars) == wanted


@pytest.mark.parametrize(
    ("game", "grammar", "name", "symbol", "texts"),
    SYMBOLS,
    ids=[" ".join(row[1:4]) for row in SYMBOLS],
)
def test_a_changed_symbol_is_read_as_the_old_one_was(edited, game, grammar, name, symbol, texts):
    grammars = Grammars.from_folder(edited(grammar, **{name: (quoted(symbol), '"&"')}))
    assert_read_alike(game, texts, grammars, {ord(symbol): "&"})


def test_an_empty_point_of_bridges(edited):
    grammars = Grammars.from_folder(edited("bridges", POINT=('"0"..', '"&" | "1"..')))
    assert_read_alike("bridges", [BRIDGES, LONG_BRIDGES], grammars, {ord("0"): "&"})


def test_a_scrabblers_empty_square_and_blank_tile(edited):
    folder = edited("scrabbler", SQUARE=('"."', '"&"'), TILE=('"."', '"&"'))
    text = pzl.dumps(pzl.loads(example("scrabbler")).replace(racks=["A?", "B"]))
    assert_read_alike("scrabbler", [text], Grammars.from_folder(folder), {ord("."): "&"})


def test_two_swapped_symbols_are_swapped_in_every_level(edited):
    grammars = Grammars.from_folder(edited("sokoban", BOX='"."', GOAL='"$"'))
    assert_read_alike("sokoban", many(f"{LEVEL}\n"), grammars, str.maketrans("$.", ".$"))


@pytest.mark.parametrize("marker", ["%", "REM"])
def test_a_further_marker_is_no_part_of_a_title(edited, marker):
    grammars = Grammars.from_folder(edited("xsb", LABEL=('";"', f'(";" | "{marker}")')))
    text = "".join(f"{start} No {n}\n{LEVEL}\n" for start in (marker, ";") for n in range(200))
    titles = [level["title"] for level in read(text, None, grammars)[1]]
    assert titles == [f"No {n}" for n in range(200)] * 2


def test_a_terminal_that_python_asks_for_is_missed_aloud(edited):
    grammars = Grammars.from_folder(edited("grid", renamed={"EMPTY": "NOTHING"}))
    with pytest.raises(GrammarError, match=r"grid.lark:1: Python needs the terminal EMPTY"):
        read("2 - 2\n- - -\n", None, grammars)


@pytest.mark.parametrize(
    ("grammar", "change", "old", "new", "unit"),
    [
        ("notes", {"PROPERTY": ('":"', '"="')}, ":", "=", f"{rows_of(PUZZLE)}Level: Easy\n\n"),
        ("notes", {"TITLE_MARKER": 'OLD | ">>"'}, "%", ">>", f"% Easy\n{rows_of(PUZZLE)}"),
        ("one_line", {"MARKER": 'OLD | "!"'}, "#", "!", f"{PUZZLE} # Easy\n"),
        ("one_line", {"MARKER": ('"#"', '"REM"')}, "#", "REM", f"{PUZZLE} # Easy\n"),
        ("sdk", {"HEADER": ('"#"', '"@@"')}, "#", "@@", f"#A Ann\n{rows_of(PUZZLE)}"),
        ("sok_notes", {"PROPERTY": (":", "[:=]")}, ":", "=", f"{LEVEL}Title: Hall\n\n"),
        ("sok", {"MOVES_TITLE": "/Solution=/"}, ":", "=", f"{LEVEL}Solution: R\n\n"),
        ("sokoban", {"NAME": '"<<" /.*/ "<<" NL'}, "'", "<<", f"'Hall'\n{LEVEL}\n"),
    ],
)
def test_a_changed_marker_of_a_note(edited, grammar, change, old, new, unit):
    grammars = Grammars.from_folder(edited(grammar, **change))
    game = "sokoban" if LEVEL in unit else "sudoku"
    assert_read_alike(game, many(unit), grammars, {ord(old): new})


@pytest.mark.parametrize(
    ("grammar", "change", "game", "text"),
    [
        ("scrabbler", {"SQUARE": 'OLD | "é"'}, "scrabbler", "é" + example("scrabbler")[1:]),
        (
            "sumpuzzle",
            {"OPERATOR": 'OLD | "*"'},
            "sumpuzzle",
            example("sumpuzzle").replace("x", "*"),
        ),
        ("sok", {"STEP": 'OLD | "h"'}, "sokoban", f"{LEVEL}Solution: Rh\n"),
    ],
)
def test_a_new_symbol_whose_meaning_is_not_known_is_refused(edited, grammar, change, game, text):
    with pytest.raises(GrammarError, match=r"no longer fits its transformer: .* is none of the"):
        read(text, game, Grammars.from_folder(edited(grammar, **change)))
