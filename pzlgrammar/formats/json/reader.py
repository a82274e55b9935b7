"""Walks a JSON file, into its collections and past one puzzle at a time."""

import re
from collections.abc import Generator, Iterator
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Event, Fault, Heading, Window
from pzlgrammar.errors import PuzzleError
from pzlgrammar.formats import json_text
from pzlgrammar.formats.json import roles
from pzlgrammar.formats.json.grids import Entry
from pzlgrammar.formats.json.groups import Group, names_only_a_list
from pzlgrammar.formats.standard.game_choice import GameChooser
from pzlgrammar.puzzles import GAMES, Metadata, Puzzle, described, field_names, fields
from pzlgrammar.words import quoted

_AT_ONCE = 1 << 18
_GAP = 1 << 12  # the most white space that is looked through for a further value


class Reader:
    def __init__(self, window: Window) -> None:
        self._window, self._chooser = window, GameChooser(window)
        self._said: set[str] = set()
        #: The other values of the object that holds all of the puzzles.
        self._heading: list[tuple[str, str]] = []
        self._is_heading_due = False
        self._puzzles = 0

    def events(self) -> Iterator[Event]:
        window = self._window
        while window.skip(json_text.SPACE):
            start = window.position
            try:
                yield from self._value(0, None, Group(is_the_collection=not self._puzzles))
            except Fault as fault:
                yield from self._chooser.finish()
                # Only a value that starts a line is surely the next one, and no part of this.
                following = re.search(r"\n(?=[{\[])", window.ahead(limits.LINE))
                if window.position > start or fault.code == "limit" or not following:
                    raise window.error(fault) from None
                fault.at = min(fault.at, following.start())
                yield window.error(fault)
                window.advance(following.end())
        yield from self._chooser.finish()
        if self._is_heading_due:
            yield self._next_heading()

    def _value(
        self, depth: int, key: str | None, group: Group, beside: int = 0
    ) -> Generator[Event, None, Any]:
        """Read any value. One that is a note on its group is given back, and not kept here.

        `beside` is the number of puzzles in the lists that stand in the same object.
        """
        window = self._window
        if depth > limits.NESTING:
            raise Fault.too_deep()
        try:
            value, size = json_text.value_at(window, depth, _AT_ONCE)
        except Fault as fault:
            # Within a collection, the puzzles in front of a fault can still be read.
            head = window.ahead(_AT_ONCE)
            is_lost = fault.code == "bad-json" and (head[:1] != "[" or "\n[" in head)
            if head[:1] in ("[", "{") and not is_lost and roles.opens_several(head):
                yield from self._members(depth, group.under(key), None)
                return None
            value, size = json_text.value_at(window, depth)
        if key is not None and _is_a_note(value, beside):
            window.advance(size)
            return value
        if roles.is_a_pair(value):
            value = {"puzzle": value[0], "solution": value[1]}
            key = None if names_only_a_list(key) else key
        if key is not None and key.lower() in roles.SOLUTION_KEYS and roles.holds_grids(value):
            yield window.warning(Fault("not-kept", f"the list {quoted(key)} is left out"))
        elif is_a_collection(value) or value == []:
            if depth == 0 and window.ahead(size + _GAP)[size:].strip():
                group = group.one_of_several()
            yield from self._members(depth, group.under(key), value)
            return None
        else:
            yield from self._puzzle(value, key, size, group)
        window.advance(size)
        return None

    def _members(self, depth: int, group: Group, whole: Any) -> Iterator[Event]:
        """`whole` is the array or object, unless it is too long to be decoded at once."""
        window, puzzles_before = self._window, self._puzzles
        if window.ahead(1) == "[":
            group = group.one_of_several()
        pairs = list(json_text.pairs_in(whole))
        beside = sum(len(value) for _, value in pairs if _is_a_list_with_grids(value))
        for name, value in pairs:
            if value is not None and _is_a_note(value, beside):
                group = self._with_note(group, name, value)
        for key in json_text.members(window):
            start, puzzles_so_far = window.position, self._puzzles
            note = yield from self._value(depth + 1, key, group, beside)
            if whole is None and self._puzzles > puzzles_so_far + 1:
                beside += self._puzzles - puzzles_so_far
            if key is None or note is None or whole is not None:
                continue
            group = self._with_note(group, key, note)
            if self._puzzles > puzzles_before:
                yield from self._late(key, start)

    def _with_note(self, group: Group, key: str, value: Any) -> Group:
        if group.is_the_collection:
            self._heading.append((key, json_text.as_a_note(value)))
            self._is_heading_due = True
        return group.with_value(key, value)

    def _late(self, key: str, start: int) -> Iterator[Event]:
        message = f"{quoted(key)} comes after a long list, too late to go with its puzzles"
        if message not in self._said:
            self._said.add(message)
            fault = Fault("late-note", message, start - self._window.position, "put it first")
            yield self._window.warning(fault)

    def _next_heading(self) -> Heading:
        notes, self._is_heading_due = dict(Metadata(self._heading)), False
        return Heading(notes.pop("title", None) or notes.pop("name", None), fields.metadata(notes))

    def _puzzle(self, value: Any, title: str | None, size: int, group: Group) -> Iterator[Event]:
        window = self._window
        if self._is_heading_due and not self._puzzles:
            yield self._next_heading()
        if roles.is_own(value):
            yield from self._chooser.finish()
            yield self._own(value, title, group)
        else:
            entry = Entry(value, title, group, window, self._said)
            yield from self._chooser.add(entry.read, window.position, size)
        self._puzzles += 1

    def _own(self, data: dict[str, Any], title: str | None, group: Group) -> Event:
        window = self._window
        try:
            json_text.refuse_repeated_keys(data)
            data = _with_further_keys_as_notes(data, group)
            if data["kind"] != "collection":
                return _under_its_key(described(data, window.line), title)
            fields.record("a collection", data, {"kind"}, {"title", "metadata"})
            heading = Heading(
                fields.title(data.get("title")), fields.metadata(data.get("metadata"))
            )
        except Fault as fault:
            return window.error(fault)
        except PuzzleError as error:
            return window.error(json_text.refusal(error))
        if not self._puzzles:
            return heading
        message = (
            "a second collection starts here; its puzzles are read, its title and notes are not"
        )
        return window.warning(Fault("second-collection", message))


def _with_further_keys_as_notes(data: dict[str, Any], group: Group) -> dict[str, Any]:
    """Only a plain value: a list or an object under an unknown key may be a misspelt field."""
    game = GAMES.get(str(data["kind"]))
    known = field_names(game) if game else {"kind", "title", "metadata"}
    further = [key for key in data if key not in known and not isinstance(data[key], list | dict)]
    if not further and not group.notes:
        return data
    notes = [*group.notes, *fields.metadata(data.get("metadata")).items()]
    notes += [(key, json_text.as_a_note(data[key])) for key in further if data[key] is not None]
    return {key: data[key] for key in data if key not in further} | {"metadata": Metadata(notes)}


def _under_its_key(puzzle: Puzzle, key: str | None) -> Puzzle:
    """The key is the title, or else the id of a puzzle that has another."""
    if not key or key == puzzle.title:
        return puzzle
    if not puzzle.title:
        return puzzle.replace(title=key)
    return puzzle.replace(metadata=Metadata([*puzzle.metadata.items(), ("id", key)]))


def is_a_collection(value: Any) -> bool:
    if isinstance(value, list):
        return roles.is_a_list_of_puzzles(value)
    is_other = isinstance(value, dict) and not roles.is_own(value) and not roles.puzzle_key(value)
    return is_other and roles.holds_grids(
        {k: v for k, v in value.items() if k.lower() not in roles.SOLUTION_KEYS}
    )


def _is_a_list_with_grids(value: Any) -> bool:
    return isinstance(value, list) and is_a_collection(value) and roles.holds_grids(value)


def _is_a_note(value: Any, beside: int) -> bool:
    """Whether a value under a key is neither a puzzle nor a list of them."""
    if value and roles.is_a_column(value, beside):
        return True
    return not (
        value == []
        or is_a_collection(value)
        or roles.holds_grids(value)
        or _has_lost_its_grid(value)
    )


def _has_lost_its_grid(value: Any) -> bool:
    return isinstance(value, dict) and not value.keys().isdisjoint(roles.SOLUTION_KEYS)
