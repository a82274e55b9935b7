"""The part of a file that a reader can see, moving forward as puzzles are read."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from lark import Token, Tree

from pzlgrammar import limits
from pzlgrammar.engine.events import Event
from pzlgrammar.engine.faults import Fault
from pzlgrammar.engine.grammars import Grammars
from pzlgrammar.engine.source import Source
from pzlgrammar.engine.text import blocks, trimmed
from pzlgrammar.errors import Diagnostic, ParseError, PuzzleWarning
from pzlgrammar.puzzles.origin import Origin

if TYPE_CHECKING:
    from pzlgrammar.engine.format import Format

Kind = TypeVar("Kind", bound=Diagnostic)

_KEPT_BEHIND = 1 << 18  # for quoting the lines of a puzzle that was held back


class Options(NamedTuple):
    """How to read."""

    grammars: Grammars
    strict: bool = False
    keep_trees: bool = False
    #: Whether a game's name means only those of its formats that have a grammar.
    needs_tree: bool = False
    #: Whether the format is a guess, so that a last resort needs more evidence.
    is_guess: bool = False
    #: Whether to give up on a long stretch of notes, since the format is only being tried.
    is_impatient: bool = False
    #: The game that was named, if one was.
    game: str | None = None
    #: Reads a text that stands inside the file, in any format: as this game, or as detected.
    read_inner: Callable[[str, str | None], Iterator[Event]] | None = None
    #: What a file's reading has learnt that speeds it up, by class. Its inner texts share this.
    learnt: dict[type, Any] | None = None
    #: What each puzzle is to know of its file.
    origin: Origin | None = None


class Parsed(NamedTuple):
    """A record's tree, with the grammar that read it and the text that it stands for."""

    grammar: str
    text: str
    tree: Tree[Token]


class Window:
    """`text` holds whole lines. Reading has got to `at`, which is on `line` of the file."""

    def __init__(self, source: Source, format: "Format | None", options: Options) -> None:
        self.source, self.origin = source, options.origin
        self.format = format.name if format else None
        self.grammars, self.strict = options.grammars, options.strict
        self.is_guess, self.game = options.is_guess, options.game
        self.options, self.is_impatient = options, options.is_impatient
        self.learnt = {} if options.learnt is None else options.learnt
        self.order = () if not format else format.strict_order if self.strict else format.order
        #: Whether the text stands as in the file, blank lines and trailing spaces included.
        self.exact = bool(format and format.rigid and self.strict)
        self.trees: list[Parsed] | None = [] if options.keep_trees else None
        self.text = ""
        self.at = 0
        self.line = 1
        #: The size of the text that has been read.
        self.position = 0
        self.ended = False
        #: Why the text ends before the file does. It is raised when reading gets there.
        self.failure: ParseError | None = None
        #: Warnings about the file's encoding.
        self.notices: list[PuzzleWarning] = []
        declared, cuts = (format.declared_encoding, format.is_free_form) if format else (None, True)
        self._blocks = blocks(source, declared, exact=self.exact, cuts_lines=cuts)
        self._first_column = 0  # what has been dropped of the first line, in a free-form format
        self._padding = "" if self.exact or cuts or not format else format.padding
        self._lines: tuple[int, list[str]] | None = None
        self._starts: list[int] = []

    def has_more(self) -> bool:
        self._fill(1)
        if self.failure and self.at == len(self.text):
            raise self.failure
        return self.at < len(self.text)

    def peek(self, size: int) -> str:
        """The next line and at least `size` more characters, in whole lines, if there are any."""
        self._fill(1)
        size += self.text.find("\n", self.at) - self.at
        self._fill(size + 2)
        return self.text[self.at : self.text.find("\n", self.at + size) + 1 or None]

    def ahead(self, size: int) -> str:
        """The next `size` characters, or all that are left."""
        self._fill(size + 1)
        return self.text[self.at : self.at + size]

    def is_the_rest(self, text: str) -> bool:
        return self.ended and self.at + len(text) == len(self.text)

    def rest(self) -> str:
        """All the text that is left, for a file that is one puzzle."""
        self._fill(limits.PUZZLE_TEXT + 1)
        if len(self.text) - self.at > limits.PUZZLE_TEXT:
            raise self.error(Fault.too_long())
        if self.failure:
            raise self.failure
        return self.text[self.at :]

    def advance(self, size: int) -> None:
        self.line += self.text.count("\n", self.at, self.at + size)
        self.at += size
        self.position += size

    def skip(self, characters: str) -> str:
        """Pass over these, and give the next character."""
        while self.has_more():
            if (found := self.text[self.at]) not in characters:
                return found
            ahead = self.text[self.at : self.at + 256]
            self.advance(len(ahead) - len(ahead.lstrip(characters)))
        return ""

    def next_line(self) -> str:
        """Read one line, with its line feed."""
        line = self.text[self.at : self.text.index("\n", self.at) + 1] if self.has_more() else ""
        self.advance(len(line))
        return line

    def keep_tree(self, grammar: str, text: str, tree: Tree[Token]) -> None:
        """Keep the tree of the text at the window's place, with its places in the whole file."""
        if self.trees is None:
            return
        for node in tree.iter_subtrees():
            tokens: list[Any] = [child for child in node.children if isinstance(child, Token)]
            for place in tokens if node.meta.empty else [node.meta, *tokens]:
                place.start_pos += self.position
                place.end_pos += self.position
                place.line += self.line - 1
                place.end_line += self.line - 1
        self.trees.append(Parsed(grammar, text, tree))

    def line_text(self, line: int) -> str | None:
        """A line of the file, if the window still has all of it."""
        first, lines = self._split()
        return (
            lines[line - first] if self._first_whole_line() <= line < first + len(lines) else None
        )

    def start_of(self, line: int | None) -> int | None:
        """Where in `text` a line starts, if the window still has it."""
        first, lines = self._split()
        if line is None or not self._first_whole_line() <= line <= first + len(lines):
            return None
        if len(self._starts) != len(lines) + 1:
            self._starts = list(accumulate((len(text) + 1 for text in lines), initial=0))
        return self._starts[line - first]

    def _first_whole_line(self) -> int:
        first, _ = self._split()
        return first + 1 if self._first_column else first

    def _split(self) -> tuple[int, list[str]]:
        """The number of the first line in `text`, and all its lines."""
        if self._lines is None:  # only when asked, which a sound file never does
            self._starts = []
            self._lines = self.line - self.text.count("\n", 0, self.at), self.text.split("\n")[:-1]
        return self._lines

    def error(self, fault: Fault, line: int = 0, text: str | None = None) -> ParseError:
        """Place a fault, from where reading has got to or from the start of an earlier line."""
        return self._placed(ParseError, fault, line, text)

    def warning(self, fault: Fault, line: int = 0, text: str | None = None) -> PuzzleWarning:
        return self._placed(PuzzleWarning, fault, line, text)

    def _placed(self, kind: type[Kind], fault: Fault, line: int, text: str | None) -> Kind:
        column, dropped = fault.at + 1, 0
        if not line:
            at = max(0, min(self.at + fault.at, max(self.at, len(self.text) - 1)))
            line = (
                self.line + self.text.count("\n", self.at, at) - self.text.count("\n", at, self.at)
            )
            start = self.text.rfind("\n", 0, at) + 1
            column, text = at - start + 1, self.text[start : at + 200].partition("\n")[0]
            dropped = 0 if start else self._first_column
        placed = kind(
            fault.message,
            code=fault.code,
            hint=fault.hint,
            line=line,
            column=column,
            line_text=self.line_text(line) if text is None else text,
            format=self.format,
            source=self.source.name,
        )
        placed.column += dropped
        return placed

    def _fill(self, size: int) -> None:
        """Have this much text ahead, and drop what lies far behind."""
        ahead = len(self.text) - self.at
        if ahead >= size or self.ended:
            return
        dropped = 0
        if self.at > _KEPT_BEHIND:
            dropped = self.text.find("\n", self.at - _KEPT_BEHIND, self.at) + 1 or self.at
        start = self.text.rfind("\n", 0, dropped) + 1
        self._first_column = dropped - start + (0 if start else self._first_column)
        parts, self.at = [self.text[dropped:]], self.at - dropped
        try:
            while ahead < size:
                if isinstance(block := next(self._blocks), Fault):
                    self.notices.append(self.warning(block, self._line_after(parts)))
                else:
                    parts.append(trimmed(block, self._padding))
                    ahead += len(parts[-1])
        except StopIteration:
            self.ended = True
        except Fault as fault:
            self.ended, self.failure = True, self.error(fault, self._line_after(parts))
        self.text, self._lines = "".join(parts), None

    def _line_after(self, parts: list[str]) -> int:
        self.text, self._lines = "".join(parts), None
        return self.line + self.text.count("\n", self.at)
