"""What a JSON value is to a data set: a grid, a record, or a collection of those."""

import json
import re
from collections.abc import Mapping
from typing import Any

from pzlgrammar.formats.sudoku.merging import SLIPS

#: In order of precedence, if a record has several.
PUZZLE_KEYS = (
    "puzzle question quiz problem sudoku givens board grid puzzles questions quizzes problems"
).split()
SOLUTION_KEYS = "solution answer solved solutions answers".split()
_ITEMS_SEEN = 4
_WHOLE_GRIDS = (81, 256, 625)
_LINK_OR_ID = r"\S*\?[\w=&]+/\d|\d+x\d+\w*:\w|(?:\w+/){14}"
_PLAIN_MEMBER = r'\s*+"[^"]*+"\s*+:\s*+(?:"(?:[^"\\]|\\.)*+"|[^\[{",]++)\s*+,'
_OF_ONE_PUZZLE = "kind metadata cells rows entries candidates solution puzzle board grid givens"


def is_own(value: Any) -> bool:
    """Whether it is meant as what `to_dict()` gives."""
    return isinstance(value, dict) and "kind" in value and not value.keys() & PUZZLE_KEYS[:5]


def is_grid(value: Any) -> bool:
    if isinstance(value, str):
        return _looks_like_a_grid(value)
    if not isinstance(value, list) or not value or is_a_list_of_puzzles(value):
        return False
    if isinstance(value[0], str) and len(value[0]) > 3:
        return _looks_like_a_grid("\n".join(map(str, value)))
    has_rows = isinstance(value[0], list | str)
    return len(value) >= 4 or (has_rows and _looks_like_a_grid(_text(value)))


def is_a_list_of_puzzles(items: list[Any]) -> bool:
    """Its first item may be missing or damaged, so a few are looked at."""
    return any(map(_is_a_whole_puzzle, items[:_ITEMS_SEEN] + items[-1:]))


def _is_a_whole_puzzle(item: Any) -> bool:
    """Whether an item of a list is one, and not a row or a cell."""
    if isinstance(item, str):
        return len(item) > 16 and (
            len(item) > 72 or "\n" in item or bool(re.match(_LINK_OR_ID, item))
        )
    if isinstance(item, list):
        inner = item[0] if item else 0
        is_rows = isinstance(inner, list | dict) or (isinstance(inner, str) and len(inner) > 3)
        return is_rows or len(item) in _WHOLE_GRIDS
    return isinstance(item, dict)


def is_a_pair(value: Any) -> bool:
    """Whether it is a list of a 9x9, perhaps a damaged one, and the full grid that solves it."""
    if not (isinstance(value, list) and len(value) == 2 and _is_a_whole_puzzle(value[1])):
        return False
    if any(not isinstance(grid, str | list) for grid in value) or not _is_full(value[1]):
        return False
    givens, digits = (re.findall(r"-1|None|[0-9.]", _as_text(grid)) for grid in value)
    if len(givens) != len(digits):
        return len(givens) not in (16, 36, 256, 625)
    pairs = [pair for pair in zip(givens, digits, strict=True) if pair[0] in "123456789"]
    return len(pairs) < len(digits) and sum(given != digit for given, digit in pairs) <= SLIPS


def is_a_column(value: Any, puzzles: int) -> bool:
    """Whether a flat list beside a list of so many puzzles holds their ids or other figures."""
    is_flat = isinstance(value, list) and all(isinstance(item, int | float) for item in value)
    return is_flat and puzzles > 0 and (len(value) == puzzles or len(value) not in _WHOLE_GRIDS)


def holds_grids(value: Any) -> bool:
    if isinstance(value, list) and is_a_list_of_puzzles(value):
        return any(map(holds_grids, value))
    if isinstance(value, dict):
        return is_own(value) or bool(puzzle_key(value)) or any(map(holds_grids, value.values()))
    return is_grid(value)


def puzzle_key(record: Mapping[str, Any]) -> str | None:
    """The key of a record's grid. An object that has none is no record."""
    keys = {key.lower(): key for key in record}
    named = [keys[name] for name in PUZZLE_KEYS if name in keys]
    # A small or damaged grid may not look like one.
    damaged = next((key for key in named if not isinstance(record[key], dict)), None)
    for key in named:
        if is_grid(record[key]):
            return damaged if _is_full(record[key]) else key
    others = [k for k, v in record.items() if k.lower() not in SOLUTION_KEYS and holds_grids(v)]
    if not others:
        return damaged
    if len(others) > 1 or len(record) == 1 or not is_grid(record[others[0]]):
        return None
    # Behind a puzzle that is empty or damaged, another grid is likely its solution.
    is_lost = damaged and (not record[damaged] or _is_full(record[others[0]]))
    return damaged if is_lost else others[0]


def _is_full(grid: Any) -> bool:
    """Whether it is a 9x9 with every cell filled."""
    text = _as_text(grid)
    return len(text) < 400 and sum(map(text.count, "123456789")) == 81 and "-1" not in text


def opens_several(head: str) -> bool:
    """Whether a value that is too long to decode at once is a collection, by its start."""
    if head[0] == "{":
        leading = re.match(rf'\{{(?:{_PLAIN_MEMBER})*+\s*+"[^"]*+"', head)
        keys = set(re.findall(r'[{,]\s*"(\w+)"\s*(?::|\Z)', leading[0] if leading else ""))
        return bool(leading) and keys.isdisjoint(_OF_ONE_PUZZLE.split())
    items = re.sub(r'\A\[\s*(?:(?:null|"[^"]{0,72}")\s*,\s*){0,3}', "", head)
    if re.match(r"[\]{]|\[\s*[\[{]", items):
        return True
    try:
        return _is_a_whole_puzzle(json.JSONDecoder().raw_decode(items)[0])
    except (ValueError, RecursionError):
        return False


def _looks_like_a_grid(text: str) -> bool:
    if re.match(_LINK_OR_ID, text) or re.search(r"(?<![0-9])[0-9.]{72}", text[:2000]):
        return True
    marks = "".join(text[:2000].split())
    cells = len(re.findall(r"[-0-9.*_#@$+\\,|?xX]", marks))
    is_long = "\n" in text.strip() or len(marks) >= 40 or re.fullmatch("[0-4._-]{15,17}", marks)
    return (
        bool(is_long)
        and cells >= 4
        and 3 * cells >= 2 * len(marks) - len(re.findall("[A-P]", marks))
    )


def _as_text(grid: Any) -> str:
    return grid if isinstance(grid, str) else _text(grid)


def _text(rows: list[Any]) -> str:
    return "\n".join("".join(map(str, row)) if isinstance(row, list) else str(row) for row in rows)
