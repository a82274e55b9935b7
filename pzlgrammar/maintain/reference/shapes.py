"""What a definition takes, as one would type it: strings and patterns become their characters."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from pzlgrammar.engine import patterns
from pzlgrammar.words import printable

_WORDS = {" ": "space", "\t": "tab", "\n": "line end", "\r": "carriage return"}
_CLASSES = {"DIGIT": "digit", "SPACE": "white space", "WORD": "letter, digit, underscore"}
ANY_CASE = "any case"
_MOST_REPEATS = 1 << 30


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class OneOf:
    """One character, out of those that are spelt and those that only words can show."""

    spelt: tuple[str, ...] = ()
    named: tuple[str, ...] = ()
    is_negated: bool = False


@dataclass(frozen=True)
class Link:
    """A definition that has a diagram of its own."""

    name: str


@dataclass(frozen=True)
class Labelled:
    label: str
    shape: "Shape"


@dataclass(frozen=True)
class Repeat:
    shape: "Shape"
    least: int
    most: int | None


@dataclass(frozen=True)
class Series:
    shapes: tuple["Shape", ...]


@dataclass(frozen=True)
class Either:
    shapes: tuple["Shape", ...]


Shape = Text | OneOf | Link | Labelled | Repeat | Series | Either
NOTHING = Series(())


def boxes(shape: Shape) -> Iterator[Text | OneOf | Link]:
    if isinstance(shape, Series | Either):
        for part in shape.shapes:
            yield from boxes(part)
    elif isinstance(shape, Labelled | Repeat):
        yield from boxes(shape.shape)
    else:
        yield shape


def ends_a_line(shape: Shape) -> bool:
    singles = (box for box in boxes(shape) if isinstance(box, OneOf) and not box.is_negated)
    return any(_WORDS["\n"] in box.named for box in singles)


def character(char: str) -> OneOf:
    if char.isspace():
        return OneOf(named=(_WORDS.get(char, f"U+{ord(char):04X}"),))
    return OneOf((printable(char),))


def series(shapes: Iterable[Shape]) -> Shape:
    parts = [part for s in shapes for part in (s.shapes if isinstance(s, Series) else [s])]
    return parts[0] if len(parts) == 1 else Series(tuple(parts))


def either(shapes: Iterable[Shape]) -> Shape:
    """Single characters share one box."""
    parts = [part for s in shapes for part in (s.shapes if isinstance(s, Either) else [s])]
    singles = [part for part in parts if isinstance(part, OneOf) and not part.is_negated]
    spelt = tuple(dict.fromkeys(char for part in singles for char in part.spelt))
    named = tuple(dict.fromkeys(word for part in singles for word in part.named))
    choices = dict.fromkeys(OneOf(spelt, named) if part in singles else part for part in parts)
    return next(iter(choices)) if len(choices) == 1 else Either(tuple(choices))


def repeated(shape: Shape, least: int, most: int | None) -> Shape:
    return shape if shape == NOTHING or least == most == 1 else Repeat(shape, least, most)


def of_literal(source: str) -> Shape:
    """A string or a pattern, with its quotes or slashes and its flags."""
    body, _, flags = source[1:].rpartition(source[0])
    if source[0] == '"':
        shape = _of_text(_unescaped(body))
    else:
        shape = _of_nodes(patterns.parsed(f"(?{flags}){body}" if flags else body), "s" in flags)
    return Labelled(ANY_CASE, shape) if "i" in flags else shape


def of_range(first: str, last: str) -> Shape:
    return _span(_unescaped(first[1:-1]), _unescaped(last[1:-1]))


def _span(first: str, last: str) -> OneOf:
    return OneOf((f"{printable(first)}–{printable(last)}",))


def _unescaped(body: str) -> str:
    """Lark knows only some of Python's escapes, and keeps the backslash of any other."""
    escape = r'\\(?:["\\nftr]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})'
    return re.sub(escape, lambda match: ast.literal_eval(f'"{match[0]}"'), body)


def _of_text(text: str) -> Shape:
    """A space at the edge of a box could not be seen, so it gets a box of its own."""
    pieces = re.findall(r"\S+(?: \S+)*|\s", text)
    return series(Text(printable(p)) if len(p) > 1 else character(p) for p in pieces)


def _of_nodes(nodes: patterns.Nodes, dot_takes_all: bool) -> Shape:
    shapes: list[Shape] = []
    for is_text, run in groupby(nodes, lambda node: str(node[0]) == "LITERAL"):
        if is_text:
            shapes.append(_of_text("".join(chr(value) for _, value in run)))
        else:
            shapes += (_of_node(str(kind), value, dot_takes_all) for kind, value in run)
    return series(shapes)


def _of_node(kind: str, value: Any, dot_takes_all: bool) -> Shape:
    if kind == "BRANCH":
        return either(_of_nodes(branch, dot_takes_all) for branch in value[1])
    if kind in patterns.REPEATS:
        most = value[1] if value[1] < _MOST_REPEATS else None
        return repeated(_of_nodes(value[2], dot_takes_all), value[0], most)
    if kind in ("SUBPATTERN", "ATOMIC_GROUP"):
        _, flags, _, nodes = value if kind == "SUBPATTERN" else (None, 0, 0, value)
        shape = _of_nodes(nodes, dot_takes_all or bool(flags & re.DOTALL))
        return Labelled(ANY_CASE, shape) if flags & re.IGNORECASE else shape
    if kind == "ANY":
        return OneOf(named=() if dot_takes_all else (_WORDS["\n"],), is_negated=True)
    if kind == "NOT_LITERAL":
        return _of_set([("NEGATE", None), ("LITERAL", value)])
    if kind == "IN":
        return _of_set([(str(name), item) for name, item in value])
    if kind.startswith("GROUPREF"):
        return OneOf(named=("as an earlier group decides",))
    return NOTHING  # a lookaround or an anchor, which takes no text


def _of_set(items: list[tuple[str, Any]]) -> OneOf:
    def member(kind: str, value: Any) -> OneOf:
        if kind == "CATEGORY":
            words = _CLASSES[str(value).rpartition("_")[2]]
            return OneOf(named=(f"what is no {words}" if "NOT" in str(value) else words,))
        return _span(*map(chr, value)) if kind == "RANGE" else character(chr(value))

    merged = either(member(*item) for item in items if item[0] != "NEGATE")
    assert isinstance(merged, OneOf)
    return OneOf(merged.spelt, merged.named, is_negated=items[0][0] == "NEGATE")
