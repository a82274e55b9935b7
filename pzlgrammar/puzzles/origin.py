"""The file that puzzles were read from."""

import os
from typing import NamedTuple

#: A user's grammar as plain data: its name, its folder, and the sources of it and of its imports.
NotationText = tuple[str, str, tuple[tuple[str, str], ...]]


class Origin(NamedTuple):
    """It also says how the file was read, so that saving can read it in the same way again."""

    name: str
    #: The whole path, which holds in any working folder. None if it is no file on disk.
    path: str | None
    format: str | None = None
    encoding: str | None = None
    strict: bool = False
    notation: NotationText | None = None

    @classmethod
    def named(cls, name: str) -> "Origin":
        return cls(name, os.path.abspath(name) if os.path.isfile(name) else None)

    def is_the_file(self, path: str) -> bool:
        try:
            return self.path is not None and os.path.samefile(self.path, path)
        except OSError:
            return False
