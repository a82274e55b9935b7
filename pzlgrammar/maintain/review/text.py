"""A review, for the terminal."""

from collections.abc import Iterator
from difflib import unified_diff
from itertools import groupby, islice

from pzlgrammar.maintain.review.answer import (
    findings,
    headline,
    in_need_of_detail,
    likewise,
    rewrites,
    sections,
)
from pzlgrammar.maintain.review.behaviour import Behaviour
from pzlgrammar.maintain.review.changes import Change
from pzlgrammar.maintain.review.judging import FormatReview, Review
from pzlgrammar.maintain.review.readings import GRIDS, Reading
from pzlgrammar.words import count, printable

_DIFF_LINES = 8
_SHOWN_LINES = 24


def text_lines(review: Review) -> Iterator[str]:
    lines = headline(review)
    for item in review.formats:
        lines += ["", *_answer(item)]
    for item in in_need_of_detail(review):
        lines += ["", *_evidence(item)]
    return map(printable, lines)


def _answer(item: FormatReview) -> Iterator[str]:
    yield item.name
    for finding in findings(item):
        yield f"  {finding.label}: {finding.words}"
        yield from _indented(list(finding.quoted), "    ")


def _evidence(item: FormatReview) -> Iterator[str]:
    yield f"{item.name}, in detail"
    yield from ["  Rules"] if item.rules else []
    for rule in item.rules:
        yield f"    {rule.verb}: {rule.place}"
        for sign, definition in (("-", rule.before), ("+", rule.after)):
            if definition:
                yield from _indented(definition.source.split("\n"), f"      {sign} ")
    if item.behaviour:
        yield from _of_behaviour(item.behaviour)


def _of_behaviour(behaviour: Behaviour) -> Iterator[str]:
    for section in sections(behaviour):
        yield f"  {section.title}: {section.summary}".rstrip(": ")
        for change, others in section.causes:
            yield f"    {change.verdict.value}: {change.caption}".rstrip()
            yield from _indented(_details(change), "      ")
            yield from [f"      {likewise(others)}"] if others else []
    for rewrite, more in rewrites(behaviour):
        yield f"    {rewrite.verdict}: by {rewrite.origin}"
        yield from _indented(_diff(rewrite.before.lines(), rewrite.after.lines()), "      ")
        yield from [f"      likewise {count(more, 'more text')}"] if more else []


def _details(change: Change) -> list[str]:
    lines = [] if change.is_file else _cut([*_quoted(change.text)])
    lines += [f"read by {new}, and no longer by {old}" for old, new in change.handovers]
    lines += [change.extent] if change.extent else []
    return [*lines, *_difference(change), *map(str, change.remarks)]


def _difference(change: Change) -> list[str]:
    before, after = change.before, change.after
    lines = [
        f"{label} line {error.line}, column {error.column}: {error.message} [{error.code}]"
        for label, error in (("was:", before.error), ("now:", after.error))
        if error
    ]
    if before.error and not after.error:
        first = after._replace(puzzles=after.puzzles[:1])
        return [*lines, f"now: {_size(after)}", *_indented(_cut(first.lines()), "  ")]
    is_shown = len({line[4:] for line in lines}) == len(lines) > 0  # else only a hint differs
    return lines if is_shown else _diff(*change.sides)


def _size(reading: Reading) -> str:
    """How many puzzles there are, or the size of the one."""
    if len(reading.puzzles) != 1:
        return count(len(reading.puzzles), "puzzle")
    if not (grid := next(filter(None, map(reading.puzzles[0].get, GRIDS)), None)):
        return "a puzzle"
    return f"a puzzle of {count(len(grid), 'row')} and {count(max(map(len, grid)), 'column')}"


def _diff(before: list[str], after: list[str]) -> list[str]:
    diff = islice(unified_diff(before, after, n=0), 2, None)
    lines = [f"{line[0]} {line[1:]}" for line in diff if line[0] != "@"]
    removed, added = ([line for line in lines if line[0] == sign] for sign in "-+")
    shown = removed[: _DIFF_LINES // 2] + added[: _DIFF_LINES // 2]
    if len(lines) > len(shown):
        shown.append(f"... and {len(lines) - len(shown)} more")
    return shown


def _cut(lines: list[str]) -> list[str]:
    more = len(lines) - _SHOWN_LINES
    return lines if more < 2 else [*lines[:_SHOWN_LINES], f"... and {more} more lines"]


def _indented(lines: list[str], prefix: str) -> Iterator[str]:
    return ((prefix + line).rstrip() for line in lines)


def _quoted(text: str) -> Iterator[str]:
    """A witness may differ by no more than a space at the end of a line, or by its length."""
    for line, same in groupby(text.removesuffix("\n").split("\n")):
        shown, times = "| " + line.rstrip(" ").ljust(len(line), "·"), len([*same])
        yield from [shown] * times if times < 4 else [shown, f"... {times} times in all"]
