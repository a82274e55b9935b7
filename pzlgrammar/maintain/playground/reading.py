"""One reading of the page's text with the page's grammars, as all that the page shows."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, islice, starmap
from typing import Any, NamedTuple

from pzlgrammar.api import table
from pzlgrammar.api.outcomes import outcome
from pzlgrammar.api.places import broken_rules, cell_places
from pzlgrammar.api.session import DRAFT_HINT, Session
from pzlgrammar.api.stream import with_places
from pzlgrammar.drawing.sheet import sheet
from pzlgrammar.engine import INSTALLED, Format, Heading, Options, Source
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.engine.grammars import file_name
from pzlgrammar.engine.internals import without_file
from pzlgrammar.engine.window import Parsed
from pzlgrammar.errors import Diagnostic, GrammarError
from pzlgrammar.formats.notation import declaration_of
from pzlgrammar.maintain.drafting.search import open_choices
from pzlgrammar.maintain.playground.output import output, targets_for
from pzlgrammar.maintain.playground.places import Ruler, nodes
from pzlgrammar.maintain.playground.work import Work
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.collection import Collection
from pzlgrammar.words import count

_UNKNOWN = "under Read as, pick its format; or press Draft for a grammar of its own"
_DRAFT = "for a text in another layout, press Draft"
_LACKING = "The text has errors, so a copy of all would lack something."
_MOST_MESSAGES = 20
_MOST_MARKS = 100
_MOST_DRAWN = 12
_MOST_LISTED = 1000


class Message(NamedTuple):
    text: str
    severity: str = "error"
    #: The grammar's file that it is about, or "" for the text.
    file: str = ""
    #: Where it leads, and what it marks.
    span: tuple[int, int] | None = None
    marks: Sequence[tuple[int, int]] = ()


class PageReading:
    def __init__(self, work: Work, *, keeps_trees: bool = True) -> None:
        self._work, self._grammars, self._ruler = work, work.grammars, Ruler(work.text)
        self._messages: list[Message] = []
        self._puzzles: list[Puzzle] = []
        self._heading = Heading(None, {})
        self._session: Session | None = None
        self._is_whole = True
        try:
            self._read(keeps_trees)
        except GrammarError as error:
            self._messages, self._puzzles = [self._in_the_grammar(error)], []
        self._picks = _picks_of(self._puzzles)
        #: That of the picked puzzle, from 1. With 0, all are picked.
        self._index = self._picks.index(work.pick) + 1 if work.pick in self._picks else 0
        self._picked = [self._puzzles[self._index - 1]] if self._index else self._puzzles

    @property
    def _to_write(self) -> Collection[Puzzle]:
        puzzles = self._picked if self._index or self._is_whole else []
        return Collection(puzzles, **self._heading._asdict())

    @property
    def _is_unread(self) -> bool:
        """Whether there is a text, and it is no fault of a grammar that it gives no puzzle."""
        is_the_texts_fault = any(not message.file for message in self._messages)
        return is_the_texts_fault and not self._puzzles and bool(self._work.text.strip())

    def written(self) -> dict[str, str]:
        if puzzles := self._to_write:
            return output(puzzles, self._work)
        return {"output": "", "caveat": _LACKING if self._picked else ""}

    def answer(self) -> dict[str, Any]:
        attempt = self._session and self._session.attempt
        format = attempt.format.name if attempt else ""
        records = self._session.parsed if self._session else []
        grammar = self._shown_grammar(format, records)
        index, picked = self._index, self._picked
        tree, definition = nodes(records, self._ruler, format), cache(self._definition)
        targets, target = targets_for(self._to_write, self._work)
        messages = [*self._messages, *self._open_choices()]
        return {
            "grammar": grammar,
            "is_unused": self._is_unused(grammar, format, records),
            "nodes": [
                node._asdict()
                | {"definition": node.grammar and definition(node.grammar, node.name)}
                for node in tree
            ],
            "messages": [message._asdict() for message in messages],
            "may_draft": self._is_unread,
            "summary": f"{count(len(self._puzzles), 'puzzle')}, read as {format}" if picked else "",
            "titles": [p.title or f"on line {p.line}" for p in self._puzzles[:_MOST_LISTED]],
            "picks": self._picks[:_MOST_LISTED],
            "index": index,
            "place": self._ruler.line(picked[0].line or 1) if index else None,
            **self._pictures(picked),
            "targets": targets,
            "target": target,
        }

    def _pictures(self, picked: list[Puzzle]) -> dict[str, Any]:
        pages = -(-len(picked) // _MOST_DRAWN)
        page = max(0, min(self._work.page, pages - 1))
        drawn = picked[page * _MOST_DRAWN :][:_MOST_DRAWN]
        picture = "".join(sheet(drawn, width=12, solved=True, checked=True)) if drawn else ""
        return {"picture": picture, "page": page, "pages": pages}

    def _read(self, keeps_trees: bool) -> None:
        work, grammars = self._work, self._grammars
        notation = (work.own_notation, grammars) if work.own_notation else None
        if work.format:
            self._compile_the_edited(table.readable(work.format))
        options = Options(grammars, work.strict and not notation, keep_trees=keeps_trees)
        source = Source.of_text(work.text)
        self._session = session = Session(source, work.format, options, notation)
        source.name = work.name  # only now, so that its extension does not overrule the choice
        for event, places in with_places(session.events):
            if isinstance(event, Diagnostic):
                self._report(event)
                self._is_whole &= event.severity == "warning"
            elif isinstance(event, Heading):
                self._heading = event
            elif isinstance(event, Puzzle) and session.attempt:
                self._puzzles.append(event)
                window = session.attempt.window
                for error, cells in broken_rules(event, window, places):
                    self._report(error, cell_places(event, window, places, error.code, cells))
        if work.format and self._messages and not self._puzzles:
            self._hint_at_detection()

    def _compile_the_edited(self, format: Format) -> None:
        """So that a mistake shows even if the text does not get as far as its grammar."""
        if self._work.own_notation:
            declaration_of(format, self._work.own_notation, self._grammars)
            return
        for name, kind in format.transformers.items():
            if file_name(name) in self._work.sources:
                kind.of(self._grammars)

    def _report(self, note: Diagnostic, cells: Iterable[tuple[int, int]] = ()) -> None:
        """A broken rule marks its cells, if it has any. Any other note marks its place."""
        if len(self._messages) < _MOST_MESSAGES:
            note.hint = _UNKNOWN if note.code == "unknown-format" else note.hint
            note.hint = note.hint and re.sub(f"{DRAFT_HINT}.*", _DRAFT, note.hint)
            span = self._ruler.character(note.line, note.column)
            marks = list(islice(starmap(self._ruler.character, cells), _MOST_MARKS)) or [span]
            self._messages.append(Message(str(note), note.severity, "", span, marks))
        elif len(self._messages) == _MOST_MESSAGES:
            self._messages.append(
                Message("... and more, which `pzlgrammar check` lists", "warning")
            )

    def _open_choices(self) -> Iterator[Message]:
        """A draft's questions stand until their comments are taken out."""
        if file := self._work.own_notation:
            ruler = Ruler(source := self._source(file))
            for line, question in open_choices(source):
                span = ruler.line(line)
                words = f"{file}:{line}: {question}; check this, and then delete the comment"
                yield Message(words, "warning", file, span, [span])

    def _in_the_grammar(self, error: GrammarError) -> Message:
        place = re.match(r"(.+?):(\d+): ", str(error))
        assert place is not None
        span = Ruler(self._source(place[1])).line(int(place[2]))
        return Message(f"error: {error}", "error", place[1], span, [span])

    def _source(self, file: str) -> str:
        is_own = file in self._work.sources
        return self._work.sources[file] if is_own else INSTALLED.source(file.removesuffix(".lark"))

    def _definition(self, grammar: str, name: str) -> tuple[str, tuple[int, int]] | None:
        """The file and the line that define a node's name: its own grammar, or an imported one."""
        grammars, name = self._grammars, without_file(name) or name
        files = map(file_name, grammars.with_all_imports([self._work.own_notation or grammar]))
        texts = {file: grammar_text(self._source(file)) for file in files}
        file = next((file for file in texts if name in texts[file].definitions), next(iter(texts)))
        line = texts[file].line_of(name)
        return (file, Ruler(self._source(file)).line(line)) if line else None

    def _shown_grammar(self, format: str, records: list[Parsed]) -> str | None:
        """The chosen one, or else the one that read the most of the puzzles' text."""
        longest = max(records, key=lambda record: len(record.text), default=None)
        name = longest.grammar if longest and self._puzzles else format
        return self._work.grammar or (file_name(name) if name in table.GRAMMARS else None)

    def _is_unused(self, grammar: str | None, format: str, records: list[Parsed]) -> bool:
        if not records or self._work.is_notation:
            return False
        names = {format, *(record.grammar for record in records)} & set(table.GRAMMARS)
        names |= {kind.grammar_name for each in table.READABLE for kind in each.helpers}
        return grammar not in [*map(file_name, self._grammars.with_all_imports(names))]

    def _hint_at_detection(self) -> None:
        """A text that the chosen format does not read may be another's."""
        found = outcome(self._work.text.encode("utf-8", "replace"), None, INSTALLED)
        if found.puzzles and found.format != self._work.format:
            hint = f"\n  hint: this reads as {found.format}; pick that under Read as"
            self._messages[0] = self._messages[0]._replace(text=self._messages[0].text + hint)


def _picks_of(puzzles: Iterable[Puzzle]) -> list[list[int]]:
    lines = (puzzle.line or 1 for puzzle in puzzles)
    return [[line, before] for line, run in groupby(lines) for before, _ in enumerate(run)]
