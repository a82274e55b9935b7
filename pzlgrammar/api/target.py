"""What a caller asks to have written."""

from collections.abc import Iterable
from typing import NamedTuple

from pzlgrammar.api import table
from pzlgrammar.api.session import Notation
from pzlgrammar.engine import Export
from pzlgrammar.formats.notation import for_writing
from pzlgrammar.puzzles import Puzzle


class Target(NamedTuple):
    """The extension stands in for a format or a layout that is not named."""

    format: str | None = None
    layout: str | None = None
    notation: Notation | None = None
    extension: str = ""

    def export(self, subject: Puzzle | Iterable[Puzzle]) -> Export:
        named = None if self.format is None else table.named(self.format)
        if notation := self.notation:
            return Export(
                subject, named, self.layout, table.FORMATS, lambda own: for_writing(own, *notation)
            )
        format = named or table.with_extension(self.extension)
        export = Export(subject, format, self.layout, table.FORMATS)
        export.extension = self.extension
        return export
