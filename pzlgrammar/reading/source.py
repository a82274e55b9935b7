"""The door: whatever an editor did to a file is settled here, once."""

import re
from collections.abc import Iterable, Iterator

from pzlgrammar import limits
from pzlgrammar.errors import Diagnostic, ParseError, PuzzleWarning
from pzlgrammar.parsing.faults import Fault
from pzlgrammar.reading.decoding import CHUNK, repaired

BOM = "\ufeff"
CTRL_Z = "\x1a"
_BINARY_PROBE = 4096


class Source:
    """A file's text, as blocks of whole lines that all end in a line feed.

    Where the file cannot be read to its end, the blocks just stop and `failure` says why.
    """

    def __init__(self, chunks: Iterable[str], name: str | None = None) -> None:
        self.name = name
        self.failure: ParseError | None = None
        self.warnings: list[PuzzleWarning] = []
        #: The first thing removed that pzl's least tolerant programs would refuse.
        self.editor_mark: ParseError | None = None
        #: Words that a reader passed over, which would be lost if the file were replaced.
        self.passed_over: str | None = None
        self.blocks = self._blocks(chunks)
        self._line = 1
        self._guessed_encoding = False

    @classmethod
    def of_text(cls, text: str) -> "Source":
        if not isinstance(text, str):
            kind = type(text).__name__
            raise TypeError(f"expected text, not {kind}: load() reads paths and binary files")
        if len(text) <= CHUNK:
            return cls([text])
        return cls(text[start : start + CHUNK] for start in range(0, len(text), CHUNK))

    def _blocks(self, chunks: Iterable[str]) -> Iterator[str]:
        held: list[str] = []  # the line that has not ended yet
        held_size = seen = 0
        try:
            for chunk in filter(None, chunks):
                if seen < _BINARY_PROBE and "\0" in chunk[: _BINARY_PROBE - seen]:
                    raise Fault(
                        "binary", "this is a binary file, or UTF-16 with no byte-order mark"
                    )
                seen += len(chunk)
                if held_size + len(chunk) > limits.LINE:
                    _refuse_long_line(held, chunk)
                if held and CTRL_Z in held[-1] and chunk.isspace():
                    chunk = held.pop() + chunk
                    held_size = sum(map(len, held))
                if cut := _end_of_whole_lines(chunk):
                    block = self._settled("".join([*held, chunk[:cut]]))
                    held, held_size = [], 0
                    yield block
                held.append(chunk[cut:])
                held_size += len(chunk) - cut
        except Fault as fault:
            rest = self._settled("".join(held)) if fault.code == "encoding" else ""
            if fault.code == "binary":
                self._line = 1
            self.failure = ParseError(
                fault.message,
                code=fault.code,
                hint=fault.hint,
                line=self._line,
                column=len(rest) - rest.rfind("\n"),
                source=self.name,
            )
            return
        if held_size and (last := self._without_ctrl_z("".join(held))):
            yield self._settled(last if last[-1] in "\r\n" else last + "\n")

    def _settled(self, text: str) -> str:
        if BOM in text:
            self._mark("a byte-order mark", text, text.index(BOM))
            text = text.removeprefix(BOM).replace("\n" + BOM, "\n")  # files joined with cat
        if "\r" in text:
            text = text.replace("\r\n", "\n")
            if "\r" in text:
                self._mark("a carriage return without a line feed", text, text.index("\r"))
                text = text.replace("\r", "\n")
        text, guessed_at = repaired(text)
        if guessed_at is not None and not self._guessed_encoding:
            self._guessed_encoding = True
            message = "this line is not UTF-8, so it and others like it are read as Windows-1252"
            warning = PuzzleWarning(message, code="guessed-encoding", source=self.name)
            warning.hint = "name the encoding if that is wrong"
            self._place(warning, text, guessed_at)
            self.warnings.append(warning)
        self._line += text.count("\n")
        return text

    def _without_ctrl_z(self, text: str) -> str:
        if not (trimmed := text.rstrip()).endswith(CTRL_Z):
            return text
        self._mark("a Ctrl-Z", text, len(trimmed) - 1)
        return trimmed.rstrip(CTRL_Z)

    def _mark(self, what: str, text: str, at: int) -> None:
        if self.editor_mark is None:
            error = ParseError(f"found {what}, which pzl does not load", code="editor-mark")
            error.hint = "save the file as plain UTF-8, or convert it to its own format"
            error.source = self.name
            self.editor_mark = error
            self._place(error, text, at)

    def _place(self, note: Diagnostic, text: str, at: int) -> None:
        note.line = self._line + text.count("\n", 0, at)
        note.column = at - text.rfind("\n", 0, at)


def _end_of_whole_lines(chunk: str) -> int:
    """Hold back a final CR, which may be half a CRLF, and a Ctrl-Z, which may end the file."""
    end = len(chunk)
    if CTRL_Z in chunk and (trimmed := chunk.rstrip()).endswith(CTRL_Z):
        end = len(trimmed)
    return max(chunk.rfind("\n", 0, end), chunk.rfind("\r", 0, end - 1)) + 1


def _refuse_long_line(held: list[str], chunk: str) -> None:
    rest_of_line = re.split("[\r\n]", chunk, maxsplit=1)[0]
    if sum(map(len, held)) + len(rest_of_line) > limits.LINE:
        raise Fault("limit", f"this line is past the limit of {limits.LINE // limits.MIB} MiB")
