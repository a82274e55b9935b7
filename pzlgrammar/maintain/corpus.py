"""The files that a review reads with both versions of the grammars."""

import io
import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pzlgrammar.api import folders, table
from pzlgrammar.engine import Source
from pzlgrammar.engine.grammars import Grammars, data_folder
from pzlgrammar.errors import GrammarError, ParseError
from pzlgrammar.maintain.outcomes import outcome
from pzlgrammar.maintain.spans import text_of


class CorpusFile(NamedTuple):
    path: str
    data: bytes
    format: str | None

    @property
    def text(self) -> str:
        try:
            return text_of(Source.of_file(io.BytesIO(self.data), None))
        except ParseError:
            return ""


def own_corpus() -> list[str]:
    """The cases and examples of the checkout that we are in, or that the package is in."""
    examples = data_folder("examples")
    for root in (os.curdir, os.path.dirname(examples)):
        if os.path.isdir(cases := os.path.join(root, "tests", "corpus")) and os.path.isdir(
            os.path.join(root, "grammars")
        ):
            return [path for path in (os.path.join(root, "examples"), cases) if os.path.isdir(path)]
    return [examples]


def corpus_files(
    paths: Sequence[str], grammars: Grammars, format: str | None = None
) -> Iterator[CorpusFile]:
    """The grammars tell each file's format, unless it is named."""
    for root in paths:
        for path in folders.files_in(root) if os.path.isdir(root) else [root]:
            if path == root or not folders.is_named_as_something_else(path):
                with open(path, "rb") as file:
                    data = file.read()
                shown = min(path, os.path.relpath(path), key=len)
                yield CorpusFile(shown, data, format or _format_of(path, data, grammars))


def _format_of(path: str, data: bytes, grammars: Grammars) -> str | None:
    """A case's format is the folder above its valid or invalid folder. Others' are detected."""
    folder, validity = os.path.split(os.path.dirname(path))
    if validity in ("valid", "invalid") and os.path.basename(folder) in table.FORMATS:
        return os.path.basename(folder)
    try:
        return outcome(data, None, grammars, name=path, with_tree=False).format
    except GrammarError:
        return None
