"""The base of the formats' transformers, which turn trees into values and stops into words."""

from collections.abc import Callable, Mapping
from functools import cached_property, wraps
from itertools import groupby
from typing import Any, ClassVar, Self

import lark
from lark import Token, Tree
from lark.exceptions import VisitError

from pzlgrammar import limits
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.events import Event, Offsets, Places
from pzlgrammar.engine.faults import Fault
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.engine.grammars import INSTALLED, Grammars
from pzlgrammar.engine.lost_choices import require_no_lost_choice
from pzlgrammar.engine.parsing import END, Stop
from pzlgrammar.errors import GrammarError
from pzlgrammar.puzzles.base import Puzzle, trusted
from pzlgrammar.words import character, listed, printable, quoted

_EDITOR_HINTS = {
    " ": "remove the space",
    "\t": "remove the tab",
    "\xa0": "remove the no-break space",
}


Method = Callable[..., Any]


class Plan:
    """A puzzle's fields. Its reader builds it, once its line is known."""

    def __init__(self, game: type[Puzzle], **fields: Any) -> None:
        self.game, self.kind, self.fields = game, game.kind, fields
        self.warning: Fault | None = None
        #: What the text holds that the puzzle does not, and that needs no warning.
        self.omission: str | None = None
        self.places: Offsets | None = None

    def build(self, **more: Any) -> Puzzle:
        return trusted(self.game, **self.fields | more)

    def placed(self, places: Offsets) -> Self:
        self.places = places
        return self

    def events(self, position: int, **more: Any) -> list[Event]:
        """The puzzle, after its places, which count from this position."""
        places: list[Event] = [Places(position, self.places)] if self.places else []
        return [*places, self.build(**more)]


class _HandedUp(list[Any]):
    """The children of a rule that has no method."""


def rule(terminals: str = "") -> Callable[[Method], Method]:
    """Make a method build the rule of its name, with the children as its arguments.

    A token that is none of these terminals is an error, as is a child too many.
    """
    expected = frozenset(terminals.split())

    def decorate(method: Method) -> Method:
        @wraps(method)
        def build(self: Any, children: list[Any]) -> Any:
            for child in children:
                if type(child) is Token:
                    if child.type not in expected:
                        raise TypeError(f"it does not expect {child.type}")
                elif child is None or type(child) is _HandedUp:
                    return build(self, _flattened(children))
            return method(self, *children)

        return build

    return decorate


def _flattened(children: list[Any]) -> list[Any]:
    """Lark gives None for a missing `[x]`, which means no more than a missing `x?`."""
    parts = (child if type(child) is _HandedUp else [child] for child in children)
    return [child for part in parts for child in part if child is not None]


class Transformer(lark.Transformer[Token, Any]):
    """One grammar's meaning. It keeps no state between calls, so threads share one.

    A subclass's docstring goes onto its grammar's page in the reference.
    """

    grammar_name: ClassVar[str]
    #: The rule that is parsed: `start` for a whole file, or `record` for a piece of one.
    start_rule: ClassVar[str] = "record"
    #: The terminals inside others whose patterns the methods ask for.
    parts: ClassVar[str] = ""
    #: What to call each terminal in a message. `{NAME}` lists the characters of a terminal.
    names: ClassVar[Mapping[str, str]] = {}
    #: What to suggest, by the characters that might be found out of place.
    hints: ClassVar[Mapping[str, str]] = {}
    #: Whether the grammar takes so much that where it broke off says nothing about the damage.
    is_last_resort: ClassVar[bool] = False
    #: Past these, a puzzle is past the limits too, which is then known without reading it all.
    most_tokens: ClassVar[int] = limits.TOKENS
    most_lines: ClassVar[int] = limits.SIDE
    longest_line: ClassVar[int] = limits.LINE

    def __init__(self, grammars: Grammars) -> None:
        super().__init__(visit_tokens=False)
        self.grammars = grammars
        parts = self.parts.split()
        try:
            self.grammar = Grammar(self.grammar_name, grammars, self.start_rule, parts)
        except GrammarError:
            self.grammar = Grammar(self.grammar_name, grammars, self.start_rule)
            if not (gone := [part for part in parts if part not in self.grammar.text.names]):
                raise
            raise self.misfit(gone[0], "it needs this terminal, which is gone", "parts") from None
        require_no_lost_choice(self.grammar, grammars)

    @classmethod
    def of(cls, grammars: Grammars) -> Self:
        """The transformer, with its grammar, which is compiled when it is first asked for."""
        if cls not in grammars.transformers:
            grammars.transformers[cls] = cls(grammars)
        transformer: Self = grammars.transformers[cls]
        return transformer

    def value_of(self, tree: Tree[Token]) -> Any:
        """What the tree means, or the `Fault` that it holds."""
        try:
            value = self.transform(tree)
        except VisitError as error:
            name, cause = str(error.rule), error.orig_exc
            if isinstance(cause, Fault):
                return cause.with_traceback(None)
            if isinstance(cause, GrammarError | MemoryError):
                raise cause from None
            raise self.misfit(name, cause) from cause
        if type(value) is _HandedUp:
            raise self.misfit(tree.data, "it has no method of this name")
        return value

    def misfit(self, name: str, cause: object, method: str | None = None) -> GrammarError:
        """The error for a name in the grammar. It points to the method of that name, or another."""
        method = method or name
        owner = next((kind for kind in type(self).__mro__ if method in vars(kind)), type(self))
        return self.grammar.misfit(name, cause, f"{owner.__name__}.{method}", owner.__module__)

    @rule()
    def blank(self) -> Any:
        return None

    def __default__(self, data: str, children: list[Any], meta: object) -> _HandedUp:
        if self._orphans:  # a rename, half done
            cause = f"it builds {listed(self._orphans)}, which the grammar lacks"
            raise self.misfit(data, cause, self._orphans[0])
        return _HandedUp(_flattened(children))

    @cached_property
    def _orphans(self) -> list[str]:
        """An inherited method counts only if the installed grammar has its rule."""
        name = self.grammar_name
        installed = grammar_text(INSTALLED.source(name)).names if INSTALLED.has(name) else set()
        names = sorted((installed | vars(type(self)).keys()) - self.grammar.text.names)
        return [name for name in names if hasattr(getattr(type(self), name, None), "__wrapped__")]

    def doubt(self, plan: Plan, text: str) -> Fault | None:
        """A fault in a file of one puzzle, which its tree is not enough to show."""
        return None

    def explain(self, stop: Stop) -> Fault:
        """Say what was found and what was expected."""
        wanted = self.describe(stop.expected)
        if not stop.found:
            return Fault("unexpected-end", f"the file ends, expected {wanted}", stop.at - 1)
        if stop.at == stop.line_start:
            if stop.found == "\n":
                return Fault("blank-line", "found a blank line", stop.at, "remove the blank line")
            if stop.expected == {END}:
                message = "found another line after the end of the puzzle"
                return Fault("extra-line", message, stop.at, "a file holds one puzzle")
        fault = self.unexpected(stop.found, stop.at, wanted)
        if stop.line[stop.at - stop.line_start :].isspace():
            fault.hint = "remove the space at the end of the line"
        return fault

    def unexpected(self, found: str, at: int, wanted: str) -> Fault:
        hints = (hint for characters, hint in self.hints.items() if found in characters)
        hint = next(hints, _EDITOR_HINTS.get(found))
        message = f"found {character(found)}, expected {wanted}"
        return Fault("unexpected-character", message, at, hint)

    def describe(self, terminals: frozenset[str]) -> str:
        """Name terminals in the game's words, in the order in which `names` has them."""
        known = {**self.names, "_NL": self.names.get("_NL", "the end of the line")}
        words = [known[name] for name in known if name in terminals]
        words += sorted(self._fallback_name(name) for name in terminals - {*known, END})
        spans = _Spans(self.grammar)
        unique = dict.fromkeys(word.format_map(spans) for word in words if word)
        return listed(unique or ["the end of the puzzle"], "or")

    def _fallback_name(self, terminal: str) -> str:
        pattern = self.grammar.terminals[terminal].pattern
        if pattern.type == "str":
            words = character(pattern.value) if len(pattern.value) == 1 else quoted(pattern.value)
        elif terminal.startswith("__"):
            words = f"text that matches /{printable(pattern.value)}/"
        else:
            words = terminal.rpartition("__")[2].strip("_").lower().replace("_", " ")
            words = f"{'an' if words[:1] in 'aeio' else 'a'} {words}"
        return words.replace("{", "{{").replace("}", "}}")


class _Spans:
    """Spells out a terminal's characters, such as 0-8, so that messages follow the grammar."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar

    def __getitem__(self, terminal: str) -> str:
        characters = enumerate(self._grammar.characters(terminal))
        spans = []
        for _, group in groupby(characters, lambda pair: ord(pair[1]) - pair[0]):
            run = [char for _, char in group]
            spans += [f"{run[0]}-{run[-1]}"] if len(run) > 2 and run[0].isalnum() else run
        return listed(sorted(spans, key=len, reverse=True) or ["as the grammar has it"], "or")
