"""The two sides of a review: a checkout, a git revision, a folder of grammars or a notation."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pzlgrammar
from pzlgrammar.engine.grammars import FOLDER, Grammars
from pzlgrammar.maintain.review import git

_IN_USE = os.path.dirname(os.path.abspath(pzlgrammar.__file__))


class NoSuchVersion(Exception):
    pass


@dataclass(frozen=True)
class Version:
    label: str
    #: All of the package's grammars, or else a notation with those that it imports.
    grammars: Grammars
    #: The name of that notation.
    notation: str | None = None
    #: The folder of the package that runs. A revision has none.
    package: str | None = _IN_USE
    #: The package's files, by their paths from the folder above it.
    python: Mapping[str, bytes] = field(default_factory=lambda: _python_in(_IN_USE))

    @property
    def is_missing(self) -> bool:
        """A notation may be newer than the revision that it is compared with."""
        return bool(self.notation and self.notation not in self.grammars.edited)

    def all_grammars(self) -> dict[str, str]:
        """The package's, which a notation leaves as they are."""
        return _installed() if self.notation else self.grammars.edited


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


def with_grammars(label: str, edited: Grammars) -> Version:
    """The package in use, with these in place of its grammars of the same names."""
    sources = _installed() | edited.edited
    return Version(label, Grammars(sources, edited.origin, is_closed=edited.is_closed))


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
            return _folder("the working copy", folder)
    return with_grammars("the package in use", Grammars())


def _version(name: str) -> Version:
    if not os.path.isdir(name):
        return _revision(name)
    for folder in (os.path.join(name, "grammars"), name):
        if any(Path(folder).glob("*.lark")):
            return _folder(name, folder)
    raise NoSuchVersion(f"{name} holds no .lark file")


def _folder(label: str, folder: str) -> Version:
    """The grammars of a checkout, or of an installed package, run with the Python beside them."""
    path, grammars = Path(folder).resolve(), Grammars.from_folder(folder)
    for package in (path.with_name("pzlgrammar"), path.parent) if path.name == "grammars" else ():
        if package.name == "pzlgrammar" and (package / "__init__.py").is_file():
            return Version(label, grammars, None, str(package), _python_in(str(package)))
    return with_grammars(label, grammars)


def _revision(name: str) -> Version:
    """Look in the repository that we are in, and then in the one that the package is in."""
    for root in filter(None, map(git.root, (os.curdir, FOLDER))):
        if not (commit := git.commit(root, name)):
            continue
        files = git.folder_at(root, commit, "grammars").items()
        sources = {path[:-5]: git.as_text(data) for path, data in files if path.endswith(".lark")}
        if not sources:
            continue
        grammars = Grammars(sources, f"{name}:grammars/")
        python = git.folder_at(root, commit, "pzlgrammar")
        if "__init__.py" not in python:
            return with_grammars(name, grammars)
        return Version(name, grammars, None, None, {f"pzlgrammar/{p}": python[p] for p in python})
    raise NoSuchVersion(f"{name} is neither a folder nor a git revision with a grammars folder")


@cache
def _installed() -> dict[str, str]:
    return Grammars.from_folder(FOLDER).edited


def _python_in(package: str) -> dict[str, bytes]:
    paths = Path(package).rglob("*.py")
    return {f"pzlgrammar/{p.relative_to(package).as_posix()}": p.read_bytes() for p in paths}
