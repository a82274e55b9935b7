"""The transformer of `pzprv3.lark`. Only the size can tell the question from the answer."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from pzlgrammar import limits
from pzlgrammar.engine import Fault, Plan, Stop, Token, Transformer, rule
from pzlgrammar.formats import sparse
from pzlgrammar.formats.answers import bridges_of, edge_rows, rectangles_of
from pzlgrammar.formats.standard.games import number_plan
from pzlgrammar.formats.standard.parts import Part
from pzlgrammar.puzzles import Kakuro, Metadata, flat_grid
from pzlgrammar.puzzles.kakuro import LARGEST_SUM, Clue, KakuroCell
from pzlgrammar.words import count, quoted

_NO_DIGIT = (".", "-", "+", "=", "%")
_NO_EDGE = ("0", "-1", ".")
# The mark stands on the first line, or in a field of its own before the size.
_VARIANT = re.compile(r"pzprv3(?:[^\n/]*?|(?:[^\n/]*+[\n/]){1,2})(v:)").match


class _Answer(NamedTuple):
    solution: Any
    #: What the puzzle keeps of an answer that is no solution.
    progress: dict[str, Any] | None
    first_mark: Part | None


class _Lines:
    def __init__(self, lines: Sequence[Token | None]) -> None:
        self._lines = iter(lines)
        self._end = self._missing = 0

    def side(self, game: Token, margin: int = 0) -> int:
        if not (line := next(self._lines, None)) or not line.strip().isdigit():
            raise Fault("bad-size", "expected a line with one number, for the size", line or game)
        sparse.side(str(sparse.side(line.strip(), line) + margin), line)
        self._end = line.end_pos
        return int(line)

    def question(self, width: int, height: int) -> list[Part]:
        items = self.items([width] * height)
        if self._missing:
            message = f"the question lacks {self._missing} of its {height} rows"
            hint = "was the file cut short? An empty row has a dot for each cell"
            raise Fault("missing-rows", message, self._end, hint)
        return items

    def items(self, widths: Iterable[int]) -> list[Part]:
        """The items of the next lines. A line that is empty or missing has only dots."""
        items: list[Part] = []
        for width in widths:
            if not (line := next(self._lines, None)):
                items += [Part("item", ".", 0, 0)] * width
                self._missing += 1
                continue
            if (found := len(line.split())) != width:
                message = f"this line has {count(found, 'item')}, expected {width}"
                raise Fault("row-length", message, line.end_pos)
            at, self._end = line.start_pos, line.end_pos
            items += [Part("item", m[0], at + m.start(), 0) for m in re.finditer(r"\S+", line)]
        return items

    def finish(self) -> None:
        for line in filter(None, self._lines):
            raise Fault("extra-line", "found another line after the end of the answer", line)


class PzprTransformer(Transformer):
    """The size cuts the lines into the question and the answer.

    The answer is checked against the game's rules, to see whether it is a solution.
    """

    grammar_name, start_rule = "pzprv3", "start"
    most_tokens, most_lines = 100_000, limits.NOTE_LINES
    names: ClassVar = {
        "_HEADER": "pzprv3",
        "ITEMS": "a number or a dot",
        "_BREAK": "the end of the line",
        **dict.fromkeys(["INFO", "HISTORY", "_TRIAL"], ""),
    }

    @rule("ITEMS")
    def line(self, items: Token | None = None) -> list[Token | None]:
        return [items]

    @rule()
    def board(self, *lines: list[Token | None]) -> _Lines:
        return _Lines([items for [items] in lines])

    trial = board

    @rule("GAME INFO HISTORY")
    def start(self, game: Token, lines: _Lines, *rest: Any) -> Plan:
        height = lines.side(game, game == "kakuro")
        width = height if game == "sudoku" else lines.side(game, game == "kakuro")
        read = {"sudoku": _sudoku, "kakuro": _kakuro}.get(game, _edges)
        plan, answer = read(lines, "bridges" if "hashi" in game else str(game), height, width)
        lines.finish()
        if answer.solution and not any(plan.build(solution=answer.solution)._solution_problems()):
            plan.fields["solution"] = answer.solution
        elif answer.progress is not None:
            plan.fields |= answer.progress
        elif answer.first_mark:
            message = "this answer does not solve the puzzle, and is left out"
            plan.warning = Fault("not-kept", message, answer.first_mark.start)
        if rest and getattr(rest[-1], "type", "") == "HISTORY":
            _refuse_a_second_file(rest[-1])
        info = _info(rest[-1]) if rest and getattr(rest[-1], "type", "") == "INFO" else {}
        if len(rest) > bool(info) or "history" in info:
            plan.omission = "its trials or its history"
        if isinstance(notes := info.get("metadata"), dict):
            plan.fields["metadata"] = Metadata((key, text) for key, text in notes.items() if text)
        return plan

    def explain(self, stop: Stop) -> Fault:
        if variant := _VARIANT(stop.text):
            message = "the v: marks a variant with rules of its own"
            return Fault("unsupported", message, variant.start(1))
        if "GAME" in stop.expected or (stop.expected == {"_BREAK"} and stop.line.isalpha()):
            name = quoted(stop.line.removeprefix("pzprv3/").partition("/")[0])
            message = f"this file is of {name}, not of sudoku, kakuro, shikaku or hashikake"
            return Fault("unsupported", message, stop.at)
        return super().explain(stop)


def _sudoku(lines: _Lines, game: str, side: int, _: int) -> tuple[Plan, _Answer]:
    if side not in sparse.SUDOKU_SIDES:
        raise Fault("bad-size", f"a sudoku cannot be {side} by {side}")
    plan = _question(lines, game, side, side)
    givens, items = plan.fields["givens"].flat, lines.items([side] * side)
    entries, groups = [], []
    for given, item in zip(givens, items, strict=True):
        digit, _, marks = item.value.rstrip("]").partition("[")
        entries.append(_number(item._replace(value=digit), _NO_DIGIT, side))
        noted = {_number(item._replace(value=mark), [""], side) for mark in marks.split(",")}
        groups.append(() if given else tuple(sorted(noted - {0})))
        if given and entries.pop() not in (0, given):
            raise Fault("bad-cell", f"this puts {digit} where {given} is given", item.start)
        if given:
            entries.append(0)
    layers: dict[str, Any] = {"entries": entries, "candidates": groups}
    progress = {name: flat_grid(cells, side) for name, cells in layers.items() if any(cells)}
    filled = flat_grid(list(map(max, givens, entries)), side) if any(entries) else None
    return plan, _Answer(filled, progress, None)


def _kakuro(lines: _Lines, game: str, height: int, width: int) -> tuple[Plan, _Answer]:
    question, cells = lines.question(width + 1, height + 1), list[Clue | KakuroCell]()
    for index, item in enumerate(question):
        row, column = divmod(index, width + 1)
        if row and column and item.value == ".":
            cells.append(KakuroCell.OPEN)
            continue
        words = item.value.split(",") if row and column else [item.value]
        sums = [_number(item._replace(value=word), _NO_EDGE, LARGEST_SUM) for word in words]
        if (row and column and len(sums) != 2) or (not index and any(sums)):
            wanted = "a dot or across,down" if index else "0 in the corner"
            raise Fault("bad-cell", f"found {quoted(item.value)}, expected {wanted}", item.start)
        down = sums[-1] if column else 0
        across = sums[0] if row else 0
        clue = Clue(down or None, across or None)
        cells.append(clue if any(clue) else KakuroCell.BLANK)
    plan = Plan(Kakuro, cells=flat_grid(cells, width + 1))
    plan.places = lambda: _places(question, width + 1)
    items, digits = lines.items([width] * height), [0] * (width + 1)
    for index, item in enumerate(items):
        digit = _number(item._replace(value=item.value.partition("[")[0]), _NO_DIGIT, 9)
        digits += [digit] if index % width else [0, digit]
    marks = (item for item in items if item.value != ".")
    return plan, _Answer(any(digits) and flat_grid(digits, width + 1), None, next(marks, None))


def _edges(lines: _Lines, game: str, height: int, width: int) -> tuple[Plan, _Answer]:
    plan, rows = _question(lines, game, height, width), list(edge_rows(height, width))
    items, edges = lines.items(map(len, rows)), (edge for row in rows for edge in row)
    counts = {edge: _number(item, _NO_EDGE, 2) for edge, item in zip(edges, items, strict=True)}
    solution = (
        bridges_of(plan.fields["cells"], counts)
        if game == "bridges"
        else rectangles_of(height, width, counts.get)
    )
    marks = (item for item in items if item.value not in _NO_EDGE)
    return plan, _Answer(solution, None, next(marks, None))


def _question(lines: _Lines, game: str, height: int, width: int) -> Plan:
    items = lines.question(width, height)
    for item in (item for item in items if item.value == "-"):
        message = "this puzzle has a ? clue, an unknown number, which cannot be read"
        raise Fault("unsupported", message, item.start)
    numbers = [_number(item, ["."], limits.SIDE**2) for item in items]
    plan = number_plan(game, numbers, width, lambda index: items[index].start)
    plan.places = lambda: _places(items, width)
    return plan


def _places(items: list[Part], width: int) -> Iterator[list[int]]:
    return ([item.start for item in items[at : at + width]] for at in range(0, len(items), width))


def _number(item: Part, nothing: Collection[str], most: int) -> int:
    if item.value in nothing:
        return 0
    if not (item.value.isdigit() and len(item.value) < 9 and 1 <= int(item.value) <= most):
        message = f"found {quoted(item.value)}, expected a number from 1 to {most:,}"
        raise Fault("bad-cell", message, item.start)
    return int(item.value)


def _refuse_a_second_file(history: Token) -> None:
    if second := re.search(r"(?<=\n)pzprv3", history):
        at = history.start_pos + second.start()
        raise Fault("extra-line", "a second file starts here", at, "a file holds one puzzle")


def _info(token: Token) -> dict[str, Any]:
    # Outside its strings, a slash is a line end here too.
    text = re.sub(r'("(?:[^"\\]|\\.)*+"?)|/', lambda m: m[1] or " ", token.removeprefix("info:"))
    try:
        info: dict[str, Any] = json.loads(text)
    except (ValueError, RecursionError) as error:
        at = token.start_pos + len("info:") + getattr(error, "pos", 0)
        raise Fault("bad-json", "the notes after info: are not valid JSON", at) from None
    return info
