"""Where the nodes of a tree stand in its text."""

from typing import Any, NamedTuple

from lark import Token, Tree

from pzlgrammar.engine import INSTALLED, Options, Source, Window


class Span(NamedTuple):
    """Lines and columns count from 1. A line feed at the end is left out."""

    line: int
    column: int
    end_line: int
    end_column: int


def text_of(source: Source) -> str:
    """A whole file, with the lines that the spans count."""
    return Window(source, None, Options(INSTALLED)).rest()


def spans_of(tree: Tree[Token]) -> dict[int, Span]:
    """By the `id` of each node and token. A rule reaches from its first child to its last."""
    spans: dict[int, Span] = {}
    for node in tree.iter_subtrees():
        spans |= {id(child): _of_token(child) for child in node.children if type(child) is Token}
        inner = [spans[id(child)] for child in node.children if id(child) in spans]
        if not node.meta.empty:  # a notation's rules know their text in quotes too
            meta = node.meta
            whole = Span(meta.line, meta.column, meta.end_line, meta.end_column)
            inner = [whole, inner[-1] if inner and meta.end_column == 1 else whole]
        if inner:
            spans[id(node)] = Span(*inner[0][:2], *inner[-1][2:])
    return spans


def _of_token(token: Any) -> Span:
    *above, last = token.rstrip("\n").split("\n")
    end_column = len(last) + (1 if above else token.column)
    return Span(token.line, token.column, token.line + len(above), end_column)
