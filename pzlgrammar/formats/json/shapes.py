"""What a JSON value is to a data set: a grid, a record, or a collection of those."""

import json
import re
from collections.abc import Mapping
from typing import Any

#: In order of precedence, if a record has several.
PUZZLE_KEYS = (
    "puzzle question quiz problem sudoku givens board grid puzzles questions quizzes problems"
).split()
SOLUTION_KEYS = "solution answer solved solutions answers".split()
_WHOLE_GRIDS = (81, 256, 625)
_LINK_OR_ID = r"\S*\?[\w=&]+/\d|\d+x\d+\w*:\w|(?:\w+/){14}"
_PLAIN_MEMBER = r'\s*+"[^"]*+"\s*+:\s*+(?:"(?:[^"\\]|\\.)*+"|[^\[{",]++)\s*+,'
_OF_ONE_PUZZLE = "kind metadata cells rows entries candidates solution puzzle board grid givens"


def is_own(value: Any) -> bool:
    """Whether it is meant as what `to_dict()` gives."""
    return isinstance(value, dict) and "kind" in value and not value.keys() & PUZZLE_KEYS[:5]


def is_plain(value: Any) -> bool:
    return not isinstance(value, list | dict) and not is_grid(value)


def is_grid(value: Any) -> bool:
    if isinstance(value, str):
        return _looks_like_a_grid(value)
    if not isinstance(value, list) or not value or holds_several(value[0]):
        return False
    if isinstance(value[0], str) and len(value[0]) > 3:
        return _looks_like_a_grid("\n".join(map(str, value)))
    has_rows = isinstance(value[0], list | str)
    return len(value) >= 4 or (has_rows and _looks_like_a_grid(_text(value)))


def holds_several(first: Any) -> bool:
    """Whether a list that starts so is a list of puzzles, and not one puzzle's rows or cells."""
    if isinstance(first, str):
        return len(first) > 16 and (
            len(first) > 72 or "\n" in first or bool(re.match(_LINK_OR_ID, first))
        )
    if isinstance(first, list):
        inner = first[0] if first else 0
        is_rows = isinstance(inner, list | dict) or (isinstance(inner, str) and len(inner) > 3)
        return is_rows or len(first) in _WHOLE_GRIDS
    return isinstance(first, dict)


def holds_grids(value: Any) -> bool:
    if isinstance(value, list) and value and holds_several(value[0]):
        return any(map(holds_grids, value))
    if isinstance(value, dict):
        return is_own(value) or bool(puzzle_key(value)) or any(map(holds_grids, value.values()))
    return is_grid(value)


def puzzle_key(record: Mapping[str, Any]) -> str | None:
    """The key of a record's grid. An object that has none is no record."""
    keys = {key.lower(): key for key in record}
    named = [keys[name] for name in PUZZLE_KEYS if name in keys]
    for key in named:
        if is_grid(record[key]):
            return key
    others = [k for k, v in record.items() if k.lower() not in SOLUTION_KEYS and holds_grids(v)]
    if len(others) == 1 < len(record) and is_grid(record[others[0]]):
        return others[0]
    # A small or damaged grid may not look like one.
    return next((key for key in named if not others and not isinstance(record[key], dict)), None)


def opens_several(head: str) -> bool:
    """Whether a value that is too long to decode at once is a collection, by its start."""
    if head[0] == "{":
        leading = re.match(rf'\{{(?:{_PLAIN_MEMBER})*+\s*+"[^"]*+"', head)
        keys = set(re.findall(r'[{,]\s*"(\w+)"\s*(?::|\Z)', leading[0] if leading else ""))
        return bool(leading) and keys.isdisjoint(_OF_ONE_PUZZLE.split())
    if re.match(r"\[\s*(?:[\]{]|\[\s*[\[{])", head):
        return True
    try:
        return holds_several(json.JSONDecoder().raw_decode(head[1:].lstrip())[0])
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


def _text(rows: list[Any]) -> str:
    return "\n".join("".join(map(str, row)) if isinstance(row, list) else str(row) for row in rows)
