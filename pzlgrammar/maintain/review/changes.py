"""How two versions differ on a text."""

import re
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from itertools import product
from typing import NamedTuple

from pzlgrammar.maintain.review.readings import Reading
from pzlgrammar.maintain.review.remarks import Alarm, Remark
from pzlgrammar.maintain.review.running import CannotRun, Running, Sample
from pzlgrammar.words import count


class Verdict(Enum):
    """The worst first."""

    ANOTHER_PUZZLE = "ANOTHER PUZZLE"
    NOW_REFUSED = "now refused"
    NOW_ACCEPTED = "now accepted"
    ANOTHER_CALL = "another result from another call"
    OTHER_WARNINGS = "same puzzle with other warnings"
    OTHER_PROBLEMS = "same puzzle with other broken rules"
    OTHER_LINES = "same puzzle at another line"
    ANOTHER_ERROR = "refused with another code"
    ANOTHER_LIMIT = "refused at another limit"
    ANOTHER_TREE = "same puzzle from another tree"
    OTHER_WORDS = "same code in other words or at another place"


class Change(NamedTuple):
    text: str
    verdict: Verdict
    before: Reading
    after: Reading
    #: The file or the writer that the text is from. A generated text has none.
    origin: str = ""
    is_file: bool = False
    #: Whether the file was read with no format named.
    is_detected: bool = False
    #: How often the file's text was repeated.
    copies: int = 1
    remarks: Sequence[Remark] = ()

    @property
    def caption(self) -> str:
        if self.copies > 1:
            return f"{self.origin} repeated {self.copies} times"
        return f"{self.origin} with no format named" if self.is_detected else self.origin

    @property
    def alarm(self) -> Alarm | None:
        return self.remarks[0].alarm if self.remarks else None

    @property
    def is_telling(self) -> bool:
        """Whether a caller would get other puzzles."""
        return self.verdict in (Verdict.ANOTHER_PUZZLE, Verdict.NOW_REFUSED, Verdict.NOW_ACCEPTED)

    @property
    def is_behaviour(self) -> bool:
        """Whether a program could go wrong by it. None may depend on a tree or on wording."""
        return self.verdict not in (Verdict.ANOTHER_TREE, Verdict.OTHER_WORDS)

    @property
    def rank(self) -> tuple[int, int]:
        """The worst is the least."""
        return list(Verdict).index(self.verdict), [*Alarm, None].index(self.alarm)

    @property
    def handovers(self) -> list[tuple[str, str]]:
        """A grammar that reads less of the text than before, and one that reads more."""
        if not (self.before.tree and self.after.tree and self.after.format):
            return []
        old, new = self.before.grammars(), self.after.grammars()
        return list(product(old - new, new - old))

    @property
    def cause(self) -> object:
        """What changes have alike, if one edit is likely behind them all."""
        return self.verdict, self._first_other_field(), tuple(self.handovers)

    @property
    def sides(self) -> tuple[list[str], list[str]]:
        """The lines that show the difference."""
        before, after = self.before, self.after
        if self.verdict is Verdict.ANOTHER_PUZZLE and len(before.puzzles) == len(after.puzzles) > 1:
            pairs = enumerate(zip(before.puzzles, after.puzzles, strict=True))
            first = next((at for at, (old, new) in pairs if old != new), 0)
            before, after = (r._replace(puzzles=[r.puzzles[first]]) for r in (before, after))
        return _shown(before, self.verdict), _shown(after, self.verdict)

    @property
    def extent(self) -> str | None:
        """How many of several puzzles are read otherwise. The sides show the first."""
        before, after = self.before.puzzles, self.after.puzzles
        if self.verdict is not Verdict.ANOTHER_PUZZLE or max(len(before), len(after)) < 2:
            return None
        if len(before) != len(after):
            return f"{count(len(after), 'puzzle')} in place of {len(before):,}"
        others = [n for n, (a, b) in enumerate(zip(before, after, strict=True), 1) if a != b]
        return (
            f"{len(others):,} of {len(after):,} puzzles, from number {others[0]}"
            if others
            else None
        )

    def _first_other_field(self) -> str | None:
        for old, new in zip(self.before.puzzles, self.after.puzzles, strict=False):
            for name in old | new:
                if old.get(name) != new.get(name):
                    return name
        return None


class Cause(NamedTuple):
    """The change that shows a cause best, and the others of its kind."""

    change: Change
    others: Sequence[Change] = ()


def causes(changes: Iterable[Change]) -> list[Cause]:
    """The worst first, and of each the shortest text."""
    groups: dict[object, list[Change]] = {}
    for change in sorted(changes, key=lambda c: (c.rank, c.is_detected, len(c.text))):
        groups.setdefault(change.cause, []).append(change)
    return [Cause(first, others) for first, *others in groups.values()]


class Pair(NamedTuple):
    old: Running
    new: Running
    #: Is told of each stage of the work.
    progress: Callable[[str], None]

    @property
    def sides(self) -> tuple[Running, Running]:
        return self.old, self.new

    def read(self, sample: Sample, path: str | None = None) -> tuple[Reading, Reading]:
        """A crash of the old version counts as a refusal, since a change may be its cure.

        So does a crash of both on a generated text. A file, which has a `path`, must not crash
        the new version at all.
        """
        waiting = self.old.start_reading(sample), self.new.start_reading(sample)
        before, after = (wait() for wait in waiting)
        if after.error and after.has_crashed and (path or not before.has_crashed):
            reason = f"{after.error.message}\n  while reading {path or sample}"
            raise CannotRun(self.new.version, reason)
        return before, after

    def change(self, sample: Sample, text: str) -> Change | None:
        return change_between(*self.read(sample), text)


def change_between(before: Reading, after: Reading, text: str) -> Change | None:
    verdict = _verdict(before, after)
    return Change(text, verdict, before, after) if verdict else None


def _verdict(before: Reading, after: Reading) -> Verdict | None:
    if bool(before.error) != bool(after.error):
        return Verdict.NOW_REFUSED if after.error else Verdict.NOW_ACCEPTED
    if before.error and after.error and before.error.code != after.error.code:
        return Verdict.ANOTHER_ERROR
    # An older version may lack a field, which is the same as an empty one.
    if not after.error and before.content != after.content and before.lines() != after.lines():
        return Verdict.ANOTHER_PUZZLE
    calls = before.calls.keys() & after.calls.keys()
    has_snapshots = before.problems is not None and after.problems is not None
    differences = {
        Verdict.ANOTHER_CALL: any(before.calls[call] != after.calls[call] for call in calls),
        Verdict.OTHER_WARNINGS: _codes(before) != _codes(after),
        Verdict.OTHER_PROBLEMS: has_snapshots and _broken_rules(before) != _broken_rules(after),
        Verdict.OTHER_LINES: before.starts != after.starts,
        Verdict.ANOTHER_LIMIT: _limit(before) != _limit(after),
        Verdict.ANOTHER_TREE: has_snapshots and before.tree != after.tree,
        Verdict.OTHER_WORDS: (before.error, before.warnings) != (after.error, after.warnings),
    }
    return next((verdict for verdict, differs in differences.items() if differs), None)


def _limit(reading: Reading) -> list[str]:
    """Only the message of this error tells where the limit is."""
    error = reading.error
    return re.findall("[0-9]+", error.message) if error and error.code == "limit" else []


def _codes(reading: Reading) -> list[str]:
    return [warning.code for warning in reading.warnings]


def _broken_rules(reading: Reading) -> list[str]:
    return [line.partition(":")[0] for line in reading.problems or ()]


def _shown(reading: Reading, verdict: Verdict) -> list[str]:
    warnings = [line for warning in reading.warnings for line in warning.text.split("\n")]
    match verdict:
        case Verdict.ANOTHER_CALL:
            return [f"{call}: {str(value)[:200]}" for call, value in reading.calls.items()]
        case Verdict.OTHER_WARNINGS | Verdict.OTHER_WORDS if not reading.error:
            return warnings
        case Verdict.OTHER_PROBLEMS:
            return [*(reading.problems or ())]
        case Verdict.OTHER_LINES:
            return [f"puzzle {n} is at line {line}" for n, line in enumerate(reading.starts, 1)]
        case Verdict.ANOTHER_TREE:
            return [*reading.tree]
    return reading.lines()
