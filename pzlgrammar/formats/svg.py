"""Pictures, as a format that can only be written."""

from collections.abc import Iterator

from pzlgrammar.engine import Format, Job
from pzlgrammar.puzzles import GAMES


def write(job: Job) -> Iterator[str]:
    from pzlgrammar.drawing.sheet import sheet  # most runs draw nothing

    # Nobody expects a picture to hold notes or a solution, so leaving them out gets no warning.
    return sheet(job.puzzles, job.title)


FORMAT = Format(
    name="svg", summary="a picture to print", holds=" ".join(GAMES), read=None, write=write
)
