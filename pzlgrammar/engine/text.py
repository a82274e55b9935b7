"""Bytes become text here, and whatever an editor did to the file is settled, once."""

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from typing import Any

from pzlgrammar import limits
from pzlgrammar.engine.faults import Fault
from pzlgrammar.engine.internals import encoding_of
from pzlgrammar.engine.source import HEAD, Source

#: Gives the encoding that a file's first bytes declare, in a format that has a way to.
Declared = Callable[[bytes], str | None] | None

_BOM = "\ufeff"
_CTRL_Z = "\x1a"
_UNDECODED = "\udc80"  # no decoder gives a lone surrogate, so it can mark a place
_WINDOWS_1252 = [bytes([code]).decode("cp1252", "ignore") or chr(code) for code in range(256)]
_FIRST_BLOCK, _LARGEST_BLOCK = 1 << 14, 1 << 16
_BINARY_PROBE = 4096


def _as_windows_1252(error: Any) -> tuple[str, int]:
    undecoded = error.object[error.start : error.end]
    return _UNDECODED + "".join(_WINDOWS_1252[byte] for byte in undecoded), error.end


codecs.register_error(__name__, _as_windows_1252)


def _decoded(source: Source, declared: Declared) -> io.TextIOWrapper:
    binary: Any = source.open()
    if binary.peek(HEAD).startswith(b"\x1f\x8b"):
        binary = gzip.GzipFile(fileobj=binary)
    if source.is_text:
        return io.TextIOWrapper(binary, "utf-8", "surrogatepass", newline="")
    head = binary.peek(HEAD)
    # The mark beats a named encoding, so that a program can still read a file that it has saved.
    named = None if head.startswith(codecs.BOM_UTF8) else source.encoding
    encoding = named or (declared and declared(head)) or encoding_of(head)
    return io.TextIOWrapper(binary, encoding, __name__, newline="")


def blocks(
    source: Source, declared: Declared, *, exact: bool, cuts_lines: bool
) -> Iterator[str | Fault]:
    """Whole lines that all end in a line feed, unless long ones may be cut.

    `exact` refuses what an editor added.
    A fault is about the line after those given so far. One that is given is a warning, and one
    that is raised ends the file.
    """
    try:
        file = _decoded(source, declared)
        is_guess = file.encoding == "utf-8" and not source.encoding
        has_warned = False
        if exact and not source.encoding and file.encoding != "utf-8":
            raise _editor_mark("a byte-order mark", 0)
        for index, block in enumerate(_raw_blocks(file, cuts_lines)):
            at = -1 if source.is_text or block.isascii() else block.find(_UNDECODED)
            # With no mark, UTF-16 is known only by its NULs, which binary files have too.
            is_unmarked = not source.encoding and file.encoding.endswith(("-be", "-le"))
            decoded = block[: at if at >= 0 and not is_guess else None][:_BINARY_PROBE]
            if not index and ("\0" in decoded or (is_unmarked and at >= 0)):
                raise Fault("binary", "this is a binary file")
            if at >= 0 and not has_warned:
                start = _line_start(block, at)
                yield from _settled(block[:start], exact)
                block, has_warned = block[start:], True
                if not is_guess:
                    raise _undecodable(file.encoding, at - start)
                message = (
                    "this line is not UTF-8, so it and others like it are read as Windows-1252"
                )
                hint = "name the encoding if that is wrong"
                yield Fault("guessed-encoding", message, at - start, hint)
            yield from _settled(block.replace(_UNDECODED, "") if at >= 0 else block, exact)
    except UnicodeError as error:
        raise _undecodable(getattr(error, "encoding", "text"), 0) from None
    except EOFError:
        raise Fault("compression", "the compressed file is cut short") from None
    except (gzip.BadGzipFile, zlib.error):
        raise Fault("compression", "the compressed file is damaged") from None


def _raw_blocks(file: io.TextIOWrapper, cuts_lines: bool) -> Iterator[str]:
    size, most = _FIRST_BLOCK, _LARGEST_BLOCK if cuts_lines else limits.LINE
    while block := file.read(size):
        start = _line_start(block, len(block))
        block += (rest := file.readline(most + 2))
        if not cuts_lines and len(block.rstrip("\r\n")) - start > limits.LINE:
            yield block[:start]
            raise Fault.limit("this line", f"{limits.LINE // limits.MIB} MiB")
        if len(rest) > most + 1:
            block += file.readline(most) if rest[-1] == "\r" else ""
        elif block[-1] not in "\r\n":
            block += "\n"
        if block[-8:].rstrip().endswith(_CTRL_Z):  # only a final one is dropped
            block += file.readline(limits.LINE) + file.readline(limits.LINE)
        yield block
        size = min(2 * size, _LARGEST_BLOCK)


def _settled(text: str, exact: bool) -> Iterator[str]:
    if "\r" in text:
        text = text.replace("\r\n", "\n")
    bare = text.rstrip() if _CTRL_Z in text else ""
    marks = {
        "a byte-order mark": text.find(_BOM),
        "a carriage return without a line feed": text.find("\r"),
        "a Ctrl-Z": len(bare) - 1 if bare.endswith(_CTRL_Z) else -1,
    }
    if found := sorted((at, what) for what, at in marks.items() if at >= 0):
        at, what = found[0]
        if exact:
            yield text[: _line_start(text, at)]
            raise _editor_mark(what, at - _line_start(text, at))
        if bare.endswith(_CTRL_Z) and (text := bare.rstrip(_CTRL_Z)) and text[-1] not in "\r\n":
            text += "\n"
        # Files joined with cat have a mark at the start of each part.
        text = text.replace("\r", "\n").removeprefix(_BOM).replace("\n" + _BOM, "\n")
    if text:
        yield text


def trimmed(text: str, padding: str) -> str:
    """Drop these characters from the ends of lines."""
    # A search for one character is much the faster, so it comes first.
    if any(char in text and char + "\n" in text for char in padding):
        return "\n".join([line.rstrip(padding) for line in text.split("\n")])
    return text


def _line_start(text: str, at: int) -> int:
    start = text.rfind("\n", 0, at) + 1
    return text.rfind("\r", start, at) + 1 or start


def _editor_mark(what: str, at: int) -> Fault:
    hint = "save the file as plain UTF-8, or convert it to its own format"
    return Fault("editor-mark", f"found {what}, which pzl does not load", at, hint)


def _undecodable(encoding: str, at: int) -> Fault:
    hint = "name the encoding that it was saved in"
    return Fault("encoding", f"the file is not valid {encoding}", at, hint)
