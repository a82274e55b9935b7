"""What a change to the grammars does, a format at a time."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from pzlgrammar.api import table
from pzlgrammar.engine import Format
from pzlgrammar.engine.grammars import file_name
from pzlgrammar.errors import GrammarError
from pzlgrammar.maintain.advice import Advice, advice
from pzlgrammar.maintain.behaviour import Behaviour, Comparison, Detected, detected
from pzlgrammar.maintain.changes import Pair, RuleChange, Verdict
from pzlgrammar.maintain.corpus import CorpusFile
from pzlgrammar.maintain.outline import Definition, outline
from pzlgrammar.maintain.removals import Removal, removal
from pzlgrammar.maintain.versions import Version
from pzlgrammar.maintain.watch import Runaway


@dataclass
class FormatReview:
    """It is named for a grammar's file where no format uses that grammar."""

    name: str
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    rules: list[RuleChange] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    #: None where an error has stopped the review.
    behaviour: Behaviour | None = None
    advice: Advice | None = None
    removal: Removal | None = None

    @property
    def differs(self) -> bool:
        return bool(self.added or self.removed or self.rules or self.errors)

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        try:
            yield
        except (GrammarError, Runaway) as error:
            if str(error) not in self.errors:
                self.errors.append(str(error))


class Review(NamedTuple):
    old: str
    new: str
    #: Only the formats that differ.
    formats: list[FormatReview]
    #: The Python files that differ.
    python: list[str]


def review(pair: Pair, corpus: Iterable[CorpusFile], only: Format | None = None) -> Review:
    """Notations need their game as `only`."""
    formats = [only] if only and pair.new.notation else table.READABLE
    changed = [item for format in formats if (item := _compare_rules(format, pair)).differs]
    reviews = [item for item in changed if not only or item.name == only.name]
    unused = [] if pair.new.notation else _unused_grammars(pair)
    files = list(corpus) if reviews or unused else []
    sound = [item for item in reviews if not item.errors]
    found = _detected(files, pair, sound) if sound else []
    for item in sound:
        if not item.errors:
            _compare_behaviour(item, pair, found, [other.name for other in changed])
    reviews += [_review_unused(name, pair, files) for name in unused]
    return Review(pair.old.label, pair.new.label, reviews, _changed_python(pair))


def _compare_rules(format: Format, pair: Pair) -> FormatReview:
    item = FormatReview(format.name)
    old, new = (side.sources(format) for side in pair)
    if pair.old.notation in old and pair.new.notation:  # two notations may have different names
        old[pair.new.notation] = old.pop(pair.old.notation)
    if old == new:
        return item
    for side in pair:
        for name in side.grammar_names(format):
            with item.noting_errors():
                side.compiled(format, name)
    item.added = [name for name in new if name not in old]
    item.removed = [name for name in old if name not in new]
    for name in new | old:
        with suppress(GrammarError):  # what is not Lark has just been reported
            item.rules += _rule_changes(name, old.get(name, ""), new.get(name, ""))
    return item


def _rule_changes(name: str, old: str, new: str) -> list[RuleChange]:
    before, after = (outline(source, name).definitions for source in (old, new))
    return [
        RuleChange(name, before.get(key), after.get(key))
        for key in after | before
        if not _is_same(before.get(key), after.get(key))
    ]


def _is_same(before: Definition | None, after: Definition | None) -> bool:
    return before is not None and after is not None and before.tree == after.tree


def _detected(files: Sequence[CorpusFile], pair: Pair, items: list[FormatReview]) -> list[Detected]:
    if pair.new.notation:  # a notation is never detected
        return [Detected(file, frozenset(), None) for file in files]
    try:
        return list(detected(files, pair))
    except Runaway as error:
        for item in items:
            item.errors.append(str(error))
        return []


def _compare_behaviour(
    item: FormatReview, pair: Pair, corpus: Sequence[Detected], changed_formats: list[str]
) -> None:
    format, names = table.named(item.name), {rule.definition.name for rule in item.rules}
    with item.noting_errors():
        item.behaviour = Comparison(format, pair, corpus).behaviour(names, changed_formats)
        strict = item.behaviour.strict or ()
        if accepted := [change for change in strict if change.verdict is Verdict.NOW_ACCEPTED]:
            item.advice = advice(format, pair, item.rules, accepted)


def _unused_grammars(pair: Pair) -> list[str]:
    """Those that differ, and that today's Python reads no format with."""
    old, new = (side.grammars.edited for side in pair)
    differing = {name for name in old | new if old.get(name) != new.get(name)}
    return sorted(differing - _used(pair.old) - _used(pair.new))


def _used(side: Version) -> set[str]:
    return {name for format in table.READABLE for name in side.sources(format)}


def _review_unused(name: str, pair: Pair, files: Sequence[CorpusFile]) -> FormatReview:
    item = FormatReview(file_name(name))
    if name in pair.new.grammars.edited:
        item.errors.append(
            f"no format uses {item.name}\n"
            "  hint: give it a transformer and a place in its format's `order`, in the Python that "
            "runs this review"
        )
        return item
    item.removed.append(name)
    with item.noting_errors():
        item.removal = removal(name, pair, files)
    return item


def _changed_python(pair: Pair) -> list[str]:
    old, new = (side.python for side in pair)
    if not (old and new):
        return []
    return sorted(path for path in {*old, *new} if old.get(path) != new.get(path))
