"""The two sides of a review: a folder of grammars, a git revision, or the grammars in use."""

import os
import subprocess
from typing import NamedTuple

from pzlgrammar.engine.grammars import FOLDER, Grammars


class NoSuchVersion(Exception):
    pass


class Version(NamedTuple):
    label: str
    grammars: Grammars


def versions(old: str, new: str | None) -> tuple[Version, Version]:
    if new is not None:
        return _version(old), _version(new)
    in_use = Version("the grammars in use", Grammars.from_folder(FOLDER))
    # An installed copy of the package does not follow a checkout, where the edit is.
    if not os.path.isdir(old) and _git(os.curdir, "status", "--porcelain", "--", ":/grammars"):
        root = (_git(os.curdir, "rev-parse", "--show-cdup") or "").strip()
        if os.path.isdir(folder := os.path.join(root, "grammars")):
            in_use = Version("the edited grammars", Grammars.from_folder(folder))
    return _version(old), in_use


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
