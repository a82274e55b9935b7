"""The little of Markdown that the pages need."""

import re
from collections.abc import Iterable

from pzlgrammar.words import printable


def table(columns: list[str], rows: Iterable[list[str]]) -> str:
    cells = ([cell.replace("|", "\\|") for cell in row] for row in rows)
    return "".join(f"| {' | '.join(row)} |\n" for row in [columns, ["---"] * len(columns), *cells])


def code(text: str) -> str:
    fence = _fence(text, 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"


def block(text: str, language: str) -> str:
    return f"{_fence(text, 3)}{language}\n{text}{_fence(text, 3)}\n"


def as_text(words: str) -> str:
    """A user's words, in which only backticks keep their meaning."""

    def escaped(match: re.Match[str]) -> str:
        return match[0] if match["code"] else {"<": "&lt;"}.get(match[0], "\\" + match[0])

    return re.sub(r"(?P<code>`[^`<|]+`)|[\\`*_<&\[\]~$]|^[#>+=-]", escaped, printable(words))


def _fence(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
