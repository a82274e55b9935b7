"""Finding the grammar files and compiling them with Lark."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from lark.common import ParserConf
from lark.exceptions import LarkError
from lark.lexer import TerminalDef
from lark.load_grammar import load_grammar
from lark.parsers.lalr_analysis import LALR_Analyzer

from pzlgrammar.errors import GrammarError


def data_folder(name: str) -> str:
    """A wheel has its grammars and examples inside the package; a checkout has them beside it."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    in_wheel = os.path.join(package, name)
    return in_wheel if os.path.isdir(in_wheel) else os.path.join(os.path.dirname(package), name)


FOLDER = data_folder("grammars")


class Grammars:
    """The grammars in use: the installed ones, or edited copies in their place."""

    def __init__(self, edited: Mapping[str, str] | None = None, origin: str = "") -> None:
        self.edited = dict(edited or {})
        self.origin = origin
        self.transformers: dict[type, Any] = {}
        self._compiled: dict[str, Grammar] = {}

    @classmethod
    def from_folder(cls, folder: str) -> "Grammars":
        files = sorted(file for file in os.listdir(folder) if file.endswith(".lark"))
        edited = {file.removesuffix(".lark"): _read(os.path.join(folder, file)) for file in files}
        return cls(edited, os.path.join(folder, ""))

    def source(self, name: str) -> str:
        if name in self.edited:
            return self.edited[name]
        return _read(os.path.join(FOLDER, f"{name}.lark"))

    def path(self, name: str) -> str:
        return f"{self.origin if name in self.edited else ''}{name}.lark"

    def __getitem__(self, name: str) -> "Grammar":
        if name not in self._compiled:
            self._compiled[name] = Grammar(name, self)
        return self._compiled[name]

    def importer(self, base: object, file: str) -> tuple[str, str]:
        """Serve Lark's `%import`."""
        return file, self.source(file.removesuffix(".lark"))


INSTALLED = Grammars()


class Grammar:
    """One compiled grammar file.

    A grammar with a rule `record` is read a record at a time; any other is read whole.
    """

    def __init__(self, name: str, grammars: Grammars) -> None:
        self.name = name
        self.family = grammars
        self.path = grammars.path(name)
        self.source = grammars.source(name)
        self.pattern = cache(self._pattern)
        try:
            loaded, _ = load_grammar(self.source, self.path, [grammars.importer], False)  # type: ignore[no-untyped-call]
            self.defined_rules = {str(rule[0]) for rule in loaded.rule_defs}
            self.entry = "record" if "record" in self.defined_rules else "start"
            terminals, self.rules, ignored = loaded.compile([self.entry], "*")
            self.terminals: dict[str, TerminalDef] = {str(t.name): t for t in terminals}
            self.ignored = frozenset(ignored)
            self.table = self.analysed().parse_table
            if name in grammars.edited:
                self._vet_terminals()
        except (LarkError, OSError, re.error, RecursionError, AssertionError) as error:
            raise self._does_not_compile(error) from None

    def analysed(self, strict: bool = False) -> Any:
        """Lark's LALR analysis. With `strict`, it refuses shift/reduce conflicts."""
        analyzer = LALR_Analyzer(ParserConf(self.rules, {}, [self.entry]), strict=strict)
        analyzer.compute_lalr()  # type: ignore[no-untyped-call]
        return analyzer

    def regex(self, terminal: str) -> str:
        if terminal not in self.terminals:
            raise self.error(f"its transformer needs the terminal {terminal}, which is gone")
        return self.terminals[terminal].pattern.to_regexp()

    def _pattern(self, terminal: str) -> re.Pattern[str]:
        return re.compile(self.regex(terminal))

    def characters(self, terminal: str) -> str:
        """The ASCII characters that are this terminal all by themselves."""
        return "".join(filter(self.pattern(terminal).fullmatch, map(chr, range(128))))

    def in_lexing_order(self, names: Iterable[str]) -> list[str]:
        """The order in which Lark's lexer tries terminals."""

        def rank(name: str) -> tuple[int, int, int, str]:
            terminal = self.terminals[name]
            pattern = terminal.pattern
            return -terminal.priority, -pattern.max_width, -len(pattern.value), name

        return sorted(names, key=rank)

    def line_of(self, name: str) -> int | None:
        """The line on which a rule or terminal is defined."""
        definition = rf"^[?!]*{re.escape(name)}\b[^:\n]*:|-> *{re.escape(name)}\b"
        match = re.search(definition, self.source, re.MULTILINE)
        return self.source.count("\n", 0, match.start()) + 1 if match else None

    def error(self, message: str, name: str | None = None) -> GrammarError:
        line = self.line_of(name) if name else None
        return GrammarError(f"{self.path}:{line or 1}: {message}")

    def misfit(self, name: str, error: Exception) -> GrammarError:
        cause = f"{type(error).__name__}: {error}"
        return self.error(f"{name} no longer fits its transformer ({cause})", name)

    def _vet_terminals(self) -> None:
        """Find now what would otherwise fail in the middle of a file."""
        used = {symbol.name for rule in self.rules for symbol in rule.expansion} | self.ignored
        for name, terminal in self.terminals.items():
            try:
                self.pattern(name)
            except re.error as error:
                raise self.error(f"{name} does not compile: {error.msg}", name) from None
            if name in used and terminal.pattern.min_width == 0:
                raise self.error(f"{name} does not compile: it can match nothing at all", name)

    def _does_not_compile(self, error: Exception) -> GrammarError:
        message = str(getattr(error, "orig_exc", error)).strip()
        if stated := re.search(r",? at line (\d+)", message):
            # A fault at the end of a definition is found only after the comments below it.
            lines = self.source.split("\n")[: int(stated[1])]
            while len(lines) > 1 and lines[-1].strip()[:2] in ("", "//"):
                lines.pop()
            reason = message[: stated.start()].lower()
            if reason.startswith("unexpected"):
                reason = "a symbol is out of place, or a bracket or quote is not closed"
            return GrammarError(
                f"{self.path}:{len(lines)}: does not compile: {reason}\n  {lines[-1]}"
            )
        if isinstance(error, OSError):
            line = self.source.partition("%import")[0].count("\n") + 1
            return GrammarError(f"{self.path}:{line}: does not compile: an import is not found")
        message = re.sub(r"(?:Non)?Terminal\(('\w+')\)", r"\1", message)
        # Lark gives no line for most faults, but it names the symbols concerned.
        names = re.findall(r"['<](\w+)", message) + re.findall(r"\w+", message)
        culprit = next((name for name in names if self.line_of(name)), None)
        return self.error(f"does not compile: {message}", culprit)


def _read(path: str) -> str:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read()
