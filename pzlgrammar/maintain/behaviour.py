"""How two versions of one format differ on texts: in each mode, and on the writers' output."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from pzlgrammar.api.outcomes import Outcome
from pzlgrammar.engine import Format
from pzlgrammar.errors import GrammarError
from pzlgrammar.maintain import witnesses
from pzlgrammar.maintain.changes import Change, Pair, Verdict, change_between
from pzlgrammar.maintain.corpus import CorpusFile, examples
from pzlgrammar.maintain.writers import misread_output, new_write_error


class Behaviour(NamedTuple):
    """Each list has the worst first."""

    files_read: int
    files: list[Change]
    texts_tried: int
    witnesses: list[Change]
    #: None if the format has no strict mode, or no writer.
    strict: list[Change] | None
    writers: list[Change] | None
    #: Why a notation no longer writes a puzzle that its old version wrote.
    write_error: str | None = None


class Detected(NamedTuple):
    """A file, read with no format named, as its extension or its content leads each version to."""

    file: CorpusFile
    formats: frozenset[str | None]
    change: Change | None


def detected(files: Sequence[CorpusFile], pair: Pair) -> Iterator[Detected]:
    """A grammar can take a file from any other format, so this is done for all of them."""
    for number, file in enumerate(files, 1):
        pair.new.watch.stage(f"Detecting the format of file {number:,} of {len(files):,}")
        try:
            before, after = (side.read(file.data, None, name=file.path) for side in pair)
        except GrammarError:  # detection met a broken grammar, which has its own report
            yield Detected(file, frozenset(), None)
            continue
        formats = frozenset(side.format for side in (before, after) if side.puzzles)
        # Where no format is named, another error says nothing about any.
        yield Detected(file, formats, _file_change(file, before, after) if formats else None)


def _file_change(file: CorpusFile, before: Outcome, after: Outcome) -> Change | None:
    change = change_between(before, after, "")
    return change and change._replace(text=file.text, origin=file.path, is_file=True)


class Comparison:
    def __init__(self, format: Format, pair: Pair, corpus: Sequence[Detected]) -> None:
        self._format, self._pair, self._corpus = format, pair, corpus
        self._is_built_in = not pair.new.notation
        self._has_strict_mode = format.is_pzl and self._is_built_in
        self._files = [found.file for found in corpus if self._may_be_ours(found)]

    def behaviour(self, changed_names: set[str], changed_formats: Collection[str]) -> Behaviour:
        search = witnesses.Search(
            self._format, self._pair, changed_names, self._seeds(), self._has_strict_mode
        )
        generated = search.witnesses(strict=False)
        files = self._file_changes(search, strict=False)
        files += self._detection_changes(files, changed_formats)
        ours = {file.path for file in self._files if file.format}
        ours |= {f.file.path for f in self._corpus if f.file.is_named or self._is_read_as_ours(f)}
        return Behaviour(
            files_read=len(ours | {change.origin for change in files}),
            files=sorted(files, key=lambda change: change.rank),
            texts_tried=witnesses.TRIES,
            witnesses=generated,
            strict=self._strict(search, files + generated) if self._has_strict_mode else None,
            writers=self._writers(search, generated),
            write_error=None if self._is_built_in else self._write_error(search, generated),
        )

    def _is_read_as_ours(self, found: Detected) -> bool:
        return self._format.name in found.formats

    def _may_be_ours(self, found: Detected) -> bool:
        if found.file.format:
            return found.file.format == self._format.name
        return self._is_read_as_ours(found) or not found.formats

    def _seeds(self) -> list[str]:
        known = [f for f in examples() if self._is_built_in and f.format == self._format.name]
        return [file.text for file in (*self._files, *known)]

    def _file_changes(self, search: witnesses.Search, *, strict: bool) -> list[Change]:
        name, changes = self._format.name, []
        for number, file in enumerate(self._files, 1):
            self._pair.new.watch.stage(f"{name}: reading file {number:,} of {len(self._files):,}")
            before, after = (side.read(file.data, name, strict=strict) for side in self._pair)
            change = _file_change(file, before, after)
            # For a file of no known format, another error says nothing.
            if change and (file.format or change.verdict is not Verdict.ANOTHER_ERROR):
                changes.append(search.remarked(change, strict) if change.is_telling else change)
        return sorted(changes, key=lambda change: change.rank)

    def _detection_changes(
        self, shown: list[Change], changed_formats: Collection[str]
    ) -> Iterator[Change]:
        """Those that add to what is shown, but for the ones that are about another format."""
        ranks = {change.origin: change.rank[0] for change in shown}
        for found in self._corpus:
            file, change = found.file, found.change
            if not change or change.rank[0] >= ranks.get(file.path, len(Verdict)):
                continue
            if self._is_read_as_ours(found) or found.formats.isdisjoint(changed_formats):
                yield change._replace(is_detected=True)

    def _strict(self, search: witnesses.Search, shown: list[Change]) -> list[Change]:
        seen = {(change.origin, change.text, change.verdict) for change in shown}
        changes = self._file_changes(search, strict=True) + search.witnesses(strict=True)
        changes = [c._replace(is_repeat=(c.origin, c.text, c.verdict) in seen) for c in changes]
        return [change for change in changes if change.is_telling or not change.is_repeat]

    def _writers(self, search: witnesses.Search, generated: list[Change]) -> list[Change] | None:
        if not (self._is_built_in and self._format.write):
            return None
        self._pair.new.watch.stage(f"{self._format.name}: trying the writers")
        readings = [*(change.before for change in generated), *search.familiar]
        return list(misread_output(self._format, self._pair, readings))

    def _write_error(self, search: witnesses.Search, generated: list[Change]) -> str | None:
        files = (self._pair.old.read(file.data, self._format.name) for file in self._files)
        readings = chain(files, (change.before for change in generated), search.familiar)
        return new_write_error(self._pair, readings)
