"""Whether a file puts a kind of note above its boards or under them.

A wrong guess shifts every title. So the guess waits for evidence, at worst until the file ends,
and what contradicts it afterwards is reported.
"""

from collections.abc import Callable

from pzlgrammar.formats.notes import Kind, Note
from pzlgrammar.formats.sokoban.gaps import Gap, Spot, number_in

_CLEAR_LEAN = 2  # one blank line more or less moves one note, not two


class Habit:
    """Watches one kind of note in every gap. `follows` is None until it is decided."""

    def __init__(
        self, what: str, is_kind: Callable[[Note], bool], *, usually_follows: bool
    ) -> None:
        self.what, self.is_kind, self._usually_follows = what, is_kind, usually_follows
        self.follows: bool | None = None
        self.is_open = False  # whether a level is waiting for the decision
        self._opening: Spot | None = None
        self._first: Spot | None = None
        self._last: Spot | None = None
        self._gaps = self._seen = self._lean = self._touching = 0

    def see(self, gap: Gap) -> Spot | None:
        """Gives the note that casts doubt on the decision, if there is one."""
        spot, doubt = self._find(gap), None
        if not gap.follows_board:
            self._opening = spot if spot and spot.is_in_last_paragraph else None
            self.is_open = bool(self._opening)
            return None
        if self.follows is not None:
            doubt = self._contradiction(spot, gap)
        elif not gap.precedes_board:
            doubt = self._decide_at_the_end(spot)
        if gap.precedes_board:
            self._gaps += 1
            if spot:
                self._first = self._first or spot
                self._seen += 1
                self._lean += spot.lean
                self._touching += spot.above == 0 < spot.below
            if self.follows is None:
                self.follows = self._early_decision(spot)
        self._last, self.is_open = spot, self.follows is None and bool(self._seen)
        return doubt

    def force(self) -> None:
        """The file is too long to wait for its end."""
        if self.is_open and self._seen:
            self.follows = not self._opening or self._mostly_touches
        self.is_open = False

    def _find(self, gap: Gap) -> Spot | None:
        return gap.spot(self.is_kind)

    @property
    def _mostly_touches(self) -> bool:
        return 2 * self._touching > self._seen

    @property
    def _leans_alike(self) -> bool:
        """All lean one way, but for one that a blank line may have moved."""
        return self._lean != 0 and abs(self._lean) >= self._seen - 2 + (self._seen < 4)

    def _early_decision(self, spot: Spot | None) -> bool | None:
        opening = self._opening
        if spot and self._gaps == 1 and (number := number_in(spot.last.text)) is not None:
            above = number_in(opening.last.text) if opening else 1
            if number - 1 == above or (number == 1 and above is None):
                return above is None
        if self._lean <= -_CLEAR_LEAN and self._leans_alike:
            return False
        is_clear = self._lean >= _CLEAR_LEAN and self._leans_alike
        return True if is_clear and (self._usually_follows or not opening) else None

    def _decide_at_the_end(self, closing: Spot | None) -> Spot | None:
        """A note above the first board, or under the last, shows the side unless both have one."""
        opening, first, last = self._opening, self._first, self._last
        if not first:
            is_nearer = closing and (not opening or closing.above < opening.below)
            self.follows, is_doubted = self._usually_follows or bool(is_nearer), False
        elif closing and not opening:
            self.follows, is_doubted = True, self._lean < 0
        elif opening and not closing:
            self.follows = self._mostly_touches
            is_doubted = not self._usually_follows if self.follows else self._touching > 1
        elif not (opening and closing):
            is_usual = self._usually_follows and self._lean >= 0 and not last
            self.follows = (self._lean > 0 and self._leans_alike) or is_usual
            is_doubted = not self._leans_alike and self._seen == self._gaps > 1
        elif first.is_like(opening) != (last or first).is_like(
            closing
        ):  # a heading, or a last word
            self.follows, is_doubted = not first.is_like(opening), False
        else:
            self.follows = self._lean >= 0
            is_doubted = not self._leans_alike and (
                abs(self._lean) > 1 or not self._usually_follows
            )
        return (last or first) if is_doubted else None

    def _contradiction(self, spot: Spot | None, gap: Gap) -> Spot | None:
        last = self._last
        if self.follows:  # a board has none under it, and the one above it could be its own
            return last if last and not spot and (last.lean <= 0 or last.paragraphs > 1) else None
        # One is left over under a board, whose own was missing or stood just as this one does.
        if not spot or (gap.precedes_board and spot.paragraphs == 1):
            return None
        is_same = last and last.lean >= 0 and last.above == spot.above and last.is_like(spot)
        return spot if is_same or (not last and not gap.precedes_board) else None


class TextHabit(Habit):
    """A lone line right under a board is the next one's title, unless the file's ends say not."""

    def __init__(self) -> None:
        super().__init__("line of text", lambda note: note.kind is Kind.TEXT, usually_follows=False)

    def see(self, gap: Gap) -> Spot | None:
        doubt = super().see(gap)
        # The first may stand apart from its board by a slip, which only the second can show.
        self.is_open |= self._gaps == 1 and self.follows is None and not self._opening
        return doubt

    def _find(self, gap: Gap) -> Spot | None:
        spot = gap.spot(self.is_kind)
        if not spot or not gap.follows_board:
            return spot
        is_alone = len(gap.last) == 1 and gap.touches_previous
        return spot if is_alone or (not gap.precedes_board and gap.notes[0] is spot.first) else None

    @property
    def _mostly_touches(self) -> bool:
        return False

    def _early_decision(self, spot: Spot | None) -> bool | None:
        return super()._early_decision(spot) if self._opening else True if spot else None

    def _decide_at_the_end(self, closing: Spot | None) -> Spot | None:
        self.follows = bool(self._seen and (closing or not self._opening))
        # Titles that all lean on the board above, or notes that lean on the next, may be either.
        is_odd = self._touching < self._seen if self.follows else self._touching == self._gaps > 1
        return self._last if is_odd else None

    def _contradiction(self, spot: Spot | None, gap: Gap) -> Spot | None:
        last = self._last
        if gap.precedes_board or not last:
            return None
        if self.follows:
            return last if not spot and (self._seen == self._gaps or last.lean == 0) else None
        return spot if spot and self._seen == self._gaps and last.is_like(spot) else None


class Habits:
    """All that a file does alike for its levels."""

    def __init__(self) -> None:
        self.labels = Habit("label", lambda note: note.kind is Kind.LABEL, usually_follows=False)
        self.titles = Habit("title", lambda note: note.key == "title", usually_follows=True)
        self.keys = Habit("", lambda note: note.key in self._first_keys, usually_follows=True)
        self.text = TextHabit()
        self._all = (self.labels, self.titles, self.keys, self.text)
        self._first_keys: set[str] = set()

    @property
    def are_open(self) -> bool:
        return self.labels.is_open or self.titles.is_open or self.keys.is_open or self.text.is_open

    def see(self, gap: Gap) -> tuple[str, Note] | None:
        """Gives the kind and the note that cast doubt on the titles, if there are any."""
        if not gap.follows_board and gap.touches_next:
            named = (gap.notes[i] for i in gap.last if gap.notes[i].kind is Kind.PROPERTY)
            self._first_keys = {note.key for note in named} - {"comment", "title"}
        doubts = [(habit, habit.see(gap)) for habit in self._all]
        # Under a better title, a label or a line of text is only a note wherever it goes.
        is_named = any(note.key == "title" or note.kind is Kind.NAME for note in gap.notes)
        for habit, spot in doubts:
            if spot and habit.what and (habit is self.titles or not is_named):
                return habit.what, spot.first
        return None

    def force(self) -> None:
        for habit in self._all:
            habit.force()

    def head_start(self, gap: Gap, titles_are_text: bool) -> int:
        """The index from which a gap's notes are about the next board."""
        start = gap.title_start(bool(self.labels.follows), bool(self.text.follows), titles_are_text)
        for habit in (self.titles, self.keys):
            if habit.follows is False and (habit is self.titles or not self.titles.follows):
                start = min(start, gap.paragraph_start(habit.is_kind))
        return start
