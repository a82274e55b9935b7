"""The base of the formats' transformers, which turn trees into values."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, ClassVar, Self

import lark
from lark import Token, Tree
from lark.exceptions import VisitError

from pzlgrammar import limits
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.events import Event, Offsets, Places
from pzlgrammar.engine.explaining import Explainer
from pzlgrammar.engine.faults import Fault
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.engine.grammars import INSTALLED, Grammars
from pzlgrammar.engine.lost_choices import require_no_lost_choice
from pzlgrammar.errors import GrammarError
from pzlgrammar.puzzles.base import Puzzle, trusted
from pzlgrammar.words import listed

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


class Transformer(lark.Transformer[Token, Any], Explainer):
    """One grammar's meaning. It keeps no state between calls, so threads share one.

    A subclass's docstring goes onto its grammar's page in the reference.
    """

    grammar_name: ClassVar[str]
    #: The rule that is parsed: `start` for a whole file, or `record` for a piece of one.
    start_rule: ClassVar[str] = "record"
    #: The terminals inside others whose patterns the methods ask for.
    parts: ClassVar[str] = ""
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
