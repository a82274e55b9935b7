"""What one version of the grammars makes of a text, and how two outcomes differ."""

import io
from enum import Enum
from typing import NamedTuple

from pzlgrammar.api.session import Notation, Session
from pzlgrammar.api.stream import all_of
from pzlgrammar.engine import Grammars, Source
from pzlgrammar.engine.window import Options, Parsed
from pzlgrammar.errors import Diagnostic, ParseError
from pzlgrammar.maintain.printing import puzzle_lines, record_lines
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.collection import Collection
from pzlgrammar.words import count


class Verdict(Enum):
    """The worst first."""

    ANOTHER_PUZZLE = "ANOTHER PUZZLE"
    NOW_REFUSED = "now refused"
    NOW_ACCEPTED = "now accepted"
    ANOTHER_TREE = "same puzzle from another tree"
    ANOTHER_ERROR = "refused with another error"


class Outcome(NamedTuple):
    format: str | None
    puzzles: Collection[Puzzle] | None
    error: ParseError | None
    warnings: list[Diagnostic]
    tree: list[str]
    records: list[Parsed]

    @property
    def headline(self) -> str:
        """How many puzzles there are, or the size of the one."""
        assert self.puzzles
        first, *others = self.puzzles
        if others:
            return count(len(others) + 1, "puzzle")
        names = ("cells", "givens", "grid", "board")
        grid = next(getattr(first, name) for name in names if hasattr(first, name))
        return f"a puzzle of {count(grid.height, 'row')} and {count(grid.width, 'column')}"

    def lines(self) -> list[str]:
        """The puzzles or the error, as the snapshots show them."""
        if self.puzzles is None:
            return str(self.error).split("\n")
        heading = {"title": self.puzzles.title, **self.puzzles.metadata}
        lines = [f"collection {key}: {text!r}" for key, text in heading.items() if text is not None]
        for puzzle in self.puzzles:
            lines += [""] * bool(lines) + list(puzzle_lines(puzzle))
        return lines


def outcome(
    data: bytes,
    format: str | None,
    grammars: Grammars,
    *,
    strict: bool = False,
    name: str | None = None,
    with_tree: bool = True,
    notation: Notation | None = None,
) -> Outcome:
    source = Source.of_file(io.BytesIO(data), name)
    session = Session(source, format, Options(grammars, strict, with_tree), notation)
    warnings: list[Diagnostic] = []

    def records() -> list[Parsed]:
        return (session.attempt and session.attempt.window.trees) or []

    try:
        puzzles = all_of(session.events, warnings.append)
    except ParseError as error:
        return Outcome(error.format, None, error, warnings, [], records())
    assert session.attempt is not None
    read_as = session.attempt.format
    tree = list(record_lines(session)) if records() else []
    return Outcome(read_as.name, puzzles, None, warnings, tree, records())


def verdict(before: Outcome, after: Outcome) -> Verdict | None:
    if before.puzzles is None and after.puzzles is None:
        return None if before.lines() == after.lines() else Verdict.ANOTHER_ERROR
    if before.puzzles is None or after.puzzles is None:
        return Verdict.NOW_REFUSED if after.puzzles is None else Verdict.NOW_ACCEPTED
    # Equality leaves out titles, notes and solutions, which a reviewer cares about too.
    if before.lines() != after.lines():
        return Verdict.ANOTHER_PUZZLE
    return None if before.tree == after.tree else Verdict.ANOTHER_TREE


def sides(before: Outcome, after: Outcome) -> tuple[list[str], list[str]]:
    """The lines that show a difference: the puzzles or errors, or else the trees."""
    lines = before.lines(), after.lines()
    return (before.tree, after.tree) if lines[0] == lines[1] else lines
