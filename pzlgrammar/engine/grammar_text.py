"""A grammar's source as words, cut by the lexer of Lark's own `lark.lark`.

It is cut a line at a time, so that a mistake in one line leaves the others readable.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from lark import Lark, UnexpectedInput

from pzlgrammar.engine.internals import without_collision_search

NAMES = ("RULE", "TOKEN")
#: The grammars that come with Lark. `%import .common`, with its dot, is a file of the user's.
LARKS_OWN = ("common", "unicode")


class Word(NamedTuple):
    #: A terminal of `lark.lark`, such as RULE, TOKEN, STRING or REGEXP.
    kind: str
    text: str
    line: int
    start: int

    @property
    def name(self) -> str:
        """Without the marks that may stand before a rule's name."""
        return self.text.lstrip("?!")


class GrammarLine(NamedTuple):
    number: int
    text: str
    words: list[Word]
    #: From the first character that is no part of any word.
    unread: str

    @property
    def comment(self) -> str:
        end = self.words[-1].start + len(self.words[-1].text) if self.words else 0
        return "" if self.unread else self.text[end:].strip()


class DefinedName(NamedTuple):
    line: int
    #: The words after its colon, on its own line and on those that go on with a bar.
    body: list[Word]


class GrammarText:
    def __init__(self, source: str) -> None:
        self.lines = [_cut(number, text) for number, text in enumerate(source.split("\n"), 1)]
        self.words = [word for line in self.lines for word in line.words]
        #: Each rule and terminal. An alias is one with no body.
        self.definitions: dict[str, DefinedName] = {}
        #: The line of the first `%import` from each grammar that is not one of Lark's own.
        self.imports: dict[str, int] = {}
        #: By its new name, the old name of what is imported with an arrow.
        self.renamed: dict[str, str] = {}
        body: list[Word] = []
        for line in filter(lambda line: line.words, self.lines):
            body = self._add(line, body)

    @property
    def names(self) -> set[str]:
        return {word.name for word in self.words if word.kind in NAMES}

    def line_of(self, name: str) -> int | None:
        """The line on which a name is defined, or else first used."""
        if name in self.definitions:
            return self.definitions[name].line
        return next((w.line for w in self.words if w.kind in NAMES and w.name == name), None)

    def _add(self, line: GrammarLine, body: list[Word]) -> list[Word]:
        """Gives the body that a following line may go on with."""
        first, texts = line.words[0], [word.text for word in line.words]
        if first.text == "%import":
            module = next((word.text for word in line.words if word.kind in NAMES), "")
            if module not in LARKS_OWN or texts[1] == ".":
                self.imports.setdefault(module, line.number)
            if texts[-2:-1] == ["->"]:
                self.renamed[texts[-1]] = texts[-3]
            return []
        if first.kind in NAMES and ":" in texts:
            body = line.words[texts.index(":") + 1 :]
            self.definitions[first.name] = DefinedName(line.number, body)
        elif first.text == "|":
            body += line.words
        for arrow, alias in zip(line.words, line.words[1:], strict=False):
            if arrow.text == "->":
                self.definitions.setdefault(alias.name, DefinedName(line.number, []))
        return body


@lru_cache(maxsize=256)
def grammar_text(source: str) -> GrammarText:
    return GrammarText(source)


def without_amendments(source: str) -> str:
    """`lark.lark` lacks `%extend`, and `%override` of a terminal. The rest is a definition."""
    return re.sub(r"(?m)^[ \t]*%(?:extend|override)\b", lambda match: " " * len(match[0]), source)


def _cut(number: int, text: str) -> GrammarLine:
    words: list[Word] = []
    if text.lstrip().startswith("//"):  # most lines are comments
        return GrammarLine(number, text, words, "")
    try:
        for token in _lexer().lex(without_amendments(text)):
            words.append(Word(token.type, str(token), number, token.start_pos or 0))
    except UnexpectedInput as error:
        return GrammarLine(number, text, words, text[error.pos_in_stream :])
    return GrammarLine(number, text, words, "")


@cache
@without_collision_search()
def _lexer() -> Lark:
    return Lark.open_from_package("lark", "lark.lark", ["grammars"], parser=None, lexer="basic")
