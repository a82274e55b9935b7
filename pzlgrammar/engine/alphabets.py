"""The ways in which Python asks a grammar for its symbols, so that it need not spell them again."""

import re
import traceback
from collections.abc import Callable

from pzlgrammar.engine.compiling import format_method
from pzlgrammar.engine.grammars import Grammars
from pzlgrammar.engine.index import alphabets_of
from pzlgrammar.errors import GrammarError

_PLACEHOLDER = re.compile(r"<((?:(?:[a-z_]+\.)?[A-Z_]+ ?)+)(?:except ([^>]+))?>")


class Alphabet(dict[int, str | None]):
    """A table for `str.translate` that asks about each character once, whatever its script."""

    def __init__(self, meaning: Callable[[str], str | None]) -> None:
        self._meaning = meaning

    def __missing__(self, code: int) -> str | None:
        return self.setdefault(code, self._meaning(chr(code)))


class FromGrammar:
    """A text with the names of a grammar's terminals in place of their characters.

    `<WALL BOX>` stands for the characters of those two terminals, `<other.WALL>` for those of
    another grammar's, and `<CELL except 0-9>` for the ones that are no digits. In a regular
    expression, such a placeholder stands inside square brackets.
    """

    def __init__(self, grammar: str, template: str) -> None:
        self._grammar, self._template = grammar, template

    def text(self, grammars: Grammars) -> str:
        return grammars.remembered((self, "text"), lambda: self._filled(grammars, str))

    def regex(self, grammars: Grammars) -> str:
        # Square brackets must not be left empty, and no text has a NUL.
        return self._filled(grammars, lambda characters: re.escape(characters or "\0"))

    def pattern(self, grammars: Grammars) -> re.Pattern[str]:
        return grammars.remembered(self, lambda: re.compile(self.regex(grammars)))

    def _filled(self, grammars: Grammars, write: Callable[[str], str]) -> str:
        def characters(placeholder: re.Match[str]) -> str:
            names, left_out = placeholder.groups()
            found = "".join(self._characters(name, grammars) for name in names.split())
            found = re.sub(f"[{left_out}]", "", found) if left_out else found
            return write("".join(dict.fromkeys(found)))

        return _PLACEHOLDER.sub(characters, self._template)

    def _characters(self, name: str, grammars: Grammars) -> str:
        grammar, _, terminal = name.rpartition(".")
        alphabets = alphabets_of(grammar := grammar or self._grammar, grammars)
        if terminal not in alphabets:
            _, module = format_method(traceback.walk_stack(None))
            raise GrammarError(
                f"{grammars.path(grammar)}:1: Python needs the terminal {terminal}, which is gone\n"
                f"  see <{name}> in or near {module.replace('.', '/')}.py"
            )
        return alphabets[terminal]
