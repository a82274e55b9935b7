"""What a change to the grammars does, a format at a time."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from pzlgrammar.api import table
from pzlgrammar.engine import Format
from pzlgrammar.engine.grammars import Grammars, data_folder
from pzlgrammar.errors import GrammarError
from pzlgrammar.maintain.corpus import CorpusFile, corpus_files, own_corpus
from pzlgrammar.maintain.outcomes import Outcome, Verdict, outcome, verdict
from pzlgrammar.maintain.outline import Definition, outline
from pzlgrammar.maintain.versions import Version
from pzlgrammar.maintain.witnesses import Search, Witness


class RuleChange(NamedTuple):
    file: str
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


class FileChange(NamedTuple):
    path: str
    verdict: Verdict
    #: How the file was read, if not plainly as this format.
    mode: str
    data: bytes
    before: Outcome
    after: Outcome


@dataclass
class FormatReview:
    name: str
    rules: list[RuleChange] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    files: list[FileChange] = field(default_factory=list)
    files_read: int = 0
    witnesses: list[Witness] = field(default_factory=list)


class Review(NamedTuple):
    old: str
    new: str
    #: Only the formats that differ.
    formats: list[FormatReview]


def review(old: Version, new: Version, corpus: Sequence[str] | None = None) -> Review:
    reviews = [_compare_rules(format, old.grammars, new.grammars) for format in table.READABLE]
    reviews.append(_compare_unused(old.grammars, new.grammars))
    reviews = [item for item in reviews if item.rules or item.errors]
    files = list(corpus_files(corpus or own_corpus(), old.grammars)) if reviews else []
    for item in reviews:
        try:
            if not item.errors:
                _compare_behaviour(item, old.grammars, new.grammars, files)
        except GrammarError as error:
            item.errors.append(str(error))
    worst_first = list(Verdict)
    for item in reviews:
        item.files.sort(key=lambda change: worst_first.index(change.verdict))
    return Review(old.label, new.label, reviews)


def _compare_rules(format: Format, old: Grammars, new: Grammars) -> FormatReview:
    item = FormatReview(format.name)
    if all(old.edited.get(name) == new.edited.get(name) for name in format.transformers):
        return item
    for name in format.transformers:
        if (name in old.edited) != (name in new.edited):
            has, lacks = (old, new) if name in old.edited else (new, old)
            item.errors.append(f"{has.path(name)} has no counterpart in {lacks.origin}")
            continue
        for side in (old, new):
            try:
                format.transformers[name].of(side)
            except GrammarError as error:
                if str(error) not in item.errors:
                    item.errors.append(str(error))
        with suppress(GrammarError):  # what is not Lark has just been reported
            before, after = (_definitions(name, side) for side in (old, new))
            item.rules += [
                RuleChange(f"{name}.lark", before.get(key), after.get(key))
                for key in after | before
                if key not in before or key not in after or before[key].tree != after[key].tree
            ]
    return item


def _compare_unused(old: Grammars, new: Grammars) -> FormatReview:
    used = set(table.GRAMMARS)
    differing = sorted({name for name, _ in old.edited.items() ^ new.edited.items()} - used)
    return FormatReview("other files", errors=[f"no format uses {name}.lark" for name in differing])


def _definitions(name: str, side: Grammars) -> dict[str, Definition]:
    return outline(side.edited.get(name, ""), side.path(name)).definitions


def _compare_behaviour(
    item: FormatReview, old: Grammars, new: Grammars, files: list[CorpusFile]
) -> None:
    name, reviewed = item.name, table.named(item.name)
    modes: dict[str, tuple[str | None, bool]] = {"": (name, False)}
    if reviewed.is_pzl:
        modes["in strict mode"] = (name, True)
    modes["with the format detected"] = (None, False)
    seeds = []
    for path, data, format in files:
        if format not in (name, None):
            continue
        item.files_read += format == name
        for mode, (read_as, strict) in modes.items():
            try:
                before, after = (outcome(data, read_as, side, strict=strict) for side in (old, new))
            except GrammarError:
                if read_as:
                    raise
                continue  # detection met another format's broken grammar, which has its own report
            kind = verdict(before, after)
            if not mode and (before.puzzles or after.puzzles):
                seeds.append(data.decode("utf-8", "replace"))
            # For a file of no known format, or a guess at one, another error says nothing.
            if kind and (kind is not Verdict.ANOTHER_ERROR or (format and read_as)):
                item.files_read += format is None
                item.files.append(FileChange(path, kind, mode, data, before, after))
                break
    examples = corpus_files([data_folder("examples")], old)
    seeds += [file.data.decode() for file in examples if file.format == name]
    changed = {rule.definition.name for rule in item.rules}
    item.witnesses = Search(reviewed, old, new, changed, seeds).witnesses()
