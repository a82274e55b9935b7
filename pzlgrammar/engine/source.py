"""A file's bytes. Detection reads their start several times, though a pipe gives them once."""

import io
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol

from pzlgrammar.errors import PuzzleError

_CHUNK = 1 << 16
HEAD = 256  # enough for any mark or declaration that says how to decode the rest


class Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


class Source:
    """Every stream that is opened starts at the first byte, so all that is read is kept."""

    def __init__(
        self, read: Callable[[], str | bytes], name: str | None = None, encoding: str | None = None
    ) -> None:
        self.name = name
        self.encoding = encoding
        #: That of a file which is open as text, and so decodes itself.
        self.own_encoding: str | None = None
        #: Whether the file gave text, which then travels as UTF-8.
        self.is_text = False
        self._read = read
        self._kept: list[bytes] = []
        self._is_keeping = True
        self._error: Exception | None = None

    @classmethod
    def of_file(cls, file: Readable, name: str | None, encoding: str | None = None) -> "Source":
        if encoding is not None:
            require_encoding(encoding)
        # read1 hands over what a pipe has now, without waiting for a full chunk.
        source = cls(partial(getattr(file, "read1", file.read), _CHUNK), name, encoding)
        source.own_encoding = file.encoding if isinstance(file, io.TextIOWrapper) else None
        return source

    @classmethod
    def of_text(cls, text: str) -> "Source":
        if not isinstance(text, str):
            kind = type(text).__name__
            is_binary = isinstance(text, bytes | bytearray | memoryview)
            what = "io.BytesIO(data)" if is_binary else "a path or an open file"
            raise TypeError(f"expected text, not {kind}: load() and load_all() read {what}")
        chunks = (text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK))
        return cls(partial(next, chunks, ""))

    def open(self) -> io.BufferedReader:
        return io.BufferedReader(_Stream(self._chunks()))

    def stop_keeping(self) -> None:
        """The format is known, so only one stream reads on."""
        self._is_keeping = False

    def _chunks(self) -> Iterator[bytes]:
        index = 0
        while index < len(self._kept) or self._is_keeping or index == 0:
            if index == len(self._kept):
                self._kept.append(self._next(HEAD if index == 0 else 1))
            if not self._kept[index]:
                return
            yield self._kept[index]
            index += 1
        yield from iter(partial(self._next, 1), b"")

    def _next(self, least: int) -> bytes:
        if self._error:  # or a second reading would go on behind the gap
            raise self._error
        data = b""
        try:
            while len(data) < least and (chunk := self._read()):
                self.is_text = isinstance(chunk, str)
                data += chunk.encode("utf-8", "surrogatepass") if isinstance(chunk, str) else chunk
        except Exception as error:
            self._error = error
            raise
        if len(data) < least:
            self._read = bytes  # a terminal would wait for a second end of file
        return data


class _Stream(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(rest))
        buffer[:size], self._rest = rest[:size], rest[size:]
        return size


def require_encoding(name: str) -> None:
    if not is_encoding(name):
        raise PuzzleError(f"there is no text encoding called {name!r}")


def is_encoding(name: str) -> bool:
    try:
        b"a".decode(name, "replace")
    except (LookupError, ValueError):
        return False
    return True
