"""A review's answer in plain words, and the sections of detail that bear it out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pzlgrammar.engine.grammars import file_name
from pzlgrammar.maintain.review.behaviour import Behaviour
from pzlgrammar.maintain.review.changes import Cause, Change, Verdict, causes
from pzlgrammar.maintain.review.judging import FormatReview, Review
from pzlgrammar.maintain.review.writers import Rewrite, Writing
from pzlgrammar.words import count, listed

_MOST_NAMED = 3
_LONGEST_QUOTED = 30
_GUIDE = "docs/changing-a-format.md"
_LESSER = {
    Verdict.ANOTHER_CALL: "Other results from another call",
    Verdict.OTHER_WARNINGS: "Other warnings",
    Verdict.OTHER_PROBLEMS: "Other broken rules",
    Verdict.OTHER_LINES: "Other line numbers",
    Verdict.ANOTHER_ERROR: "Other error codes",
    Verdict.ANOTHER_LIMIT: "Other limits",
}


class Finding(NamedTuple):
    label: str
    words: str
    #: Whether it may harm someone who has files in the format.
    is_grave: bool = False
    #: Lines to show as they are.
    quoted: Sequence[str] = ()


class Section(NamedTuple):
    title: str
    summary: str
    causes: Sequence[Cause]


def headline(review: Review) -> list[str]:
    between = f"between {review.old} and {review.new}"
    if failure := review.failure:
        lines = [line for reason in failure.reasons for line in reason.split("\n")]
        return [
            f"Nothing was compared, since {failure.label} cannot run:",
            *map("  {}".format, lines),
        ]
    if not (review.formats or review.python):
        return [f"No difference {between}."]
    names = [item.name for item in review.formats]
    lines = [f"What differs {between}: {listed(names) if names else 'only Python'}."]
    if review.python:
        lines.append(
            f"Python has changed, in {_some(review.python)}. Each version ran with its own."
        )
    same = "Every text that was tried is read and written as before, trees and wording aside."
    lines.append("Behaviour has changed." if review.has_changed else same)
    if not review.formats:
        tried = f"{count(review.files_read, 'file')} and {review.texts_tried:,} generated texts"
        lines.append(f"Those were {tried}, which is no proof for every text.")
    return lines


def findings(item: FormatReview) -> Iterator[Finding]:
    for label, names in (("Added", item.added), ("Removed", item.removed)):
        if names:
            yield Finding(label, _some([file_name(name) for name in names]))
    yield from (Finding("No effect", why, True) for why in item.idle)
    if behaviour := item.behaviour:
        if behaviour.files_read or behaviour.texts_tried:
            yield from _of_the_default_mode(behaviour)
        yield from _of_strict_mode(item, behaviour)
        if behaviour.writing:
            yield from _of_writing(behaviour.writing)


def in_need_of_detail(review: Review) -> Iterator[FormatReview]:
    """A format that only suffers from a cause that has been shown needs none."""
    shown: set[object] = set()
    for item in sorted(review.formats, key=lambda item: not item.rules):
        found = {change.cause for change in item.behaviour.changes} if item.behaviour else set()
        found |= {rewrite.verdict for rewrite, _ in rewrites(item.behaviour)}
        if item.rules or not found <= shown:
            yield item
        shown |= found


def sections(behaviour: Behaviour) -> Iterator[Section]:
    """A cause is shown once, with the first text that has it."""
    differing = len({change.origin for change in behaviour.files})
    summary = f"{differing} of {count(behaviour.files_read, 'file')} read differently"
    if differing and not any(change.is_behaviour for change in behaviour.files):
        summary += ", but only in trees or wording"
    no_file = "no file; name some with --corpus"
    yield Section("Corpus", summary if behaviour.files_read else no_file, causes(behaviour.files))
    if behaviour.texts_tried:
        none = "" if behaviour.witnesses else "none found, which is not a proof that none exists"
        yield Section("Witnesses", none, [*map(Cause, behaviour.witnesses)])
    shown = {change.cause for change in behaviour.files + behaviour.witnesses}
    if behaviour.strict:
        further = causes(change for change in behaviour.strict if change.cause not in shown)
        yield Section("Strict mode", "" if further else "as in the default mode", further)
    if writing := behaviour.writing:
        summary = "" if writing.has_changed else "they write as before, and that is read as before"
        yield Section("Writers", summary, causes(writing.misread))


def rewrites(behaviour: Behaviour | None) -> list[tuple[Rewrite, int]]:
    """For each verdict the shortest, and how many others there are."""
    groups: dict[str, list[Rewrite]] = {}
    for rewrite in behaviour.writing.rewrites if behaviour and behaviour.writing else ():
        groups.setdefault(rewrite.verdict, []).append(rewrite)
    return [
        (min(group, key=lambda r: len(r.before.text + r.after.text)), len(group) - 1)
        for group in groups.values()
    ]


def likewise(others: Sequence[Change]) -> str:
    files = _captions(others)
    names = f": {_some(files)}" if files else ""
    return (
        f"likewise {count(len(files) or len(others), 'more file' if files else 'more text')}{names}"
    )


def _of_writing(writing: Writing) -> Iterator[Finding]:
    if writing.misread:
        texts = count(len(writing.misread), "text")
        yield Finding("Written before", f"{texts} of the old writer's no longer read as then", True)
    for verdict in dict.fromkeys(rewrite.verdict for rewrite in writing.rewrites):
        same = [rewrite for rewrite in writing.rewrites if rewrite.verdict == verdict]
        words = same[0].after.error or f"{count(len(same), 'text')}, first by {same[0].origin}"
        yield Finding(verdict.capitalize(), words, verdict != "now written")


def _of_the_default_mode(behaviour: Behaviour) -> Iterator[Finding]:
    changes = behaviour.files + behaviour.witnesses
    found = {v: _examples([change for change in changes if change.verdict is v]) for v in Verdict}
    accepted, refused = found[Verdict.NOW_ACCEPTED], found[Verdict.NOW_REFUSED]
    other = found[Verdict.ANOTHER_PUZZLE]
    tried = f"{count(behaviour.files_read, 'file')} and {behaviour.texts_tried:,} generated texts"
    yield Finding("Newly accepted", accepted or "nothing")
    yield Finding("Newly refused", refused or "nothing", bool(refused))
    same = f"none reads as another puzzle, in {tried}"
    yield Finding("Existing puzzles", f"CHANGED in {other}" if other else same, bool(other))
    yield from (Finding(label, found[v]) for v, label in _LESSER.items() if found[v])
    for old, new in dict.fromkeys(pair for change in changes for pair in change.handovers):
        taken = [change for change in changes if (old, new) in change.handovers]
        yield Finding(f"Taken from {old} by {new}", _examples(taken))
    remarks = [remark for change in changes + (behaviour.strict or []) for remark in change.remarks]
    for alarm in dict.fromkeys(remark.alarm for remark in remarks):
        detail = next(remark.detail for remark in remarks if remark.alarm is alarm)
        yield Finding(alarm.value.capitalize(), detail, True)


def _of_strict_mode(item: FormatReview, behaviour: Behaviour) -> Iterator[Finding]:
    if behaviour.strict is None:
        return
    verbs = {
        Verdict.NOW_ACCEPTED: "accepts more",
        Verdict.NOW_REFUSED: "refuses more",
        Verdict.ANOTHER_PUZZLE: "reads other puzzles",
    }
    verdicts = {change.verdict for change in behaviour.strict}
    if not (done := [verb for verdict, verb in verbs.items() if verdict in verdicts]):
        is_same = not any(change.is_behaviour for change in behaviour.strict)
        yield Finding("Strict mode", "unchanged" if is_same else "reads the same puzzles")
        return
    claim = ", which says that pzl itself has changed" if item.rules else ""
    yield Finding("Strict mode", listed(done) + claim, True)
    if advice := item.advice:
        words = f"leave {file_name(advice.own)} as it was, and add to {file_name(advice.dialect)}:"
        yield Finding("If it has not", words, False, advice.lines)
    elif item.rules and Verdict.NOW_ACCEPTED in verdicts:
        words = f"make the change in a dialect, which only the default mode reads, as in {_GUIDE}"
        yield Finding("If it has not", words)


def _examples(changes: Sequence[Change]) -> str:
    """Such as "a.txt and b.txt, and texts such as '9'"."""
    files = _captions(changes)
    parts = [_some(files)] if files else []
    if texts := [change.text.removesuffix("\n") for change in changes if not change.is_file]:
        shortest = min(texts, key=len)
        is_short = len(shortest) <= _LONGEST_QUOTED
        parts.append(f"texts such as {shortest!r}" if is_short else "some generated texts")
    return ", and ".join(parts)


def _captions(changes: Sequence[Change]) -> list[str]:
    """The first for each file."""
    captions: dict[str, str] = {}
    for change in changes:
        if change.is_file:
            captions.setdefault(change.origin, change.caption)
    return [*captions.values()]


def _some(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED + 1:
        return listed(names)
    return listed([*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED:,} more"])
