"""The two sides of a review: a folder of grammars, a git revision, a notation, or those in use."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pzlgrammar.api import table
from pzlgrammar.api.outcomes import Outcome, outcome
from pzlgrammar.engine import Format
from pzlgrammar.engine.compiling import Grammar
from pzlgrammar.engine.grammars import FOLDER, Grammars
from pzlgrammar.errors import ParseError
from pzlgrammar.formats.notation import declaration_of
from pzlgrammar.maintain import git
from pzlgrammar.maintain.watch import Watch
from pzlgrammar.words import quoted

# The other layers only show what these read and write.
_LAYERS_THAT_READ = ("api", "engine", "formats", "puzzles")


class NoSuchVersion(Exception):
    pass


@dataclass(frozen=True)
class Version:
    label: str
    grammars: Grammars
    #: The name of a user's grammar among them, which reads in place of the format's own.
    notation: str | None = None
    #: The Python that stands beside the grammars, by its path. It is compared, and never run.
    python: Mapping[str, str] = field(default_factory=dict)
    watch: Watch = field(default_factory=Watch)

    def read(
        self,
        text: str | bytes,
        format: str | None,
        *,
        strict: bool = False,
        with_tree: bool = True,
        name: str | None = None,
    ) -> Outcome:
        data = text.encode("utf-8", "replace") if isinstance(text, str) else text
        what = name or quoted(data[:100].decode("utf-8", "replace"))
        self.watch.step(f"reading {what} with {self.label}", len(data))
        if self.notation and not self.grammars.has(self.notation):
            error = ParseError(f"there is no {self.notation}", code="unknown-format")
            return Outcome(format, None, error, [], [], [])
        return outcome(
            data,
            format,
            self.grammars,
            strict=strict,
            name=name,
            with_tree=with_tree,
            notation=(self.notation, self.grammars) if self.notation else None,
        )

    def grammar_names(self, format: Format) -> list[str]:
        """Those that this version has, of the grammars that today's Python reads a format with."""
        names = [self.notation] if self.notation else format.transformers
        return [name for name in names if self.grammars.has(name)]

    def sources(self, format: Format) -> dict[str, str]:
        """Of those grammars, and of the version's own that they import."""
        names = self.grammars.with_all_imports(self.grammar_names(format))
        return {name: self.grammars.edited[name] for name in names if name in self.grammars.edited}

    def compiled(self, format: Format, name: str) -> Grammar:
        self.watch.step(f"compiling {self.grammars.path(name)}")
        if self.notation:
            return declaration_of(format, self.notation, self.grammars).grammar
        return format.transformers[name].of(self.grammars).grammar


def versions(old: str, new: str | None) -> tuple[Version, Version]:
    if new is not None and os.path.isfile(new):
        before = _notation(old) if os.path.isfile(old) else _notation_at(old, new)
        return before, _notation(new)
    if os.path.isfile(old):
        fault = f"{new} is no file" if new else "NEW is missing"
        raise NoSuchVersion(f"a notation is compared with another notation's file, and {fault}")
    if new is not None and new.endswith(".lark"):
        raise NoSuchVersion(f"{new} is no file")
    return _version(old), _in_use(old) if new is None else _version(new)


def _notation(path: str) -> Version:
    return Version(path, Grammars.from_file(path), os.path.basename(path))


def _notation_at(revision: str, path: str) -> Version:
    folder, name = os.path.split(os.path.realpath(path))
    if not (commit := git.commit(folder, revision)):
        raise NoSuchVersion(
            f"{revision} is neither a notation's file nor a revision of a repository with {path}"
        )

    def beside(file: str) -> str | None:
        return git.output(folder, "cat-file", "blob", f"{commit}:./{file}")

    if (source := beside(name)) is None:
        return Version(revision, Grammars(), name)
    return Version(revision, Grammars.with_imports(name, source, beside, f"{revision}:"), name)


def _in_use(old: str) -> Version:
    """An installed copy of the package does not follow a checkout, where the edit is."""
    root = None if os.path.isdir(old) else git.root(os.curdir)
    if root and git.output(root, "status", "--porcelain", "--", "grammars", "pzlgrammar"):
        if os.path.isdir(folder := os.path.relpath(os.path.join(root, "grammars"))):
            return _folder("the edited grammars", folder)
    package = Path(__file__).parent.parent
    return _whole("the grammars in use", Grammars.from_folder(FOLDER), _python_in(package))


def _version(name: str) -> Version:
    if not os.path.isdir(name):
        return _revision(name)
    for folder in (name, os.path.join(name, "grammars")):
        if any(Path(folder).glob("*.lark")):
            return _folder(name, folder)
    raise NoSuchVersion(f"{name} holds no .lark file")


def _folder(label: str, folder: str) -> Version:
    """Only a checkout's own folder of grammars has Python that goes with it."""
    path = Path(folder).resolve()
    python = _python_in(path.with_name("pzlgrammar")) if path.name == "grammars" else {}
    return _whole(label, Grammars.from_folder(folder), python)


def _revision(name: str) -> Version:
    """Look in the repository that we are in, and then in the one that the package is in."""
    for root in filter(None, map(git.root, (os.curdir, FOLDER))):
        if not (commit := git.commit(root, name)):
            continue
        files = git.folder_at(root, commit, "grammars").items()
        sources = {path[:-5]: text for path, text in files if path.endswith(".lark")}
        if sources:
            python = git.folder_at(root, commit, "pzlgrammar")
            return _whole(name, Grammars(sources, f"{name}:grammars/"), python)
    raise NoSuchVersion(f"{name} is neither a folder nor a git revision with a grammars folder")


def _whole(label: str, grammars: Grammars, python: Mapping[str, str]) -> Version:
    """A version of all the grammars, in which no installed one stands in for a missing one."""
    absent = set(table.GRAMMARS) - set(grammars.edited)
    readers = {
        f"pzlgrammar/{path}": text
        for path, text in python.items()
        if path.endswith(".py") and path.startswith(_LAYERS_THAT_READ)
    }
    return Version(label, Grammars(grammars.edited, grammars.origin, absent=absent), None, readers)


def _python_in(package: Path) -> dict[str, str]:
    return {
        path.relative_to(package).as_posix(): path.read_text("utf-8-sig", "replace")
        for path in package.rglob("*.py")
    }
