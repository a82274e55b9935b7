"""Railroad diagrams of a grammar's definitions."""

import io
from collections.abc import Sequence
from typing import Any

import railroad
from lark import Token, Tree

from pzlgrammar.maintain.outline import Definition

_WIDTH = 760
_LONGEST_LABEL = 34
# The diagram brings its own paper, so it reads the same on a light page and a dark one.
_CSS = """
rect.paper { fill: #fff; stroke: #d0d7de; stroke-width: 1; }
path { fill: none; stroke: #24292f; stroke-width: 2; }
rect { stroke: #24292f; stroke-width: 1.5; }
.terminal rect { fill: #dafbe1; }
.non-terminal rect { fill: #ddf4ff; }
text { font: 14px monospace; fill: #24292f; text-anchor: middle; white-space: pre; }
text.comment, text[style] { font: italic 12px monospace; }
"""


def diagram(definitions: Sequence[Definition]) -> str:
    """The definitions, one under the other."""
    parts, width, height = [], 0.0, 0.0
    for definition in definitions:
        start = railroad.Start("simple", definition.name)
        drawing, text = railroad.Diagram(start, _item(definition.body)), io.StringIO()
        drawing.writeSvg(text.write)
        parts.append(text.getvalue().replace("<svg ", f'<svg y="{height:g}" ', 1))
        width = max(width, float(drawing.attrs["width"]))
        height += float(drawing.attrs["height"])
    size = f'width="{width:g}" height="{height:g}"'
    paper = '<rect class="paper" x="0.5" y="0.5" width="99.8%" height="99.8%" rx="6"/>'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size}><style>{_CSS}</style>'
    return f"{opening}{paper}{''.join(parts)}</svg>\n"


def _item(node: Tree[Token] | Token) -> Any:
    assert isinstance(node, Tree)
    children: list[Any] = node.children
    match node.data:
        case "expansions":
            return railroad.Choice(0, *map(_item, children))
        case "expansion":
            return _sequence([_item(child) for child in children])
        case "alias":
            return _item(children[0])
        case "maybe":
            return railroad.Optional(_item(children[0]))
        case "expr":
            return _repeated(_item(children[0]), children[1:])
        case "name":
            return railroad.NonTerminal(str(children[0]))
        case "template_usage":
            name, *arguments = (str(child.children[0]) for child in children)
            return railroad.NonTerminal(f"{name}{{{', '.join(arguments)}}}")
    label = "..".join(children)
    return railroad.Terminal(
        label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 3] + "..."
    )


def _repeated(item: Any, marks: list[Token]) -> Any:
    if not marks:
        return item
    if marks[0].type == "OP":
        return {"?": railroad.Optional, "*": railroad.ZeroOrMore, "+": railroad.OneOrMore}[
            marks[0]
        ](item)
    loop = railroad.OneOrMore(item, railroad.Comment(f"{' to '.join(marks)} times"))
    return railroad.Optional(loop) if marks[0] == "0" else loop


def _sequence(items: list[Any]) -> Any:
    """A long sequence folds into lines, so that a page need not shrink it."""
    lines: list[list[Any]] = [[]]
    for item in items:
        if lines[-1] and sum(other.width + 20 for other in [*lines[-1], item]) > _WIDTH:
            lines.append([])
        lines[-1].append(item)
    sequences = [railroad.Sequence(*line) if line else railroad.Skip() for line in lines]
    return railroad.Stack(*sequences) if len(sequences) > 1 else sequences[0]
