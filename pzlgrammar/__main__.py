"""The process around the command line: its signals, its streams and its start."""

import gc
import io
import os
import signal
import sys
from typing import NoReturn

_CANNOT_RUN = 2
_INTERRUPTED = 130


def main() -> NoReturn:
    # Imports and grammars make many objects and little garbage, so collections only slow them.
    gc.set_threshold(100_000)
    # As an exception, a signal lets a half-written file be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # With no stream to write to, results must fail aloud, and messages must not fail the work.
    for name, flags in (("stdout", os.O_RDONLY), ("stderr", os.O_WRONLY)):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.open(os.devnull, flags), "w"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        from pzlgrammar.cli import run

        status = run()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except Exception:  # Python's own status would be 1, which here means a bad puzzle or a change
        sys.excepthook(*sys.exc_info())
        status = _CANNOT_RUN
    gc.freeze()  # nor is there any need to sweep them up on the way out
    sys.exit(status)


if __name__ == "__main__":
    main()
