"""Takes each puzzle out of Lark's tree as soon as it is whole, so that a long file can stream.

Lark calls a transformer's methods while it parses. One compiled grammar serves all readings at
once, so the methods find their reading's harvest in a context variable.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

from lark import Token, Tree

from pzlgrammar.formats.notation.meanings import Meanings
from pzlgrammar.formats.standard import names

_current: ContextVar["Harvest"] = ContextVar("harvest")


class Harvest:
    def __init__(self) -> None:
        self.has_begun = False
        #: The stub that stays in the tree, to which Lark gives the place, and the children.
        self.puzzles: list[tuple[Tree[Token], list[Any]]] = []
        #: The titles, sizes, notes and counts up to the end of the first puzzle.
        self.headers: list[Tree[Token]] = []
        #: What the rules around the puzzles held.
        self.outside: list[Tree[Token]] = []
        #: The rows and the cells of the puzzle that is not yet whole.
        self.rows: list[Tree[Token]] = []
        self.cells: list[Tree[Token]] = []

    @contextmanager
    def gathering(self) -> Iterator[None]:
        before = _current.set(self)
        try:
            yield
        finally:
            _current.reset(before)

    def take_puzzles(self, *, but_the_last: bool = False) -> list[Tree[Token]]:
        taken = self.puzzles[: -1 if but_the_last else None]
        del self.puzzles[: len(taken)]
        return [Tree(stub.data, children, stub.meta) for stub, children in taken]


class Harvester:
    """The transformer. For a rule that has no method, Lark builds its usual tree."""

    def __init__(self, meanings: Meanings, meaning_of: Callable[[str], str]) -> None:
        # Lark looks rules up as attributes, and no rule can have these mangled names.
        self.__meanings, self.__meaning_of = meanings, meaning_of

    def __getattr__(self, rule: str) -> Callable[[list[Any]], Tree[Token]]:
        name = self.__meaning_of(rule)
        if name in self.__meanings.outer:
            return partial(_outer, re.sub(r"^__(.+)_(?:plus|star)_[0-9]+$", r"\1", name))
        if name in self.__meanings.names:
            if name == "puzzle":
                return _puzzle
            if name in self.__meanings.rows:
                return partial(_row, name)
            if name in names.ALL_CELLS:
                return partial(_cell, name)
            if names.is_header(name) or name == "count":
                return partial(_header, name)
        raise AttributeError(rule)


def _puzzle(children: list[Any]) -> Tree[Token]:
    harvest, stub = _current.get(), Tree[Token]("puzzle", [])
    harvest.has_begun = True
    harvest.puzzles.append((stub, children))
    harvest.rows.clear()
    harvest.cells.clear()
    return stub


def _outer(name: str, children: list[Any]) -> Tree[Token]:
    if not (harvest := _current.get()).has_begun:  # the file may yet be one puzzle without a rule
        return Tree(name, children)
    if others := [child for child in children if getattr(child, "data", None) != "puzzle"]:
        harvest.outside.append(Tree(name, others))
    return Tree(name, [])


def _row(name: str, children: list[Any]) -> Tree[Token]:
    _current.get().rows.append(row := Tree(name, children))
    return row


def _cell(name: str, children: list[Any]) -> Tree[Token]:
    _current.get().cells.append(cell := Tree(name, children))
    return cell


def _header(name: str, children: list[Any]) -> Tree[Token]:
    header = Tree(name, children)
    if not (harvest := _current.get()).has_begun:
        harvest.headers.append(header)
    return header
