"""Finding the grammar files and compiling them with Lark."""

import os
import re
import traceback
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from types import FrameType
from typing import Any

from lark import Lark, LarkError

from pzlgrammar.engine.mistakes import definitions, imported, line_of, mistake
from pzlgrammar.errors import GrammarError


def data_folder(name: str) -> str:
    """A wheel has its grammars and examples inside the package; a checkout has them beside it."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    in_wheel = os.path.join(package, name)
    return in_wheel if os.path.isdir(in_wheel) else os.path.join(os.path.dirname(package), name)


FOLDER = data_folder("grammars")
_COMPILE_ERRORS = (LarkError, OSError, ImportError, re.error, RecursionError, AssertionError)


def file_name(name: str) -> str:
    """A notation goes by its file's whole name."""
    return name + ".lark" * ("." not in name)


class Grammars:
    """The grammars in use: the installed ones, or edited copies in their place."""

    def __init__(
        self,
        edited: Mapping[str, str] | None = None,
        origin: str = "",
        *,
        is_closed: bool = False,
        absent: Collection[str] = (),
    ) -> None:
        #: Whether `%import` reaches only these grammars, and not where Lark would look next.
        self.is_closed = is_closed
        self.edited = dict(edited or {})
        self.origin = origin
        #: The installed grammars that another version, which is under review, does not have.
        self.absent = frozenset(absent)
        self.transformers: dict[type, Any] = {}

    @classmethod
    def from_folder(cls, folder: str) -> "Grammars":
        files = sorted(file for file in os.listdir(folder) if file.endswith(".lark"))
        edited = {file.removesuffix(".lark"): _read(os.path.join(folder, file)) for file in files}
        return cls(edited, os.path.join(folder, ""))

    @classmethod
    def from_file(cls, path: str) -> "Grammars":
        folder, name = os.path.split(path)

        def beside(file: str) -> str | None:
            other = os.path.join(folder, file)
            return _read(other) if os.path.isfile(other) else None

        return cls.with_imports(name, _read(path), beside, os.path.join(folder, ""))

    @classmethod
    def with_imports(
        cls, name: str, source: str, beside: Callable[[str], str | None], origin: str
    ) -> "Grammars":
        """One grammar under its file's whole name, with those beside it that it imports."""
        edited, waiting = {name: source}, [source]
        while waiting:
            for other in imported(waiting.pop()):
                if other not in edited and (text := beside(file_name(other))) is not None:
                    edited[other] = text
                    waiting.append(text)
        return cls(edited, origin)

    def has(self, name: str) -> bool:
        is_installed = name not in self.absent and os.path.isfile(_installed_path(name))
        return name in self.edited or is_installed

    def source(self, name: str) -> str:
        if name in self.edited:
            return self.edited[name]
        if not self.has(name):
            raise GrammarError(f"{self.origin}{file_name(name)}:1: is gone, but Python needs it")
        return _read(_installed_path(name))

    def is_changed(self, name: str) -> bool:
        if name not in self.edited:
            return name in self.absent
        return not INSTALLED.has(name) or self.edited[name] != INSTALLED.source(name)

    def path(self, name: str) -> str:
        return self.origin + file_name(name) if name in self.edited else file_name(name)

    def with_all_imports(self, names: Iterable[str]) -> list[str]:
        """These grammars, and then every one that they import, however indirectly."""
        found = list(names)
        for name in found:
            others = imported(self.source(name))
            found += [other for other in others if other not in found and self.has(other)]
        return found

    def importer(self, base: object, file: str) -> tuple[str, str]:
        """Serve Lark's `%import`."""
        name = file.removesuffix(".lark")
        return _imported(
            {name: self.source(name)} if self.has(name) else {}, self.is_closed, base, file
        )


INSTALLED = Grammars()


class Alphabet(dict[int, str | None]):
    """A table for `str.translate` that asks about each character once, whatever its script."""

    def __init__(self, meaning: Callable[[str], str | None]) -> None:
        self._meaning = meaning

    def __missing__(self, code: int) -> str | None:
        return self.setdefault(code, self._meaning(chr(code)))


class Grammar:
    """One grammar file, compiled to start at the rule `start_rule`.

    `parts` are terminals that stand only inside others, whose patterns Python wants to ask for.
    With `positions`, rules know their places too, which is slower.
    """

    def __init__(
        self,
        name: str,
        grammars: Grammars,
        start_rule: str,
        parts: Sequence[str] = (),
        *,
        positions: bool = False,
    ) -> None:
        self.name, self.start_rule = name, start_rule
        self.path = grammars.path(name)
        self.source = grammars.source(name)
        self.ignores = "%ignore" in self.source
        self.pattern = cache(self._pattern)
        self.characters = cache(self._characters)
        source, starts = self.source, [start_rule]
        if parts:  # Lark forgets a terminal that no rule uses, so they get a rule of their own
            source, starts = f"{source}\nparts: {' | '.join(parts)}\n", [start_rule, "parts"]
        imports = {other: grammars.source(other) for other in grammars.with_all_imports([name])[1:]}
        try:
            self.lark, self.terminals = _compiled(
                source, tuple(starts), frozenset(imports.items()), grammars.is_closed, positions
            )
        except _COMPILE_ERRORS as error:
            raise _blamed(name, error, grammars) from None

    @cached_property
    def openers(self) -> list[re.Pattern[str]]:
        """What a text can start with. To try these is much quicker than to start the parser."""
        if self.ignores:
            return [re.compile("")]
        parser: Any = self.lark.parse_interactive("", self.start_rule)
        return [self.pattern(name) for name in parser.choices() if name in self.terminals]

    def regex(self, terminal: str) -> str:
        if terminal not in self.terminals:
            caller = format_method(traceback.walk_stack(None))
            raise self.misfit(terminal, "it needs this terminal, which is gone", *caller)
        regex: str = self.terminals[terminal].pattern.to_regexp()
        return regex

    def _pattern(self, terminal: str) -> re.Pattern[str]:
        return re.compile(self.regex(terminal))

    def _characters(self, terminal: str) -> str:
        """The ASCII characters that are this terminal all by themselves."""
        return "".join(filter(self.pattern(terminal).fullmatch, map(chr, range(128))))

    def error(self, message: str, name: str | None = None) -> GrammarError:
        line = line_of(name, self.source) if name else None
        return GrammarError(f"{self.path}:{line or 1}: {message}")

    def misfit(self, name: str, cause: object, method: str, module: str) -> GrammarError:
        """A part of the grammar gives this Python method too much, or too little."""
        where = f"{method} in {module.replace('.', '/')}.py"
        return self.error(f"{name} no longer fits its transformer: {cause}\n  see {where}", name)


@lru_cache(maxsize=128)
def _compiled(
    source: str,
    starts: tuple[str, ...],
    imports: frozenset[tuple[str, str]],
    is_closed: bool,
    positions: bool,
) -> tuple[Lark, dict[str, Any]]:
    """The parser and its terminals. Versions of the grammars share those that they have alike."""
    terminals: dict[str, Any] = {}
    parser = Lark(
        source,
        parser="lalr",
        start=list(starts),
        import_paths=[partial(_imported, dict(imports), is_closed)],
        edit_terminals=lambda terminal: terminals.update({terminal.name: terminal}),
        propagate_positions=positions,
    )
    return parser, terminals


def _imported(
    sources: Mapping[str, str], is_closed: bool, base: object, file: str
) -> tuple[str, str]:
    """Serve Lark's `%import`."""
    if (name := file.removesuffix(".lark")) in sources:
        return file, sources[name]
    if is_closed:
        raise ImportError(name=name)
    raise FileNotFoundError(file)  # so that Lark looks among its own grammars


def _blamed(
    name: str, error: Exception, grammars: Grammars, importers: Collection[str] = ()
) -> GrammarError:
    """Lark does not say which file an error is in, so the imported ones are compiled alone."""
    source = grammars.source(name)
    for other in imported(source):
        if other in importers or not grammars.has(other):
            continue
        try:
            _compile_alone(grammars.source(other), grammars)
        except _COMPILE_ERRORS as its_error:
            return _blamed(other, its_error, grammars, [*importers, name])
    line, reason = mistake(error, source)
    return GrammarError(f"{grammars.path(name)}:{line}: does not compile: {reason}")


def _compile_alone(source: str, grammars: Grammars) -> None:
    if "start" not in definitions(source):  # a grammar that is only imported needs none
        source += '\nstart: "start"\n'
    Lark(source, parser="lalr", import_paths=[grammars.importer])


def format_method(frames: Iterable[tuple[FrameType, int]]) -> tuple[str, str]:
    """The method and the module of the first frame that is a format's, or else of the first."""
    places = [(f.f_code.co_qualname.partition(".<")[0], f.f_globals["__name__"]) for f, _ in frames]
    return next((place for place in places if ".formats." in place[1]), places[0])


def _installed_path(name: str) -> str:
    return os.path.join(FOLDER, f"{name}.lark")


def _read(path: str) -> str:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read()
