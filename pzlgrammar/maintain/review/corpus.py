"""The files that a review reads with both versions."""

import io
import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pzlgrammar.api import folders, table
from pzlgrammar.engine import Source
from pzlgrammar.engine.grammars import data_folder
from pzlgrammar.engine.runs import LEAST_TEXT
from pzlgrammar.errors import ParseError
from pzlgrammar.maintain.spans import text_of

#: Enough copies to pass a small bound in a grammar, and enough text to reach the fast paths.
_FEW_COPIES = 12
_LONG = 2 * LEAST_TEXT


class CorpusFile(NamedTuple):
    path: str
    data: bytes
    #: The format that it was named with, or that its place among the cases gives it.
    format: str | None = None
    #: Whether the caller asked for it, so that it counts whatever it turns out to be.
    is_named: bool = False

    @property
    def text(self) -> str:
        try:
            return text_of(Source.of_file(io.BytesIO(self.data), None))
        except ParseError:
            return ""


def named_corpus(paths: Sequence[str], format: str | None) -> Iterator[CorpusFile]:
    for file in _files(paths):
        yield file._replace(format=file.format or format, is_named=True)


def own_corpus() -> Iterator[CorpusFile]:
    """The cases and examples of the checkout that we are in, or that the package is in."""
    for root in (os.curdir, os.path.dirname(data_folder("examples"))):
        paths = [os.path.join(root, name) for name in ("examples", "tests/corpus", "grammars")]
        if all(map(os.path.isdir, paths)):
            return _files(paths[:2], root)
    return examples()


def examples() -> Iterator[CorpusFile]:
    return _files([data_folder("examples")], os.path.dirname(data_folder("examples")))


def repetitions(text: str, *, is_single: bool) -> Iterator[tuple[int, str]]:
    """A text many times over: some files want a blank line between two puzzles, and some none.

    A file of one puzzle can only grow taller, and soon meets the limit.
    """
    text = text.removesuffix("\n") + "\n"
    if len(text) < _LONG:
        yield _FEW_COPIES, text * _FEW_COPIES
        copies = max(_FEW_COPIES, _LONG // len(text) + 1)
        if not is_single:
            yield copies, "\n".join([text] * copies)
            yield from [(copies, text * copies)] if copies > _FEW_COPIES else []


def _files(paths: Sequence[str], base: str = "") -> Iterator[CorpusFile]:
    """With a base, the files are named from there."""
    for root in paths:
        for path in folders.files_in(root) if os.path.isdir(root) else [root]:
            if path == root or not folders.is_named_as_something_else(path):
                with open(path, "rb") as file:
                    data = file.read()
                shown = os.path.relpath(path, base or os.curdir)
                shown = shown if base else min(path, shown, key=len)
                yield CorpusFile(shown, data, _format_by_place(path))


def _format_by_place(path: str) -> str | None:
    """A case's format is the folder above its own, and an example is named for its format."""
    above, folder = os.path.split(os.path.dirname(os.path.abspath(path)))
    name = os.path.basename(above) if folder in ("valid", "invalid") else ""
    if folder == "examples":
        name = os.path.basename(path).removesuffix(".txt").partition("-")[0]
    return name if name in table.FORMATS else None
