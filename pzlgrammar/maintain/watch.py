"""Keeps an eye on a review, which is thousands of readings with grammars that may be broken."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

SECONDS = 10
# Several times slower than Lark's slowest, so that a large file is not taken for a runaway.
_CHARACTERS_A_SECOND = 20_000


class Runaway(BaseException):
    """It is no `Exception`, because Lark would wrap that on its way out of a transformer."""


class Watch:
    """Is told of each stage and each step of a review. This one does nothing with them."""

    def stage(self, words: str) -> None:
        pass

    def step(self, work: str, size: int = 0) -> None:
        """Some work starts, on a text of this size."""


class Stopwatch(Watch):
    """Shows the stages, and stops a step that takes too long."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._stage = self._work = ""
        self._is_timing = False

    def stage(self, words: str) -> None:
        self._stage = words
        self.step("preparing the review")

    def step(self, work: str, size: int = 0) -> None:
        self._work = work
        self._show(self._stage)
        if self._is_timing:
            # Processor time, so that a busy machine raises no false alarm.
            signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS + size / _CHARACTERS_A_SECOND)

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Only a signal interrupts a regular expression, and Windows has no such timer."""
        is_main = threading.current_thread() is threading.main_thread()
        if not (is_main and hasattr(signal, "setitimer")):
            yield
            return
        previous = signal.signal(signal.SIGVTALRM, self._stop)
        self._is_timing = True
        try:
            yield
        finally:
            self._is_timing = False
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
            signal.signal(signal.SIGVTALRM, previous)

    def _stop(self, *_: object) -> NoReturn:
        raise Runaway(
            f"{self._work} was stopped after {SECONDS} seconds\n"
            "  hint: a pattern that repeats a repeat, such as /(a+)+/, can run for ever"
        )
