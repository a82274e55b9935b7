"""Which game a file of plain numbers holds. `check()` tells, once for the file."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from pzlgrammar.engine import Event, Fault, Plan, Window
from pzlgrammar.puzzles import Puzzle
from pzlgrammar.words import listed

NUMBER_GAMES = ("sudoku", "bridges", "shikaku")
#: What `ambiguity` says of a reading with no fault.
SOUND = "it is sound"
ERRORS = {"position-list": "Three columns seem to be a list of positions, not a grid."}
_MOST_WAITING = 16
_MOST_TEXT_WAITING = 1 << 17
_ALWAYS_SHIKAKU = 50  # cells. Of 501 published shikaku 14 are sound bridges; of 910 bridges, none


def likeliest(sound: Sequence[Puzzle], *, favours_sudoku: bool = False) -> list[Puzzle]:
    """Of the sound readings of one grid, those that remain in question."""
    by_game = {puzzle.kind: vars(puzzle) for puzzle in sound}
    if favours_sudoku and "sudoku" in by_game and by_game["sudoku"]["givens"].width in (4, 9):
        return [puzzle for puzzle in sound if puzzle.kind == "sudoku"]
    is_large = "shikaku" in by_game and len(by_game["shikaku"]["cells"].flat) >= _ALWAYS_SHIKAKU
    return [puzzle for puzzle in sound if not (is_large and puzzle.kind == "bridges")]


def game_of(plan: Callable[[str], Plan]) -> str:
    """The one game that a grid is sound as. Otherwise the fault says what is wrong with each."""
    verdicts, sound, faults = {}, [], []
    for game in NUMBER_GAMES:
        try:
            puzzle = plan(game).build()
        except Fault as fault:
            faults.append(fault)
            continue
        problem = next(puzzle._problems(), None)
        verdicts[game] = problem.message if problem else SOUND
        if not problem:
            sound.append(puzzle)
    if not verdicts:
        raise faults[-1]
    if len(sound := likeliest(sound, favours_sudoku=True)) == 1:
        return sound[0].kind
    raise ambiguity(verdicts)


def ambiguity(verdicts: Mapping[str, str]) -> Fault:
    each = "; ".join(f"as {name}, {verdict}" for name, verdict in verdicts.items())
    what = "cannot tell whether" if len(verdicts) > 1 else "cannot be sure that"
    message = f"{what} this is {listed(verdicts, 'or')}: {each}"
    return Fault("ambiguous-format", message, hint="name it, with --format or format=")


def refuse_a_list_of_positions(
    puzzle: Puzzle, stated_side: int | None = None, *, is_announced: bool = False
) -> None:
    """Three columns may be a list of x, y and a number, if they are unsound or the file says so."""
    cells = vars(puzzle).get("cells")
    if puzzle.kind not in NUMBER_GAMES or not cells or cells.width != 3 or cells.height < 2:
        return
    rows = list(cells)
    if len(set(rows)) < len(rows):
        return
    # With no 0 in it, this is also how we write a full grid, so the positions must fit its size.
    largest = None if 0 in cells.flat else stated_side
    for number, position in ((2, slice(0, 2)), (0, slice(1, 3))):
        fits = largest is None or all(max(row[position]) <= largest for row in rows)
        if fits and all(row[number] for row in rows) and (is_announced or any(puzzle._problems())):
            message = "these three columns seem to list positions, and to be no grid"
            hint = "if it is a grid after all, write - for each empty cell"
            raise Fault("position-list", message, hint=hint)


#: Reads one puzzle as a game, or with None as the game that it shows. It may raise a `Fault`.
Item = Callable[[str | None], list[Event]]


class GameChooser:
    """Holds a few puzzles back until one of them shows the file's game."""

    def __init__(self, window: Window) -> None:
        self.game = window.game
        self._window = window
        self._waiting: list[tuple[Item, int]] = []

    def add(self, item: Item, start: int, size: int) -> Iterator[Event]:
        """The puzzle's text has this size, and its faults count from the position `start`."""
        events = self._events(item, start)
        self.game = self.game or next((e.kind for e in events if isinstance(e, Puzzle)), None)
        is_open = any(getattr(event, "code", "") == "ambiguous-format" for event in events)
        if self.game or not (is_open or self._waiting):
            yield from self.finish()
            yield from events
            return
        self._waiting.append((item, start))
        is_long = start + size - self._waiting[0][1] > _MOST_TEXT_WAITING
        if is_long or len(self._waiting) == _MOST_WAITING:
            yield from self.finish()

    def finish(self) -> Iterator[Event]:
        waiting, self._waiting = self._waiting, []
        for item, start in waiting:
            yield from self._events(item, start)

    def _events(self, item: Item, start: int) -> list[Event]:
        try:
            return item(self.game)
        except Fault as fault:
            if self.game and not self._window.game:
                assumed = f"this was read as {self.game}, which the file's first sound grid is"
                fault = fault.with_hint(assumed)
            return [self._window.error(fault.moved(start - self._window.position))]
