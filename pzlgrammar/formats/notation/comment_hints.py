"""The `%ignore` that drops a file's kind of comment and nothing else."""

import re
from collections.abc import Sequence

_MARKER = re.compile(r"//|--|[^\w\s]|\w+")
_BLOCK = r"\/\*(?:(?!\*\/)[\s\S])*\*\/"
_IN_WORDS = (
    "where this text is alone on its line, let %ignore take the whole line; "
    "elsewhere, let it take the spaces in front, and no line end"
)


def comment_hint(comment: str, ignored: Sequence[re.Pattern[str]]) -> str:
    """The first half of the pattern takes a whole line, and the second the end of one."""
    line = comment.strip().partition("\n")[0]
    if line.startswith("/*"):
        body = _BLOCK
    elif (marker := _MARKER.match(line)) and _runs_to_the_line_end(line, ignored):
        body = re.escape(marker[0]).replace(r"\#", "#").replace("/", r"\/") + ".*"
    else:
        return _IN_WORDS
    return rf"to drop such comments, write: %ignore /^[ \t]*{body}\n|[ \t]*{body}/m"


def _runs_to_the_line_end(comment: str, ignored: Sequence[re.Pattern[str]]) -> bool:
    """One that ends sooner, as "(easy)" does, may have cells after it, which `.*` would drop."""
    longer = f"{comment} 1 a"
    matches = (pattern.match(f"{longer}\n") for pattern in ignored)
    return any(match and match.end() >= len(longer) for match in matches)
