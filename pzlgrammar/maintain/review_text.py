"""A review, for the terminal."""

from collections.abc import Iterator
from difflib import unified_diff
from itertools import islice

from pzlgrammar.maintain.outcomes import Outcome, sides
from pzlgrammar.maintain.review import FormatReview, Review
from pzlgrammar.maintain.witnesses import TRIES, Witness
from pzlgrammar.words import count, listed, printable

NO_PROOF = (
    f"The search tried {TRIES:,} generated texts. Finding none is not a proof that none exists."
)
_DIFF_LINES = 8


def text_lines(review: Review) -> Iterator[str]:
    for item in review.formats:
        yield from map(printable, _format_lines(item))
        yield ""
    yield printable(summary(review))


def summary(review: Review) -> str:
    between = f"between {review.old} and {review.new}"
    if not review.formats:
        return f"No difference {between}."
    names = listed(item.name for item in review.formats)
    return f"{count(len(review.formats), 'format differs', 'formats differ')} {between}: {names}."


def corpus_summary(item: FormatReview) -> str:
    return f"{len(item.files)} of {count(item.files_read, 'file')} read differently"


def witness_label(witness: Witness) -> str:
    return witness.verdict.value + ", in strict mode" * witness.strict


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
    if item.errors:
        return
    yield f"  Corpus: {corpus_summary(item)}"
    for change in item.files:
        yield f"    {change.verdict.value}: {change.path} {change.mode}".rstrip()
        yield from _indented(_difference(change.before, change.after), "      ")
    yield "  Witnesses" + ": none found" * (not item.witnesses)
    for witness in item.witnesses:
        yield f"    {witness_label(witness)}:"
        yield from _indented(_visible(witness.text), "      | ")
        yield from _indented(_difference(witness.before, witness.after), "      ")
    yield f"    {NO_PROOF}"


def _difference(before: Outcome, after: Outcome) -> list[str]:
    errors = [
        f"{label} line {error.line}, column {error.column}: {error.message}"
        for label, error in (("was:", before.error), ("now:", after.error))
        if error
    ]
    if errors:
        return errors
    diff = islice(unified_diff(*sides(before, after), n=0), 2, None)
    lines = [f"{line[0]} {line[1:]}" for line in diff if line[0] != "@"]
    removed, added = ([line for line in lines if line[0] == sign] for sign in "-+")
    shown = removed[: _DIFF_LINES // 2] + added[: _DIFF_LINES // 2]
    return shown + [f"... and {len(lines) - len(shown)} more"] * (len(lines) > len(shown))


def _indented(lines: list[str], prefix: str) -> Iterator[str]:
    return ((prefix + line).rstrip() for line in lines)


def _visible(text: str) -> list[str]:
    """A witness may differ by no more than a space at the end of a line."""
    lines = text.removesuffix("\n").split("\n")
    return [line.rstrip(" ").ljust(len(line), "·") for line in lines]
