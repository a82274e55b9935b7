"""How two versions of one format differ on texts: in each mode, and on the writers' output."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pzlgrammar.engine import Format
from pzlgrammar.engine.grammars import data_folder
from pzlgrammar.errors import GrammarError
from pzlgrammar.maintain.changes import Change, Pair
from pzlgrammar.maintain.corpus import CorpusFile, corpus_files
from pzlgrammar.maintain.outcomes import Verdict, verdict
from pzlgrammar.maintain.witnesses import TRIES, Search
from pzlgrammar.maintain.writers import misread_output
from pzlgrammar.words import count

_GRAVE = {
    Verdict.ANOTHER_PUZZLE: "a text gives another puzzle",
    Verdict.NOW_REFUSED: "a text is now refused",
}
_DETECTED = " with the format detected"
_NO_PROOF = (
    f"The search tried {TRIES:,} generated texts. Finding none is not a proof that none exists."
)


class Section(NamedTuple):
    title: str
    summary: str
    changes: Sequence[Change]
    footnote: str = ""
    #: What the report's last lines say if a change here is a telling one.
    alarm: str = ""

    @property
    def alarms(self) -> list[str]:
        remarks = [remark.alarm.value for change in self.changes for remark in change.remarks]
        verdicts = [
            _GRAVE[c.verdict] for c in self.changes if c.verdict in _GRAVE and not self.alarm
        ]
        return (
            verdicts
            + remarks
            + [self.alarm] * any(self.alarm and c.is_telling for c in self.changes)
        )


class Behaviour:
    def __init__(
        self, format: Format, pair: Pair, files: Sequence[CorpusFile], changed: set[str]
    ) -> None:
        self._format, self._pair = format, pair
        self._is_built_in = not pair.new.notation
        self._has_strict_mode = format.is_pzl and self._is_built_in
        self._files = [file for file in files if file.format in (format.name, None)]
        examples = corpus_files([data_folder("examples")] * self._is_built_in, pair.old.grammars)
        seeds = [file.text for file in [*files, *examples] if file.format == format.name]
        self._search = Search(format, pair, changed, seeds, self._has_strict_mode)

    def sections(self) -> list[Section]:
        name, witnesses = self._format.name, self._search.witnesses(strict=False)
        files = self._file_changes(name, strict=False)
        if self._is_built_in:
            paths = {change.origin for change in files}
            files += [
                change._replace(origin=f"{change.origin}{_DETECTED}")
                for change in self._file_changes(None, strict=False)
                if change.origin not in paths
            ]
        unknown = {file.path for file in self._files if not file.format}
        read = len(self._files) - len(unknown)
        read += sum(c.origin.removesuffix(_DETECTED) in unknown for c in files)
        summary = f"{len(files)} of {count(read, 'file')} read differently"
        sections = [
            Section("Corpus", summary if read else "no file; name some with --corpus", files),
            Section("Witnesses", "" if witnesses else "none found", witnesses, _NO_PROOF),
        ]
        if self._has_strict_mode:
            sections.append(self._strict_mode([*files, *witnesses]))
        if self._is_built_in and self._format.write:
            readings = [*(change.before for change in witnesses), *self._search.familiar]
            misread = list(misread_output(self._format, self._pair, readings))
            summary = "THEIR OUTPUT IS NOT READ AS IT WAS" if misread else "still read"
            alarm = "a writer's output is no longer read"
            sections.append(Section("Writers", summary, misread, alarm=alarm))
        return sections

    def _strict_mode(self, shown: list[Change]) -> Section:
        seen = {(change.origin, change.text, change.verdict) for change in shown}
        changes = self._file_changes(self._format.name, strict=True)
        changes += self._search.witnesses(strict=True)
        changes = [c._replace(is_repeat=(c.origin, c.text, c.verdict) in seen) for c in changes]
        changes = [change for change in changes if change.is_telling or not change.is_repeat]
        if not any(change.is_telling for change in changes):
            return Section("Strict mode", "takes the same texts, as far as was tried", changes)
        others = [k.grammar_name for k in self._format.order if k not in self._format.strict_order]
        footnote = "This says that pzl itself has changed."
        if others and any(change.verdict is Verdict.NOW_ACCEPTED for change in changes):
            place = f"{others[0]}.lark" if len(others) == 1 else "a dialect's grammar"
            footnote += f" If it has not, edit {place} instead."
        return Section("Strict mode", "CHANGED", changes, footnote, "strict mode changes")

    def _file_changes(self, format: str | None, *, strict: bool) -> list[Change]:
        return sorted(self._changes(format, strict), key=lambda change: change.rank)

    def _changes(self, format: str | None, strict: bool) -> Iterator[Change]:
        for file in self._files:
            try:
                before, after = (side.read(file.data, format, strict=strict) for side in self._pair)
            except GrammarError:
                if format:
                    raise
                continue  # detection met another format's broken grammar, which has its own report
            kind = verdict(before, after)
            # For a file of no known format, or a guess at one, another error says nothing.
            if kind and (kind is not Verdict.ANOTHER_ERROR or (file.format and format)):
                change = Change(file.text, kind, before, after, file.path, is_file=True)
                is_own = change.is_telling and format
                yield self._search.remarked(change, strict) if is_own else change
