"""A process of its own for the page's tasks, since nothing else can stop a runaway pattern."""

import multiprocessing
import os
import signal
import threading
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from pzlgrammar.errors import ParseError
from pzlgrammar.maintain.playground import watchdog
from pzlgrammar.maintain.playground.tasks import TASKS, Json, too_slow

_DROPPED = "error: this was dropped for a later request"


class Worker:
    """Does one task at a time, and starts anew after one that ended it.

    An impatient one drops its task for the next, whose asker has stopped waiting for the first.
    """

    def __init__(self, *, is_impatient: bool = False) -> None:
        self._lock, self._is_impatient, self._is_closed = threading.Lock(), is_impatient, False
        self._running: tuple[BaseProcess, Connection] | None = None

    def ask(self, task: str, request: Json) -> Json:
        if self._is_impatient and self._lock.locked():
            self._stop()
        with self._lock:
            if self._is_closed:
                return {"failure": "error: the playground has been stopped"}
            process, pipe = self._running = self._running or _started()
            try:
                pipe.send((task, request))
                answer: Json = pipe.recv()
            except (EOFError, OSError):
                pipe.close()
                process.join()
                is_dropped = process.exitcode == -signal.SIGTERM
                why = _DROPPED if is_dropped else too_slow(task, request)
                self._running, answer = None, {"failure": why}
            return answer

    def close(self) -> None:
        self._is_closed = True
        self._stop()

    def _stop(self) -> None:
        if running := self._running:
            running[0].terminate()


def _started() -> tuple[BaseProcess, Connection]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with theirs:
        (process := context.Process(target=_serve, args=(theirs,), daemon=True)).start()
    return process, ours


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to answer
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_answer(*pipe.recv()))


def _end_with_the_server() -> None:
    """A signal such as SIGHUP ends the server before it can stop a task that is under way."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


def _answer(task: str, request: Json) -> Json:
    watchdog.start()
    try:
        return TASKS[task](request)
    except ParseError as error:
        return {"failure": str(error)}
    except Exception as error:  # an edited grammar can hand any code what it has never met
        return {"failure": f"error: this could not be done: {error!r}"}
    finally:
        watchdog.rest()
