"""Writes a guess down as a grammar."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from pzlgrammar.maintain.drafting.guesses import Guess
from pzlgrammar.maintain.drafting.headers import Facts, Headers
from pzlgrammar.maintain.drafting.layouts import is_a_rule
from pzlgrammar.maintain.drafting.statements import (
    NUMBER,
    Statement,
    character_class,
    literal,
    sequence,
)
from pzlgrammar.maintain.drafting.surroundings import Slot, Surroundings
from pzlgrammar.puzzles import Puzzle, Sudoku

_MOST_KEYS_IN_A_ROW = 2
_TERMINALS = {NUMBER: "/[0-9]+/", "TEXT": "/.+/", "_GAP": "/[ \\t]+/", "_NL": '"\\n"'}


class Style(NamedTuple):
    """The parser must tell a row from the line after it. Each of these helps, and costs clarity."""

    #: Whether a line of text must start otherwise than a row.
    guards_text: bool = False
    #: Whether the number of rows is written out.
    counts_rows: bool = False


STYLES = (Style(), Style(guards_text=True), Style(counts_rows=True), Style(True, True))


class Notation:
    def __init__(
        self, guess: Guess, around: Surroundings, puzzles: Sequence[Puzzle | None], style: Style
    ) -> None:
        """A puzzle that could not be built is None."""
        self._guess, self._around, self._style = guess, around, style
        self._layout = layout = guess.layout
        self._game = next(puzzle.kind for puzzle in puzzles if puzzle)
        self._spells_spaces = guess.spells_spaces and layout.shape.separator == " "
        self._ignores_spaces = layout.shape.ignores_spaces and not self._spells_spaces
        self._facts = [self._facts_of(index, puzzle) for index, puzzle in enumerate(puzzles)]
        rows = [layout.lines[at] for at in layout.rows if style.guards_text]
        if rows:  # nor is a comment a line of text
            rows += [slot.kind.lead for slot in around.slots if slot.kind.name == "marker"]
        starts = {start for row in rows for start in row[:1] + row.lstrip()[:1]}
        self.headers = Headers(self._game, ignores_spaces=self._ignores_spaces, row_starts=starts)
        self._lines: list[Statement] = []
        self._top = list(self._top_rules())

    def text(self, check: str = "") -> str:
        """`check` is a question about the file as a whole."""
        start, *others = self._top
        structure = [start._replace(check=check), *others, *self._lines, self._row()]
        paragraphs = [structure, list(self._guess.cells), list(self.headers.rules.values())]
        paragraphs.append(list(self._terminals([s for part in paragraphs for s in part])))
        comments = f"// game: {self._game}\n"
        if any(rule.check and rule.text.startswith("open:") for rule in self._guess.cells):
            comments += "// meant: lost-digits\n"
        return comments + "\n".join("".join(f"{s}\n" for s in part) for part in paragraphs if part)

    def _facts_of(self, index: int, puzzle: Puzzle | None) -> Facts:
        table = self._layout.tables[index]
        facts = {"height": len(table), "width": max(map(len, table))}
        fields = vars(puzzle) if puzzle else {}
        if grid := fields.get("givens") or fields.get("cells"):
            facts = {"height": grid.height, "width": grid.width}
        if self._layout.is_a_list:
            facts["count"] = len(table)
        if self._game == "sudoku":
            box = (puzzle.box_height, puzzle.box_width) if isinstance(puzzle, Sudoku) else (0, 0)
            facts["box_height"], facts["box_width"] = box
        return facts

    def _top_rules(self) -> Iterator[Statement]:
        around, facts = self._around, self._facts
        end = "_END" if around.terminator else ""
        if len(facts) == 1:
            yield Statement(f"start: {sequence(self._puzzle(), end)}")
            return
        of_the_file = [{**own, "count": len(facts)} for own in facts]
        front = self._phrases(around.front, of_the_file, "heading")
        self.headers.begin_a_puzzle()
        puzzle = self._puzzle()
        if min(around.partings):
            puzzles = f"puzzle ({_blank_lines(around.partings)} puzzle)*"
        else:
            puzzles, puzzle = "puzzle+", sequence(puzzle, _blank_lines(around.partings))
        yield Statement(f"start: {sequence(front, puzzles, end)}")
        yield Statement(f"puzzle: {puzzle}")

    def _puzzle(self) -> str:
        around = self._around
        head = self._phrases(around.head, self._facts, "header")
        has_feet = {line.puzzle for slot in around.foot for line in slot.lines}
        gap = _blank_lines(around.blank_lines_below[index] for index in has_feet)
        foot = self._phrases(around.foot, self._facts, "footer")
        return sequence(head, self._rows(), gap, foot)

    def _phrases(self, slots: Sequence[Slot], facts: Sequence[Facts], name: str) -> str:
        """Many lines with keys become the choices of a rule of this name."""
        has_a_titles_key = any(re.match(r"(?i)(title|name)\W", s.kind.lead) for s in slots)
        texts = []
        for slot in slots:
            may_be_the_title = slot.kind.name == "key" or not has_a_titles_key
            texts.append(self.headers.phrase(slot, facts, may_be_the_title=may_be_the_title))
        keys = [text for text, slot in zip(texts, slots, strict=True) if self._is_a_note(slot)]
        if is_a_choice := len(keys) > _MOST_KEYS_IN_A_ROW:
            choices = f"\n{' ' * len(name)}| ".join(f"{key} _NL" for key in dict.fromkeys(keys))
            self._lines.append(Statement(f"{name}: {choices}"))
        phrases = []
        for text, slot in zip(texts, slots, strict=True):
            phrase = name if is_a_choice and text in keys else self._line(text, slot)
            if not (self._around.foot and slot is self._around.foot[-1]):
                phrase = sequence(phrase, _blank_lines(x.blank_lines_below for x in slot.lines))
            phrases.append(f"{name}*" if phrase == name else _repeated(phrase, slot))
        return sequence(*(_times(phrase, len(list(run))) for phrase, run in groupby(phrases)))

    def _is_a_note(self, slot: Slot) -> bool:
        return slot.kind.name == "key" and slot not in self.headers.sizes

    def _line(self, phrase: str, slot: Slot) -> str:
        """A line with its end. One that states a size in several parts gets a rule of its own."""
        if phrase == "_RULE":
            return phrase
        if slot not in self.headers.sizes or " " not in phrase:
            return f"{phrase} _NL"
        earlier = sum(line.text.startswith("size") for line in self._lines)
        name = f"size_{earlier + 1}" if earlier else "size"
        self._lines.append(Statement(f"{name}: {phrase} _NL"))
        return name

    def _rows(self) -> str:
        layout, bands = self._layout, self._around.bands
        row = "entry" if layout.is_a_list else self._name_of_a_row
        has_blank_lines, has_rules = "" in bands, any(bands)
        if has_blank_lines and has_rules:
            row = f"({row} (_NL | _RULE)*)"
        elif bands:
            row = f"({row} {'_RULE' if has_rules else '_NL'}*)"
        if layout.is_a_line_each:
            return row
        heights = {len(block) for block in layout.blocks}
        is_counted = self._style.counts_rows and len(heights) == 1
        return f"{row}~{heights.pop()}" if is_counted else f"{row}+"

    @property
    def _name_of_a_row(self) -> str:
        if self._layout.is_a_line_each:
            return "cells"
        return "short_row" if self._layout.is_ragged and self._game != "sokoban" else "row"

    def _row(self) -> Statement:
        if self._guess.entry:
            return self._guess.entry
        layout = self._layout
        cell = self._guess.cells[0].text.partition(":")[0]
        cuts = [layout.cuts[at] for at in layout.rows]
        lines = [layout.lines[at] for at in layout.rows]
        body = layout.shape.row(cuts, cell, spells_spaces=self._spells_spaces)
        if self._spells_spaces:
            is_indented = any(line[:1].isspace() for line in lines)
            is_padded = any(line[-1:].isspace() for line in lines)
            body = sequence("_GAP?" if is_indented else "", body, "_GAP?" if is_padded else "")
        return Statement(f"{self._name_of_a_row}: {body} _NL", self._question_about_rows())

    def _question_about_rows(self) -> str:
        layout = self._layout
        if self._name_of_a_row != "short_row" or self._game != "bridges":
            return ""
        if layout.shape.is_spread:
            return "every second character is a space, and is read as no cell"
        if "width" in self.headers.rules:
            return ""
        return "spaces at the end of a line do not count, so the grid ends at its last island"

    def _terminals(self, statements: Sequence[Statement]) -> Iterator[Statement]:
        used = {name for statement in statements for name in re.findall(r"\w+", statement.text)}
        if last_line := self._around.terminator:
            yield Statement(f"_END.2: /\\n*{last_line}\\n/", remark="the file's last line")
        if "_RULE" in used:
            yield Statement(f"_RULE: {self._rule()}")
        for name, body in _TERMINALS.items():
            if name in used:
                yield Statement(f"{name}: {body}")
        if ignored := self._ignored():
            body = f"/{character_class(ignored)}/" if ignored[1:] else literal(ignored)
            yield Statement(f"%ignore {body}")

    def _rule(self) -> str:
        around = self._around
        lines = [*around.bands, *(line.text for slot in around.slots for line in slot.lines)]
        rules = list(dict.fromkeys(filter(is_a_rule, lines)))
        characters = set("".join(rules))
        if not any(set(self._layout.lines[at]) <= characters for at in self._layout.rows):
            return f"/{character_class(characters)}+\\n/"
        return " | ".join(literal(rule + "\n") for rule in rules)

    def _ignored(self) -> str:
        shape = self._layout.shape
        text = "".join(self._layout.lines)
        spaces = (" " if shape.separator == "\t" else " \t") if self._ignores_spaces else ""
        return "".join(char for char in dict.fromkeys(spaces + shape.ignored) if char in text)


def _blank_lines(counts: Iterable[int]) -> str:
    least, *_, most = sorted(counts) * 2 or [0, 0]
    if least == most < 3:
        return " ".join(["_NL"] * least)
    if most == 1:
        return "_NL?"
    return "_NL+" if least else "_NL*"


def _repeated(phrase: str, slot: Slot) -> str:
    if not (slot.is_optional or slot.repeats):
        return phrase
    group = f"({phrase})" if " " in phrase else phrase
    return group + ("?" if not slot.repeats else "*" if slot.is_optional else "+")


def _times(phrase: str, number: int) -> str:
    return phrase if number == 1 or re.fullmatch(r"\w+\*", phrase) else f"({phrase})~{number}"
