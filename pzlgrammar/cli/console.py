"""What reaches the terminal: messages, colour and progress."""

import os
import sys
import time
from contextlib import suppress
from typing import IO, TYPE_CHECKING, TextIO

import click

from pzlgrammar.errors import Diagnostic
from pzlgrammar.words import count, printable

if TYPE_CHECKING:
    from pzlgrammar.drawing.terminal import Style

BAD_PUZZLE = 1
WRONG_CALL = 2
INTERRUPTED = 130
_COLOURS = {"error": "red", "warning": "yellow"}


def has_colour(stream: TextIO) -> bool:
    return is_terminal(stream) and not os.environ.get("NO_COLOR")


def is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def can_encode(stream: TextIO, text: str) -> bool:
    try:
        text.encode(stream.encoding or "ascii")
    except UnicodeError:
        return False
    return True


def style_for(stream: TextIO, *, solution: bool = False) -> "Style":
    """How to draw a puzzle there."""
    from pzlgrammar.drawing.terminal import UNICODE_SAMPLE, Style

    is_plain = os.environ.get("TERM") == "dumb" or not can_encode(stream, UNICODE_SAMPLE)
    return Style(unicode=not is_plain, colour=has_colour(stream), solution=solution)


def report(note: Diagnostic, stream: TextIO | None = None) -> None:
    stream = stream or sys.stderr
    label = f"{note.severity}[{note.code}]"
    text = str(note) if note.line else f"{label}: {note}"
    if has_colour(stream):
        text = text.replace(label, click.style(label, _COLOURS[note.severity], bold=True), 1)
    if stream is sys.stderr:
        sys.stdout.flush()  # so that the two streams keep their order on a terminal
    say(text, stream)


def complain(message: str) -> None:
    label = click.style("error", "red", bold=True) if has_colour(sys.stderr) else "error"
    say(f"{label}: " + "\n".join(map(printable, message.split("\n"))), sys.stderr)


def say(text: str, stream: TextIO) -> None:
    """If nobody listens any more, the work goes on, so that its exit status is true."""
    try:
        print(text, file=stream, flush=True)
    except OSError as error:
        if stream is not sys.stderr and not isinstance(error, BrokenPipeError):
            raise
        silence(stream)


def silence(stream: TextIO) -> None:
    """After a failed write. Python flushes its streams as it exits, which would fail again."""
    with suppress(OSError, ValueError):
        stream.flush()
        return
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class ProgressLine:
    """A bar on standard error, once the work has taken a moment, and only on a terminal."""

    _DELAY = 0.5
    _INTERVAL = 0.1
    _WIDTH = 30
    _LONGEST = 70

    def __init__(self, total_bytes: int | None = None) -> None:
        """With no total there is no bar. A total of 0 is one that is not known."""
        self.done_bytes = 0
        self._total = total_bytes
        self._is_on = total_bytes is not None and is_terminal(sys.stderr)
        self._due = time.monotonic() + self._DELAY
        self._is_shown = False

    def update(self, puzzles: int, file: IO[bytes] | None) -> None:
        if not self._is_due:
            return
        bar = ""
        if self._total and file and file.seekable():
            share = min(1, (self.done_bytes + file.tell()) / self._total)
            bar = f"[{'#' * round(share * self._WIDTH):-<{self._WIDTH}}] {share:4.0%}  "
        self.show(f"{bar}{count(puzzles, 'puzzle')}")

    def show(self, words: str) -> None:
        if not self._is_due:
            return
        self._due = time.monotonic() + self._INTERVAL
        # A line that wraps could not be taken back.
        sys.stderr.write(f"\r{printable(words)[: self._LONGEST]}\x1b[K")
        sys.stderr.flush()
        self._is_shown = True

    @property
    def _is_due(self) -> bool:
        return self._is_on and time.monotonic() >= self._due

    def clear(self) -> None:
        if self._is_shown:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()
            self._is_shown = False
