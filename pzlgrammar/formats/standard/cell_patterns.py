"""Cuts a grid's text into its cells, just where Lark would, but without a token for each.

A puzzle's text is a head, then cells with a gap between each two, and then a tail:

    head     cell  gap  cell  gap   cell  gap  cell  tail
    "2 2\\n"  "1"   " "  "-"   "\\n"  "-"   " "  "1"   "\\n"

Lark parses one sample. Its kinds of cell and of gap become regular expressions, which are made of
the patterns of their own terminals.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations, cycle, islice, pairwise
from operator import itemgetter
from typing import NamedTuple

from lark import Token

from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.token_patterns import (
    NoPattern,
    Step,
    compiled,
    guard,
    pattern_of,
    rivals_of,
    steps_of,
)
from pzlgrammar.formats.standard.parts import Part

# The sample is parsed again for each kind of cell, so one with more would take too long.
_MOST_KINDS_OF_CELL = 30
_MOST_CELLS = 2500
_gap_and_cells = itemgetter("gap", "cells")


class Sample(NamedTuple):
    """A text that Lark has read, with a puzzle from `start` to `end`."""

    text: str
    start: int
    end: int
    cells: Sequence[Part]
    title: Part | None = None

    @property
    def borders(self) -> list[int]:
        """Where the head, each cell, each gap and the tail start, and where the tail ends."""
        return [self.start, *(at for cell in self.cells for at in (cell.start, cell.end)), self.end]


#: Has Lark read a text. It gives None unless the text has a puzzle where the first sample had.
Parse = Callable[[str], Sample | None]


class Cut(NamedTuple):
    """A puzzle's text, in pieces."""

    #: All that is neither a cell nor the title, and where the cells stand in it.
    outline: tuple[object, ...]
    cells: Sequence[str]
    title: str | None
    end: int
    #: Gives where each cell starts.
    starts: Callable[[], list[int]]


class _Kind(NamedTuple):
    """A kind of head, cell, gap or tail."""

    role: str
    terminals: tuple[str, ...]


_NO_GAP = _Kind("gap", ())


class CellPattern:
    """Raises `NoPattern` unless Lark takes any of the sample's cells in the place of any other."""

    def __init__(self, grammar: Grammar, text: str, parse: Parse) -> None:
        if not (sample := parse(text)) or not 0 < len(sample.cells) <= _MOST_CELLS:
            raise NoPattern
        self._grammar, self._sample = grammar, sample
        #: For each kind, the steps of the first that was met, and the step after it.
        self._steps: dict[_Kind, list[Step]] = {}
        #: For each of those steps, every terminal that the parser was seen to be ready for.
        self._choices: dict[_Kind, list[set[str]]] = {}
        head, *middle, tail = kinds = self._kinds_in(sample)
        #: The first cell of each kind.
        self._examples: dict[_Kind, Part] = {}
        for kind, cell in zip(middle[::2], sample.cells, strict=True):
            self._examples.setdefault(kind, cell)
        if len(self._examples) > _MOST_KINDS_OF_CELL or _Kind("cell", ()) in self._examples:
            raise NoPattern
        for filling in self._fillings():
            self._try(filling, kinds, parse)
        self._compile(head, middle[1::2], tail)

    def cut(self, text: str, start: int) -> Cut | None:
        """The puzzle that starts there, if it has only the sample's kinds of cell and gap."""
        if not (head := self._head.match(text, start)):
            return None
        found = [head, *islice(self._next_cells.finditer(text, head.end()), self._most_gaps)]
        if found[-1]["cells"] is None:
            found.pop()
        if not (tail := self._tail.match(text, found[-1].end())):
            return None
        gaps, cells = zip(*map(_gap_and_cells, found), strict=True)
        outline: tuple[object, ...] = (gaps[1:], tail[0])
        if self._has_title:
            outline += text[start : head.start("title")], text[head.end("title") : head.end("gap")]
        else:
            outline += (gaps[0],)
        title = head["title"] if self._has_title else None
        if not self._is_packed:
            return Cut(outline, cells, title, tail.end(), lambda: [m.start("cells") for m in found])

        def starts() -> list[int]:
            return [at for match in found for at in range(*match.span("cells"))]

        return Cut((outline, *map(len, cells)), "".join(cells), title, tail.end(), starts)

    def part_for(self, cell: str) -> Part | None:
        """What Lark would make of a cell's text, but for its place."""
        # A terminal may look ahead, so the cell is tried where the sample has its last.
        text = cell + self._sample.text[self._sample.cells[-1].end : self._sample.end]
        for kind, pattern in self._cell_patterns.items():
            if (match := pattern.match(text)) and match.end() == len(cell):
                tokens = [step.token for step in self._steps[kind][:-1] if step.token]
                changes: dict[int | None, str] = {
                    token.start_pos: match[f"_{index}"]
                    for index, token in enumerate(tokens)
                    if match[f"_{index}"] != token
                }
                part = _respelt(self._examples[kind], changes)
                return None if changes else part
        return None

    def _kinds_in(self, sample: Sample) -> list[_Kind]:
        """The kinds of a sample's head, cells, gaps and tail. Their steps are noted on the way."""
        steps = steps_of(self._grammar, sample.text)
        ends = [0, *(step.token.end_pos for step in steps if step.token)]
        step_at = {at: index for index, at in enumerate(ends)}
        if any(at not in step_at for at in sample.borders):
            raise NoPattern
        roles = ["head", *islice(cycle(["cell", "gap"]), 2 * len(sample.cells) - 1), "tail"]
        kinds = []
        for role, (start, end) in zip(roles, pairwise(sample.borders), strict=True):
            if not (own := steps[step_at[start] : step_at[end] + 1]):
                raise NoPattern
            kinds.append(kind := _Kind(role, tuple(s.token.type for s in own[:-1] if s.token)))
            self._steps.setdefault(kind, own)
            known = self._choices.setdefault(kind, [set() for _ in own])
            for choices, step in zip(known, own, strict=True):
                choices.update(step.choices)
        return kinds

    def _fillings(self) -> Iterator[list[_Kind]]:
        """Cells for the sample that put each kind in every place, and beside every other kind."""
        size = len(self._sample.cells)
        for kind in self._examples:
            yield [kind] * size
        # a b a b a holds both ab and ba, even if a row ends inside it.
        by_turns = [kind for a, b in combinations(self._examples, 2) for kind in (a, b, a, b, a)]
        for start in range(0, len(by_turns), size):
            yield list(islice(cycle(by_turns), start, start + size))

    def _try(self, filling: list[_Kind], kinds: list[_Kind], parse: Parse) -> None:
        """Lark must read the sample with these cells as just these cells, between the same gaps."""
        text, wanted = self._sample.text, kinds.copy()
        pieces = [text[a:b] for a, b in pairwise([0, *self._sample.borders[1:-1], len(text)])]
        examples = [self._examples[kind] for kind in filling]
        pieces[1::2] = [text[cell.start : cell.end] for cell in examples]
        wanted[1::2] = filling
        sample = parse("".join(pieces))
        if not sample or list(map(_names, sample.cells)) != list(map(_names, examples)):
            raise NoPattern
        if self._kinds_in(sample) != wanted:
            raise NoPattern

    def _compile(self, head: _Kind, gaps: list[_Kind], tail: _Kind) -> None:
        # Lark reads on while it can, so "4,3" is one cell, though "4," is a cell too.
        cell_kinds = sorted(self._examples, key=lambda kind: -len(kind.terminals))
        self._openers = {kind.terminals[0] for kind in cell_kinds}
        self._cell_patterns = {
            kind: compiled("".join(f"(?P<_{i}>{p})" for i, p in enumerate(self._patterns(kind))))
            for kind in cell_kinds
        }
        cells = f"(?:{'|'.join(''.join(self._patterns(kind)) for kind in cell_kinds)})"
        # Cells of one character that touch are taken a row at a time.
        self._is_packed = _NO_GAP in gaps and all(map(self._is_one_character, cell_kinds))
        if self._is_packed:
            cells += f"(?:{self._guard_of_a_cell(_NO_GAP)}{cells})*+"
            gaps = [gap for gap in gaps if gap != _NO_GAP]
        # Where two puzzles meet just as two rows do, only their size says where one ends.
        has_no_end = _Kind("gap", tail.terminals + head.terminals) in gaps
        self._most_gaps = len(gaps) if has_no_end else _MOST_CELLS
        any_gap = "|".join(
            "".join(self._patterns(gap)) + self._guard_of_a_cell(gap) for gap in dict.fromkeys(gaps)
        )
        # The last choice takes the rest of the text, so that the search ends there.
        self._next_cells = compiled(f"(?P<gap>{any_gap or '(?!)'})(?P<cells>{cells})|(?s:.+)")
        self._head = compiled(f"(?P<gap>{self._head_regex(head)})(?P<cells>{cells})")
        self._has_title = "title" in self._head.groupindex
        is_the_end = self._steps[tail][-1].token is None
        nothing_more = guard(self._grammar, self._choices[tail][-1]) if is_the_end else ""
        self._tail = compiled("".join(self._patterns(tail)) + nothing_more)

    def _head_regex(self, head: _Kind) -> str:
        title, patterns = self._sample.title, self._patterns(head)
        for index, step in enumerate(self._steps[head][:-1]):
            if title and isinstance(title.value, Token) and step.token:
                if step.token.start_pos == title.value.start_pos:
                    patterns[index] = f"(?P<title>{patterns[index]})"
        return "".join(patterns) + self._guard_of_a_cell(head)

    def _patterns(self, kind: _Kind) -> list[str]:
        """One for each token."""
        choices = self._choices[kind][:-1]
        if kind.role == "cell":  # what else could stand here depends on the gap, which sees to it
            choices[0] = self._openers
        pairs = zip(kind.terminals, choices, strict=True)
        return [pattern_of(self._grammar, terminal, others) for terminal, others in pairs]

    def _guard_of_a_cell(self, before: _Kind) -> str:
        """Rules out whatever the lexer might take in place of a cell, after this head or gap."""
        others = self._choices[before][-1] - self._openers
        rivals = (rivals_of(self._grammar, opener, others) for opener in self._openers)
        return guard(self._grammar, set(chain.from_iterable(rivals)))

    def _is_one_character(self, cell: _Kind) -> bool:
        return sum(self._grammar.terminals[name].longest for name in cell.terminals) == 1


def _names(cell: Part) -> list[str]:
    """Such as "sums" and then "down"."""
    return [cell.name, *(part.name for part in cell.value if isinstance(part, Part))]


def _respelt(part: Part, changes: dict[int | None, str]) -> Part:
    """The part with other texts for the tokens at these places. Those that it uses are removed."""
    if isinstance(part.value, Token):
        return part._replace(value=changes.pop(part.value.start_pos, part.value))
    if isinstance(part.value, list):
        return part._replace(value=[_respelt(inner, changes) for inner in part.value])
    return part
