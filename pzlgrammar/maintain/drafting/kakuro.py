"""What a kakuro's fields may mean. A field is told by its form: 17\\24 and 3\\4 are both N\\N."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations, islice, product

from pzlgrammar.maintain.drafting.guesses import Guess
from pzlgrammar.maintain.drafting.layouts import Layout
from pzlgrammar.maintain.drafting.statements import NUMBER, Statement, choice, sequence, words
from pzlgrammar.puzzles import Kakuro, Puzzle
from pzlgrammar.puzzles.kakuro import Clue, KakuroCell

#: The texts around a field's numbers. That of 17\24 is "", "\" and "".
Form = tuple[str, ...]
#: For each form, which sum each of its numbers is.
Directions = Mapping[Form, tuple[str, ...]]

# Many programs write -1 for a sum that is not there, and no sum is 1.
_NUMBER = re.compile(r"(?<![0-9])(?!(?<=-)1(?![0-9]))([0-9]+)")
_MOST_OPEN_SYMBOLS = 4
_MOST_FORMS = 8
_MOST_DIRECTIONS = 16
_STEPS = {"down": (1, 0), "across": (0, 1)}


def kakuro_guesses(layout: Layout) -> Iterator[Guess]:
    # The top row and the left column hold sums, and so never a cell to solve.
    rim = {field for table in layout.tables for field in (*table[0], *(row[0] for row in table))}
    inner = [symbol for symbol in layout.symbols if symbol not in rim]
    digits = [symbol for symbol in inner if re.fullmatch("[1-9]", symbol)]
    marks = [symbol for symbol in inner if symbol == "0" or not _numbers(symbol)]
    marks = marks[:_MOST_OPEN_SYMBOLS]
    subsets = (list(s) for size in range(len(marks), 0, -1) for s in combinations(marks, size))
    for opens in [*subsets, *([marks + digits] if digits else [])]:
        sums = [s for s in layout.symbols if s not in opens and s != "0" and _numbers(s)]
        blanks = [symbol for symbol in layout.symbols if symbol not in {*opens, *sums}]
        for directions in _directions(layout, set(sums), set(opens)):
            cells = _cell_rules(opens, blanks, directions)
            build = partial(_kakuro, layout, set(opens), directions)
            may_run_on = any(not form[0] for form in directions) and any(
                form[-1] or len(form) == 2 for form in directions
            )
            yield Guess(layout, build, cells, spells_spaces=may_run_on)


def _numbers(field: str) -> list[int]:
    return [int(number) for number in _NUMBER.findall(field)]


def _form(field: str) -> Form:
    return tuple(" ".join(text.split()) for text in _NUMBER.split(field)[::2])


def _directions(layout: Layout, sums: set[str], opens: set[str]) -> Iterator[Directions]:
    """A number can be a `down` only if a cell to solve is always below it, and so for `across`."""
    forms = list(dict.fromkeys(_form(symbol) for symbol in layout.symbols if symbol in sums))
    if not 0 < len(forms) <= _MOST_FORMS or any(len(form) > 3 for form in forms):
        return
    possible = {form: [set(_STEPS) for _ in form[1:]] for form in forms}
    for table in layout.tables:
        fields = {(r, c): field for r, row in enumerate(table) for c, field in enumerate(row)}
        for (r, c), field in fields.items():
            if field in sums:
                ways = {
                    way for way, (dr, dc) in _STEPS.items() if fields.get((r + dr, c + dc)) in opens
                }
                for kept, number in zip(possible[_form(field)], _numbers(field), strict=True):
                    kept &= ways if number else kept
    choices = [
        [ways for ways in product(*map(_down_first, possible[form])) if len(set(ways)) == len(ways)]
        for form in forms
    ]
    for picked in islice(product(*choices), _MOST_DIRECTIONS):
        yield dict(zip(forms, picked, strict=True))


def _down_first(ways: set[str]) -> list[str]:
    return [way for way in _STEPS if way in ways]


def _kakuro(layout: Layout, opens: set[str], directions: Directions, index: int) -> Puzzle:
    def cell(field: str) -> Clue | KakuroCell:
        if field in opens:
            return KakuroCell.OPEN
        sums = zip(directions.get(_form(field), ()), _numbers(field), strict=False)
        return Clue(**{way: number or None for way, number in sums})

    return Kakuro([[cell(field) for field in row] for row in layout.tables[index]])


def _cell_rules(opens: list[str], blanks: list[str], directions: Directions) -> list[Statement]:
    sums, blanks = _sums(directions, blanks)
    rules = _open_rules(opens, directions)
    if blanks:
        body = choice(blanks)
        if any(form[0] == "-" for form in directions):  # the text "-1" would cut -13 in two
            body = body.replace('"-1"', r"/-1\b/")
        rules.append(Statement(f"blank: {body}".rstrip()))
    names = [rule.text.partition(":")[0] for rule in rules]
    return [
        Statement(f"cell: {' | '.join(names)} | sums"),
        *rules,
        Statement(f"sums: {sums}"),
        Statement(f"down: {NUMBER}"),
        Statement(f"across: {NUMBER}"),
    ]


def _open_rules(opens: list[str], directions: Directions) -> list[Statement]:
    digits = [symbol for symbol in opens if symbol.isdigit() and symbol != "0"]
    if digits and len(digits) == len(opens) and len(digits) > 1:
        return [Statement(f"digit: {NUMBER}", remark="a cell to solve, with its solution")]
    if len(digits) > 1 or (digits and len(opens) > 1):
        marks = [symbol for symbol in opens if not symbol.isdigit()]
        check = "a kakuro holds no given digits, so these are dropped"
        return [Statement(f"open: {choice(marks)}{' | ' if marks else ''}{NUMBER}", check)]
    # The parser could not tell the text "0" from the number that starts 0\16.
    if opens == ["0"] and any(not form[0] and form[1] for form in directions):
        return [Statement(f"open: {NUMBER}", remark="a number alone, which is 0")]
    return [Statement(f"open: {choice(opens)}".rstrip())]


def _sums(directions: Directions, blanks: list[str]) -> tuple[str, list[str]]:
    """The body of `sums`, and the blank cells that it does not take."""
    phrases = {_phrase(form, ways) for form, ways in directions.items()}
    for form, ways in directions.items():
        if len(ways) == 2 and form[1]:
            first, second = ways
            shorter = {
                _phrase((form[0], form[1] + form[2]), [first]),
                _phrase((form[0] + form[1], form[2]), [second]),
            }
            if len(phrases) > 1 and phrases <= {*shorter, _phrase(form, ways)}:
                empty = "".join(form)
                body = _phrase(form, [f"{way}?" for way in ways])
                return body, [blank for blank in blanks if blank != empty]
    return " | ".join(sorted(phrases, key=lambda phrase: (len(phrase), phrase))), blanks


def _phrase(form: Form, names: Sequence[str]) -> str:
    pairs = zip(map(words, form), [*names, ""], strict=True)
    return sequence(*(part for pair in pairs for part in pair))
