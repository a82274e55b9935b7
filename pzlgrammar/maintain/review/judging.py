"""What a change does, a format at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from pzlgrammar.api import table
from pzlgrammar.engine import Format
from pzlgrammar.engine.grammars import file_name
from pzlgrammar.maintain.review import rules
from pzlgrammar.maintain.review.advice import Advice, advice
from pzlgrammar.maintain.review.behaviour import Behaviour, Comparison, Detected, detected
from pzlgrammar.maintain.review.changes import Pair, Verdict
from pzlgrammar.maintain.review.corpus import CorpusFile, examples
from pzlgrammar.maintain.review.rules import RuleChange
from pzlgrammar.maintain.review.running import CannotRun, Running, Sample, started
from pzlgrammar.maintain.review.versions import Version

# These only show what the other layers read and write.
_NOT_COMPARED = ("pzlgrammar/cli/", "pzlgrammar/maintain/", "pzlgrammar/__main__.py")


@dataclass
class FormatReview:
    """It is named for a grammar's file, where that belongs to no format that is known here."""

    name: str
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    rules: list[RuleChange] = field(default_factory=list)
    #: Why an edit can have no effect.
    idle: list[str] = field(default_factory=list)
    behaviour: Behaviour | None = None
    advice: Advice | None = None

    @property
    def differs(self) -> bool:
        is_seen = self.behaviour and (self.behaviour.changes or self.behaviour.has_changed)
        return bool(self.added or self.removed or self.rules or is_seen)


class Review(NamedTuple):
    old: str
    new: str
    #: Only the formats that differ.
    formats: Sequence[FormatReview] = ()
    #: The Python files that differ.
    python: Sequence[str] = ()
    files_read: int = 0
    texts_tried: int = 0
    failure: CannotRun | None = None

    @property
    def has_changed(self) -> bool:
        """Whether some text is read or written otherwise, trees and wording aside."""
        return any(item.behaviour and item.behaviour.has_changed for item in self.formats)


def review(
    old: Version,
    new: Version,
    corpus: Iterable[CorpusFile],
    only: Format | None = None,
    progress: Callable[[str], None] = lambda words: None,
) -> Review:
    """Notations need their game as `only`."""
    python, files = _changed_python(old, new), list(corpus)
    try:
        progress("Compiling the grammars")
        for version in (old, new):
            if not version.notation:  # a notation's own run explains its mistakes better
                rules.require_compiling(version, rules.differing(old, new))
        with started(old) as before, started(new) as after:
            for wait in [before.start_installing(), after.start_installing()]:
                wait()
            items = _reviews(Pair(before, after, progress), files, only, bool(python))
    except CannotRun as failure:
        return Review(old.label, new.label, failure=failure)
    texts = sum(item.behaviour.texts_tried for item in items if item.behaviour)
    differing = [item for item in items if item.differs]
    return Review(old.label, new.label, differing, python, len(files), texts)


def _reviews(
    pair: Pair, corpus: list[CorpusFile], only: Format | None, has_other_python: bool
) -> list[FormatReview]:
    old, new = pair.old.version, pair.new.version
    if only and new.notation:
        _require_running(pair, only)
    formats = [only] if only and new.notation else table.FORMATS.values()
    names = {
        f.name: [*rules.grammars_of(f.name, new), *rules.grammars_of(f.name, old)] for f in formats
    }
    items = [_compare_rules(name, grammars, pair) for name, grammars in names.items()]
    edited = {item.name for item in items if item.differs}
    chosen = [
        item
        for item, format in zip(items, formats, strict=True)
        if item.differs or has_other_python or _borrows_from(format, edited)
        if only in (None, format)
    ]
    found = _detected_for(chosen, corpus, pair, is_narrowed=bool(only))
    for item in chosen:
        _compare_behaviour(item, pair, found)
    strays = set(rules.differing(old, new)).difference(*names.values())
    return chosen + [_compare_rules(file_name(name), [name], pair) for name in sorted(strays)]


def _detected_for(
    items: list[FormatReview], corpus: list[CorpusFile], pair: Pair, *, is_narrowed: bool
) -> list[Detected]:
    """Each change goes to one format that it concerns, and to an edited one before any other."""
    if not items or pair.new.version.notation:  # a notation is never detected
        return [*map(Detected, corpus)]
    names = [item.name for item in sorted(items, key=lambda item: not item.rules)]

    def owner(found: Detected) -> str | None:
        concerned = (name for name in names if name in (*found.formats, found.file.format))
        # A change that concerns none of them must still be reported, unless one was asked for.
        return next(concerned, None if is_narrowed else names[0])

    return [found._replace(owner=owner(found)) for found in detected(corpus, pair)]


def _borrows_from(format: Format, edited: set[str]) -> bool:
    """A format with no grammar of its own reads its cells by those of its games."""
    return bool(format.read and not format.has_grammars and edited.intersection(format.games))


def _require_running(pair: Pair, format: Format) -> None:
    """With no file to read, a broken version would else pass for one that refuses everything."""
    texts = [file.data for file in examples() if file.format == format.name]
    for side, data in product(pair.sides, [b""] if pair.new.version.notation else texts):
        if (reading := side.read(Sample(data, format.name))).error and reading.has_crashed:
            raise CannotRun(side.version, reading.error.message)


def _compare_rules(name: str, grammars: list[str], pair: Pair) -> FormatReview:
    new = pair.new.version
    before, after = rules.sources_of(pair.old.version, new)
    item = FormatReview(name)
    for grammar in dict.fromkeys(grammars):
        if before.get(grammar) == after.get(grammar):
            continue
        changes = rules.rule_changes(grammar, before.get(grammar, ""), after.get(grammar, ""))
        item.rules += changes
        if grammar not in after:
            item.removed.append(grammar)
        elif grammar not in before:
            item.added.append(grammar)
        elif rules.is_read_by_records(grammar, new):
            why = "is for Lark alone. The package reads a `record` at a time, so edit that rule"
            item.idle += [f"{c.place} {why}" for c in changes if c.definition.name == "start"]
        if changes and grammar in after and not _is_used(grammar, pair.new):
            item.idle.append(
                f"no format uses {file_name(grammar)}. "
                "Give it a transformer, and that a place in its format's `order`"
            )
    return item


def _is_used(name: str, side: Running) -> bool:
    grammars = side.version.grammars
    if side.version.notation:
        return True
    return name in grammars.with_all_imports(side.known_grammars([*grammars.edited]))


def _compare_behaviour(item: FormatReview, pair: Pair, corpus: Sequence[Detected]) -> None:
    format, names = table.named(item.name), {rule.definition.name for rule in item.rules}
    _require_running(pair, format)
    comparison = Comparison(format, pair, corpus)
    item.behaviour = comparison.behaviour(names)
    strict = item.behaviour.strict or ()
    if accepted := [change for change in strict if change.verdict is Verdict.NOW_ACCEPTED]:
        item.advice = advice(format, pair, item.rules, accepted, comparison.files)


def _changed_python(old: Version, new: Version) -> list[str]:
    def text(version: Version, path: str) -> list[bytes] | None:
        return version.python[path].splitlines() if path in version.python else None

    paths = {path for path in (*old.python, *new.python) if path.endswith(".py")}
    compared = (path for path in paths if not path.startswith(_NOT_COMPARED))
    return sorted(path for path in compared if text(old, path) != text(new, path))
