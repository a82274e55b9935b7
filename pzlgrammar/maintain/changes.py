"""A text that two versions of the grammars read differently."""

from collections.abc import Sequence
from typing import NamedTuple

from pzlgrammar.maintain.outcomes import Outcome, Verdict, verdict
from pzlgrammar.maintain.remarks import Alarm, Remark
from pzlgrammar.maintain.versions import Version


class Change(NamedTuple):
    text: str
    verdict: Verdict
    before: Outcome
    after: Outcome
    #: The file or the writer that the text is from. A generated text has none.
    origin: str = ""
    is_file: bool = False
    remarks: Sequence[Remark] = ()
    #: Whether the report has shown the same for the default mode.
    is_repeat: bool = False

    @property
    def alarm(self) -> Alarm | None:
        return self.remarks[0].alarm if self.remarks else None

    @property
    def is_telling(self) -> bool:
        """Whether a caller would get other puzzles, not just another tree or message."""
        return self.verdict not in (Verdict.ANOTHER_TREE, Verdict.ANOTHER_ERROR)

    @property
    def rank(self) -> tuple[int, int]:
        """The worst is the least."""
        return list(Verdict).index(self.verdict), [*Alarm, None].index(self.alarm)


class Pair(NamedTuple):
    old: Version
    new: Version

    def change(
        self, text: str, format: str | None, *, strict: bool, with_tree: bool = True
    ) -> Change | None:
        before, after = (
            side.read(text, format, strict=strict, with_tree=with_tree) for side in self
        )
        return (kind := verdict(before, after)) and Change(text, kind, before, after)
