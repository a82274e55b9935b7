"""The exceptions and the warning, and how they print."""

import sys
import warnings

from pzlgrammar.words import display_width, printable

_QUOTED_WIDTH = 100


class PuzzleError(ValueError):
    """The base of every error that this package raises."""


class WriteError(PuzzleError):
    """The puzzle cannot be written in this format without changing it."""


class GrammarError(PuzzleError):
    """A grammar does not compile, no longer fits its transformer, or would lose text."""


class Diagnostic(Exception):
    """A message about a place in a file. Lines and columns count from 1."""

    severity = "error"

    def __init__(
        self,
        message: str,
        *,
        code: str = "",
        line: int = 1,
        column: int = 1,
        format: str | None = None,
        source: str | None = None,
        hint: str | None = None,
        line_text: str | None = None,
    ) -> None:
        # Pickle passes only the message back in, then restores the attributes.
        super().__init__(message)
        self.message = message
        self.code = code
        self.line = line
        self.column = column
        self.format = format
        self.source = source
        self.hint = hint
        self._excerpt = None if line_text is None else _excerpt(line_text, column)

    def __str__(self) -> str:
        place = f"{self.source or '<text>'}:{self.line}:{self.column}"
        lines = [f"{place}: {self.severity}[{self.code}]: {self.message}"]
        if self._excerpt:
            text, indent = self._excerpt
            gutter = " " * len(str(self.line))
            lines += [f"  {self.line} | {text}".rstrip(), f"  {gutter} | {' ' * indent}^"]
        lines += [f"  hint: {hint}" for hint in (self.hint or "").split("\n") if hint]
        return "\n".join(map(printable, lines))


class ParseError(Diagnostic, PuzzleError):
    """The text is not a puzzle in the format that it was read as."""


class PuzzleWarning(Diagnostic, UserWarning):
    """Something was read on a guess, or was left out in writing."""

    severity = "warning"

    def __str__(self) -> str:
        # A writer's warning has no place, which it shows with line 0.
        return super().__str__() if self.line else printable(self.message)


def warn(warning: PuzzleWarning) -> None:
    """Warn in the name of the first caller outside this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("pzlgrammar."):
        level, frame = level + 1, frame.f_back
    warnings.warn(warning, stacklevel=level)


def _excerpt(line_text: str, column: int) -> tuple[str, int]:
    """Cut a long line down to the part around the column, and find where the caret goes."""
    at = column - 1
    start = max(0, min(at - _QUOTED_WIDTH // 2, len(line_text) - _QUOTED_WIDTH))
    end = start + _QUOTED_WIDTH
    before = ("... " if start else "") + line_text[start:at]
    after = line_text[at:end] + (" ..." if end < len(line_text) else "")
    before, after = (printable(part.replace("\t", " ")) for part in (before, after))
    return before + after, display_width(before)
