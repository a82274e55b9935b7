"""What the symbols of a sudoku, bridges, shikaku or scrabbler grid may mean."""

import string
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from pzlgrammar.maintain.drafting.guesses import Guess, mapped
from pzlgrammar.maintain.drafting.layouts import Layout
from pzlgrammar.maintain.drafting.statements import NUMBER, Statement, choice, literal
from pzlgrammar.puzzles import GAMES, Puzzle, Scrabbler, Sudoku
from pzlgrammar.puzzles.bridges import MOST_BRIDGES
from pzlgrammar.puzzles.sudoku import usual_box
from pzlgrammar.words import listed

_MOST_EMPTY_SYMBOLS = 3
_MOST_BOARD_SYMBOLS = 8
_LETTER_VALUES = {
    letter: value
    for letters in (string.ascii_uppercase, string.ascii_lowercase)
    for value, letter in enumerate(letters, 10)
}

Box = tuple[int, int] | None


def number_guesses(layout: Layout, game: str) -> Iterator[Guess]:
    side = max(len(table) for table in layout.tables)
    largest = {"sudoku": side, "bridges": MOST_BRIDGES}.get(game, 10**4)
    for first, with_letters in ((1, False), (1, True), (0, False), (0, True)):
        values = {symbol: _value(symbol, with_letters) for symbol in layout.symbols}
        clues = {
            symbol: value + 1 - first
            for symbol, value in values.items()
            if value is not None and first <= value < largest + first
        }
        empties = [symbol for symbol in layout.symbols if symbol not in clues]
        has_letters = any(symbol.isalpha() for symbol in clues)
        starts_at_0 = game == "sudoku" and any(values[symbol] == 0 for symbol in clues)
        if with_letters != has_letters or (first == 0) != starts_at_0:
            continue
        if clues and _may_be_empty(empties, layout):
            name = "clue" if first else "clue_from_0"
            cells = _cell_rules(name, _clue_pattern(clues, layout, largest, first), empties)
            meanings = dict.fromkeys(empties, 0) | clues
            for box in box_shapes(side) if game == "sudoku" else [None]:
                build = partial(_number_puzzle, game, layout, meanings, box)
                yield Guess(layout, build, cells, 2 * max(0, len(empties) - 1) + has_letters / 2)


def _value(symbol: str, with_letters: bool) -> int | None:
    if symbol.isascii() and symbol.isdigit():
        return int(symbol)
    return _LETTER_VALUES.get(symbol) if with_letters else None


def _may_be_empty(symbols: list[str], layout: Layout) -> bool:
    """A number that is too large for a clue is the empty cell only if it is the commonest."""
    [(commonest, _)] = layout.symbols.most_common(1)
    numbers = [symbol for symbol in symbols if any(char in symbol for char in "123456789")]
    return len(symbols) <= _MOST_EMPTY_SYMBOLS and set(numbers) <= {commonest, "-1"}


def _clue_pattern(clues: Mapping[str, int], layout: Layout, largest: int, first: int) -> str:
    letters = ""
    for alphabet in (string.ascii_uppercase, string.ascii_lowercase):
        if not set(alphabet).isdisjoint(clues):
            letters += f"{alphabet[0]}-{alphabet[: largest + first - 10][-1]}"
    if not layout.shape.separator or (letters and all(len(symbol) == 1 for symbol in clues)):
        return f"/[{first}-{min(9, largest + first - 1)}{letters}]/"
    return f"{NUMBER} | /[{letters}]/" if letters else NUMBER


def _cell_rules(name: str, pattern: str, empties: list[str]) -> list[Statement]:
    if not empties:
        return [Statement(f"cell: {name}"), Statement(f"{name}: {pattern}")]
    check = ""
    if len(empties) > 1:
        symbols = listed(literal(symbol) if symbol else "no text" for symbol in empties)
        check = f"{symbols} are all read as an empty cell"
    return [
        Statement(f"cell: {name} | empty"),
        Statement(f"{name}: {pattern}"),
        Statement(f"empty: {choice(empties)}".rstrip(), check),
    ]


def box_shapes(side: int) -> list[Box]:
    """The usual one, which needs no stating, and then that one on its side."""
    usual = usual_box(side)
    return [None] if usual is None or usual[0] == usual[1] else [None, usual[::-1]]


def number_puzzle(game: str, rows: Any, box: Box = None) -> Puzzle:
    if box:
        return Sudoku(rows, box_width=box[0], box_height=box[1])
    kind: Any = GAMES[game]
    puzzle: Puzzle = kind(rows)
    return puzzle


def _number_puzzle(
    game: str, layout: Layout, meanings: Mapping[str, int], box: Box, index: int
) -> Puzzle:
    rows = mapped(layout.tables[index], meanings)
    width = max(map(len, rows))
    if game == "sudoku" and layout.is_ragged:
        width = max(width, len(rows))
    return number_puzzle(game, [row + [0] * (width - len(row)) for row in rows], box)


def board_guesses(layout: Layout) -> Iterator[Guess]:
    """A scrabbler's letters are tiles, and all else, such as a premium square's mark, is empty."""
    [(commonest, _)] = layout.symbols.most_common(1)
    tiles = {symbol for symbol in layout.symbols if symbol in _LETTER_VALUES} - {commonest}
    empties = [symbol for symbol in layout.symbols if symbol not in tiles]
    if len(empties) > _MOST_BOARD_SYMBOLS:
        return
    cells = _cell_rules("tile", "/[A-Za-z]/", empties)
    if any(tile.islower() for tile in tiles):
        cells[1] = cells[1]._replace(check="a letter in lower case is read as a played blank")
    meanings = dict.fromkeys(empties, ".") | {tile: tile for tile in tiles}
    yield Guess(layout, partial(_board, layout, meanings), cells, len(empties) - 1)


def _board(layout: Layout, meanings: Mapping[str, str], index: int) -> Puzzle:
    table = layout.tables[index]
    rows = ["".join(meanings[field] for field in row).ljust(len(table), ".") for row in table]
    return Scrabbler(rows, ("", ""), (0, 0))
