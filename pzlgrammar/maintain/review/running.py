"""A version at work, in a process of its own."""

import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import Enum
from typing import Any, NamedTuple

from lark import Token, Tree

from pzlgrammar.engine.grammars import file_name
from pzlgrammar.maintain.review import probe
from pzlgrammar.maintain.review.readings import CRASH, Reading, Written
from pzlgrammar.maintain.review.versions import Version
from pzlgrammar.words import quoted

SECONDS = 10
# Several times slower than Lark's slowest, so that a large file is not taken for a runaway.
_BYTES_A_SECOND = 5_000
_NOTATIONS = "notation/"


class CannotRun(Exception):
    def __init__(self, version: Version, *reasons: str) -> None:
        self.label, self.reasons = version.label, reasons


class Depth(Enum):
    """How much is asked about a text. Each is a request of the probe's."""

    QUICK = "read"
    EVERY_WAY = "read_every_way"
    CLOSE = "read_closely"


class Sample(NamedTuple):
    """A text, and how it is to be read."""

    data: bytes
    format: str | None
    strict: bool = False
    depth: Depth = Depth.QUICK
    #: The name of its file, whose extension may have a say.
    name: str | None = None

    @classmethod
    def of(cls, text: str, format: str, strict: bool = False) -> "Sample":
        return cls(text.encode("utf-8", "replace"), format, strict)

    def __str__(self) -> str:
        return self.name or quoted(self.data[:100].decode("utf-8", "replace"))


def too_slow(work: str) -> str:
    hint = "a pattern that repeats a repeat, such as /(a+)+/, can run for ever"
    return f"{work} was stopped after {SECONDS} seconds\n  hint: {hint}"


class Running:
    """A method that starts work gives a function that waits for it, so two can work at once."""

    def __init__(self, version: Version, process: "subprocess.Popen[bytes]") -> None:
        self.version, self._process = version, process
        self._notation = {"notation": _NOTATIONS + version.notation} if version.notation else {}

    def start_installing(self) -> Callable[[], None]:
        version = self.version
        sources = {file_name(name): text for name, text in version.all_grammars().items()}
        files = {f"grammars/{name}": text.encode() for name, text in sources.items()}
        if version.notation:
            for name, text in version.grammars.edited.items():
                file = name if name == version.notation else file_name(name)
                files[_NOTATIONS + file] = text.encode()
        if not version.package:
            files |= version.python
        answer = self._start("install", "starting", 1 << 20, version.package, files)
        return lambda: self._value(*answer())

    def known_grammars(self, names: Sequence[str]) -> list[str]:
        """Those that some format of this version is read with."""
        return list(self._value(*self._start("known_grammars", "starting", 0, [*names])()))

    def start_reading(self, sample: Sample, *, is_built_in: bool = False) -> Callable[[], Reading]:
        """With `is_built_in`, a notation is left aside."""
        if self.version.is_missing and not is_built_in:
            return lambda: Reading.failed("unknown-format", f"there is no {self.version.notation}")
        options = self._options(sample.strict, is_built_in)
        arguments = sample.data, sample.name, sample.format, options
        answer = self._start(sample.depth.value, f"reading {sample}", len(sample.data), *arguments)

        def reading() -> Reading:
            kind, value = answer()
            return Reading.of(value) if kind == "value" else Reading.failed(CRASH, value)

        return reading

    def read(self, sample: Sample, *, is_built_in: bool = False) -> Reading:
        return self.start_reading(sample, is_built_in=is_built_in)()

    def parse_tree(self, text: str, format: str, strict: bool = False) -> Tree[Token] | None:
        arguments = text, format, self._options(strict)
        kind, tree = self._start("parse_tree", f"parsing {quoted(text)}", len(text), *arguments)()
        return tree if kind == "value" else None

    def start_writing(
        self, reading: Reading, format: str, layout: str | None, *, is_built_in: bool = False
    ) -> Callable[[], Written]:
        if self.version.is_missing and not is_built_in:
            return lambda: Written(error=f"there is no {self.version.notation}")
        heading = {"title": reading.title, "metadata": reading.metadata}
        options = self._options(False, is_built_in) | ({"layout": layout} if layout else {})
        arguments = reading.puzzles, heading if any(heading.values()) else {}, format, options
        answer = self._start("write", f"writing {format}", 0, *arguments)

        def written() -> Written:
            kind, value = answer()
            if kind == "value" and "text" in value:
                return Written(value["text"])
            words = value["error"] if kind == "value" else value
            return Written(error=words.removeprefix(_NOTATIONS).partition("\n")[0])

        return written

    def _options(self, strict: bool, is_built_in: bool = False) -> dict[str, Any]:
        """An option is passed only if it is needed, since an old version may lack it."""
        return ({"strict": True} if strict else {}) | ({} if is_built_in else self._notation)

    def _start(
        self, request: str, work: str, size: int, *arguments: Any
    ) -> Callable[[], tuple[str, Any]]:
        requests, answers = self._process.stdin, self._process.stdout
        assert requests and answers
        with suppress(OSError):  # the answer will be missed
            pickle.dump((request, SECONDS + size / _BYTES_A_SECOND, arguments), requests)
            requests.flush()

        def answer() -> tuple[str, Any]:
            try:
                kind, value = pickle.load(answers)
            except EOFError:
                raise CannotRun(self.version, f"its process ended while {work}") from None
            if kind == "runaway":
                raise CannotRun(self.version, too_slow(work))
            return kind, value if kind == "value" else self._placed(value)

        return answer

    def _placed(self, message: str) -> str:
        """With the file that the user knows, in place of its temporary copy."""
        if message.startswith(_NOTATIONS):
            return self.version.grammars.origin + message.removeprefix(_NOTATIONS)
        name = message.partition(".lark:")[0]
        is_edited = name in self.version.grammars.edited
        return self.version.grammars.origin + message if is_edited else message

    def _value(self, kind: str, value: Any) -> Any:
        if kind != "value":
            raise CannotRun(self.version, value)
        return value


@contextmanager
def started(version: Version) -> Iterator[Running]:
    """It has yet to be installed. -P keeps the probe's own folder off the path of imports."""
    command = [sys.executable, "-P", "-B", probe.__file__]
    pipe = subprocess.PIPE
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    with suppress(BrokenPipeError), process:
        yield Running(version, process)
