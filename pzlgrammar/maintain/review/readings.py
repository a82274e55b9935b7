"""What a version has made of a text or of some puzzles, as plain data."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pzlgrammar.api.printing import collection_lines

#: The code of a reading that ended in a traceback, or in the fault of a grammar.
CRASH = "crash"
#: What the games call their grids, in `to_dict()`.
GRIDS = ("cells", "givens", "rows", "grid", "board")


class Message(NamedTuple):
    """An error or a warning."""

    code: str
    line: int
    column: int
    message: str
    #: As it is printed.
    text: str


class Reading(NamedTuple):
    error: Message | None = None
    #: As `to_dict()` gives them, and the line of each.
    puzzles: Sequence[dict[str, Any]] = ()
    starts: Sequence[int | None] = ()
    title: str | None = None
    metadata: Mapping[str, str] = {}
    warnings: Sequence[Message] = ()
    #: By another way to read, such as `load_array`, what that gave.
    calls: Mapping[str, object] = {}
    #: Only a close reading has these three. The last two are lines of the snapshot.
    format: str | None = None
    tree: Sequence[str] = ()
    problems: Sequence[str] | None = None

    @classmethod
    def of(cls, data: dict[str, Any]) -> "Reading":
        error = Message(**data["error"]) if "error" in data else None
        warnings = [Message(**warning) for warning in data.get("warnings", ())]
        return cls(**data)._replace(error=error, warnings=warnings)

    @classmethod
    def failed(cls, code: str, words: str) -> "Reading":
        return cls(Message(code, 1, 1, words, words))

    @property
    def has_crashed(self) -> bool:
        return self.error is not None and self.error.code == CRASH

    @property
    def content(self) -> object:
        return self.puzzles, self.title, self.metadata

    def lines(self) -> list[str]:
        """The puzzles or the error, as the snapshots show them."""
        if self.error:
            return self.error.text.split("\n")
        return collection_lines(self.title, self.metadata, self.puzzles)

    def grammars(self) -> Counter[str]:
        """By its file, how many records with some text in them each grammar has read."""
        tree = "\n".join(self.tree) + "\n"
        if is_whole := re.match(r"start  \((\S+)\)", tree):
            return Counter([is_whole[1]])
        records = re.findall(r"(?m)^  \w+(?:  \((\S+)\))?\n    ", tree)
        return Counter(file or f"{self.format}.lark" for file in records)


class Written(NamedTuple):
    """It has either a text or an error."""

    text: str = ""
    error: str | None = None

    def lines(self) -> list[str]:
        return [f"error: {self.error}"] if self.error else self.text.split("\n")
