"""Ends the worker's process when a reading takes too long."""

import faulthandler
import os
from functools import cache

SECONDS = 4


def allow_more_time() -> None:
    # Its thread needs no interpreter lock, which a runaway pattern never gives up.
    faulthandler.dump_traceback_later(SECONDS, exit=True, file=_nowhere())


def rest() -> None:
    faulthandler.cancel_dump_traceback_later()


@cache
def _nowhere() -> int:
    return os.open(os.devnull, os.O_WRONLY)
