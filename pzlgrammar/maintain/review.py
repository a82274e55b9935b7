"""What a change to the grammars does, a format at a time."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from pzlgrammar.api import table
from pzlgrammar.engine import Format
from pzlgrammar.engine.grammars import file_name
from pzlgrammar.errors import GrammarError
from pzlgrammar.maintain.behaviour import Behaviour, Section
from pzlgrammar.maintain.changes import Pair
from pzlgrammar.maintain.corpus import CorpusFile
from pzlgrammar.maintain.outline import Definition, outline
from pzlgrammar.maintain.versions import Version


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


@dataclass
class FormatReview:
    name: str
    rules: list[RuleChange] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    sections: list[Section] = field(default_factory=list)

    @property
    def alarms(self) -> list[str]:
        return list(dict.fromkeys(alarm for section in self.sections for alarm in section.alarms))

    def attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except GrammarError as error:
            self.errors += [str(error)] * (str(error) not in self.errors)


class Review(NamedTuple):
    old: str
    new: str
    #: Only the formats that differ.
    formats: list[FormatReview]


def review(pair: Pair, corpus: Iterable[CorpusFile], only: Format | None = None) -> Review:
    """Two notations need their game as `only`."""
    reviews = [_compare_rules(format, pair) for format in ([only] if only else table.READABLE)]
    reviews += [] if only else [_compare_unused(pair)]
    reviews = [item for item in reviews if item.rules or item.errors]
    files = list(corpus) if reviews else []
    for item in reviews:
        if not item.errors:
            _compare_behaviour(item, pair, files)
    return Review(pair.old.label, pair.new.label, reviews)


def _compare_rules(format: Format, pair: Pair) -> FormatReview:
    item, (old, new) = FormatReview(format.name), (side.grammars for side in pair)
    if pair.old.notation and pair.new.notation:
        _compare_files(item, format, pair, (pair.old.notation, pair.new.notation))
        for name in sorted(old.edited.keys() & new.edited.keys() - {pair.new.notation}):
            item.rules += [] if item.errors else _rule_changes(pair, (name, name))
    elif any(old.edited.get(name) != new.edited.get(name) for name in format.transformers):
        for name in format.transformers:
            if (name in old.edited) == (name in new.edited):
                _compare_files(item, format, pair, (name, name))
            else:
                has, lacks = (old, new) if name in old.edited else (new, old)
                item.errors.append(f"{has.path(name)} has no counterpart in {lacks.origin}")
    return item


def _compare_files(item: FormatReview, format: Format, pair: Pair, names: tuple[str, str]) -> None:
    for side, name in zip(pair, names, strict=True):
        item.attempt(partial(side.compiled, format, name))
    with suppress(GrammarError):  # what is not Lark has just been reported
        item.rules += _rule_changes(pair, names)


def _rule_changes(pair: Pair, names: tuple[str, str]) -> list[RuleChange]:
    before, after = map(_definitions, pair, names)
    return [
        RuleChange(file_name(names[key in after]), before.get(key), after.get(key))
        for key in after | before
        if key not in before or key not in after or before[key].tree != after[key].tree
    ]


def _definitions(side: Version, name: str) -> dict[str, Definition]:
    return outline(side.grammars.edited.get(name, ""), side.grammars.path(name)).definitions


def _compare_unused(pair: Pair) -> FormatReview:
    old, new = (side.grammars.edited for side in pair)
    differing = sorted({name for name, _ in old.items() ^ new.items()} - set(table.GRAMMARS))
    return FormatReview("other files", errors=[f"no format uses {name}.lark" for name in differing])


def _compare_behaviour(item: FormatReview, pair: Pair, files: list[CorpusFile]) -> None:
    changed, format = {rule.definition.name for rule in item.rules}, table.named(item.name)
    item.attempt(lambda: item.sections.extend(Behaviour(format, pair, files, changed).sections()))
