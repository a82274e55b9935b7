"""A grammar file as its author sees it: definitions, with their comments and their source."""

import re
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from pzlgrammar.engine.grammar_text import grammar_text, without_amendments
from pzlgrammar.engine.internals import without_collision_search
from pzlgrammar.errors import GrammarError

_EXAMPLE_INDENT = " " * 4
#: A comment that speaks to the program, not to a reader.
_SETTING = re.compile(r"(?i)//+\s*(?:game|meant)\s*:")


class Definition(NamedTuple):
    """A rule, a terminal or a directive. Equal trees mean that only layout or comments differ."""

    name: str
    line: int
    source: str
    tree: Tree[Token]
    comment: str
    #: The indented lines of the comment.
    example: str | None
    #: The source of each alternative, by its tree.
    alternatives: dict[Tree[Token], str]

    @property
    def kind(self) -> str:
        return {"rule": "rule", "token": "terminal"}.get(str(self.tree.data), "directive")

    @property
    def body(self) -> Tree[Token]:
        body = self.tree.children[-1]
        assert isinstance(body, Tree)
        return body


class Outline(NamedTuple):
    #: The paragraphs of the comment that opens the file. The first is its title.
    header: list[str]
    #: Its indented lines.
    example: str
    #: The source below it.
    body: str
    #: In the file's order. A name comes again where `%extend` adds to it.
    statements: list[Definition]

    @property
    def definitions(self) -> dict[str, Definition]:
        return {item.name: item for item in self.statements}


def outline(source: str, path: str) -> Outline:
    try:
        tree = _lark_of_lark().parse(without_amendments(source) + "\n")
    except UnexpectedInput as error:
        raise GrammarError(f"{path}:{error.line}: does not compile: this is not Lark") from None
    lines = source.split("\n")
    top = list(takewhile(lambda line: re.match("//(?!/)", line), lines))
    opening = [_said(line) for line in top if not _SETTING.match(line)]
    start = next((i for i, line in enumerate(opening) if line.startswith(_EXAMPLE_INDENT)), None)
    example = "".join(line[4:] + "\n" for line in opening[start:]) if start is not None else ""
    header = "\n".join(opening[:start]).strip().split("\n\n")
    body = "\n".join(lines[len(top) :]).strip() + "\n"
    below = [""] * len(top) + lines[len(top) :]
    found = [_definition(node, source, below) for node in tree.children if isinstance(node, Tree)]
    paragraphs = [paragraph.replace("\n", " ") for paragraph in header]
    return Outline(paragraphs, example, body, found)


def _said(comment: str) -> str:
    return comment.lstrip("/#").removeprefix(" ")


def _definition(node: Tree[Token], whole: str, lines: list[str]) -> Definition:
    """`lines` are those of the whole source, with the opening comment blanked out."""
    first, last = node.meta.line, node.meta.end_line
    source = "\n".join(lines[first - 1 : last]).rstrip()
    above = takewhile(lambda line: line.startswith("//"), reversed(lines[: first - 1]))
    own = grammar_text(whole).lines[first - 1]
    # Beside an alias, a comment is about that one choice.
    beside = [own.comment] if own.comment and all(word.text != "->" for word in own.words) else []
    comment = [_said(line) for line in [*reversed([*above]), *beside] if not _SETTING.match(line)]
    example = [line[4:] + "\n" for line in comment if line.startswith(_EXAMPLE_INDENT)]
    prose = " ".join(line for line in comment if line and not line.startswith(_EXAMPLE_INDENT))
    if node.data in ("rule", "token"):
        name = str(node.children[0]).lstrip("?!")
    else:
        words = node.scan_values(lambda value: isinstance(value, Token))
        name = f"%{node.data.removeprefix('multi_').removesuffix('_rule')} {' '.join(words)}"
    alternatives = {part: whole[part.meta.start_pos : part.meta.end_pos] for part in _choices(node)}
    return Definition(name, first, source, node, prose, "".join(example) or None, alternatives)


def _choices(definition: Tree[Token]) -> list[Tree[Token]]:
    body = definition.children[-1]
    parts = body.children if isinstance(body, Tree) and body.data == "expansions" else [body]
    return [part for part in parts if isinstance(part, Tree) and not part.meta.empty]


@cache
@without_collision_search()
def _lark_of_lark() -> Lark:
    return Lark.open_from_package(
        "lark",
        "lark.lark",
        ["grammars"],
        parser="lalr",
        propagate_positions=True,
        maybe_placeholders=False,
    )
