"""One reading of the page's text with the page's grammars, as all that the page shows."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pzlgrammar.api import table
from pzlgrammar.api.dump import job_for
from pzlgrammar.api.places import broken_rules
from pzlgrammar.api.session import Session
from pzlgrammar.api.stream import with_places
from pzlgrammar.drawing.sheet import sheet
from pzlgrammar.engine import INSTALLED, Heading, Options, Source
from pzlgrammar.engine.grammar_text import grammar_text
from pzlgrammar.engine.grammars import file_name
from pzlgrammar.errors import Diagnostic, GrammarError, PuzzleError
from pzlgrammar.maintain.playground.places import Node, Ruler, nodes
from pzlgrammar.maintain.playground.work import Work
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.puzzles.collection import Collection
from pzlgrammar.words import count

_UNKNOWN = "under Read as, pick its format, or a template to write a grammar for it"
_MOST_MESSAGES = 20
_MOST_DRAWN = 12
_MOST_LISTED = 1000


class Message(NamedTuple):
    text: str
    severity: str = "error"
    #: The grammar's file that it is about, or "" for the text.
    file: str = ""
    span: tuple[int, int] | None = None


class Reading:
    def __init__(self, work: Work) -> None:
        self._work, self._version, self._ruler = work, work.version, Ruler(work.text)
        self._messages: list[Message] = []
        self._puzzles: list[Puzzle] = []
        self._heading = Heading(None, {})
        self._session: Session | None = None
        self._is_whole = True
        try:
            self._read()
        except GrammarError as error:
            self._messages, self._puzzles = [self._in_the_grammar(error)], []

    def answer(self) -> dict[str, Any]:
        attempt = self._session and self._session.attempt
        format = attempt.format.name if attempt else ""
        records = self._session.parsed if self._session else []
        longest = max(records, key=lambda record: len(record.text), default=None)
        grammar = self._work.grammar or (longest and file_name(longest.grammar))
        grammar = grammar or (file_name(format) if format in table.GRAMMARS else None)
        index = self._work.index if 0 < self._work.index <= len(self._puzzles) else 0
        picked = self._puzzles[index - 1 : index] if index else self._puzzles
        drawn = picked[:_MOST_DRAWN]
        summary = f"{count(len(self._puzzles), 'puzzle')}, read as {format}" if drawn else ""
        summary += f"; the first {len(drawn)} are drawn" * (len(drawn) < len(picked))
        tree = nodes(records, self._ruler, format)
        users = {file_name(name) for name in (format, *(record.grammar for record in records))}
        return {
            "grammar": grammar,
            "is_unused": bool(records) and grammar not in users and not self._work.is_notation,
            "definitions": dict(self._definitions(grammar, tree)) if grammar else {},
            "nodes": [node._asdict() for node in tree],
            "messages": [message._asdict() for message in self._messages],
            "summary": summary,
            "picture": "".join(sheet(drawn, width=12, solved=True)) if drawn else "",
            "titles": [p.title or f"on line {p.line}" for p in self._puzzles[:_MOST_LISTED]],
            "index": index,
            **self._output(picked if index or self._is_whole else []),
        }

    def _read(self) -> None:
        work, version = self._work, self._version
        if work.format:  # even if the text does not get as far as these grammars
            format = table.readable(work.format)
            for name in version.grammar_names(format):
                if file_name(name) in work.sources:
                    version.compiled(format, name)
        notation = (version.notation, version.grammars) if version.notation else None
        options = Options(version.grammars, work.strict and not notation, keep_trees=True)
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
                for error, _ in broken_rules(event, session.attempt.window, places):
                    self._report(error)

    def _report(self, note: Diagnostic) -> None:
        if len(self._messages) < _MOST_MESSAGES:
            note.hint = _UNKNOWN if note.code == "unknown-format" else note.hint
            span = self._ruler.character(note.line, note.column)
            self._messages.append(Message(str(note), note.severity, "", span))
        elif len(self._messages) == _MOST_MESSAGES:
            self._messages.append(
                Message("... and more, which `pzlgrammar check` lists", "warning")
            )

    def _in_the_grammar(self, error: GrammarError) -> Message:
        place = re.match(r"(.+?):(\d+): ", str(error))
        assert place is not None
        span = Ruler(self._source(place[1])).line(int(place[2]))
        return Message(f"error: {error}", "error", place[1], span)

    def _source(self, file: str) -> str:
        is_own = file in self._work.sources
        return self._work.sources[file] if is_own else INSTALLED.source(file.removesuffix(".lark"))

    def _definitions(self, file: str, tree: list[Node]) -> Iterator[tuple[str, tuple[int, int]]]:
        """The line on which each of the tree's names is defined, or else imported."""
        ruler = Ruler(source := self._source(file))
        for name in {node.name for node in tree}:
            if line := grammar_text(source).line_of(name):
                yield name, ruler.line(line)

    def _output(self, picked: list[Puzzle]) -> dict[str, Any]:
        if not picked:
            why = "The text has errors, so a copy of all would lack something." * bool(
                self._puzzles
            )
            return {"targets": [], "target": "", "output": "", "caveat": why}
        kinds = {puzzle.kind for puzzle in picked}
        targets = [
            f"{format.name} {layout}".strip()
            for format in table.WRITABLE
            if kinds <= set(format.games)
            for layout in ("", *format.layouts)
        ]
        notations = self._work.notations
        targets += [file for file, (game, _) in notations.items() if kinds == {game}]
        target = self._work.target if self._work.target in targets else targets[0]
        name, _, layout = ("" if target in notations else target).partition(" ")
        notation = None if name else self._work.notation(target)
        puzzles = Collection(picked, title=self._heading[0], metadata=self._heading[1])
        try:
            job = job_for(puzzles, name or None, layout or None, "", notation)
            output, caveat = "".join(job.text()), job.warning and f"warning: {job.warning}"
        except PuzzleError as error:
            output, caveat = "", f"error: {error}".replace("with --index", "above")
        return {"targets": targets, "target": target, "output": output, "caveat": caveat or ""}
