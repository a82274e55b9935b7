"""Railroad diagrams of a grammar's definitions."""

import io
from collections.abc import Mapping
from typing import Any

import railroad

from pzlgrammar.maintain.reference.shapes import (
    NOTHING,
    Either,
    Labelled,
    Link,
    OneOf,
    Repeat,
    Series,
    Shape,
    Text,
)
from pzlgrammar.words import listed

_WIDTH = 760
KEY = (
    "Follow a line from left to right. A green box holds characters to type: one of them, if they "
    "stand apart. A yellow box says in words what to type, and a blue one has a diagram of its own."
)
# The diagram brings its own paper, so it reads the same on a light page and a dark one.
_CSS = """
rect.paper { fill: #fff; stroke: #d0d7de; stroke-width: 1; }
path { fill: none; stroke: #24292f; stroke-width: 2; }
rect { stroke: #24292f; stroke-width: 1.5; }
.terminal rect { fill: #dafbe1; }
.terminal.words rect { fill: #fff8c5; }
rect.group-box { fill: none; stroke: #8c959f; stroke-width: 1; stroke-dasharray: 4 3; }
.non-terminal rect { fill: #ddf4ff; }
text { font: 14px monospace; fill: #24292f; text-anchor: middle; white-space: pre; }
text.comment, text[style] { font: italic 12px monospace; }
"""


def diagram(shapes: Mapping[str, Shape]) -> str:
    """The definitions, one under the other."""
    parts, width, height = [], 0.0, 0.0
    for name, shape in shapes.items():
        start = railroad.Start("simple", name)
        drawing, text = railroad.Diagram(start, _item(shape)), io.StringIO()
        drawing.writeSvg(text.write)
        parts.append(text.getvalue().replace("<svg ", f'<svg y="{height:g}" ', 1))
        width = max(width, float(drawing.attrs["width"]))
        height += float(drawing.attrs["height"])
    size = f'width="{width:g}" height="{height:g}"'
    paper = '<rect class="paper" x="0.5" y="0.5" width="99.8%" height="99.8%" rx="6"/>'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><style>{_CSS}</style>'
    return f"{opening}{paper}{''.join(parts)}</svg>\n"


def _item(shape: Shape) -> Any:
    match shape:
        case Text(text):
            return railroad.Terminal(text)
        case OneOf():
            return _one_of(shape)
        case Link(name):
            return railroad.NonTerminal(name)
        case Labelled(label, inner):
            return railroad.Group(_item(inner), label)
        case Repeat():
            return _repeated(shape)
        case Either(choices):
            # An empty choice is a straight line, which reads best at the top.
            return railroad.Choice(0, *map(_item, sorted(choices, key=lambda c: c != NOTHING)))
        case Series(parts):
            return _sequence([*map(_item, parts)])


def _one_of(shape: OneOf) -> Any:
    spelt = "  ".join(shape.spelt)
    if shape.is_negated:
        barred = [*shape.named, *filter(None, [spelt])]
        words = f"anything but {listed(barred, 'or')}" if barred else "anything"
        return railroad.Terminal(words, cls="words")
    items = [railroad.Terminal(spelt)] if spelt else []
    if shape.named:
        items.append(railroad.Terminal(listed(shape.named, "or"), cls="words"))
    return railroad.Choice(0, *items) if len(items) > 1 else items[0]


def _repeated(shape: Repeat) -> Any:
    item, least, most = _item(shape.shape), max(shape.least, 1), shape.most
    if most is None:
        times = f"{least} or more times" if least > 1 else ""
    else:
        times = f"{most} times" if least == most else f"{least} to {most} times"
    if most != 1:
        item = railroad.OneOrMore(item, railroad.Comment(times) if times else None)
    return item if shape.least else railroad.Optional(item)


def _sequence(items: list[Any]) -> Any:
    """A long sequence folds into lines, so that a page need not shrink it."""
    lines: list[list[Any]] = [[]]
    for item in items:
        if lines[-1] and sum(other.width + 20 for other in [*lines[-1], item]) > _WIDTH:
            lines.append([])
        lines[-1].append(item)
    sequences = [railroad.Sequence(*line) if line else railroad.Skip() for line in lines]
    return railroad.Stack(*sequences) if len(sequences) > 1 else sequences[0]
