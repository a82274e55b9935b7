"""What the page can ask for. All of it runs in the worker's process."""

import base64
import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pzlgrammar.api import table
from pzlgrammar.engine import INSTALLED, Format, Grammars, Source
from pzlgrammar.engine.grammars import Grammar
from pzlgrammar.maintain.changes import Pair
from pzlgrammar.maintain.corpus import CorpusFile, corpus_files, own_corpus
from pzlgrammar.maintain.outcomes import Outcome
from pzlgrammar.maintain.playground.reading import Reading
from pzlgrammar.maintain.playground.watchdog import allow_more_time
from pzlgrammar.maintain.playground.work import Work
from pzlgrammar.maintain.review import review
from pzlgrammar.maintain.review_text import text_lines
from pzlgrammar.maintain.spans import text_of
from pzlgrammar.maintain.versions import Version

Json = dict[str, Any]


@dataclass(frozen=True)
class _Watched(Version):
    """A review is thousands of readings, and each has the time of one."""

    def read(self, *arguments: Any, **options: Any) -> Outcome:
        allow_more_time()
        return super().read(*arguments, **options)

    def compiled(self, format: Format, name: str) -> Grammar:
        allow_more_time()
        return super().compiled(format, name)


def _read(request: Json) -> Json:
    return Reading(Work(**request)).answer()


def _review(request: Json) -> Json:
    work = Work(**request)
    installed = {name: INSTALLED.source(name) for name in table.GRAMMARS}
    edited = installed | work.version.grammars.edited
    old = _Watched("the installed grammars", Grammars(installed))
    new = _Watched("the edited ones", Grammars(edited, is_closed=True))
    files = [CorpusFile(work.name, work.text.encode("utf-8", "replace"), work.format)]
    for file in corpus_files(own_corpus(), INSTALLED):
        allow_more_time()
        files.append(file)
    return {"report": "\n".join(text_lines(review(Pair(old, new), files)))}


def _decode(request: Json) -> Json:
    """A file's bytes become text as they do for any command."""
    data = io.BytesIO(base64.b64decode(request["base64"]))
    return {"text": text_of(Source.of_file(data, request["name"]))}


TASKS: dict[str, Callable[[Json], Json]] = {"read": _read, "review": _review, "decode": _decode}
