"""The sizes past which input is refused, so that no file can exhaust time or memory."""

MIB = 1024 * 1024

SIDE = 500
LINE = 4 * MIB
PUZZLE_TEXT = 16 * MIB
NESTING = 32
DIGITS = 100

# Very short pieces cost far more than their size, so they are counted too.
NOTE_LINES = 500_000
TOKENS = 5_000
CELL_TOKENS = 600_000  # where each cell is a token: a 500 by 500 kakuro has up to 500,500
RUNS = 100_000
FIELDS = 5_000
XML_ELEMENTS = 50_000
