"""What the page can ask for. All of it runs in the worker's process."""

import base64
import io
from collections.abc import Callable
from typing import Any

from pzlgrammar.api import table
from pzlgrammar.engine import INSTALLED, Grammars, Source
from pzlgrammar.maintain.changes import Pair
from pzlgrammar.maintain.corpus import CorpusFile, own_corpus
from pzlgrammar.maintain.playground.reading import PageReading
from pzlgrammar.maintain.playground.watchdog import allow_more_time
from pzlgrammar.maintain.playground.work import Work
from pzlgrammar.maintain.review import review
from pzlgrammar.maintain.review_text import text_lines
from pzlgrammar.maintain.spans import text_of
from pzlgrammar.maintain.versions import Version
from pzlgrammar.maintain.watch import Watch

Json = dict[str, Any]


class _Watchdog(Watch):
    """A review is thousands of readings, and each has the time of one."""

    def stage(self, words: str) -> None:
        allow_more_time()

    def step(self, work: str, size: int = 0) -> None:
        allow_more_time()


def _read(request: Json) -> Json:
    return PageReading(Work(**request)).answer()


def _review(request: Json) -> Json:
    work = Work(**request)
    installed = {name: INSTALLED.source(name) for name in table.GRAMMARS}
    edited = installed | work.version.grammars.edited
    old = Version("the installed grammars", Grammars(installed), watch=_Watchdog())
    new = Version("the edited ones", Grammars(edited, is_closed=True), watch=_Watchdog())
    shown = CorpusFile(work.name, work.text.encode("utf-8", "replace"), work.format, is_named=True)
    files = [shown, *own_corpus()]
    return {"report": "\n".join(text_lines(review(Pair(old, new), files)))}


def _decode(request: Json) -> Json:
    """A file's bytes become text as they do for any command."""
    data = io.BytesIO(base64.b64decode(request["base64"]))
    return {"text": text_of(Source.of_file(data, request["name"]))}


TASKS: dict[str, Callable[[Json], Json]] = {"read": _read, "review": _review, "decode": _decode}
