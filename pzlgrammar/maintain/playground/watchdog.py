"""Ends the worker's process when a task takes too long.

It counts processor time, so that a busy machine raises no false alarm. No Python code has to run
for it, since a runaway pattern never lets any.
"""

import faulthandler
import os
import signal
import sys
from functools import cache

SECONDS = 4


def start() -> None:
    if sys.platform == "win32":  # it has no timer for processor time
        faulthandler.dump_traceback_later(SECONDS, exit=True, file=_nowhere())
    else:  # nothing handles this timer's signal, so it ends the process
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)


def rest() -> None:
    if sys.platform == "win32":
        faulthandler.cancel_dump_traceback_later()
    else:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@cache
def _nowhere() -> int:
    return os.open(os.devnull, os.O_WRONLY)
