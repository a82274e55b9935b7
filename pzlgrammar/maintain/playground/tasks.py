"""What the page can ask for. All of it runs in the worker's process."""

import base64
import io
from collections.abc import Callable
from typing import Any

from pzlgrammar.engine import Grammars, Source
from pzlgrammar.maintain.drafting.refusal import NoDraft
from pzlgrammar.maintain.drafting.search import draft
from pzlgrammar.maintain.playground import watchdog
from pzlgrammar.maintain.playground.choices import choice_for
from pzlgrammar.maintain.playground.reading import PageReading
from pzlgrammar.maintain.playground.work import Work
from pzlgrammar.maintain.review.corpus import CorpusFile, own_corpus
from pzlgrammar.maintain.review.judging import review
from pzlgrammar.maintain.review.running import CannotRun
from pzlgrammar.maintain.review.text import text_lines
from pzlgrammar.maintain.review.versions import with_grammars
from pzlgrammar.maintain.spans import text_of
from pzlgrammar.words import listed

Json = dict[str, Any]


def _read(request: Json) -> Json:
    return PageReading(Work(**request)).answer()


def _write(request: Json) -> Json:
    return PageReading(Work(**request), keeps_trees=False).written()


def _draft(request: Json) -> Json:
    try:
        return {"grammar": draft(Source.of_text(request["text"]), request["game"]).grammar}
    except NoDraft as refusal:
        hint = f"under Read as, pick the template for {request['game']}, and edit it"
        return {"failure": f"error: {refusal.findings}\n  hint: {hint}"}


def _review(request: Json) -> Json:
    work = Work(**request)
    watchdog.rest()  # the review has a time limit of its own for each reading
    old = with_grammars("the installed grammars", Grammars())
    new = with_grammars(f"the edited {listed(work.sources or ['grammars'])}", work.grammars)
    shown = CorpusFile(work.name, work.text.encode("utf-8", "replace"), work.format, is_named=True)
    try:
        return {"report": "\n".join(text_lines(review(old, new, [shown, *own_corpus()])))}
    except CannotRun as error:
        return {"failure": f"error: with {error.label}, " + "\n".join(error.reasons)}


def _open(request: Json) -> Json:
    """A file's bytes become text as they do for any command."""
    data = io.BytesIO(base64.b64decode(request["base64"]))
    text = text_of(Source.of_file(data, request["name"]))
    return {"text": text, "choice": choice_for(text) if request["name"].endswith(".lark") else None}


TASKS: dict[str, Callable[[Json], Json]] = {
    "read": _read,
    "write": _write,
    "draft": _draft,
    "review": _review,
    "open": _open,
}


def too_slow(task: str, request: Json) -> str:
    """What to tell the page when the watchdog has ended this task."""
    stopped = f"was stopped after {watchdog.SECONDS} seconds"
    if task == "write":
        hint = "pick one puzzle above, or write them all with `pzlgrammar convert`"
        return f"error: writing as {request.get('target') or 'this format'} {stopped}; {hint}"
    hint = "the text is too long for this page"
    if not (sources := request.get("sources")):
        return f"error: this reading {stopped}\n  hint: {hint}"
    hint = f"a pattern that repeats a repeat, such as /(a+)+/, can run for ever; or {hint}"
    return f"error: reading with {listed(sources)} {stopped}\n  hint: {hint}"
