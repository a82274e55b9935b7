"""Parse trees, for the callers who ask for one. Reading a puzzle builds none."""

from functools import lru_cache
from typing import Any

from lark import Token, Tree
from lark.grammar import Rule

from pzlgrammar.parsing.faults import Word
from pzlgrammar.parsing.grammar import Grammar
from pzlgrammar.parsing.parser import Build, Parser


@lru_cache(maxsize=32)
def tree_parser(grammar: Grammar, without: frozenset[str]) -> Parser:
    """A parser that shapes its trees as Lark does."""

    def rule_builder(rule: Rule) -> Build | None:
        name = str(rule.alias or rule.options.template_source or rule.origin.name)
        if name.startswith("_"):
            return None

        def build(children: list[Any]) -> Any:
            if rule.options.expand1 and not rule.alias and len(children) == 1:
                return children[0]
            return Tree(name, children)

        return build

    return Parser(grammar, rule_builder, lambda name: None, without)


class Positioner:
    """Turns a tree's words into Lark's tokens, with their lines and columns."""

    def __init__(self, text: str, start: int, line: int, offset: int) -> None:
        self._text, self._offset = text, offset
        self._at, self._line, self._line_start = start, line, start

    def __call__(self, node: Any) -> Any:
        if isinstance(node, Tree):
            return Tree(node.data, [self(child) for child in node.children])
        word: Word = node
        start, end = word.start_pos, word.start_pos + len(word)
        line, column = self._move_to(start)
        end_line, end_column = self._move_to(end)
        start, end = start + self._offset, end + self._offset
        return Token(word.type, str(word), start, line, column, end_line, end_column, end)

    def _move_to(self, at: int) -> tuple[int, int]:
        if breaks := self._text.count("\n", self._at, at):
            self._line += breaks
            self._line_start = self._text.rfind("\n", self._at, at) + 1
        self._at = at
        return self._line, at - self._line_start + 1
