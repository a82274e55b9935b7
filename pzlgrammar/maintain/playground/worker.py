"""A process of its own for the page's tasks, since nothing else can stop a runaway pattern."""

import multiprocessing
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection

from pzlgrammar.errors import ParseError
from pzlgrammar.maintain.playground import watchdog
from pzlgrammar.maintain.playground.tasks import TASKS, Json

_TOO_SLOW = (
    f"error: this reading was stopped after {watchdog.SECONDS} seconds\n"
    "  hint: a pattern that repeats a repeat, such as /(a+)+/, can run for ever; "
    "or the text is too long for this page"
)


class Worker:
    """Does one task at a time, and starts anew after one that ended it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._pipe: Connection | None = None

    def ask(self, task: str, request: Json) -> Json:
        with self._lock:
            pipe = self._pipe = self._pipe or _started()
            try:
                pipe.send((task, request))
                answer: Json = pipe.recv()
            except (EOFError, OSError):
                pipe.close()
                self._pipe, answer = None, {"failure": _TOO_SLOW}
            return answer

    def close(self) -> None:
        if self._pipe:
            self._pipe.close()


def _started() -> Connection:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with theirs:
        context.Process(target=_serve, args=(theirs,), daemon=True).start()
    return ours


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to answer
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_answer(*pipe.recv()))


def _answer(task: str, request: Json) -> Json:
    watchdog.allow_more_time()
    try:
        return TASKS[task](request)
    except ParseError as error:
        return {"failure": str(error)}
    except Exception as error:  # an edited grammar can hand any code what it has never met
        return {"failure": f"error: this could not be done: {error!r}"}
    finally:
        watchdog.rest()
