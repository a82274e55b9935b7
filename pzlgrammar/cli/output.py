"""Where `convert` writes, and the care that it takes if it also reads there."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress

import click

from pzlgrammar.api import saving
from pzlgrammar.api.files import replace_file
from pzlgrammar.api.losses import Account, Loss, lack_in_notes
from pzlgrammar.api.original import Original
from pzlgrammar.api.session import Session, origin_of
from pzlgrammar.api.target import Target
from pzlgrammar.cli.console import report
from pzlgrammar.cli.inputs import Input
from pzlgrammar.cli.selection import Selection, digest
from pzlgrammar.engine import Export, Grammars, Options, Source
from pzlgrammar.engine.source import Readable
from pzlgrammar.errors import PuzzleWarning, WriteError
from pzlgrammar.puzzles import Puzzle


class Output:
    """A path, or "-" for standard output, which the shell may have led into a file."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._status: os.stat_result | None = None
        #: Whether a folder that is searched holds it.
        self._was_found = False
        with suppress(OSError, ValueError):
            self._status = os.fstat(sys.stdout.fileno()) if path == "-" else os.stat(path)

    def is_the_file(self, file: str) -> bool:
        try:
            status = os.fstat(sys.stdin.fileno()) if file == "-" else os.stat(file)
        except (OSError, ValueError):
            return False
        is_regular = stat.S_ISREG(status.st_mode)
        return is_regular and self._status is not None and os.path.samestat(status, self._status)

    def refuse_a_grammar(self, grammars: Iterable[Grammars]) -> None:
        for path in (each.path(name) for each in grammars for name in each.edited):
            if self.is_the_file(path):
                raise WriteError(f"refusing to overwrite the grammar {path}; write to another file")

    def may_be_read(self, input: Input) -> bool:
        """The output is read only if it is named as an input, and is replaced at the end."""
        if not self.is_the_file(input.path):
            return True
        if self.path == "-" and not input.is_found and input.size:
            raise click.UsageError(f"{input.path} is also standard output; use -o to replace it")
        self._was_found |= input.is_found
        return self.path != "-" and not input.is_found

    def write(self, selection: Selection, target: Target) -> None:
        own = [i for i, input in enumerate(selection.inputs) if self.is_the_file(input.path)]
        if own:
            self._save(selection, target, own)
            return
        export = target.export(selection)
        if self.path == "-":
            sys.stdout.flush()
            sys.stdout.buffer.writelines(map(str.encode, export.text()))
        elif self._was_found:
            self._replace_an_earlier_output(export, selection)
        else:
            replace_file(self.path, export.text())
        if selection.inputs_with_a_heading:
            export.remark("the files' own titles and notes are left out")
        if warning := export.warning:
            report(warning)

    def _save(self, selection: Selection, target: Target, own_inputs: list[int]) -> None:
        reading = selection.reading
        origin = origin_of(self.path, reading.format, reading.strict, reading.notation)
        puzzles = saving.Traced(selection, self.path)
        original = Original(self.path, origin._replace(encoding=reading.encoding), reading.grammars)
        is_short = max(selection.given[index] for index in own_inputs) < original.puzzles
        if is_short and not original.loss and not _digests(original.again()) <= _digests(puzzles):
            raise saving.refusal(self.path, Loss("some of its puzzles are left out"))
        saving.save(puzzles, original, target, report)
        if selection.inputs_with_a_heading - {selection.inputs[i] for i in own_inputs}:
            message = "the other files' own titles and notes are left out"
            report(PuzzleWarning(message, code="left-out", line=0))

    def _replace_an_earlier_output(self, export: Export, selection: Selection) -> None:
        """A file among the inputs that was not read may be no earlier output, but an original."""
        grammars = selection.reading.grammars
        with saving.drafted(export.text()) as draft, open(self.path, "rb") as file:
            draft.seek(0)
            old, new = self._account(file, grammars), self._account(draft, grammars)
            has_more = not _digests(old.puzzles()) <= _digests(new.puzzles())
            if has_more or lack_in_notes(old.heading, new.heading) or _has_more_text(old, new):
                what = "it lies among the inputs, and has puzzles or notes that no other has"
                advice = "name it as an input to keep them, or delete it first"
                raise saving.refusal(self.path, Loss(what, advice))
            replace_file(self.path, saving.pieces_of(draft))

    def _account(self, file: Readable, grammars: Grammars) -> Account:
        return Account(Session(Source.of_file(file, self.path), None, Options(grammars)).events)


def _digests(puzzles: Iterable[Puzzle]) -> set[bytes]:
    return {digest(puzzle.to_dict()) for puzzle in puzzles}


def _has_more_text(old: Account, new: Account) -> bool:
    """Whether the old file has text that gives no puzzle, as the new one would not."""
    return bool(old.loss and not new.loss)
