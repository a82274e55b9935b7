"""What to say when there is no draft: the nearest miss, and the example to start from."""

import os
import re
from collections.abc import Sequence

from pzlgrammar.engine.grammars import data_folder
from pzlgrammar.errors import PuzzleError
from pzlgrammar.maintain.drafting.layouts import Layout

_EXAMPLES = {
    "islands": "lists cells by position",
    "shikaku": "has a whole puzzle on each line",
    "sudoku": "has rows in brackets, with line breaks anywhere",
}


class NoDraft(PuzzleError):
    """No meaning gives a sound puzzle."""

    def __init__(self, findings: str, example: str) -> None:
        super().__init__(findings, example)
        self.findings, self.example = findings, example

    def __str__(self) -> str:
        return f"{self.findings}\n  hint: {self.example}"


class Findings:
    """Keeps the try that took in the most of the file, and of those the one that got furthest."""

    def __init__(self, lines: Sequence[str], game: str) -> None:
        self._lines, self._game = lines, game
        self._nearest: tuple[tuple[int, int, bool], Layout, str] | None = None

    def add(self, layout: Layout, obstacle: str, progress: int) -> None:
        # Any lines of digits and spaces could be ragged rows.
        is_weak = layout.is_ragged and not layout.wall
        rank = (
            len(layout.rows) // (3 if is_weak else 1) + 2 * progress,
            progress,
            layout.is_a_list,
        )
        if self._nearest is None or rank > self._nearest[0]:
            self._nearest = rank, layout, obstacle

    def __str__(self) -> str:
        if not self._lines:
            return "found nothing to look at: the file is empty, or its first line is too long"
        if not self._nearest:
            return "found neither rows nor a list in a layout that draft knows"
        _, layout, obstacle = self._nearest
        labels = "; the rows or columns seem to have labels, which draft does not read"
        has_labels = layout.has_labels and not layout.is_a_list
        return f"found {layout}, but {obstacle}{labels if has_labels else ''}"

    def example(self) -> str:
        name, description = self._example()
        path = os.path.join(data_folder("examples"), "notations", f"{name}.lark")
        return f"write the grammar by hand; the nearest example {description}: {path}"

    def _example(self) -> tuple[str, str]:
        filled = [line for line in self._lines if line]
        numbered = [line for line in filled if 1 < len(re.findall("[0-9]+", line)) < 6]
        has_rows = self._nearest and self._nearest[0][1] and not self._nearest[1].is_a_list
        name = None
        if any(len(line) > 150 for line in filled) or len(filled) == 1:
            name = "shikaku"
        elif filled and filled[0].lstrip()[:1] in "[({":
            name = "sudoku"
        elif 2 * len(numbered) > len(filled) and not has_rows:
            name = "islands"
        return (name, _EXAMPLES[name]) if name else (self._game, f"is for {self._game}")
