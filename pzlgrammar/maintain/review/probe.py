"""A script that installs one version of the package in a temporary folder, and reads with it.

The version may be of any age, so only public names are used here, and only plain data goes back.
Requests come pickled on standard input, and the script ends when that does.
"""

import gc
import importlib
import io
import os
import pickle
import re
import shutil
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NoReturn

Data = dict[str, Any]


class Runaway(BaseException):
    """It is no `Exception`, because Lark would wrap that on its way out of a transformer."""


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Of processor time, so that a busy machine raises no false alarm.

    Only a signal interrupts a regular expression, and Windows has no such timer.
    """

    def stop(*_: object) -> NoReturn:
        raise Runaway

    if threading.current_thread() is not threading.main_thread() or os.name == "nt":
        yield
        return
    previous = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


class Probe:
    """Each public method is a request. `options` are passed on to the package."""

    def __init__(self) -> None:
        self._pzl: Any = None

    def install(self, package: str | None, files: dict[str, bytes]) -> None:
        """A copy of the package's folder, if there is one, and these files beside or over it."""
        if package:
            shutil.copytree(package, "pzlgrammar", ignore=shutil.ignore_patterns("grammars"))
        for name, data in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(data)
        sys.path.insert(0, os.getcwd())
        self._pzl = importlib.import_module("pzlgrammar")
        self._pzl.load_all, self._pzl.dumps  # noqa: B018  # they are imported on first use

    def known_grammars(self, names: list[str]) -> list[str]:
        return [name for name in names if self._source(name)]

    def read(self, data: bytes, name: str | None, format: str | None, options: Data) -> Data:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                puzzles = self._pzl.load_all(_file(data, name), format, **options)
            except self._pzl.PuzzleError as error:
                return {"error": self._refusal(error)}
        ours = (w.message for w in caught if isinstance(w.message, self._pzl.PuzzleWarning))
        return {
            "puzzles": [puzzle.to_dict() for puzzle in puzzles],
            "starts": [getattr(puzzle, "line", None) for puzzle in puzzles],
            "title": puzzles.title,
            "metadata": dict(puzzles.metadata),
            "warnings": [*map(_message, ours)],
        }

    def read_closely(
        self, data: bytes, name: str | None, format: str | None, options: Data
    ) -> Data:
        """As `read`, with the tree, the broken rules, and the format that was detected."""
        found = self.read_every_way(data, name, format, options)
        if "error" in found:
            return found
        found["tree"] = []
        if hasattr(self._pzl, "snapshot"):
            snapshot = self._pzl.snapshot(_file(data, name), format, **options)
            sections = dict(re.findall(r"(?m)^# (\w+)\n((?:.+\n)*)", snapshot))
            found["tree"] = sections.get("tree", "").splitlines()
            found["problems"] = sections.get("problems", "").splitlines()
        extension = (name or "").rpartition(".")[2]
        if not options.get("notation"):
            found["format"] = self._format_of(data, [format, extension], found["tree"]) or format
        return found

    def read_every_way(
        self, data: bytes, name: str | None, format: str | None, options: Data
    ) -> Data:
        """As `read`, with what the other calls give, since each has paths of its own."""
        pzl, found = self._pzl, self.read(data, name, format, options)

        def skipping() -> object:
            errors: list[Any] = []
            puzzles = pzl.iter_load(_file(data, name), format, on_error=errors.append, **options)
            return [puzzle.to_dict() for puzzle in puzzles], [error.code for error in errors]

        def single() -> object:
            return pzl.loads(data.decode(errors="replace"), format, **options).to_dict()

        def array() -> object:
            return pzl.load_array(_file(data, name), format, **options).tolist()

        calls = {"iter_load with on_error": skipping} if "error" in found else {"loads": single}
        if len(found.get("puzzles", ())) > 1 and not options.get("strict"):
            calls = {"load_array": array} if hasattr(pzl, "load_array") else {}
        return found | {"calls": {name: self._result(call) for name, call in calls.items()}}

    def parse_tree(self, text: str, format: str, options: Data) -> Any:
        """None if there is no tree, or if it is too deep to be sent."""
        with suppress(self._pzl.PuzzleError, RecursionError):
            return pickle.loads(pickle.dumps(self._pzl.parse_tree(text, format, **options)))

    def write(self, puzzles: list[Data], heading: Data, format: str, options: Data) -> Data:
        try:
            members = [*map(self._pzl.from_dict, puzzles)]
            whole = self._pzl.Collection(members, **heading) if heading else members
            return {"text": self._pzl.dumps(whole, format, **options)}
        except self._pzl.PuzzleError as error:
            return {"error": self._refusal(error)["message"]}
        except (LookupError, TypeError) as error:  # a value that the writer has never met
            return {"error": f"the {format} writer fails ({error!r})"}

    def is_a_grammars_fault(self, error: BaseException) -> bool:
        """Its class is not public, but its message starts with a file and a line."""
        if not self._pzl or isinstance(error, self._pzl.ParseError):
            return False
        return isinstance(error, self._pzl.PuzzleError) and bool(re.match(r".+:\d+: ", str(error)))

    def _refusal(self, error: Exception) -> Data:
        if self.is_a_grammars_fault(error):
            raise error
        return _message(error)

    def _result(self, call: Callable[[], object]) -> object:
        try:
            return call()
        except (self._pzl.PuzzleError, ImportError) as error:  # NumPy may be missing
            return f"raises {self._refusal(error)['code']}"

    def _source(self, name: str | None) -> str:
        try:
            return str(self._pzl.grammar(name))
        except self._pzl.PuzzleError:
            return ""

    def _format_of(self, data: bytes, named: list[str | None], tree: list[str]) -> str | None:
        """A name may be only that of a game, so it counts if its grammar has the tree's rules."""
        rules = {line.strip() for line in tree[:3] if line.strip().isidentifier()}
        for name in named:
            words = set(re.findall(r"(?m)^[?!]?(\w+):", self._source(name))) if name else set()
            if tree and words and rules <= words:
                return name
        with suppress(self._pzl.PuzzleError):
            return str(self._pzl.detect(data.decode("utf-8-sig", "replace")))
        return None


def _file(data: bytes, name: str | None) -> io.BytesIO:
    file = io.BytesIO(data)
    file.name = name
    return file


def _message(note: Any) -> Data:
    lacking = {"code": type(note).__name__, "line": 1, "column": 1, "message": str(note)}
    return {key: getattr(note, key, value) for key, value in lacking.items()} | {"text": str(note)}


def _answer(probe: Probe, request: str, seconds: float, arguments: list[Any]) -> tuple[str, Any]:
    try:
        with time_limit(seconds):
            return "value", getattr(probe, request)(*arguments)
    except Runaway:
        return "runaway", None
    except Exception as error:
        if probe.is_a_grammars_fault(error):
            return "fault", str(error)
        frames = traceback.extract_tb(error.__traceback__)
        frame = next((f for f in reversed(frames) if f.filename.startswith(os.getcwd())), None)
        where = f"{os.path.relpath(frame.filename)}:{frame.lineno}: " if frame else ""
        if isinstance(error, SyntaxError) and error.filename:
            where = f"{os.path.relpath(error.filename)}:{error.lineno}: "
        return "crash", f"{where}{type(error).__name__}: {getattr(error, 'msg', error)}"


def main() -> None:
    gc.set_threshold(100_000)
    # As an exception, a signal lets the temporary folder be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    warnings.simplefilter("ignore")
    answers, probe = os.fdopen(os.dup(1), "wb"), Probe()
    os.dup2(2, 1)  # whatever the version prints must not be taken for an answer
    with suppress(EOFError, OSError, KeyboardInterrupt), TemporaryDirectory() as root, chdir(root):
        while True:
            pickle.dump(_answer(probe, *pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


if __name__ == "__main__":
    main()
