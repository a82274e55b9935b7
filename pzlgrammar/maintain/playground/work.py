"""The page's state, as each request brings it."""

from dataclasses import dataclass, field
from functools import lru_cache

from pzlgrammar.api.session import Notation
from pzlgrammar.engine import Grammars


@dataclass(frozen=True)
class Work:
    text: str
    #: What to call the text in messages.
    name: str
    format: str | None
    strict: bool
    #: The file of the grammar that is shown, and whether it is the user's own.
    grammar: str | None
    is_notation: bool
    #: The notation, or else the package's grammars that have been edited, by file.
    sources: dict[str, str]
    #: The format to write, with a layout after a space.
    target: str = ""
    #: The one puzzle to draw and write: its line, and how many others start there before it.
    #: Its number would change when a puzzle above it is damaged.
    pick: list[int] | None = None
    #: Which dozen of the puzzles to draw, from 0.
    page: int = 0
    #: By its file, the game and the source of each notation that could be written in.
    notations: dict[str, list[str]] = field(default_factory=dict)

    def notation(self, file: str) -> Notation:
        return file, _grammars(frozenset({(file, self.notations[file][1])}))

    @property
    def own_notation(self) -> str | None:
        """The file of the user's grammar, if the text is read with one."""
        return self.grammar if self.is_notation else None

    @property
    def grammars(self) -> Grammars:
        own = self.own_notation
        sources = {f if f == own else f.removesuffix(".lark"): s for f, s in self.sources.items()}
        return _grammars(frozenset(sources.items()))


@lru_cache(maxsize=4)
def _grammars(sources: frozenset[tuple[str, str]]) -> Grammars:
    """Kept, so that typing in the text compiles nothing."""
    return Grammars(dict(sources), is_closed=True)
