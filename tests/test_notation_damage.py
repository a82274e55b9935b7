"""After damage, a notation gives whole puzzles only, and all of them.

`EXAMPLES=3000 pytest tests/test_notation_damage.py` is a long run. Each file has its own seed.
"""
# ruff: noqa: E501

import io
from random import Random

import pytest
from test_damage import BOARDS, GRIDS, NAMES, ROUNDS, damaged

import pzlgrammar as pzl

CELLS = 'clue: /[1-9]/\nempty: "."\n'
ROWS = 'row: (clue | empty)+ "\\n"\n' + CELLS
TITLE = "title: /[^\\n]+/\n"
SQUARES = 'row: square+ "\\n"\nsquare: "#" -> wall | " " -> floor | "$" -> box | "." -> goal | "@" -> player\n'
NUMBERS = (
    "".join(f"{name}: N\n" for name in "x y clue width height count".split())
    + 'N: /[0-9]+/\n%ignore " "\n'
)
ISLES = [f"{n}.{n + 1}.\n....\n1.2.\n....\n" for n in (1, 2, 1, 2, 1)]
ISLES = [text.replace("\n", "." * n + "\n") for n, text in enumerate(ISLES)]
LISTS = [f"0 0 {n}\n2 0 2\n0 1 3\n" for n in range(1, 6)]


def nine_rows(cells, band=""):
    rows = [cells[at : at + 9] + "\n" for at in range(0, 81, 9)]
    return band.join("".join(rows[at : at + 3]) for at in (0, 3, 6))


def each(form, bodies):
    return [form.format(body=body, name=name) for body, name in zip(bodies, NAMES, strict=True)]


# For each file: its game, its rule `puzzle` and those below, and each puzzle's lines.
FILES = {
    "a line each": ("sudoku", '(clue | empty)+ "\\n"\n' + CELLS, [f"{cells}\n" for cells, _ in GRIDS]),
    "titles": ("bridges", '"> " title "\\n" row+\n' + TITLE + ROWS, each("> {name}\n{body}", ISLES)),
    "titles and gaps": ("sokoban", '"> " title "\\n" row+ "\\n"?\n' + TITLE + SQUARES, each("> {name}\n{body}\n", BOARDS)),
    "gaps": ("bridges", 'row+ "\\n"?\n' + ROWS, each("{body}\n", ISLES)),
    "levels and gaps": ("sokoban", 'row+ "\\n"?\n' + SQUARES, each("{body}\n", BOARDS)),
    "end marks": ("bridges", 'row+ "end\\n"\n' + ROWS, each("{body}end\n", ISLES)),
    "brackets": ("bridges", '"{\\n" row+ "}\\n"\n' + ROWS, each("{{\n{body}}}\n", ISLES)),
    "sizes": ("bridges", '"size " height "\\n" row+\nheight: /[0-9]+/\n' + ROWS, each("size 4\n{body}", ISLES)),
    "nine rows and gaps": ("sudoku", 'row~9 "\\n"?\n' + ROWS, [nine_rows(cells) + "\n" for cells, _ in GRIDS]),
    "bands": ("sudoku", 'band~3\nband: row+ "\\n"?\n' + ROWS, [nine_rows(cells, "\n") + "\n" for cells, _ in GRIDS]),
    "solutions": ("sudoku", 'row+ ("=\\n" solution)? "\\n"?\nsolution: row+\n' + ROWS, [f"{nine_rows(a)}=\n{nine_rows(b)}\n" for a, b in GRIDS]),
    "lists": ("shikaku", '"size" width height "\\n" (x y clue "\\n")+\n' + NUMBERS, each("size 3 2\n{body}", LISTS)),
    "lists and gaps": ("shikaku", '(x y clue "\\n")+ "\\n"?\n' + NUMBERS, each("{body}\n", LISTS)),
    "counted lists": ("shikaku", '"n" count "\\n" (x y clue "\\n")+\n' + NUMBERS, each("n 3\n{body}", LISTS)),
    "nested lists": ("bridges", '"[" row+ "]"\nrow: "[" (clue | empty)+ "]"\n%ignore /\\s+/\n' + CELLS, ["[\n" + "".join(f"[{row}]\n" for row in text.split()) + "]\n" for text in ISLES]),
    "two header lines": ("bridges", '"name " title "\\n" "size " width "\\n" row+\ntitle: /[A-Za-z ]+/\nwidth: /[0-9]/\n' + ROWS, [f"name {name}\nsize {4 + n}\n{ISLES[n]}" for n, name in enumerate(NAMES)]),
    "free form": ("bridges", '"(p" row+ ")"\nrow: "[" (clue | empty)+ "]"\n%ignore /\\s+/\n' + CELLS, ["(p\n" + "".join(f" [{row}]\n" for row in text.split()) + ")\n" for text in ISLES]),
}  # fmt: skip


def read(name, text):
    game, rules, _ = FILES[name]
    errors, grammar = [], io.StringIO(f"start: puzzle+\npuzzle: {rules}")
    puzzles = pzl.iter_load(io.StringIO(text), game, notation=grammar, on_error=errors.append)
    return [puzzle.to_dict() for puzzle in puzzles], errors


def rounds(name):
    """Each damaged text, with the numbers of the puzzles that may be lost."""
    parts = FILES[name][2]
    owners, lines = zip(*((n, x) for n, part in enumerate(parts) for x in part.splitlines(True)), strict=True)  # fmt: skip
    is_closed = parts[0].endswith(("\n\n", "end\n", "}\n", ")\n")) or name == "a line each"
    random = Random(name)
    for _ in range(ROUNDS):
        at = random.randrange(len(lines))
        kind, changed = damaged(lines, at, random)
        # The last line may be all that parts two puzzles. So may the first, if nothing closes one.
        # Under a blank line, rows that have lost their title may be those of the puzzle above.
        is_untitled = name == "titles and gaps" and kind in ("delete", "join", "cut")
        first = at if is_closed and kind != "blank" and not is_untitled else max(0, at - 1)
        own = set(owners[first : at + (3 if kind == "join" else 2)])
        # With a blank line or a bracket lost, these grammars take the start of the next puzzle too.
        yield "".join(changed), own | {max(own) + 1} if name in ("bands", "nested lists") else own


@pytest.mark.parametrize("name", FILES)
def test_an_error_costs_only_its_own_puzzle_and_all_of_that(name):
    before, errors = read(name, "".join(FILES[name][2]))
    assert (len(before), errors) == (5, [])
    for text, own in rounds(name):
        print(text)  # pytest shows it on a failure
        after, errors = read(name, text)
        others = [puzzle for number, puzzle in enumerate(before) if number not in own]
        if errors:  # with none, the text is what the grammar says it is
            assert [puzzle for puzzle in after if puzzle not in before] == []
            assert [puzzle for puzzle in after if puzzle in others] == others
