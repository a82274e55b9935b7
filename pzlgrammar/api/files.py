"""Replacing a file so that it is always either the old one or the new one, whole."""

import errno
import gzip
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, Protocol


class Writable(Protocol):
    def write(self, data: Any, /) -> object: ...


def replace_file(path: str | os.PathLike[str], pieces: Iterable[str]) -> None:
    """Write UTF-8, compressed if the name ends in .gz. An error in `pieces` leaves the old file."""
    with _replacement(os.fspath(path)) as file:
        if os.fspath(path).lower().endswith(".gz"):
            with gzip.GzipFile("", "wb", fileobj=file, mtime=0) as compressed:
                compressed.writelines(map(str.encode, pieces))
        else:
            file.writelines(map(str.encode, pieces))


def write_to(file: Writable, pieces: Iterable[str]) -> None:
    """Write to an open file, text or binary."""
    try:
        file.write("")
    except TypeError:
        for piece in pieces:
            file.write(piece.encode())
    else:
        for piece in pieces:
            file.write(piece)


@contextmanager
def _replacement(path: str) -> Iterator[IO[bytes]]:
    if not os.path.basename(path):
        raise IsADirectoryError(errno.EISDIR, "this names a folder, not a file", path)
    mode = os.stat(path).st_mode if os.path.exists(path) else None
    # A device or a pipe cannot be swapped, nor a file that the shell has open for us.
    if path.startswith(("/dev/std", "/dev/fd/")) or (mode is not None and not stat.S_ISREG(mode)):
        try:
            with open(path, "ab") as device:
                yield device
        except OSError as error:
            error.filename = error.filename or path
            raise
        return
    if mode is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    target = os.path.realpath(path)  # so that a link stays a link
    draft = os.path.join(os.path.dirname(target), f".pzlgrammar-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, stat.S_IMODE(mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        if error.filename == draft:
            error.filename = path
        raise
    finally:
        with suppress(OSError):
            os.unlink(draft)
