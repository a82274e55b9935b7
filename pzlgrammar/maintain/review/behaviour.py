"""How two versions of one format differ: on files, on generated texts, and in writing."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pzlgrammar.engine import Format
from pzlgrammar.maintain.review import witnesses, writers
from pzlgrammar.maintain.review.changes import Change, Pair, Verdict, change_between
from pzlgrammar.maintain.review.corpus import CorpusFile, examples, repetitions
from pzlgrammar.maintain.review.readings import Reading
from pzlgrammar.maintain.review.running import Depth, Sample


class Behaviour(NamedTuple):
    files_read: int
    files: list[Change]
    texts_tried: int
    witnesses: list[Change]
    #: None if the format has no strict mode, or no writer.
    strict: list[Change] | None
    writing: writers.Writing | None

    @property
    def changes(self) -> list[Change]:
        return [*self.files, *self.witnesses, *(self.strict or ())]

    @property
    def has_changed(self) -> bool:
        """In more than trees and wording."""
        is_written_otherwise = self.writing is not None and self.writing.has_changed
        return is_written_otherwise or any(change.is_behaviour for change in self.changes)


class Detected(NamedTuple):
    """A file, read with no format named, as its extension or its content leads each version to."""

    file: CorpusFile
    formats: frozenset[str | None] = frozenset()
    change: Change | None = None
    #: The one format under which that change is reported.
    owner: str | None = None
    #: The old version's reading, for the writers of its game.
    reading: Reading = Reading()


def detected(files: Sequence[CorpusFile], pair: Pair) -> Iterator[Detected]:
    """A grammar can take a file from any other format, so this is done for all of them."""
    for number, file in enumerate(files, 1):
        pair.progress(f"Detecting the format of file {number:,} of {len(files):,}")
        sample = Sample(file.data, None, depth=Depth.CLOSE, name=file.path)
        before, after = pair.read(sample, file.path)
        formats = frozenset(side.format for side in (before, after) if not side.error)
        change = _file_change(file, before, after)
        # If both versions refuse the file, the error's wording belongs to no format.
        is_of_note = change and (formats or change.is_behaviour)
        yield Detected(file, formats, change if is_of_note else None, reading=before)


def _file_change(file: CorpusFile, before: Reading, after: Reading) -> Change | None:
    change = change_between(before, after, "")
    return change and change._replace(text=file.text, origin=file.path, is_file=True)


def _without_echoes(changes: list[Change]) -> list[Change]:
    """Where `load_all` gives other puzzles, it is no news that the other calls do."""
    if any(change.is_telling for change in changes):
        return [change for change in changes if change.verdict is not Verdict.ANOTHER_CALL]
    return changes


class Comparison:
    def __init__(self, format: Format, pair: Pair, corpus: Sequence[Detected]) -> None:
        self._format, self._pair, self._corpus = format, pair, corpus
        self._is_built_in = not pair.new.version.notation
        self._has_strict_mode = format.is_pzl and self._is_built_in
        #: The files that are read as this format.
        self.files = [found.file for found in corpus if self._may_be_ours(found)]
        #: The old version's readings of those that it accepts.
        self._readings: list[Reading] = []

    def behaviour(self, changed_names: set[str]) -> Behaviour:
        files = self._file_changes(strict=False)
        strict = self._file_changes(strict=True) if self._has_strict_mode else []
        search = witnesses.Search(
            self._format, self._pair, changed_names, self._seeds(), self._has_strict_mode
        )
        generated = search.witnesses(strict=False)
        files = [search.remarked(change, False) for change in files]
        files = _without_echoes([*files, *self._detection_changes(files)])
        if self._has_strict_mode:
            strict = [search.remarked(change, True) for change in _without_echoes(strict)]
            strict += search.witnesses(strict=True)
        ours = {file.path for file in self.files if file.format}
        ours |= {f.file.path for f in self._corpus if f.file.is_named or self._is_read_as_ours(f)}
        readings = [*(change.before for change in generated), *self._readings, *search.familiar]
        readings += (found.reading for found in self._corpus)
        return Behaviour(
            files_read=len(ours | {change.origin for change in files}),
            files=files,
            texts_tried=search.tries,
            witnesses=generated,
            strict=strict if self._has_strict_mode else None,
            writing=writers.writing(self._format, self._pair, readings),
        )

    def _is_read_as_ours(self, found: Detected) -> bool:
        return self._format.name in found.formats

    def _may_be_ours(self, found: Detected) -> bool:
        if not self._format.read:
            return False
        if found.file.format:
            return found.file.format == self._format.name
        return self._is_read_as_ours(found) or not found.formats

    def _seeds(self) -> list[str]:
        known = [f for f in examples() if self._is_built_in and f.format == self._format.name]
        return [file.text for file in (*self.files, *known)]

    def _file_changes(self, *, strict: bool) -> list[Change]:
        name, changes = self._format.name, []
        for number, file in enumerate(self.files, 1):
            self._pair.progress(f"{name}: reading file {number:,} of {len(self.files):,}")
            before, after = self._pair.read(Sample(file.data, name, strict, Depth.CLOSE), file.path)
            change = _file_change(file, before, after)
            if not (before.error or strict):
                self._readings.append(before)
            # For a file of no known format, another error says nothing.
            if change and (file.format or not (before.error and after.error)):
                changes.append(change)
            if not (before.error or (change and change.is_behaviour)):
                changes += self._change_when_long(file, strict)
        return changes

    def _change_when_long(self, file: CorpusFile, strict: bool) -> list[Change]:
        """A long file takes other paths through the code than a short one."""
        is_single = self._is_built_in and self._format.single
        for copies, text in repetitions(file.text, is_single=is_single):
            sample = Sample.of(text, self._format.name, strict)
            sample = sample._replace(depth=Depth.EVERY_WAY)
            change = self._pair.change(sample, text)
            if change and change.is_behaviour:
                return [change._replace(origin=file.path, is_file=True, copies=copies)]
        return []

    def _detection_changes(self, shown: list[Change]) -> Iterator[Change]:
        """Those that add to what is shown."""
        ranks = {change.origin: change.rank[0] for change in shown}
        for file, _, change, owner, _ in self._corpus:
            if change and owner == self._format.name:
                if change.rank[0] < ranks.get(file.path, len(Verdict)):
                    yield change._replace(is_detected=True)
