"""What each line around the rows means: a size, a title, a note, or only a drawn rule."""

import re
import string
from collections.abc import Mapping, Sequence

from pzlgrammar.formats.standard.names import BOXES
from pzlgrammar.maintain.drafting.statements import (
    NUMBER,
    Statement,
    character_class,
    in_a_pattern,
    literal,
    sequence,
    words,
)
from pzlgrammar.maintain.drafting.surroundings import Slot

#: The numbers that a line above one puzzle might state, by their standard names.
Facts = Mapping[str, int]

_NUMBER = re.compile("([0-9]{1,9})")
_WORDS_FOR = {
    "height": "h|height|rows?|lines?|nrows",
    "width": "w|width|col(?:umn)?s?|ncols",
    "count": "count|islands|clues|nodes|puzzles|levels",
}
_SIZE_WORDS = "|".join([*_WORDS_FOR.values(), r"size|dim\w*|grid|board|n|m|x|by"])
_NO_TITLE = re.compile(r"[\[{(=]$|^\W*(\w\W+){2}\w+(\W+\w)*\W*$|^\W*\w+(,\w+){2}$")
_MOVES = re.compile(r"(?i)(solution|moves) *[:=] *[udlr]+")
_UNKNOWN = "note_number"
_TITLE_KEYS = ("title", "name")


class Headers:
    """Gives each slot its phrase, and collects the rules that these need."""

    def __init__(self, game: str, *, ignores_spaces: bool, row_starts: set[str]) -> None:
        """If the rows' first characters are given, a line of text must start otherwise."""
        self._game, self._ignores_spaces, self._row_starts = game, ignores_spaces, row_starts
        self.rules: dict[str, Statement] = {}
        self._stated: set[str] = set()
        self._has_title = False
        #: The slots that state a size or a count.
        self.sizes: list[Slot] = []
        #: A slot once for each of its numbers that is none of those.
        self.unknown: list[Slot] = []

    def begin_a_puzzle(self) -> None:
        """A title so far was the collection's, and a count that of its puzzles."""
        self._has_title = False
        self._stated.discard("count")

    def phrase(self, slot: Slot, facts: Sequence[Facts], *, may_be_the_title: bool = True) -> str:
        """The line without its end. Its text fits all of these facts, or those of its puzzle."""
        if slot.kind.name == "rule":
            return "_RULE"
        if slot.kind.name == "brackets":
            return self._literal(slot.kind.lead)
        if phrase := self._numbers(slot, facts):
            return phrase
        lead = slot.kind.lead
        texts = [line.text.removeprefix(lead) for line in slot.lines]
        name = self._name_of_a_text(slot, may_be_the_title)
        pattern = "TEXT" if lead or not self._row_starts else _guarded(texts, self._row_starts)
        if not self._add(name, pattern):
            name = f"note_line_{len(self.rules)}"
            self._add(name, pattern)
        return sequence(self._literal(lead), name if all(texts) else f"{name}?")

    def _add(self, name: str, body: str, check: str = "") -> bool:
        """Gives whether the name now has this body."""
        text = f"{name}: {body}"
        return self.rules.setdefault(name, Statement(text, check)).text == text

    def _literal(self, text: str) -> str:
        return words(text) if self._ignores_spaces and text.strip() else self._spelt(text)

    def _spelt(self, text: str) -> str:
        return literal(text) if text.strip() or (text and not self._ignores_spaces) else ""

    def _name_of_a_text(self, slot: Slot, may_be_the_title: bool) -> str:
        key = "_".join(re.findall("[a-z]+", slot.kind.lead.lower()))
        is_free = may_be_the_title and not (self._has_title or slot.repeats)
        if is_free and (key in _TITLE_KEYS or (not key and _may_be_titles(slot))):
            self._has_title = True
            return "title"
        if self._game == "sokoban" and all(_MOVES.fullmatch(line.text) for line in slot.lines):
            return "solution"
        return f"note_{key or 'comment'}"

    def _numbers(self, slot: Slot, facts: Sequence[Facts]) -> str | None:
        parts = [_NUMBER.split(line.text) for line in slot.lines]
        texts = parts[0][::2]
        if len(texts) < 2 or slot.repeats or any(part[::2] != texts for part in parts):
            return None
        columns = [[int(part[at]) for part in parts] for at in range(1, len(parts[0]), 2)]
        names = self._names_of_numbers(slot, facts, columns, texts)
        if any(names):
            self.sizes.append(slot)
        elif slot.kind.name != "numbers" or (len(names) == 1 and _is_numbering(slot)):
            return None
        self.unknown += [slot] * names.count(None)
        for name, before in zip(names, texts, strict=False):
            self._add_number(name, before, facts)
        numbers = [name or _UNKNOWN for name in names]
        pairs = zip(map(self._literal, texts), [*numbers, ""], strict=True)
        return sequence(*(part for pair in pairs for part in pair))

    def _names_of_numbers(
        self, slot: Slot, facts: Sequence[Facts], columns: list[list[int]], texts: list[str]
    ) -> list[str | None]:
        """A column has one number of the line, once for each of the slot's lines."""
        its_words = re.findall("[a-z]+", " ".join(texts).lower())
        # The 9 of "Level 9" is no size.
        if not all(re.fullmatch(f"{_SIZE_WORDS}|{self._game}", word) for word in its_words):
            return [None] * len(columns)
        names: list[str | None] = []
        for values, before in zip(columns, texts, strict=False):
            fitting = [
                name
                for name in facts[0]
                if name not in (*self._stated, *names) and _fits(name, slot, facts, values)
            ]
            names.append(max(fitting, key=lambda name: _is_called(name, before), default=None))
        # A 2 or a 3 among other numbers would be a box's side by chance.
        return [None if None in names and name in BOXES else name for name in names]

    def _add_number(self, name: str | None, before: str, facts: Sequence[Facts]) -> None:
        if name is None:
            self._add(_UNKNOWN, NUMBER, "this number is no size, so it is kept as a note")
            return
        check = ""
        if name == "width" and "height" in self._stated and not _is_called(name, before):
            is_square = all(own["height"] == own["width"] for own in facts)
            if is_square and self._game not in ("sudoku", "scrabbler"):
                check = "the grid is square, so the width may stand before the height"
        self._stated.add(name)
        self._add(name, NUMBER, check)


def _fits(name: str, slot: Slot, facts: Sequence[Facts], values: Sequence[int]) -> bool:
    if len(slot.lines) == 1 and not slot.is_optional:  # it may stand in front of all the puzzles
        return all(own[name] == values[0] for own in facts)
    pairs = zip(slot.lines, values, strict=True)
    return all(facts[line.puzzle][name] == value for line, value in pairs)


def _is_called(name: str, before: str) -> bool:
    """Whether the word before a number says that it is this one."""
    return name in _WORDS_FOR and bool(re.search(rf"(?i)\b({_WORDS_FOR[name]})\W*$", before))


def _may_be_titles(slot: Slot) -> bool:
    """Not a word that every puzzle has, nor code or the names of columns."""
    texts = [line.text for line in slot.lines]
    is_a_keyword = len(texts) > 1 and len(set(texts)) == 1
    return not is_a_keyword and not _NO_TITLE.search(texts[0])


def _is_numbering(slot: Slot) -> bool:
    """Whether each of several puzzles has a number of its own, which then is its title."""
    return len({line.text for line in slot.lines}) == len(slot.lines) > 1


def _guarded(texts: Sequence[str], row_starts: set[str]) -> str:
    """A pattern for these lines that no row matches, if their starts allow one."""
    if any(map(str.isdigit, row_starts)):
        row_starts = row_starts | set(string.digits)
    first_words = {re.sub(r"(?<=\S)[\s0-9].*", "", text) for text in texts}
    if len(first_words) == 1 and (word := first_words.pop())[0] in row_starts:
        return f"/{in_a_pattern(word)}.*/"
    listed = character_class(row_starts | {"\n"}).replace(string.digits, "0-9")
    return f"/[^{listed[1:]}.*/"
