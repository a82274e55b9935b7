"""Walks a JSON file, into its collections and past one puzzle at a time."""

import re
from collections.abc import Iterator
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine import Event, Fault, Heading, Omission, Window
from pzlgrammar.errors import PuzzleError
from pzlgrammar.formats import json_text
from pzlgrammar.formats.json import roles, sizes
from pzlgrammar.formats.json.grids import Entry
from pzlgrammar.formats.standard.game_choice import GameChooser
from pzlgrammar.puzzles import Metadata, Puzzle, described, fields
from pzlgrammar.words import quoted

_AT_ONCE = 1 << 18


class Reader:
    def __init__(self, window: Window) -> None:
        self._window, self._chooser = window, GameChooser(window)
        self._is_first = True
        self._said: set[str] = set()
        #: The other values of the objects that hold the puzzles.
        self._heading: list[tuple[str, str]] = []
        self._is_heading_due = False
        #: The sizes among them, which hold for every grid that follows.
        self._stated: sizes.Stated = {}

    def events(self) -> Iterator[Event]:
        window = self._window
        while window.skip(json_text.SPACE):
            start = window.position
            try:
                yield from self._value(0, None)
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
        if self._is_heading_due:  # a writer has begun by now, and would not keep it
            yield from (self._next_heading(), Omission("the values after its last puzzle"))

    def _value(self, depth: int, key: str | None) -> Iterator[Event]:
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
                yield from self._members(depth)
                return
            value, size = json_text.value_at(window, depth)
        if key is not None and key.lower() in roles.SOLUTION_KEYS and roles.holds_grids(value):
            yield window.warning(Fault("not-kept", f"the list {quoted(key)} is left out"))
        elif _is_a_collection(value) or value == []:
            yield from self._members(depth)
            return
        elif key is not None and not roles.holds_grids(value) and not _has_lost_its_grid(value):
            self._note(key, value)
        else:
            yield from self._puzzle(value, key, size)
        window.advance(size)

    def _members(self, depth: int) -> Iterator[Event]:
        for key in json_text.members(self._window):
            yield from self._value(depth + 1, key)

    def _note(self, key: str, value: Any) -> None:
        if value is not None:
            self._heading.append((key, json_text.as_a_note(value)))
            self._is_heading_due = True
            self._stated |= sizes.stated_in({key: value})

    def _next_heading(self) -> Heading:
        notes, self._is_heading_due = dict(Metadata(self._heading)), False
        return Heading(notes.pop("title", None) or notes.pop("name", None), fields.metadata(notes))

    def _puzzle(self, value: Any, title: str | None, size: int) -> Iterator[Event]:
        window = self._window
        if self._is_heading_due and self._is_first:
            yield self._next_heading()
        if roles.is_own(value):
            yield from self._chooser.finish()
            yield self._own(value, title)
        else:
            entry = Entry(value, title, self._stated, window, self._said)
            yield from self._chooser.add(entry.read, window.position, size)
        self._is_first = False

    def _own(self, data: dict[str, Any], title: str | None) -> Event:
        window = self._window
        try:
            json_text.refuse_repeated_keys(data)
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
        if self._is_first:
            return heading
        message = (
            "a second collection starts here; its puzzles are read, its title and notes are not"
        )
        return window.warning(Fault("second-collection", message))


def _under_its_key(puzzle: Puzzle, key: str | None) -> Puzzle:
    """The key is the title, or else the id of a puzzle that has another."""
    if not key or key == puzzle.title:
        return puzzle
    if not puzzle.title:
        return puzzle.replace(title=key)
    return puzzle.replace(metadata=Metadata([*puzzle.metadata.items(), ("id", key)]))


def _is_a_collection(value: Any) -> bool:
    if isinstance(value, list):
        return roles.is_a_list_of_puzzles(value)
    is_other = isinstance(value, dict) and not roles.is_own(value) and not roles.puzzle_key(value)
    return is_other and roles.holds_grids(
        {k: v for k, v in value.items() if k.lower() not in roles.SOLUTION_KEYS}
    )


def _has_lost_its_grid(value: Any) -> bool:
    return isinstance(value, dict) and not value.keys().isdisjoint(roles.SOLUTION_KEYS)
