"""Finding the grammar files."""

import os
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeVar

import lark

from pzlgrammar.engine.grammar_errors import NoSuchImport
from pzlgrammar.engine.grammar_text import LARKS_OWN, grammar_text
from pzlgrammar.errors import GrammarError

Value = TypeVar("Value")


def data_folder(name: str) -> str:
    """A wheel has its grammars and examples inside the package; a checkout has them beside it."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    in_wheel = os.path.join(package, name)
    return in_wheel if os.path.isdir(in_wheel) else os.path.join(os.path.dirname(package), name)


FOLDER = data_folder("grammars")


def file_name(name: str) -> str:
    """A notation goes by its file's whole name."""
    return name if "." in name else f"{name}.lark"


class Grammars:
    """The grammars in use: the installed ones, or edited copies in their place."""

    def __init__(
        self,
        edited: Mapping[str, str] | None = None,
        origin: str = "",
        *,
        is_closed: bool = False,
    ) -> None:
        #: Whether `%import` reaches only these grammars, and not where Lark would look next.
        self.is_closed = is_closed
        self.edited = dict(edited or {})
        self.origin = origin
        self.transformers: dict[type, Any] = {}
        self._remembered: dict[Hashable, Any] = {}

    @classmethod
    def from_folder(cls, folder: str) -> "Grammars":
        files = sorted(file for file in os.listdir(folder) if file.endswith(".lark"))
        edited = {file.removesuffix(".lark"): _read(os.path.join(folder, file)) for file in files}
        return cls(edited, os.path.join(folder, ""))

    @classmethod
    def from_file(cls, path: str, source: str | None = None) -> "Grammars":
        """`source` is the file's text, if that has been read."""
        folder, name = os.path.split(path)

        def beside(file: str) -> str | None:
            other = os.path.join(folder, file)
            return _read(other) if os.path.isfile(other) else None

        source = _read(path) if source is None else source.replace("\r\n", "\n")
        return cls.with_imports(name, source, beside, os.path.join(folder, ""))

    @classmethod
    def with_imports(
        cls, name: str, source: str, beside: Callable[[str], str | None], origin: str
    ) -> "Grammars":
        """One grammar under its file's whole name, with those beside it that it imports."""
        edited, waiting = {name: source}, [source]
        while waiting:
            for other in grammar_text(waiting.pop()).imports:
                if other not in edited and (text := beside(file_name(other))) is not None:
                    edited[other] = text
                    waiting.append(text)
        return cls(edited, origin)

    def remembered(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """Something that follows from these grammars. It is made when it is first asked for."""
        if key not in self._remembered:
            self._remembered[key] = make()
        value: Value = self._remembered[key]
        return value

    def has(self, name: str) -> bool:
        return name in self.edited or os.path.isfile(_installed_path(name))

    def source(self, name: str) -> str:
        if name in self.edited:
            return self.edited[name]
        if not self.has(name):
            raise GrammarError(f"{self.origin}{file_name(name)}:1: is gone, but Python needs it")
        return _read(_installed_path(name))

    def is_changed(self, name: str) -> bool:
        if name not in self.edited:
            return False
        return not INSTALLED.has(name) or self.edited[name] != INSTALLED.source(name)

    def path(self, name: str) -> str:
        return self.origin + file_name(name) if name in self.edited else file_name(name)

    def with_all_imports(self, names: Iterable[str]) -> list[str]:
        """These grammars, and then every one that they import, however indirectly."""
        found = list(names)
        for name in found:
            others = grammar_text(self.source(name)).imports
            found += [other for other in others if other not in found and self.has(other)]
        return found

    def importer(self, base: object, file: str) -> tuple[str, str]:
        """Serve Lark's `%import`. `base` is None unless the name has a dot in front."""
        name = file.removesuffix(".lark")
        if name in LARKS_OWN and (base is None or not self.has(name)):
            return file, _read(os.path.join(os.path.dirname(lark.__file__), "grammars", file))
        if self.has(name):
            return file, self.source(name)
        if self.is_closed:
            raise NoSuchImport(name=name)
        raise FileNotFoundError(file)  # so that Lark looks where it would without us


INSTALLED = Grammars()


def _installed_path(name: str) -> str:
    return os.path.join(FOLDER, f"{name}.lark")


def _read(path: str) -> str:
    with open(path, encoding="utf-8-sig", errors="replace") as file:
        return file.read()
