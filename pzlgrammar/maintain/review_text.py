"""A review, for the terminal."""

from collections.abc import Iterator
from difflib import unified_diff
from itertools import islice

from pzlgrammar.maintain.changes import Change
from pzlgrammar.maintain.outcomes import Outcome, sides
from pzlgrammar.maintain.review import FormatReview, Review
from pzlgrammar.words import count, listed, printable

AS_ABOVE = "as in the default mode"
_DIFF_LINES = 8
_SHOWN_LINES = 24


def text_lines(review: Review) -> Iterator[str]:
    for item in review.formats:
        yield from map(printable, _format_lines(item))
        yield ""
    yield from map(printable, summary(review))


def summary(review: Review) -> list[str]:
    between = f"between {review.old} and {review.new}"
    if not review.formats:
        return [f"No difference {between}."]
    differ = count(len(review.formats), "format differs", "formats differ")
    lines = [f"{differ} {between}: {listed(item.name for item in review.formats)}."]
    return lines + [f"In {i.name}, {listed(i.alarms)}." for i in review.formats if i.alarms]


def _format_lines(item: FormatReview) -> Iterator[str]:
    yield item.name
    for error in item.errors:
        yield from _indented(f"error: {error}".split("\n"), "  ")
    if item.rules:
        yield "  Rules"
    for rule in item.rules:
        yield f"    {rule.verb}: {rule.definition.name} ({rule.file}:{rule.definition.line})"
        for sign, definition in (("-", rule.before), ("+", rule.after)):
            yield from _indented(
                definition.source.split("\n") if definition else [], f"      {sign} "
            )
    for section in item.sections:
        yield f"  {section.title}: {section.summary}".rstrip(": ")
        for change in section.changes:
            yield f"    {change.verdict.value}: {change.origin}".rstrip()
            yield from _indented(_details(change), "      ")
        yield from _indented([section.footnote] * bool(section.footnote), "    ")


def _details(change: Change) -> list[str]:
    lines = [] if change.is_file else [f"| {line}" for line in _visible(change.text)]
    if change.is_repeat:
        return [*_cut(lines), AS_ABOVE]
    return [*_cut(lines), *_difference(change.before, change.after), *map(str, change.remarks)]


def _difference(before: Outcome, after: Outcome) -> list[str]:
    lines = [
        f"{label} line {error.line}, column {error.column}: {error.message}"
        for label, error in (("was:", before.error), ("now:", after.error))
        if error
    ]
    if before.error and not after.error:
        return [*lines, f"now: {after.headline}", *_indented(_cut(after.lines()), "  ")]
    if lines:
        return lines
    diff = islice(unified_diff(*sides(before, after), n=0), 2, None)
    lines = [f"{line[0]} {line[1:]}" for line in diff if line[0] != "@"]
    removed, added = ([line for line in lines if line[0] == sign] for sign in "-+")
    shown = removed[: _DIFF_LINES // 2] + added[: _DIFF_LINES // 2]
    return shown + [f"... and {len(lines) - len(shown)} more"] * (len(lines) > len(shown))


def _cut(lines: list[str]) -> list[str]:
    more = len(lines) - _SHOWN_LINES
    return lines if more < 2 else [*lines[:_SHOWN_LINES], f"... and {more} more lines"]


def _indented(lines: list[str], prefix: str) -> Iterator[str]:
    return ((prefix + line).rstrip() for line in lines)


def _visible(text: str) -> list[str]:
    """A witness may differ by no more than a space at the end of a line."""
    lines = text.removesuffix("\n").split("\n")
    return [line.rstrip(" ").ljust(len(line), "·") for line in lines]
