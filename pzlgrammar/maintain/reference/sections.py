"""The parts of a page that a format of ours and a notation have alike."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from pzlgrammar.maintain.reference import diagrams, markdown
from pzlgrammar.maintain.reference.shapes import (
    ANY_CASE,
    NOTHING,
    Either,
    Labelled,
    OneOf,
    Repeat,
    Shape,
    Text,
)
from pzlgrammar.words import listed, printable


class Symbol(NamedTuple):
    """A row of the table of symbols, in Markdown."""

    written: str
    name: str
    meaning: str


def example(text: str, name: str) -> Iterator[str]:
    """The text beside its picture."""
    # A blank line would end the table, for Markdown.
    lines = ("\t".join(map(printable, line.split("\t"))) for line in text.rstrip().split("\n"))
    shown = "&#10;".join(escape(line, quote=False) for line in lines)
    drawing = f'<img src="images/{quote(name)}.svg" alt="The example, drawn" width="360">'
    yield "## Example\n"
    if "&#10;" in shown:
        yield f"<table><tr><td><pre>{shown}</pre></td><td>{drawing}</td></tr></table>\n"
    else:
        yield f"<pre>{shown}</pre>\n\n{drawing}\n"


def symbols(heading: str, rows: Iterable[Symbol]) -> Iterator[str]:
    if cells := [[row.written, markdown.code(row.name), row.meaning] for row in rows]:
        yield f"## {heading}\n\n{markdown.table(['Written', 'Name', 'Meaning'], cells)}"


def rules(sentences: Iterable[str]) -> Iterator[str]:
    if items := "".join(f"- {sentence}\n" for sentence in sentences):
        yield f"## Rules\n\n{items}"


def railroads(name: str) -> Iterator[str]:
    yield f"## Diagrams\n\n{diagrams.KEY}\n"
    yield f"![The rules, as railroad diagrams](images/{quote(name)}-rules.svg)\n"


def codes(meanings: Mapping[str, str]) -> str:
    return markdown.table(["Code", "Meaning"], ([f"`{c}`", text] for c, text in meanings.items()))


def in_words(shape: Shape) -> str | None:
    """How a shape is written. None for one of several pieces, which a diagram shows better."""
    match shape:
        case Text(text):
            return markdown.code(text)
        case OneOf(spelt, named, is_negated):
            words = [*map(_spelt, spelt), *named]
            choices = listed(words, "or") if words else ""
            return f"anything but {choices}".removesuffix(" but ") if is_negated else choices
        case Labelled(label, inner) if written := in_words(inner):
            return f"{written} in any case" if label == ANY_CASE else written
        case Either(parts) if all(map(in_words, parts)):
            return "; or ".join(filter(None, map(in_words, parts)))
        case Repeat(Text() | OneOf() | Labelled(_, Text() | OneOf()) as inner, least, most):
            return f"{in_words(inner)}, {_times(least, most)}"
        case Repeat(inner, 0, 1) if written := in_words(inner):
            return f"{written}; or nothing"
    return "nothing" if shape == NOTHING else None


def _spelt(characters: str) -> str:
    first, _, last = characters.partition("–")
    return " to ".join(map(markdown.code, [first, last] if first and last else [characters]))


def _times(least: int, most: int | None) -> str:
    if most is None:
        return {0: "any number of times", 1: "once or more"}.get(least, f"{least} times or more")
    if least == most:
        return f"{most} times"
    return "or nothing" if most == 1 else f"{least} to {most} times"
