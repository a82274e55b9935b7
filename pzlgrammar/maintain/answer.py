"""A review's answer in plain words, and the sections of detail that bear it out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pzlgrammar.engine.grammars import file_name
from pzlgrammar.maintain.behaviour import Behaviour
from pzlgrammar.maintain.changes import Change, Verdict
from pzlgrammar.maintain.removals import Removal
from pzlgrammar.maintain.review import FormatReview, Review
from pzlgrammar.words import count, listed

AS_ABOVE = "as in the default mode"
_MOST_NAMED = 3
_LONGEST_QUOTED = 30
_GUIDE = "docs/changing-a-format.md"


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
    changes: Sequence[Change]


def headline(review: Review) -> list[str]:
    between = f"between {review.old} and {review.new}"
    if review.formats:
        lines = [f"What differs {between}: {listed(item.name for item in review.formats)}."]
    else:
        lines = [f"No grammar differs {between}." if review.python else f"No difference {between}."]
    if review.python:
        lines += [
            f"Python has changed, in {_some(review.python)}.",
            "Both versions are read with today's Python, so only the snapshots cover that change.",
        ]
    return lines


def findings(item: FormatReview) -> Iterator[Finding]:
    for label, names in (("Added", item.added), ("Removed", item.removed)):
        if names:
            yield Finding(label, _some([file_name(name) for name in names]))
    for error in item.errors:
        first, *rest = error.split("\n")
        yield Finding("Error", first, True, [line.removeprefix("  ") for line in rest])
    if item.removal:
        yield from _of_a_removal(item.removal)
    if item.behaviour:
        yield from _of_the_default_mode(item.behaviour)
        yield from _of_strict_mode(item, item.behaviour)
        if item.behaviour.writers:
            yield Finding("Writers", "some of what they give is no longer read as it was", True)
        if item.behaviour.write_error:
            yield Finding("No longer writes", item.behaviour.write_error, True)


def sections(behaviour: Behaviour) -> Iterator[Section]:
    differing = len({change.origin for change in behaviour.files})
    summary = f"{differing} of {count(behaviour.files_read, 'file')} read differently"
    no_file = "no file; name some with --corpus"
    yield Section("Corpus", summary if behaviour.files_read else no_file, behaviour.files)
    none = "" if behaviour.witnesses else "none found, which is not a proof that none exists"
    yield Section("Witnesses", none, behaviour.witnesses)
    if behaviour.strict:
        yield Section("Strict mode", "", behaviour.strict)
    if behaviour.writers is not None:
        yield Section("Writers", "" if behaviour.writers else "still read", behaviour.writers)


def _of_a_removal(removal: Removal) -> Iterator[Finding]:
    words = "its transformer is gone too, so this goes by the lines that it accepts in Lark alone"
    yield Finding("Not compared", words)
    refused = _some(removal.refused) if removal.refused else "nothing"
    yield Finding("Refused at such a line", refused, bool(removal.refused))
    if removal.still_read:
        words = f"{_some(removal.still_read)}; only the snapshots show whether as the same puzzles"
        yield Finding("Read by another grammar", words)


def _of_the_default_mode(behaviour: Behaviour) -> Iterator[Finding]:
    changes = behaviour.files + behaviour.witnesses
    accepted, refused, other, warned = (
        _examples([change for change in changes if change.verdict is verdict])
        for verdict in (
            Verdict.NOW_ACCEPTED,
            Verdict.NOW_REFUSED,
            Verdict.ANOTHER_PUZZLE,
            Verdict.OTHER_WARNINGS,
        )
    )
    tried = f"{count(behaviour.files_read, 'file')} and {behaviour.texts_tried:,} generated texts"
    yield Finding("Newly accepted", accepted or "nothing")
    yield Finding("Newly refused", refused or "nothing", bool(refused))
    same = f"none reads as another puzzle, in {tried}"
    yield Finding("Existing puzzles", f"CHANGED in {other}" if other else same, bool(other))
    if warned:
        yield Finding("Other warnings", warned)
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
        yield Finding("Strict mode", "unchanged")
        return
    yield Finding("Strict mode", f"{listed(done)}, which says that pzl itself has changed", True)
    if advice := item.advice:
        words = f"leave {file_name(advice.own)} as it was, and add to {file_name(advice.dialect)}:"
        yield Finding("If it has not", words, False, advice.lines)
    elif Verdict.NOW_ACCEPTED in verdicts:
        words = f"make the change in a dialect, which only the default mode reads, as in {_GUIDE}"
        yield Finding("If it has not", words)


def _examples(changes: Sequence[Change]) -> str:
    """Such as "a.txt and b.txt, and texts such as '9'"."""
    files = list(dict.fromkeys(change.caption for change in changes if change.is_file))
    parts = [_some(files)] if files else []
    if texts := [change.text.removesuffix("\n") for change in changes if not change.is_file]:
        shortest = min(texts, key=len)
        is_short = len(shortest) <= _LONGEST_QUOTED
        parts.append(
            f"texts such as {shortest!r}" if is_short else "texts such as the witness below"
        )
    return ", and ".join(parts)


def _some(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMED + 1:
        return listed(names)
    return listed([*names[:_MOST_NAMED], f"{len(names) - _MOST_NAMED:,} more"])
