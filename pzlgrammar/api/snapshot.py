"""A file and all that is made of it, as one text for a snapshot test."""

from pzlgrammar.api.outcomes import outcome_of
from pzlgrammar.api.session import File, Session, notation_in, opened
from pzlgrammar.engine import INSTALLED, Options
from pzlgrammar.words import printable


def snapshot(
    source: File,
    format: str | None = None,
    *,
    strict: bool = False,
    encoding: str | None = None,
    notation: File | None = None,
) -> str:
    """The input, its tree, and its puzzles or its error. A bad file raises nothing."""
    with opened(source, encoding) as text:
        options = Options(INSTALLED, strict, keep_trees=True)
        return snapshot_of(Session(text, format, options, notation_in(notation)))


def snapshot_of(session: Session) -> str:
    """The session must keep its trees, and must not have been read."""
    source = session.source
    # The extension has had its say. A snapshot is the same wherever its file is moved.
    source.name = None
    data = source.open().read()
    encoding = "utf-8" if source.is_text else source.encoding or "utf-8"
    result = outcome_of(session)
    problems = [problem for puzzle in result.puzzles or () for problem in puzzle.check()]
    sections = {
        "input": _quoted(data.decode(encoding, "backslashreplace")),
        "tree": result.tree,
        "warnings": [str(warning) for warning in result.warnings],
        "error" if result.error else "puzzles": result.lines(),
        "problems": [f"{problem.code}: {problem.message}" for problem in problems],
    }
    return "\n".join(
        f"# {name}\n" + "\n".join(lines) + "\n" for name, lines in sections.items() if lines
    )


def _quoted(text: str) -> list[str]:
    """A dot stands for the spaces at the end of a line, which an editor would strip."""
    return [
        f"| {printable(line)}".rstrip() + ("·" if line.endswith(" ") else "")
        for line in text.removesuffix("\n").split("\n")
    ]
