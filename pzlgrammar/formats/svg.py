"""Pictures, as a format that can only be written."""

from collections.abc import Iterator

from pzlgrammar.engine import Format, Job
from pzlgrammar.puzzles import GAMES, Puzzle


def write(job: Job) -> Iterator[str]:
    from pzlgrammar.drawing.sheet import sheet  # most runs draw nothing

    # Nobody expects a picture to hold notes or a solution, so leaving them out gets no warning.
    if job.layout != "solution":
        return sheet(job.puzzles, job.title)
    return sheet((_noting_a_lack(puzzle, job) for puzzle in job.puzzles), job.title, solved=True)


def _noting_a_lack(puzzle: Puzzle, job: Job) -> Puzzle:
    if getattr(puzzle, "solution", None) is None:
        job.remark("a puzzle that has no solution to draw is drawn without one")
    return puzzle


FORMAT = Format(
    name="svg",
    summary="a picture to print",
    holds=" ".join(GAMES),
    read=None,
    write=write,
    layouts=["puzzle", "solution"],
)
