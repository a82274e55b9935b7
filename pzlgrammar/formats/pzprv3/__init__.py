"""puzz.link's files, which hold a question and an answer."""

from pzlgrammar.engine import Format, Sign
from pzlgrammar.engine.codes import NOT_KEPT
from pzlgrammar.formats import json_text
from pzlgrammar.formats.pzprv3.reader import PzprTransformer
from pzlgrammar.formats.pzprv3.writer import write

FORMAT = Format(
    name="pzprv3",
    summary="puzz.link's files, with their answers",
    holds="sudoku kakuro bridges shikaku",
    write=write,
    sign=lambda head, grammars: Sign.DECISIVE if head.startswith("pzprv3") else Sign.NONE,
    needs_sign=True,
    order=[PzprTransformer],
    single=True,
    shared_errors="unexpected-character extra-line row-length bad-cell bad-size unsupported",
    errors={
        "bad-json": json_text.ERRORS["bad-json"],
        "missing-rows": "Rows of the question are missing.",
    },
    warnings=NOT_KEPT,
)
