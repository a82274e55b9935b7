"""What a spreadsheet does to a grid that it takes for a number."""

import re

from pzlgrammar.engine.faults import Fault, Place

ERRORS = {"spreadsheet": "A spreadsheet has read a grid as a number, and lost cells."}
HINT = "import the column as text, not as a number, and save the file again"
_SCIENTIFIC = re.compile(r"[0-9](?:[.,][0-9]{1,30})?[eE]\+?(?:[4-9][0-9]|[12][0-9][0-9])")


def spreadsheet_number(field: str, at: Place = None) -> Fault | None:
    """The fault for a field such as 4.3E+78. Without its plus sign or point, it may be an id."""
    if not _SCIENTIFIC.fullmatch(field) or field.isalnum():
        return None
    message = f"a spreadsheet has turned this grid into the number {field}"
    return Fault("spreadsheet", message, at, HINT)


def may_have_lost_zeros(field: str, size: int) -> bool:
    return len(field) < size and field.isdigit() and field[0] != "0"
