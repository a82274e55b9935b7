"""From a tree to the parts that have standard names. Any other rule hands its children up."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from lark import Token, Tree

from pzlgrammar.engine import Fault
from pzlgrammar.formats.standard import names
from pzlgrammar.formats.standard.names import ALL_CELLS, COLUMNS, CONTAINERS, LINES, POSITIONS
from pzlgrammar.formats.standard.parts import (
    NOTHING,
    TEXT,
    Misplaced,
    Part,
    cell_count,
    number_in,
)
from pzlgrammar.words import count


class Vocabulary(NamedTuple):
    """What the rules of one grammar mean."""

    #: The standard names that it has.
    names: Collection[str]
    #: Gives the name that an imported rule has in its own file.
    meaning_of: Callable[[str], str]
    #: The rules that can have both a count and cells, where a count stays if the list is empty.
    lists: Collection[str] = ()
    #: By a standard name, the texts in quotes that are part of its value.
    quoted: Mapping[str, Sequence[str]] = {}


class Parts:
    """It is no Lark transformer, where a rule called `transform` would be taken for a method.

    `text` is the file from the position `origin` on.
    """

    def __init__(self, vocabulary: Vocabulary, text: str = "", origin: int = 0) -> None:
        self._names, self._meaning_of, self._lists, self._quoted = vocabulary
        self._text, self._origin = text, origin
        self._has_positions = any(name in self._names for name in POSITIONS)
        self._has_counts = "count" in self._names

    def transform(self, tree: Tree[Token]) -> list[Part]:
        """From the leaves up, so that a rule may recurse to any depth."""
        found: dict[int, list[Part]] = {}
        for node in tree.iter_subtrees():
            name, parts = self._meaning_of(node.data), list[Part]()
            for child in node.children:
                if isinstance(child, Token):
                    parts.append(Part(TEXT, child, child.start_pos or 0, child.end_pos or 0, name))
                elif child is not None and parts:
                    parts += found.pop(id(child))
                elif child is not None:  # to copy a list at each level of a recursion takes long
                    parts = found.pop(id(child))
            found[id(node)] = self._of_a_rule(name, parts, node.meta)
        return found[id(tree)]

    def _of_a_rule(self, name: str, parts: list[Part], meta: Any) -> list[Part]:
        if name not in self._names:
            if name in self._lists and not cell_count(parts):
                return _without_counts(parts, is_final=True)
            if parts:
                return self._settled(parts)
            return [] if meta.empty else [Part(NOTHING, name, meta.start_pos, meta.end_pos)]
        if not meta.empty:
            start, end = meta.start_pos, meta.end_pos
        else:
            start, end = (parts[0].start, parts[-1].end) if parts else (0, 0)
        if name == "sums":
            return [_placed_by_its_own(Part(name, parts, start, end), parts)]
        if name in CONTAINERS or (name == "solution" and cell_count(parts)):
            parts = _with_places(_without_inner_rows(name, parts), start)
            return [Part(name, self._settled(parts), start, end)]
        return [self._holder_of_text(name, parts, start, end)]

    def _settled(self, parts: list[Part]) -> list[Part]:
        """Positions and counts are about the smallest rule around them that has cells."""
        if self._has_positions:
            parts = _with_positions(parts)
        return _without_counts(parts) if self._has_counts else parts

    def _holder_of_text(self, name: str, parts: list[Part], start: int, end: int) -> Part:
        if (
            len(parts) == 1
            and parts[0].name is TEXT
            and name != "score"
            and name not in self._quoted
        ):
            return Part(name, parts[0].value, parts[0].start, end)
        position = _own_position(name, parts) if self._has_positions else None
        if position:
            parts = [part for part in parts if part.name not in POSITIONS]
        if (kept := _tokens_in(parts, name)) and name in self._quoted and not position:
            kept = self._with_quoted(kept, self._quoted[name], start, end)
        if not kept:  # Lark keeps no text in quotes, but it says where it was
            text = "" if position else self._between(start, end)
        elif name == "title" or names.is_note(name):
            text = self._between(kept[0].start, kept[-1].end)
        else:
            text = "".join([part.value for part in kept])
        if name == "score" and kept and self._between(start, kept[0].start).endswith("-"):
            text = f"-{text}"
        if name in ("rack", "solution") and not kept:  # it may be empty but for its punctuation
            text = "".join(char for char in text if char.isalpha() or char == "?")
        has_gaps = any(one.end < other.start for one, other in pairwise(kept))
        return Part(name, text, start, end, "", position, has_gaps)

    def _with_quoted(
        self, kept: list[Part], texts: Sequence[str], start: int, end: int
    ) -> list[Part]:
        """The kept tokens, with those of these texts that touch them, or stand between them."""
        run = f"(?:{'|'.join(map(re.escape, texts))})+"
        borders = [start, *(at for part in kept for at in (part.start, part.end)), end]
        gaps = list(zip(borders[::2], borders[1::2], strict=True))
        patterns = [rf"(?<![^\W\d]){run}(?=\s*\Z)", *[run] * (len(gaps) - 2), rf"\A\s*{run}"]
        quoted = [
            Part(TEXT, found[0].strip(), a + found.start(), a + found.end())
            for (a, b), pattern in zip(gaps, patterns, strict=True)
            for found in re.finditer(pattern, self._between(a, b))
        ]
        return sorted(kept + quoted, key=lambda part: part.start)

    def _between(self, start: int, end: int) -> str:
        return self._text[start - self._origin : end - self._origin]


def _tokens_in(parts: Sequence[Part], within: str) -> list[Part]:
    kept: list[Part] = []
    for part in parts:
        if part.name in (TEXT, within) or (part.name, within) == ("tile", "rack"):
            kept.append(part)
        elif part.name is not NOTHING:
            raise Misplaced(part, within)
    return kept


def _without_inner_rows(name: str, parts: list[Part]) -> list[Part]:
    """A row may be defined by itself, as in `row: row cell`, or by a `short_row`."""
    if name not in names.ROWS:
        return parts
    return [cell for part in parts for cell in (part.value if part.name in names.ROWS else [part])]


def _with_places(parts: list[Part], start: int) -> list[Part]:
    """Lark gives no place to a rule that matches nothing, so it gets the end of the part before."""
    for index, part in enumerate(parts):
        if not part.end:
            parts[index] = part._replace(start=start, end=start)
        start = parts[index].end
    return parts


def _own_position(name: str, parts: Sequence[Part]) -> tuple[int, int] | None:
    """The position that a cell holds. A clue needs some text beside it, for its own value."""
    columns, lines = _coordinates(parts)
    if name not in ALL_CELLS or not len(columns) == len(lines) == 1:
        return None
    has_no_value = not any(part.name is TEXT for part in parts)
    if has_no_value and name in (*names.CLUES, "tile", "digit"):
        return None
    return _position(columns[0], lines[0])


def _placed_by_its_own(sums: Part, parts: list[Part]) -> Part:
    if position := _own_position(sums.name, parts):
        return sums._replace(value=[p for p in parts if p.name not in POSITIONS], position=position)
    return sums


def _with_positions(parts: list[Part]) -> list[Part]:
    """Lark does not group `(x y clue)+`, so as many positions as cells go to them in order."""
    columns, lines = _coordinates(parts)
    if not columns:
        return parts
    cells = [part for part in parts if part.name in ALL_CELLS and not part.position]
    if not len(cells) == len(columns) == len(lines):
        return parts
    positions = map(_position, columns, lines)
    return [
        part._replace(position=next(positions))
        if part.name in ALL_CELLS and not part.position
        else part
        for part in parts
        if part.name not in POSITIONS
    ]


def _coordinates(parts: Sequence[Part]) -> tuple[list[Part], list[Part]]:
    return [p for p in parts if p.name in COLUMNS], [p for p in parts if p.name in LINES]


def _position(column: Part, line: Part) -> tuple[int, int]:
    return _from_0(line), _from_0(column)


def _from_0(part: Part) -> int:
    number = number_in(part)
    if part.name.endswith("_from_1") and not number:
        raise Fault("bad-position", f"`{part.name}` counts from 1, so it cannot be 0", part.start)
    return number - 1 if part.name.endswith("_from_1") else number


def _without_counts(parts: list[Part], *, is_final: bool = False) -> list[Part]:
    """Of several counts in one rule, each is that of the cells up to the next."""
    indexes = [index for index, part in enumerate(parts) if part.name == "count"]
    if not indexes or not (is_final or cell_count(parts)):
        return parts
    for index, start, end in zip(indexes, [0, *indexes[1:]], [*indexes[1:], None], strict=True):
        if (stated := number_in(parts[index])) != (found := cell_count(parts[start:end])):
            message = f"the count is stated as {stated}, but is that of {count(found, 'cell')}"
            raise Fault("cell-count", message, parts[index].start)
    return [part for part in parts if part.name != "count"]
