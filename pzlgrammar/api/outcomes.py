"""All that one reading of a file gives, kept for showing or comparing."""

import io
from typing import NamedTuple

from pzlgrammar.api.printing import collection_lines, record_lines
from pzlgrammar.api.session import Session
from pzlgrammar.api.stream import all_of
from pzlgrammar.engine import Grammars, Source
from pzlgrammar.engine.window import Options, Parsed
from pzlgrammar.errors import Diagnostic, ParseError
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.collection import Collection


class Outcome(NamedTuple):
    """It has either puzzles or an error."""

    format: str | None
    puzzles: Collection[Puzzle] | None
    error: ParseError | None
    warnings: list[Diagnostic]
    tree: list[str]
    records: list[Parsed]

    def lines(self) -> list[str]:
        """The puzzles or the error, as the snapshots show them."""
        if self.puzzles is None:
            return str(self.error).split("\n")
        fields = (puzzle.to_dict() for puzzle in self.puzzles)
        return collection_lines(self.puzzles.title, self.puzzles.metadata, fields)


def outcome(
    data: bytes,
    format: str | None,
    grammars: Grammars,
    *,
    strict: bool = False,
    name: str | None = None,
) -> Outcome:
    source = Source.of_file(io.BytesIO(data), name)
    return outcome_of(Session(source, format, Options(grammars, strict, keep_trees=True)))


def outcome_of(session: Session) -> Outcome:
    warnings: list[Diagnostic] = []
    try:
        puzzles = all_of(session.events, warnings.append)
    except ParseError as error:
        return Outcome(error.format, None, error, warnings, [], session.parsed)
    assert session.attempt is not None
    tree = list(record_lines(session)) if session.parsed else []
    return Outcome(session.attempt.format.name, puzzles, None, warnings, tree, session.parsed)
