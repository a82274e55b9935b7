"""All that the package knows of a format, as one value."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from pzlgrammar.engine import records
from pzlgrammar.engine.alphabets import FromGrammar
from pzlgrammar.engine.codes import SHARED
from pzlgrammar.engine.events import Event
from pzlgrammar.engine.grammars import Grammars
from pzlgrammar.engine.hidden_data import Finder
from pzlgrammar.engine.text import Declared
from pzlgrammar.engine.transformer import Transformer
from pzlgrammar.engine.window import Window
from pzlgrammar.errors import WriteError
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.words import listed

if TYPE_CHECKING:
    from pzlgrammar.engine.export import Export


class Sign(IntEnum):
    """How much the start of a file looks like a format. Detection tries the clearest first."""

    NONE = 0
    #: Worth a try, but no resemblance: its errors would only confuse.
    FAINT = 1
    #: A resemblance that yields to a clear sign.
    LIKE = 2
    CLEAR = 3
    #: The file names its format, so that no other should try it.
    DECISIVE = 4

    @staticmethod
    def of_lines(characters: str, *patterns: str, grammar: str = "") -> "SignTest":
        """A line starts with one of these patterns, all of which need one of the characters.

        Both may name the terminals of a grammar, as in `FromGrammar`.
        """
        needed = FromGrammar(grammar, characters)
        # A search for a line feed is far faster than one for "^".
        line = FromGrammar(grammar, f"\n(?:{'|'.join(patterns)})")

        def sign(head: str, grammars: Grammars) -> Sign:
            may_show = any(map(head.__contains__, needed.text(grammars)))
            shows = may_show and line.pattern(grammars).search("\n" + head)
            return Sign.CLEAR if shows else Sign.NONE

        return sign


#: Is shown the start of a file, and the grammars in use.
SignTest = Callable[[str, Grammars], Sign]


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Format:
    name: str
    summary: str
    #: The games that it holds, unless it is the format of the game of its name.
    holds: str = ""
    read: Callable[[Window], Iterator[Event]] | None = records.read
    write: Callable[["Export"], Iterator[str]] | None = None
    #: Reads the text that programs pass in a loop, by a pattern that is made once. Else gives None.
    shortcut: Callable[[str], Puzzle | None] | None = None
    sign: SignTest = lambda head, grammars: Sign.NONE
    #: Whether it finds puzzles in so many texts that detection wants its sign for an unsound one.
    needs_sign: bool = False
    #: Whether a text that it reads must also be sound, before detection believes it.
    needs_clean_check: Callable[[str], bool] | None = None
    #: The grammars of the default mode and of strict mode, in the order in which they are tried.
    order: Sequence[type[Transformer]] = ()
    strict_order: Sequence[type[Transformer]] = ()
    #: Grammars that the others import, or hand a token to.
    helpers: Sequence[type[Transformer]] = ()
    #: Finds puzzle data in a title or a note.
    hidden_data: Finder | None = None
    layouts: Sequence[str] = ()
    #: Beside the format's own name, each with the layout that it implies.
    extensions: Mapping[str, str | None] = field(default_factory=dict)
    #: The layouts to try, in turn, when a file is saved again. It is shown the file's first puzzle,
    #: the text from there on, and the layout that the file's extension implies.
    layouts_like: Callable[[Any, str, str | None], Sequence[str | None]] = lambda *file: [None]
    #: Whether no puzzles make a file too.
    may_be_empty: bool = False
    #: Whether a file holds exactly one puzzle.
    single: bool = False
    #: Whether strict mode refuses even a byte-order mark, a blank line or a trailing space.
    rigid: bool = False
    #: The characters that mean nothing at the end of a line.
    padding: str = " \t"
    #: Whether line breaks mean nothing, so that a line may be of any length.
    is_free_form: bool = False
    declared_encoding: Declared = None
    #: The codes that reading can give beside the general ones: shared ones, and its own.
    shared_errors: str = ""
    errors: Mapping[str, str] = field(default_factory=dict)
    warnings: Mapping[str, str] = field(default_factory=dict)

    @property
    def all_errors(self) -> dict[str, str]:
        return {code: SHARED[code] for code in self.shared_errors.split()} | dict(self.errors)

    @property
    def games(self) -> list[str]:
        return self.holds.split() or [self.name]

    @property
    def has_grammars(self) -> bool:
        return bool(self.order)

    @property
    def is_pzl(self) -> bool:
        return bool(self.strict_order)

    @property
    def transformers(self) -> dict[str, type[Transformer]]:
        """By the name of their grammar."""
        kinds = (*self.strict_order, *self.order, *self.helpers)
        return {kind.grammar_name: kind for kind in kinds}

    def require_layout(self, layout: str | None) -> None:
        if layout is not None and layout not in self.layouts:
            choices = f"choose {listed(self.layouts, 'or')}" if self.layouts else "it has none"
            raise WriteError(f"{self.name} has no layout {layout!r}; {choices}")
