"""The two sides of a review: a folder of grammars, a git revision, a notation, or those in use."""

import os
import subprocess
from dataclasses import dataclass

from pzlgrammar.engine import Format
from pzlgrammar.engine.grammars import FOLDER, Grammar, Grammars
from pzlgrammar.formats.notation import declaration_of
from pzlgrammar.maintain.outcomes import Outcome, outcome


class NoSuchVersion(Exception):
    pass


@dataclass(frozen=True)
class Version:
    label: str
    grammars: Grammars
    #: The name of a user's grammar among them, which reads in place of the format's own.
    notation: str | None = None

    def read(
        self, text: str | bytes, format: str | None, *, strict: bool = False, with_tree: bool = True
    ) -> Outcome:
        data = text.encode("utf-8", "replace") if isinstance(text, str) else text
        notation = (self.notation, self.grammars) if self.notation else None
        return outcome(
            data, format, self.grammars, strict=strict, with_tree=with_tree, notation=notation
        )

    def grammar_names(self, format: Format) -> list[str]:
        return [self.notation] if self.notation else list(format.transformers)

    def compiled(self, format: Format, name: str) -> Grammar:
        if self.notation:
            return declaration_of(format, self.notation, self.grammars).grammar
        return format.transformers[name].of(self.grammars).grammar


def versions(old: str, new: str | None) -> tuple[Version, Version]:
    if os.path.isfile(old) or os.path.isfile(new or ""):
        return _notation(old), _notation(new)
    if new is not None:
        return _version(old), _version(new)
    in_use = Version("the grammars in use", Grammars.from_folder(FOLDER))
    # An installed copy of the package does not follow a checkout, where the edit is.
    if not os.path.isdir(old) and _git(os.curdir, "status", "--porcelain", "--", ":/grammars"):
        root = (_git(os.curdir, "rev-parse", "--show-cdup") or "").strip()
        if os.path.isdir(folder := os.path.join(root, "grammars")):
            in_use = Version("the edited grammars", Grammars.from_folder(folder))
    return _version(old), in_use


def _notation(path: str | None) -> Version:
    if not path or not os.path.isfile(path):
        fault = f"{path} is no file" if path else "NEW is missing"
        raise NoSuchVersion(f"a notation is compared with another notation's file, and {fault}")
    return Version(path, Grammars.from_file(path), os.path.basename(path))


def _version(name: str) -> Version:
    if not os.path.isdir(name):
        return Version(name, _revision(name))
    for folder in (name, os.path.join(name, "grammars")):
        if os.path.isdir(folder) and (grammars := Grammars.from_folder(folder)).edited:
            return Version(name, grammars)
    raise NoSuchVersion(f"{name} holds no .lark file")


def _revision(name: str) -> Grammars:
    """Look in the repository that we are in, and then in the one that the package is in."""
    for place in (os.curdir, FOLDER):
        commit = _git(place, "rev-parse", "--verify", "--quiet", "--end-of-options", name)
        tree = f"{commit and commit.strip()}:grammars"
        if commit and (listing := _git(place, "ls-tree", "--full-tree", "--name-only", tree)):
            files = [file for file in listing.splitlines() if file.endswith(".lark")]
            sources = {f[:-5]: _git(place, "cat-file", "blob", f"{tree}/{f}") or "" for f in files}
            return Grammars(sources, f"{name}:grammars/")
    raise NoSuchVersion(f"{name} is neither a folder nor a git revision with a grammars folder")


def _git(place: str, *arguments: str) -> str | None:
    try:
        done = subprocess.run(
            ["git", "-C", place, *arguments],
            capture_output=True,
            encoding="utf-8-sig",
            errors="replace",
        )
    except OSError:
        return None
    return done.stdout if done.returncode == 0 else None
