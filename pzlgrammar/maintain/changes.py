"""How two versions of the grammars differ: in a definition, or on a text."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from lark import Token

from pzlgrammar.api.outcomes import Outcome
from pzlgrammar.engine.grammars import file_name
from pzlgrammar.maintain.outline import Definition
from pzlgrammar.maintain.remarks import Alarm, Remark
from pzlgrammar.maintain.versions import Version


class RuleChange(NamedTuple):
    grammar: str
    before: Definition | None
    after: Definition | None

    @property
    def definition(self) -> Definition:
        definition = self.after or self.before
        assert definition is not None
        return definition

    @property
    def verb(self) -> str:
        return "changed" if self.before and self.after else "added" if self.after else "removed"

    @property
    def place(self) -> str:
        definition = self.definition
        name = definition.source if definition.kind == "directive" else definition.name
        return f"{name} ({file_name(self.grammar)}:{definition.line})"


class Verdict(Enum):
    """The worst first."""

    ANOTHER_PUZZLE = "ANOTHER PUZZLE"
    NOW_REFUSED = "now refused"
    NOW_ACCEPTED = "now accepted"
    OTHER_WARNINGS = "same puzzle with other warnings"
    ANOTHER_TREE = "same puzzle from another tree"
    ANOTHER_ERROR = "refused with another error"


class Change(NamedTuple):
    text: str
    verdict: Verdict
    before: Outcome
    after: Outcome
    #: The file or the writer that the text is from. A generated text has none.
    origin: str = ""
    is_file: bool = False
    #: Whether the file was read with no format named.
    is_detected: bool = False
    remarks: Sequence[Remark] = ()
    #: Whether the report has shown the same for the default mode.
    is_repeat: bool = False

    @property
    def caption(self) -> str:
        return f"{self.origin} with no format named" if self.is_detected else self.origin

    @property
    def alarm(self) -> Alarm | None:
        return self.remarks[0].alarm if self.remarks else None

    @property
    def is_telling(self) -> bool:
        """Whether a caller would get other puzzles, not just another tree or message."""
        return self.verdict in (Verdict.ANOTHER_PUZZLE, Verdict.NOW_REFUSED, Verdict.NOW_ACCEPTED)

    @property
    def rank(self) -> tuple[int, int]:
        """The worst is the least."""
        return list(Verdict).index(self.verdict), [*Alarm, None].index(self.alarm)

    @property
    def handovers(self) -> list[tuple[str, str]]:
        """The grammar that read a line before, and the other one that reads it now."""
        if self.before.error or self.after.error:
            return []
        old, new = _readers(self.before), _readers(self.after)
        pairs = [(old[line], new[line]) for line in old if new.get(line, old[line]) != old[line]]
        if not pairs and self.before.format != self.after.format:
            pairs = [(str(self.before.format), str(self.after.format))]
        return list(dict.fromkeys(pairs))

    @property
    def sides(self) -> tuple[list[str], list[str]]:
        """The lines that show the difference."""
        if self.verdict is Verdict.ANOTHER_TREE:
            return self.before.tree, self.after.tree
        if self.verdict is Verdict.OTHER_WARNINGS:
            return _warnings(self.before), _warnings(self.after)
        return self.before.lines(), self.after.lines()


class Pair(NamedTuple):
    old: Version
    new: Version

    def change(
        self, text: str, format: str, *, strict: bool, with_tree: bool = True
    ) -> Change | None:
        before, after = (
            side.read(text, format, strict=strict, with_tree=with_tree) for side in self
        )
        return change_between(before, after, text)


def change_between(before: Outcome, after: Outcome, text: str) -> Change | None:
    verdict = _verdict(before, after)
    return Change(text, verdict, before, after) if verdict else None


def _verdict(before: Outcome, after: Outcome) -> Verdict | None:
    if before.error and after.error:
        return None if before.lines() == after.lines() else Verdict.ANOTHER_ERROR
    if before.error or after.error:
        return Verdict.NOW_REFUSED if after.error else Verdict.NOW_ACCEPTED
    # Equality leaves out titles, notes and solutions, which a reviewer cares about too.
    if before.lines() != after.lines():
        return Verdict.ANOTHER_PUZZLE
    if _warnings(before) != _warnings(after):
        return Verdict.OTHER_WARNINGS
    is_same = (before.format, before.tree) == (after.format, after.tree)
    return None if is_same else Verdict.ANOTHER_TREE


def _warnings(outcome: Outcome) -> list[str]:
    return [f"line {warning.line}: {warning.message}" for warning in outcome.warnings]


def _readers(outcome: Outcome) -> dict[int | None, str]:
    """The grammar's file for each line on which a token starts."""
    return {
        token.line: file_name(record.grammar)
        for record in outcome.records
        for token in record.tree.scan_values(lambda value: isinstance(value, Token))
    }
