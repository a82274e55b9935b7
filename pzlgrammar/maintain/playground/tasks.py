"""What the page can ask for. All of it runs in the worker's process."""

import base64
import io
from collections.abc import Callable
from typing import Any

from pzlgrammar.engine import Grammars, Source
from pzlgrammar.maintain.playground import watchdog
from pzlgrammar.maintain.playground.reading import PageReading
from pzlgrammar.maintain.playground.work import Work
from pzlgrammar.maintain.review.corpus import CorpusFile, own_corpus
from pzlgrammar.maintain.review.judging import review
from pzlgrammar.maintain.review.text import text_lines
from pzlgrammar.maintain.review.versions import with_grammars
from pzlgrammar.maintain.spans import text_of

Json = dict[str, Any]


def _read(request: Json) -> Json:
    return PageReading(Work(**request)).answer()


def _review(request: Json) -> Json:
    work = Work(**request)
    watchdog.rest()  # the review has a time limit of its own for each reading
    old = with_grammars("the installed grammars", Grammars())
    new = with_grammars("the edited ones", work.grammars)
    shown = CorpusFile(work.name, work.text.encode("utf-8", "replace"), work.format, is_named=True)
    files = [shown, *own_corpus()]
    return {"report": "\n".join(text_lines(review(old, new, files)))}


def _decode(request: Json) -> Json:
    """A file's bytes become text as they do for any command."""
    data = io.BytesIO(base64.b64decode(request["base64"]))
    return {"text": text_of(Source.of_file(data, request["name"]))}


TASKS: dict[str, Callable[[Json], Json]] = {"read": _read, "review": _review, "decode": _decode}
