"""Runs and lookalikes give what Lark alone gives, errors and warnings included.

`EXAMPLES=2000 pytest tests/test_runs.py` is a long run. Each file has its own seed.
"""

import io
import json
import os
from itertools import zip_longest
from random import Random
from unittest import mock

import pytest
from cases import PUZZLE, SOLUTION, rows_of

import pzlgrammar as pzl
from pzlgrammar.api.places import broken_rules
from pzlgrammar.api.session import Session, notation_in
from pzlgrammar.api.stream import unbatched
from pzlgrammar.engine import INSTALLED, Batch, Grammars, Options, Places, Source, runs
from pzlgrammar.engine.fixed_lines import FixedLines
from pzlgrammar.errors import Diagnostic
from pzlgrammar.formats.notation import feeding
from pzlgrammar.formats.standard import lookalikes

ROUNDS = int(os.environ.get("EXAMPLES", 60)) // 8
NOTES = ["4.3E+78", "1e+50", "0" * 45, "x" * 45, "1..3..4114..3...", "1,2,3,4,5", "a b", "'=1", ""]
NOTES += ["# no", "Author: Bo", "'Quoted'", "#@$.#", '"a,\nb"', "é", "?a/1/2/3", "Level 3", "I006"]
NOTES += ["%", "% 123456789", "xxxxxxxxx", "[State]", "Grid -1", "9", "---", "12 easy"]
CHARACTERS = "0159.xA*-_@+$#p|,:;'\" \t\né\0\\"
NOTATIONS = {
    "notation": """start: puzzle+
puzzle: title "=" width "\\n" row+
row: (clue | empty)+ "\\n"
title: /[a-z]+/
width: /[0-9]+/
clue: /[1-9A]/
empty: "." | "~"
""",
    "notation with numbers": """start: puzzle+
puzzle: height " " width "\\n" row+ "\\n"?
row: _cell (" " _cell)* "\\n"
_cell: clue | empty
height: NUMBER
width: NUMBER
clue: NUMBER
empty: "-"
NUMBER: /[0-9]+/
""",
    "notation for kakuro": """start: puzzle+
puzzle: row+ "\\n"
row: _cell (" " _cell)* "\\n"
_cell: open | blank | sums
sums: down "," across? | "," across
down: NUMBER
across: NUMBER
open: "0"
blank: "-"
NUMBER: /[1-9][0-9]*/
""",
}


def sudoku(random):
    solved = SOLUTION.translate(str.maketrans("123456789", "".join(random.sample("123456789", 9))))
    line = "".join(cell if random.random() < 0.4 else "." for cell in solved)
    return {"line": line, "solved": solved}


def table_of(cells, random):
    """Four rows of five."""
    rows = [random.choices(cells, k=5) for _ in range(4)]
    rows[0][0] = "-"
    return "".join(" ".join(row) + "\n" for row in rows)


def parts(number, random):
    """What the forms below are filled with."""
    cells = sudoku(random)
    puzzle = pzl.loads(cells["line"], "sudoku")
    grids = {name: pzl.dumps(puzzle, layout=name) for name in ("rows", "spaced", "framed", "sdk")}
    middle = "".join(
        f"#{''.join(random.sample('  $.*#', 4))}#\n" for _ in range(random.randint(1, 3))
    )
    spaces = "".join(" ".join(row) + "\n" for row in grids["rows"].split())
    numbers = table_of(["-", "-", "-", "2", "4", "12"], random)
    sums = table_of(["0", "0", "-", "4,", ",17", "3,10", "16,9"], random)
    return cells | grids | {
        "spaces": spaces,
        "zeros": spaces.replace(".", "0"),
        "dashes": spaces.replace(".", "-"),
        "numbers": numbers,
        "packed": numbers.replace("12", "3").replace(" ", "").replace("-", "."),
        "sums": sums,
        "backslashes": sums.replace(",", "\\").replace("-", "\\").replace(" 0", " .")
        .replace("\n0", "\n."),
        "record": json.dumps({"problem": f"4 5\n{numbers}", "source": number}),
        "kakuro_record": json.dumps({"problem": f"4 5\n{sums}"}),
        "n": number,
        "word": random.choice(["easy", "hard"]),
        "full": rows_of(cells["solved"]),
        "board": f"######\n#@$. #\n{middle}######\n",
        "ragged": f"  ###\n###p#\n#-b.#\n{middle}#####\n",
        "small": "".join(f"{cells['line'][at : at + 4]}\n" for at in (0, 4, 8)).replace("9", "~"),
    }  # fmt: skip


PARTS = [parts(number, Random(number)) for number in range(1, 41)]
# For each file: its format, its first lines, and the form of a unit.
FILES = {
    "lines": ("sudoku", "", "{line}\n"),
    "lines apart": ("sudoku", "# A set\n\n", "{line}\n\n"),
    "ids and ratings": ("sudoku", "", "id{n} {line}  {n}.5\n"),
    "solutions and remarks": ("sudoku", "", "{line},{solved},{n},{n} # {word}\n"),
    "alternate lines": ("sudoku", "", "{line}\n{solved}\n"),
    "touching rows": ("sudoku", "", "{rows}"),
    "rows and solutions": ("sudoku", "", "{rows}\n{full}\n"),
    "spaced": ("sudoku", "", "{spaced}\n"),
    "framed": ("sudoku", "", "{framed}\n"),
    "sdk": ("sudoku", "", "{sdk}"),
    "titled": ("sudoku", "", "Grid {n}\n{rows}"),
    "titled apart": ("sudoku", "# A set\n\n", "% {word} {n}\n{spaced}\n"),
    "titled lines": ("sudoku", "", "Puzzle {n}\n{line}\n"),
    "spaces": ("sudoku", "", "{spaces}\n"),
    "spaces and zeros": ("sudoku", "", "{zeros}\n"),
    "table": ("csv", "source,question,rating\n", "{word},{line},{n}\n"),
    "quoted table": ("csv", "puzzle;solution;title\n", '"{line}";"{solved}";"{word} {n}"\n'),
    "table with no header": ("csv", "", "{n},{line},{solved},{word}\n"),
    "table of tabs": ("csv", "id\tpuzzle\tsolution\tnote\n", '{n}\t{line}\t\t"a, {word}"\n'),
    "boxoban": ("sokoban", "", "; {n}\n{board}\n"),
    "labels apart": ("sokoban", "; A set\n\n", "; {n}\n\n{ragged}\n"),
    "labels that touch": ("sokoban", "", "; {n}\n{board}"),
    "bare boards": ("sokoban", "", "{board}\n"),
    "notation": ("bridges", "", "{word}=4\n{small}"),
    "notation with numbers": ("shikaku", "", "4 5\n{numbers}\n"),
    "notation for kakuro": ("kakuro", "", "{sums}\n"),
    "sudokus as grid": ("grid", "", "9 9\n{dashes}\n"),
    "titled grids": ("shikaku", "", "{word} {n}\n{numbers}\n"),
    "packed grids": ("shikaku", "", "4 5\n{packed}\n"),
    "kakuro grids": ("kakuro", "", "4 5\n{sums}\n"),
    "kakuros with backslashes": ("grid", "", "{backslashes}\n"),
    "shikaku records": ("shikaku", "", "{record}\n"),
    "kakuro records": ("json", "", "{kakuro_record}\n"),
}


@pytest.fixture(autouse=True)
def _in_small_texts(monkeypatch):
    monkeypatch.setattr(runs, "LEAST_TEXT", 1)
    monkeypatch.setattr(feeding, "STEP", 64)
    monkeypatch.setattr(lookalikes, "FIRST_WAIT", 1)


def units_of(name):
    return [FILES[name][2].format(**values) for values in PARTS * (1 + ("table" in name))]


def events(text, format, notation=None, grammars=INSTALLED):
    """All that a reading tells, with the places of the broken rules, and how many came in runs."""
    session = Session(Source.of_text(text), format, Options(grammars), notation_in(notation))
    told, in_runs, places = [], 0, None
    for whole in session.events:
        in_runs += whole.size if isinstance(whole, Batch) else 0
        for event in unbatched([whole]):
            if isinstance(event, pzl.Puzzle):
                problems = broken_rules(event, session.attempt.window, places) if places else ()
                told.append((event.line, event.to_dict(), [str(error) for error, _ in problems]))
                places = None
            elif isinstance(event, Places):
                places = event
            else:
                told.append(str(event) if isinstance(event, Diagnostic) else event)
    # A warning may come a puzzle sooner or later.
    return sorted(told, key=lambda item: "warning[" in str(item)), in_runs


def assert_as_lark(*reading):
    """Gives how many puzzles Lark was spared."""
    with mock.patch.object(lookalikes, "Lookalike", wraps=lookalikes.Lookalike) as lookalike:
        told, in_runs = events(*reading)
    with mock.patch.object(runs.Backoff, "is_due", return_value=False):
        expected, _ = events(*reading)
    for ours, larks in zip_longest(told, expected):
        assert ours == larks
    return in_runs + lookalike.call_count


def disturbed(units, name, random):
    at, values = random.randrange(len(units)), random.choice(PARTS)
    unit, column = units[at], random.randrange(len(units[at]) or 1)
    form, lines = FILES[name][2], units[at].splitlines(True) or [""]
    line = random.randrange(len(lines))
    nearly = values["solved"][: random.choice([77, 78, 80, 81])].ljust(81, ".")
    odd = {"n": random.choice(NOTES), "word": random.choice(NOTES), "line": nearly}
    odd |= {"rows": rows_of(nearly), "solved": "1" + values["solved"][1:]}
    changed = random.choice(
        [
            unit[:column] + random.choice(CHARACTERS) + unit[column + random.randrange(2) :],
            unit[:column] + unit[column + 1 :],
            "".join(lines[:line] + [lines[line]] * random.choice([0, 2]) + lines[line + 1 :]),
            unit * random.choice([2, 3]),
            unit + random.choice(NOTES) + "\n",
            form.format(**values | dict([random.choice(list(odd.items()))])),
            form.format(**values | dict([random.choice(list(odd.items()))])),
            random.choice([f for game, _, f in FILES.values() if game == FILES[name][0]]).format(
                **values
            ),
        ]
    )
    return [*units[:at], changed, *units[at + 1 :]]


@pytest.mark.parametrize("name", FILES)
def test_a_run_gives_what_lark_gives(name, tmp_path):
    (format, front, _), random, notation = FILES[name], Random(name), None
    if name in NOTATIONS:
        (notation := tmp_path / "mine.lark").write_text(NOTATIONS[name])
    assert assert_as_lark(front + "".join(units_of(name)), format, notation) >= 25
    for _ in range(ROUNDS):
        units = units_of(name)
        for _ in range(random.randint(1, 5)):
            units = disturbed(units, name, random)
        assert_as_lark(front + "".join(units), format, notation)


@pytest.mark.parametrize(
    ("name", "grammar", "change"),
    [
        ("lines", "sudoku", {"CELL": ('"9"', '"8"')}),
        ("lines", "sudoku", {"blank": "OLD | _ODD", "more": "_ODD.4: /[1-3]/ /.{80}/ NL"}),
        ("lines", "sudoku", {"more": "_ODD.4: /[1-3].{80}\\n/\n%ignore _ODD"}),
        ("ids and ratings", "sudoku", {"blank": "OLD | _ODD", "more": "_ODD: /id.7.*/ NL"}),
        ("lines", "sudoku", {"blank": "OLD | _ODD", "more": "_ODD.4: /^[1-3].{80}/ NL"}),
        ("ids and ratings", "sudoku", {"blank": "OLD | _ODD", "more": "_ODD: /id.7.*\\n|id/"}),
        ("ids and ratings", "one_line", {"RATING": ('"9"', '"6"')}),
        ("titled", "notes", {"COMMENT": ("MARKER", '(MARKER | "Grid 2")')}),
        ("titled grids", "grid", {"NUMBER": "/(?!12 4)/ OLD"}),
        ("kakuro grids", "puzzlekit", {"sums": "OLD _SPACE open"}),
        ("boxoban", "sokoban", {"_board": "_row~1..5"}),
        ("boxoban", "xsb", {"LABEL": "/(?!.*7)/ OLD"}),
    ],
)
def test_a_run_follows_an_edit_to_the_grammar(edited, name, grammar, change):
    grammars = Grammars.from_folder(edited(grammar, **change))
    text, format = "".join(units_of(name)), FILES[name][0]
    assert_as_lark(text, format, None, grammars)
    assert events(text, format, None, grammars)[0] != events(text, format)[0]


@pytest.mark.parametrize("name", [name for name in FILES if FILES[name][0] in ("sudoku", "csv")])
def test_an_array_has_the_cells_of_the_puzzles(name):
    text = FILES[name][1] + "".join(units_of(name)) * 30
    grids = [puzzle.givens.tolist() for puzzle in pzl.loads_all(text)]
    assert pzl.load_array(io.StringIO(text)).tolist() == grids


@pytest.mark.parametrize("format", [None, "sudoku"])
@pytest.mark.parametrize("name", ["alternate lines", "rows and solutions"])
@pytest.mark.parametrize("at", [1, 12, 30])
def test_damage_does_not_make_puzzles_of_the_solutions(name, format, at):
    units = units_of(name)
    text = "".join([*units[:at], "1,2,3,4,5\n\n", *units[at:]])
    puzzles = list(pzl.iter_load(io.StringIO(text), format, on_error=lambda error: None))
    assert [puzzle.solution is not None for puzzle in puzzles] == [True] * 40


def test_plain_lines_are_checked_as_bytes():
    """That depends on how Lark spells a terminal's pattern, and a change would only cost time."""
    with mock.patch.object(runs, "RecordRun", wraps=runs.RecordRun) as run:
        assert len(pzl.loads_all("".join(units_of("lines")))) == 40
    assert {type(call.args[1]) for call in run.call_args_list} == {FixedLines}


def test_sokoban_as_an_array():
    levels = "; 1\n#####\n#@$.#\n#* +#\n\n".replace("+", "#") * 400
    assert pzl.load_array(io.StringIO(levels))[-2].tolist() == [
        [0] * 5,
        [0, 5, 4, 2, 0],
        [0, 3, 1, 0, 0],
    ]
    with pytest.raises(pzl.PuzzleError, match="an array needs grids of equal size"):
        pzl.load_array(io.StringIO(levels + "; 2\n#####\n#@$.#\n" + levels))


@pytest.mark.parametrize("text", [PUZZLE, PUZZLE + "\n", "x" + PUZZLE[1:], "é" + PUZZLE[1:]])
def test_one_line_by_its_pattern(text):
    def told(read):
        try:
            return read().to_dict(), read().line
        except pzl.ParseError as error:
            return str(error)

    assert told(lambda: pzl.loads(text, "sudoku")) == told(
        lambda: pzl.load(io.StringIO(text), "sudoku")
    )
