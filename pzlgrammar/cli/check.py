"""The `check` command."""

import json
import sys
from collections import Counter
from collections.abc import Sequence
from typing import IO

import click

from pzlgrammar.api.places import broken_rules
from pzlgrammar.api.session import Session
from pzlgrammar.api.stream import with_places
from pzlgrammar.cli import console
from pzlgrammar.cli.console import BAD_PUZZLE, WRONG_CALL, ProgressLine
from pzlgrammar.cli.inputs import Input, Reading, inputs_in, reading_options
from pzlgrammar.errors import Diagnostic
from pzlgrammar.puzzles import Position, Puzzle
from pzlgrammar.words import count, printable


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--output-format",
    type=click.Choice(["text", "json", "github"]),
    default="text",
    help="Text for people, a JSON object a line, or GitHub annotations.",
)
@reading_options
def check(reading: Reading, paths: tuple[str, ...], output_format: str) -> int:
    """Check syntax and rules, in files or folders."""
    checker = Checker(reading, output_format)
    checker.check_all(paths)
    return (
        WRONG_CALL if checker.counts["unreadable"] else BAD_PUZZLE if checker.counts["error"] else 0
    )


class Checker:
    def __init__(self, reading: Reading, output_format: str) -> None:
        self.counts: Counter[str] = Counter()
        self._reading = reading
        self._output_format = output_format
        self._progress = ProgressLine()

    def check_all(self, paths: Sequence[str]) -> None:
        found = list(inputs_in(paths, self._cannot_read))
        inputs = [input for input in found if input.may_hold_puzzles]
        self.counts["skipped"] += len(found) - len(inputs)
        self._progress = ProgressLine(sum(input.size for input in inputs))
        try:
            for input in inputs:
                try:
                    with self._reading.session(input.path) as (session, file):
                        self._check(session, file, input)
                except OSError as error:
                    if error.filename is None:  # a failure to write
                        raise
                    self._cannot_read(error)
                self._progress.done_bytes += input.size
        finally:
            self._progress.clear()
        console.say(self._summary(), sys.stdout if self._output_format == "text" else sys.stderr)

    def _check(self, session: Session, file: IO[bytes], input: Input) -> None:
        for number, (event, places) in enumerate(with_places(session.events)):
            if isinstance(event, Diagnostic):
                if not number and input.is_no_puzzle_file(event):
                    self.counts["skipped"] += 1
                    return
                self._report(event)
            elif isinstance(event, Puzzle) and session.attempt:
                self.counts["puzzle"] += 1
                for error, cells in broken_rules(event, session.attempt.window, places):
                    self._report(error, cells)
            self._progress.update(self.counts["puzzle"], file)
        self.counts["file"] += 1

    def _cannot_read(self, error: OSError) -> None:
        self._progress.clear()
        self.counts["unreadable"] += 1
        console.complain(f"{error.filename}: {error.strerror}")

    def _report(self, note: Diagnostic, cells: Sequence[Position] = ()) -> None:
        self._progress.clear()
        self.counts[note.severity] += 1
        if self._output_format == "json":
            console.say(_as_json(note, cells), sys.stdout)
        elif self._output_format == "github":
            console.say(_as_annotation(note), sys.stdout)
        else:
            console.report(note, sys.stdout if note.severity == "error" else sys.stderr)

    def _summary(self) -> str:
        counts = self.counts
        parts = [count(counts["error"], "error") if counts["error"] else "no errors"]
        others = {"warning": "warning", "unreadable": "unreadable file", "skipped": "skipped file"}
        parts += [count(counts[key], noun) for key, noun in others.items() if counts[key]]
        read = f"{count(counts['puzzle'], 'puzzle')} in {count(counts['file'], 'file')}"
        return f"Checked {read}: {', '.join(parts)}."


def _as_json(note: Diagnostic, cells: Sequence[Position]) -> str:
    names = ("line", "column", "severity", "code", "message", "hint")
    fields = {"path": note.source} | {name: getattr(note, name) for name in names}
    return json.dumps(fields | {"cells": [[row + 1, column + 1] for row, column in cells]})


def _as_annotation(note: Diagnostic) -> str:
    def escaped(text: str, special: str = "%") -> str:
        return "".join(f"%{ord(char):02X}" if char in special else char for char in printable(text))

    path = escaped(note.source or "", "%:,")
    hints = [f"hint: {hint}" for hint in (note.hint or "").split("\n") if hint]
    message = "%0A".join(map(escaped, [note.message, *hints]))
    place = f"file={path},line={note.line},col={note.column}"
    return f"::{note.severity} {place},title={note.code}::{message}"
