"""The grammar alone defines the syntax, so an edit to it takes effect or is refused aloud."""

import pytest
from cases import LEVEL, PUZZLE, VALID, example, rows_of
from grammar_coverage import KINDS
from lark import Token, Tree

import pzlgrammar as pzl
from pzlgrammar.api import table
from pzlgrammar.api.outcomes import outcome
from pzlgrammar.engine import INSTALLED, Grammars
from pzlgrammar.errors import GrammarError


@pytest.fixture
def read_with(edited):
    def read(edit, text, format=None, strict=False):
        name, changes = edit
        grammars = Grammars.from_folder(edited(name, **changes))
        return outcome(text.encode(), format, grammars, strict=strict)

    return read


@pytest.mark.parametrize("symbol", ["~", "o", "□"])
def test_a_new_stand_in_is_one_line_and_works_everywhere(edited, symbol):
    grammars = Grammars.from_folder(edited("symbols", STAND_IN=f'"{symbol}" | OLD'))
    cells = PUZZLE.replace(".", symbol)
    for text in (
        cells,
        f"no 5: {cells} 2.6",
        f"Monday\n{rows_of(cells)}",
        pzl.dumps(pzl.loads(PUZZLE), layout="spaced").replace(".", symbol),
        " ".join(cells),
        f"puzzle,level\n{cells},easy",
        "\n".join(map(",".join, rows_of(cells).split())),
    ):
        result = outcome(text.encode(), None, grammars)
        assert (result.error, list(result.puzzles or ())) == (None, [pzl.loads(PUZZLE)])
    if symbol.isascii():
        error = outcome(f"{PUZZLE}\n{cells[1:]}".encode(), None, grammars).error
        assert error.message == "this puzzle has 80 cells, expected 81"


def test_a_new_cell_symbol_of_pzl_is_one_in_every_dialect(read_with):
    cells = PUZZLE.replace(".", "~")
    text = f"{cells}\n" * 5 + f":0000:1:{cells}:\n"
    result = read_with(("sudoku", {"CELL": '"~" | OLD'}), text, "sudoku")
    assert list(result.puzzles) == [pzl.loads(PUZZLE)] * 6


@pytest.mark.parametrize("strict", [False, True])
def test_a_new_cell_symbol_sends_no_pattern_round_for_ever(read_with, strict):
    edit = ("sudoku", {"CELL": '"~" | OLD'})
    assert read_with(edit, "Words " + "~~~4" * 40 + "!\n", "sudoku", strict).error


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    ("change", "text", "title"),
    [
        ({"level": 'OLD "end\\n"?'}, f"{LEVEL}end\n", None),
        ({"level": "[_name] _board _number?"}, f"{LEVEL}Level 7\n", "Level 7"),
        ({"_board": '"<\\n"? OLD'}, f"<\n{LEVEL}", None),
        ({"NAME": '"<" /.*/ ">" NL'}, f"<Tom>\n{LEVEL}", "Tom"),
        ({"WALL": 'OLD | "W"'}, LEVEL.replace("#", "W"), None),
    ],
)
def test_an_edit_to_pzls_sokoban_holds_in_both_modes(read_with, change, text, title, strict):
    [level] = read_with(("sokoban", change), text, "sokoban", strict).puzzles
    assert level == pzl.loads(LEVEL)
    assert {level.title, *level.metadata.values()} - {None} == {title} - {None}


def test_what_strict_mode_refuses_is_in_the_grammars(read_with):
    edit = ("kakuro", {"_COMMA": 'OLD | " "'})
    assert read_with(edit, ".4 6\n3**\n7**\n", "kakuro", strict=True).error is None


def test_larks_syntax_means_what_its_manual_says(read_with):
    result = read_with(("scrabbler", {"rack": "[TILES]"}), "\n".join(
        [*example("scrabbler").split()[:15], "", "A", "1", "2"]), "scrabbler")  # fmt: skip
    assert result.puzzles[0].racks == ("", "A") and "      None" in result.tree
    with pytest.raises(GrammarError, match=r"bridges.lark:\d+: row .* does not expect _NL"):
        read_with(("bridges", {"more": "%override !row: POINTS _NL"}), "202\n", "bridges")


def test_a_fourth_total_is_not_lost_silently(read_with):
    edit = ("sumpuzzle", {"down_totals": ("_NL", "(_FILLER TOTAL)? _NL")})
    with pytest.raises(GrammarError, match=r"sumpuzzle.lark:\d+: down_totals no longer fits"):
        read_with(edit, example("sumpuzzle").rstrip() + "#7\n", "sumpuzzle")


def copied(node):
    return Tree(node.data, list(map(copied, node.children))) if isinstance(node, Tree) else node


def test_no_transformer_drops_a_token_that_it_does_not_expect():
    records = {(r.grammar, r.tree.data): r for case in VALID for r in case.read().records}
    assert len(records) > 50
    # A standard name takes all the text that is in it.
    by_name = table.named("grid").transformers
    for grammar, _, tree in (r for r in records.values() if r.grammar not in by_name):
        for name in {node.data for node in tree.iter_subtrees()}:
            changed = copied(tree)
            next(changed.find_data(name)).children.append(Token("NEW", "1"))
            with pytest.raises(GrammarError, match="does not expect NEW"):
                KINDS[grammar].of(INSTALLED).value_of(changed)


def test_a_new_comment_marker_opens_comments_above_and_beside_a_grid(read_with):
    edit = ("symbols", {"MARKER": '"~>" | OLD'})
    first, rest = rows_of(PUZZLE).split("\n", 1)
    result = read_with(edit, f"~> an easy one\n{first} ~> top 1\n{rest}", "sudoku")
    [puzzle] = result.puzzles
    assert puzzle == pzl.loads(PUZZLE)
    assert sorted(puzzle.metadata["comment"].split("\n")) == ["an easy one", "top 1"]
    assert not result.warnings
