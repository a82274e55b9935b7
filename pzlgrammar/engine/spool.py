"""A stream that can be gone through again, in constant memory."""

import pickle
import tempfile
import weakref
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, Generic, TypeVar

Item = TypeVar("Item")

_CHUNK = 1000


class Spool(Generic[Item]):
    """It takes the whole stream at once. All but the first items wait in a nameless file."""

    def __init__(self, stream: Iterable[Item]) -> None:
        rest = iter(stream)
        self._first = list(islice(rest, _CHUNK))
        self._file: IO[bytes] | None = None
        self._starts: list[int] = []
        while chunk := list(islice(rest, _CHUNK)):
            if not self._file:
                self._file = tempfile.TemporaryFile()  # noqa: SIM115
                weakref.finalize(self, self._file.close)
            self._starts.append(self._file.tell())
            pickle.dump(chunk, self._file, pickle.HIGHEST_PROTOCOL)

    def __iter__(self) -> Iterator[Item]:
        yield from self._first
        for start in self._starts:
            assert self._file is not None
            self._file.seek(start)
            yield from pickle.load(self._file)
