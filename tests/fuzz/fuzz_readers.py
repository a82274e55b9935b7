"""A coverage-guided fuzz target over all readers. It is not part of the test run.

    pip install --group fuzz
    python tests/fuzz/fuzz_readers.py -max_total_time=600

An input's first byte picks the format and the mode. The corpus's cases are the seeds.
"""

import io
import sys
import tempfile
import warnings
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

with atheris.instrument_imports(include=["pzlgrammar"]):
    from cases import CASES

    import pzlgrammar as pzl
    from pzlgrammar.api import table

NAMES = [None, *(format.name for format in table.READABLE)]
STRICT = 0x80


def read(data):
    if not data:
        return
    format = NAMES[data[0] % STRICT % len(NAMES)]
    stream = pzl.iter_load(io.BytesIO(data[1:]), format, strict=data[0] >= STRICT, on_error=str)
    for puzzle in stream:
        fields = puzzle.to_dict()
        assert pzl.from_dict(fields).to_dict() == fields
        puzzle.check()
        try:
            text = pzl.dumps(puzzle, format)
        except pzl.WriteError:
            continue
        # A plain grid does not say its game, and an unsound one cannot show it.
        back = pzl.loads(text, format if format not in (None, "grid") else puzzle.kind)
        assert back.givens == puzzle.givens if puzzle.kind == "sudoku" else back == puzzle


def main():
    warnings.simplefilter("ignore", pzl.PuzzleWarning)
    seeds = Path(tempfile.mkdtemp(prefix="pzlgrammar-fuzz-"))
    for number, case in enumerate(CASES):
        choice = NAMES.index(case.format) + STRICT * case.strict
        (seeds / f"seed-{number}").write_bytes(bytes([choice]) + case.data)
        (seeds / f"seed-{number}-detected").write_bytes(b"\0" + case.data)
    atheris.Setup([sys.argv[0], "-timeout=20", "-max_len=2048", *sys.argv[1:], str(seeds)], read)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
