"""From bytes to text: compression, byte-order marks and encodings."""

import codecs
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol

from pzlgrammar.errors import PuzzleError
from pzlgrammar.parsing.faults import Fault

CHUNK = 1 << 16
_SNIFFED = 128  # enough for an XML declaration

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_XML_ENCODING = rb"""\s*<\?xml[^>]*encoding\s*=\s*["']((?![Uu][Tt][Ff])[-\w]+)"""
_UNDECODED = "[\udc80-\udcff]"
_WINDOWS_1252 = "".join(bytes([n]).decode("cp1252", "ignore") or chr(n) for n in range(256))


class Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


def decoded(file: Readable, encoding: str | None) -> Iterator[str]:
    """Chunks of the file's text. Bytes that are not UTF-8 stay escaped, for `repaired`."""
    try:
        chunks = _chunks(file)
        first = next(chunks, b"")
        if isinstance(first, str):
            yield first
            yield from chunks
        else:
            yield from _decode(*_uncompressed(first, chunks), encoding)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            yield _readable_part(error, encoding)
        message = f"the file is not valid {encoding or getattr(error, 'encoding', 'text')}"
        raise Fault("encoding", message, hint="name the encoding that it was saved in") from None


def repaired(text: str) -> tuple[str, int | None]:
    """Read each line that was not UTF-8 as Windows-1252. Also gives the first such place."""
    first = None if text.isascii() else re.search(_UNDECODED, text)
    if not first:
        return text, None
    lines = text.split("\n")
    for index, line in enumerate(lines):
        if re.search(_UNDECODED, line):
            raw = re.sub("[\ud800-\udc7f\udd00-\udfff]", "?", line).encode(
                "utf-8", "surrogateescape"
            )
            lines[index] = raw.decode("latin-1").translate(_WINDOWS_1252)
    return "\n".join(lines), first.start()


def require_encoding(name: str) -> None:
    if not _is_encoding(name):
        raise PuzzleError(f"there is no text encoding called {name!r}")


def _is_encoding(name: str) -> bool:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        return False
    return True


def _chunks(file: Readable) -> Iterator[Any]:
    # read1 hands over what a pipe has now, without waiting for a full chunk.
    read: Callable[[], Any] = partial(getattr(file, "read1", file.read), CHUNK)
    while chunk := read():
        yield chunk


def _with_head(head: bytes, chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    while len(head) < _SNIFFED and (chunk := next(chunks, None)):
        head += chunk
    return head, chunks


def _uncompressed(first: bytes, chunks: Iterator[bytes]) -> tuple[bytes, Iterator[bytes]]:
    head, rest = _with_head(first, chunks)
    return _with_head(b"", _gunzip(head, rest)) if head.startswith(b"\x1f\x8b") else (head, rest)


def _gunzip(data: bytes, chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Inflate a chunk at a time, so that a small file cannot swell all at once."""
    import zlib

    try:
        while data:  # a file may be several members, one after another
            inflater = zlib.decompressobj(zlib.MAX_WBITS | 16)
            while not inflater.eof:
                if text := inflater.decompress(data, CHUNK):
                    yield text
                data = inflater.unconsumed_tail
                if not (text or data or inflater.eof or (data := next(chunks, b""))):
                    raise Fault("compression", "the compressed file is cut short")
            data = inflater.unused_data.lstrip(b"\0")
            while not data and (chunk := next(chunks, None)):
                data = chunk.lstrip(b"\0")
    except zlib.error:
        raise Fault("compression", "the compressed file is damaged") from None


def _decode(head: bytes, chunks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    encoding = encoding or _stated_encoding(head)
    errors = "strict" if encoding else "surrogateescape"
    decoder = codecs.getincrementaldecoder(encoding or "utf-8")(errors)
    yield decoder.decode(head)
    yield from map(decoder.decode, chunks)
    yield decoder.decode(b"", final=True)


def _stated_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    if b"<?xml" in head[:_SNIFFED] and (declared := re.match(_XML_ENCODING, head[:_SNIFFED])):
        name = declared[1].decode()
        if _is_encoding(name) and "<?xml".encode(name) == b"<?xml":
            return name
    return None


def _readable_part(error: UnicodeDecodeError, encoding: str | None) -> str:
    """What came before the bad byte, so that the error lands on the right line."""
    codec = "latin-1" if error.encoding == "charmap" and not encoding else encoding
    return error.object[: error.start].decode(codec or error.encoding, "ignore")
