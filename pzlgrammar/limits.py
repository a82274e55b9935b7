"""The sizes past which input is refused, so that no file can exhaust time or memory."""

MIB = 1024 * 1024

SIDE = 500
LINE = 4 * MIB
PUZZLE_TEXT = 16 * MIB
NESTING = 32
DIGITS = 100

# Very short lines cost far more than their size, so pieces are counted as well as characters.
TOKENS = 600_000  # a 500 by 500 kakuro with every comma has just over 500,000
NOTE_LINES = 200_000
