"""Pictures, as a format that can only be written."""

from collections.abc import Iterator

from pzlgrammar.drawing.sheet import sheet
from pzlgrammar.writing.job import Job


def write(job: Job) -> Iterator[str]:
    # Nobody expects a picture to hold notes or a solution, so leaving them out gets no warning.
    return sheet(job.puzzles, job.title)
