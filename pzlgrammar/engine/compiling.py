"""One grammar, compiled with Lark."""

import re
import traceback
from collections.abc import Collection, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from types import FrameType
from typing import Any, NamedTuple

from lark import Lark

from pzlgrammar.engine import internals
from pzlgrammar.engine.grammar_errors import mistake
from pzlgrammar.engine.grammar_text import GrammarText, grammar_text
from pzlgrammar.engine.grammars import INSTALLED, Grammars
from pzlgrammar.engine.internals import Production, Terminal, without_collision_search
from pzlgrammar.engine.patterns import takes_free_text
from pzlgrammar.errors import GrammarError

_MARK = re.compile(r"[^\w\s]")
_LONGEST_LEAD, _LONGEST_WORD_AS_A_MARKER = 256, 8


class _Compiled(NamedTuple):
    lark: Lark
    terminals: dict[str, Terminal]
    #: The source of each grammar that it imports, however indirectly.
    imports: dict[str, str]


class Grammar:
    """One grammar file, compiled to start at the rule `start_rule`.

    `parts` are terminals that stand only inside others, whose patterns Python wants to ask for.
    `meaningful` are names that a message may suggest, `appendix` is more source, and `options` are
    Lark's.
    """

    def __init__(
        self,
        name: str,
        grammars: Grammars,
        start_rule: str,
        parts: Sequence[str] = (),
        meaningful: Collection[str] = (),
        appendix: str = "",
        **options: Any,
    ) -> None:
        self.name, self.start_rule = name, start_rule
        self.path = grammars.path(name)
        self.source = grammars.source(name)
        self.pattern = cache(self._pattern)
        self.characters = cache(self._characters)
        source, starts = self.source + appendix, [start_rule]
        if parts:  # Lark forgets a terminal that no rule uses, so they get a rule of their own
            source, starts = f"{source}\nparts: {' | '.join(parts)}\n", [start_rule, "parts"]
        try:
            self.lark, self.terminals, _ = _shared(source, starts, grammars, options)
        except Exception as error:  # a mistake can trip Lark anywhere
            raise _blamed(name, error, grammars, meaningful) from None
        self.ignores = internals.ignored_terminals(self.lark)

    @property
    def text(self) -> GrammarText:
        return grammar_text(self.source)

    @cached_property
    def productions(self) -> list[Production]:
        return internals.productions_of(self.lark)

    @cached_property
    def droppers(self) -> set[str]:
        """The terminals that take free text, and that no tree keeps."""
        symbols = (symbol for production in self.productions for symbol in production.symbols)
        filtered = [symbol.name for symbol in symbols if symbol.is_terminal and not symbol.is_kept]
        return {name for name in filtered + self.ignores if takes_free_text(self.regex(name))}

    @cached_property
    def openers(self) -> list[re.Pattern[str]]:
        """What a text can start with. To try these is much quicker than to start the parser."""
        parser: Any = self.lark.parse_interactive("", self.start_rule)
        names = [*parser.choices(), *self.ignores]
        return [self.pattern(name) for name in names if name in self.terminals]

    def regex(self, terminal: str) -> str:
        if terminal not in self.terminals:
            caller = format_method(traceback.walk_stack(None))
            raise self.misfit(terminal, "it needs this terminal, which is gone", *caller)
        return self.terminals[terminal].regex

    def literal(self, terminal: str) -> str | None:
        """The text of a terminal that is written in quotes."""
        found = self.terminals.get(terminal)
        return found.value if found and found.is_quoted else None

    def lead_of(self, terminal: str, line: str) -> str:
        """The shortest start of a line that would be this terminal by itself, as a marker is.

        Only starts that end in a mark, or that are short, are tried.
        """
        text, is_whole = line.strip(), self.pattern(terminal).fullmatch
        marks = (mark.end() for mark in _MARK.finditer(text, 0, _LONGEST_LEAD))
        sizes = sorted({*range(1, _LONGEST_WORD_AS_A_MARKER + 1), *marks})
        return next((text[:size] for size in sizes if is_whole(text[:size] + "\n")), "")

    def _pattern(self, terminal: str) -> re.Pattern[str]:
        return re.compile(self.regex(terminal))

    def _characters(self, terminal: str) -> str:
        """The ASCII characters that are this terminal all by themselves."""
        return "".join(filter(self.pattern(terminal).fullmatch, map(chr, range(128))))

    def error(self, message: str, name: str | None = None) -> GrammarError:
        line = self.text.line_of(name) if name else None
        return GrammarError(f"{self.path}:{line or 1}: {message}")

    def misfit(self, name: str, cause: object, method: str, module: str) -> GrammarError:
        """A part of the grammar gives this Python method too much, or too little."""
        where = f"{method} in {module.replace('.', '/')}.py"
        return self.error(f"{name} no longer fits its transformer: {cause}\n  see {where}", name)


def _shared(
    source: str, starts: list[str], grammars: Grammars, options: dict[str, Any]
) -> _Compiled:
    """Versions of the grammars share those that they have alike."""
    if options:
        return _compiled(source, starts, grammars, options)
    known = _last_compiled(source, tuple(starts), grammars.is_closed)
    imports = known[0].imports.items() if known else ()
    if not known or any(not grammars.has(n) or grammars.source(n) != text for n, text in imports):
        known[:] = [compiled := _compiled(source, starts, grammars, options)]
        return compiled
    return known[0]


@lru_cache(maxsize=128)
def _last_compiled(source: str, starts: tuple[str, ...], is_closed: bool) -> list[_Compiled]:
    """A place for one. Only compiling shows what a grammar imports, so that is not in the key."""
    return []


@without_collision_search()
def _compiled(
    source: str, starts: list[str], grammars: Grammars, options: dict[str, Any]
) -> _Compiled:
    terminals: dict[str, Terminal] = {}
    imports: dict[str, str] = {}

    def importer(base: object, file: str) -> tuple[str, str]:
        found = grammars.importer(base, file)
        if grammars.has(name := file.removesuffix(".lark")):
            imports[name] = grammars.source(name)
        return found

    def note(definition: Any) -> None:
        terminal = internals.terminal_of(definition)
        terminals[terminal.name] = terminal

    parser = Lark(
        source,
        parser="lalr",
        start=starts,
        import_paths=[importer],
        edit_terminals=note,
        **options,
    )
    if grammars is not INSTALLED:  # Lark would join the patterns only when it first reads a text
        re.compile("|".join(f"(?P<{n}>{t.regex})" for n, t in terminals.items()))
    return _Compiled(parser, terminals, imports)


def _blamed(
    name: str,
    error: Exception,
    grammars: Grammars,
    meaningful: Collection[str],
    importers: Collection[str] = (),
) -> GrammarError:
    """Lark does not say which file an error is in, so the imported ones are compiled alone."""
    source = grammars.source(name)
    for other in grammar_text(source).imports:
        if other in importers or not grammars.has(other):
            continue
        try:
            _compile_alone(grammars.source(other), grammars)
        except Exception as its_error:
            return _blamed(other, its_error, grammars, meaningful, [*importers, name])
    line, reason = mistake(error, source, meaningful)
    return GrammarError(f"{grammars.path(name)}:{line}: does not compile: {reason}")


def _compile_alone(source: str, grammars: Grammars) -> None:
    if "start" not in grammar_text(source).names:  # a grammar that is only imported needs none
        source += '\nstart: "start"\n'
    _compiled(source, ["start"], grammars, {})


def format_method(frames: Iterable[tuple[FrameType, int]]) -> tuple[str, str]:
    """The method and the module of the first frame that is a format's, or else of the first."""
    places = [(f.f_code.co_qualname.partition(".<")[0], f.f_globals["__name__"]) for f, _ in frames]
    return next((place for place in places if ".formats." in place[1]), places[0])
