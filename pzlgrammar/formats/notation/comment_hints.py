"""The `%ignore` that drops a file's kind of comment and nothing else."""

import re

_MARKER = re.compile(r"//|--|[^\w\s]")


def comment_hint(comment: str) -> str:
    """The first half of the pattern takes a whole line, and the second the end of one."""
    text = comment.lstrip()
    if text.startswith("/*"):
        body = r"\/\*(?:(?!\*\/)[\s\S])*\*\/"
    else:
        marker = match[0] if (match := _MARKER.match(text)) else text.split()[0]
        body = re.escape(marker).replace(r"\#", "#").replace("/", r"\/") + ".*"
    return rf"to drop such comments, write: %ignore /^[ \t]*{body}\n|[ \t]*{body}/m"
