"""Whether a file puts a kind of note above its boards or under them.

"; 2" between two boards could be about either, but a file is likely to treat all its labels alike.
A wrong guess shifts every title. So the guess waits for evidence, at worst until the file ends,
and what contradicts it afterwards is reported.
"""

from collections.abc import Callable
from typing import NamedTuple

from pzlgrammar.formats.notes import Kind, Note
from pzlgrammar.formats.sokoban.gaps import Gap, Placement, Side, number_in

_CLEAR_LEAD = 2  # a stray blank line moves one note, and not two


class Evidence:
    """What the gaps so far show about one kind of note."""

    def __init__(self) -> None:
        #: In the paragraph right above the first board.
        self.opening: Placement | None = None
        self.first_between_boards: Placement | None = None
        #: None if the gap before the present one has no such note.
        self.in_previous_gap: Placement | None = None
        #: Only the gaps between two boards are counted.
        self.gaps = 0
        self.gaps_with_it = 0
        self.touching_the_board_above = 0
        self._votes = {Side.ABOVE: 0, Side.UNDER: 0}

    def count(self, found: Placement | None) -> None:
        self.gaps += 1
        if not found:
            return
        self.first_between_boards = self.first_between_boards or found
        self.gaps_with_it += 1
        if found.suggested_side:
            self._votes[found.suggested_side] += 1
        if found.touches_only_the_board_above:
            self.touching_the_board_above += 1

    @property
    def likelier_side(self) -> Side | None:
        """The side that the blank lines suggest more often."""
        return max(self._votes, key=self._votes.__getitem__) if self.lead else None

    @property
    def lead(self) -> int:
        return abs(self._votes[Side.ABOVE] - self._votes[Side.UNDER])

    @property
    def is_consistent(self) -> bool:
        """Whether the gaps agree on a side.

        One gap may be neutral. Of four or more, two may be neutral, or one may disagree.
        """
        allowed = 2 if self.gaps_with_it >= 4 else 1
        return self.lead > 0 and self.gaps_with_it - self.lead <= allowed

    @property
    def is_in_every_gap(self) -> bool:
        return self.gaps_with_it == self.gaps


class Verdict(NamedTuple):
    side: Side
    #: Notes that could as well be the other board's, which get a warning.
    doubtful: Placement | None = None


class Habit:
    """Watches one kind of note in every gap. `side` is None until it is decided."""

    def __init__(self, name: str, is_kind: Callable[[Note], bool], usual_side: Side) -> None:
        self.name, self.is_kind, self._usual_side = name, is_kind, usual_side
        self.side: Side | None = None
        #: Whether a level is waiting for the decision.
        self.is_awaited = False
        self._evidence = Evidence()

    def see(self, gap: Gap) -> Placement | None:
        """Gives the notes that cast doubt on the decision, if there are any."""
        found, evidence, doubtful = self._find(gap), self._evidence, None
        if not gap.follows_board:
            evidence.opening = found if found and found.is_in_last_paragraph else None
            self.is_awaited = bool(evidence.opening)
            return None
        if self.side is Side.UNDER:
            doubtful = self._against_under(found, gap)
        elif self.side is Side.ABOVE:
            doubtful = self._against_above(found, gap)
        elif not gap.precedes_board:
            self.side, doubtful = self._verdict_at_the_end(closing=found)
        if gap.precedes_board:
            evidence.count(found)
            self.side = self.side or self._early_side(found)
        evidence.in_previous_gap = found
        self.is_awaited = self.side is None and evidence.gaps_with_it > 0
        return doubtful

    def decide_now(self) -> None:
        """The file is too long to wait for its end."""
        if self.is_awaited and self._evidence.gaps_with_it:
            self.side = self._side_despite_an_opening() if self._evidence.opening else Side.UNDER
        self.is_awaited = False

    def _find(self, gap: Gap) -> Placement | None:
        return gap.placement_of(self.is_kind)

    def _early_side(self, found: Placement | None) -> Side | None:
        """Before the end of the file, only numbers or a clear pattern of blank lines decide."""
        evidence = self._evidence
        if found and evidence.gaps == 1 and (side := _side_by_numbers(evidence.opening, found)):
            return side
        if evidence.lead < _CLEAR_LEAD or not evidence.is_consistent:
            return None
        # With a label above the first board too, only the end can show that it is a heading.
        is_surprising = evidence.likelier_side is Side.UNDER and self._usual_side is Side.ABOVE
        return None if is_surprising and evidence.opening else evidence.likelier_side

    def _verdict_at_the_end(self, closing: Placement | None) -> Verdict:
        """A note above the first board, or one under the last, can belong to no other."""
        evidence, opening = self._evidence, self._evidence.opening
        if not (first := evidence.first_between_boards):
            return Verdict(self._side_by_the_ends_alone(opening, closing))
        if opening and closing:
            side, is_doubtful = self._with_a_note_too_many(opening, first, closing)
        elif closing:
            side, is_doubtful = Side.UNDER, evidence.likelier_side is Side.ABOVE
        elif opening:
            side = self._side_despite_an_opening()
            if side is Side.UNDER:
                is_doubtful = self._usual_side is Side.ABOVE
            else:
                is_doubtful = evidence.touching_the_board_above > 1
        else:
            side, is_doubtful = self._with_a_note_too_few()
        return Verdict(side, (evidence.in_previous_gap or first) if is_doubtful else None)

    def _side_by_the_ends_alone(self, opening: Placement | None, closing: Placement | None) -> Side:
        """No such note stands between two boards, as in a file of one level."""
        if closing and (not opening or closing.blanks_above < opening.blanks_below):
            return Side.UNDER
        return self._usual_side

    def _side_despite_an_opening(self) -> Side:
        """The note above the first board is a heading only if most others touch the board above."""
        evidence = self._evidence
        is_most = 2 * evidence.touching_the_board_above > evidence.gaps_with_it
        return Side.UNDER if is_most else Side.ABOVE

    def _with_a_note_too_many(
        self, opening: Placement, first: Placement, closing: Placement
    ) -> tuple[Side, bool]:
        """Both ends have one, so one of those is no title: in "My set", 1, 2, 3 it is the first."""
        evidence = self._evidence
        opening_fits = first.is_like(opening)
        closing_fits = (evidence.in_previous_gap or first).is_like(closing)
        if opening_fits != closing_fits:
            return Side.ABOVE if opening_fits else Side.UNDER, False
        # A `Title:` above the first board is commonly the collection's, so that alone is no doubt.
        is_as_expected = self._usual_side is Side.UNDER and evidence.lead < _CLEAR_LEAD
        return evidence.likelier_side or Side.UNDER, not (is_as_expected or evidence.is_consistent)

    def _with_a_note_too_few(self) -> tuple[Side, bool]:
        """Neither end has one, so the first level or the last goes without."""
        evidence = self._evidence
        is_doubtful = evidence.is_in_every_gap and evidence.gaps > 1 and not evidence.is_consistent
        if evidence.likelier_side is Side.UNDER and evidence.is_consistent:
            return Side.UNDER, is_doubtful
        if evidence.likelier_side is Side.ABOVE:
            return Side.ABOVE, is_doubtful
        # The last board has one above it and none under it, which speaks for above.
        if evidence.in_previous_gap:
            return Side.ABOVE, is_doubtful
        # The file simply gives some levels no such note.
        return self._usual_side, is_doubtful

    def _against_under(self, found: Placement | None, gap: Gap) -> Placement | None:
        """The board that has just ended has no note under it. Is the one above it its own?"""
        above = self._evidence.in_previous_gap
        return above if above and not found and above.suggested_side is not Side.UNDER else None

    def _against_above(self, found: Placement | None, gap: Gap) -> Placement | None:
        """A note is left over: it is under the last board, or is the first of two in one gap."""
        if not found or (gap.precedes_board and found.is_one_paragraph):
            return None
        if not (before := self._evidence.in_previous_gap):  # the last board has none above it
            return None if gap.precedes_board else found
        # If the note in the gap before stands and looks the same, both may be under their boards.
        stands_alike = before.blanks_above == found.blanks_above and before.is_like(found)
        return found if stands_alike and before.suggested_side is not Side.ABOVE else None


def _side_by_numbers(opening: Placement | None, first: Placement) -> Side | None:
    """The first gap has "2" if titles stand above their boards, and "1" if they stand under."""
    number = number_in(first.last.text)
    first_title = number_in(opening.last.text) if opening else 1
    if first_title is None:  # a heading, such as "; My set"
        return Side.UNDER if number == 1 else None
    return Side.ABOVE if number == first_title + 1 else None


class TextHabit(Habit):
    """Watches lone lines of text right under a board, which are its note or the next one's title.

    Any other line of text is told by its place alone.
    """

    def __init__(self) -> None:
        super().__init__("line of text", lambda note: note.kind is Kind.TEXT, Side.ABOVE)

    def see(self, gap: Gap) -> Placement | None:
        doubtful, evidence = super().see(gap), self._evidence
        # A stray blank line may hide the habit in the first gap, so the second is waited for.
        if evidence.gaps == 1 and self.side is None and not evidence.opening:
            self.is_awaited = True
        return doubtful

    def _find(self, gap: Gap) -> Placement | None:
        found = gap.placement_of(self.is_kind)
        if not found or not gap.follows_board:
            return found
        is_lone = len(gap.last_paragraph) == 1 and gap.touches_board_above
        is_right_under_the_last_board = not gap.precedes_board and gap.notes[0] is found.first
        return found if is_lone or is_right_under_the_last_board else None

    def _early_side(self, found: Placement | None) -> Side | None:
        if self._evidence.opening:
            return super()._early_side(found)
        # The first board has no line above it, so this line is a remark on the board above.
        return Side.UNDER if found else None

    def _side_despite_an_opening(self) -> Side:
        return Side.ABOVE

    def _verdict_at_the_end(self, closing: Placement | None) -> Verdict:
        evidence, touching = self._evidence, self._evidence.touching_the_board_above
        if evidence.gaps_with_it and (closing or not evidence.opening):
            side, is_doubtful = Side.UNDER, touching < evidence.gaps_with_it
        else:  # it is odd for every title to touch the wrong board, and not its own
            side, is_doubtful = Side.ABOVE, touching == evidence.gaps and touching > 1
        return Verdict(side, evidence.in_previous_gap if is_doubtful else None)

    def _against_under(self, found: Placement | None, gap: Gap) -> Placement | None:
        """The last board has no line under it, though one stands above it."""
        above = self._evidence.in_previous_gap
        if gap.precedes_board or found or not above:
            return None
        return above if self._evidence.is_in_every_gap or not above.suggested_side else None

    def _against_above(self, found: Placement | None, gap: Gap) -> Placement | None:
        """The last board has a line under it, just as all the others have."""
        before = self._evidence.in_previous_gap
        if gap.precedes_board or not found or not before:
            return None
        return found if self._evidence.is_in_every_gap and before.is_like(found) else None


class TitleHabit(Habit):
    """Watches `Title:` lines, whose usual place is right under their board."""

    def __init__(self) -> None:
        super().__init__("title", lambda note: note.key == "title", Side.UNDER)
        #: One that stands there, with a blank line before the next board, and has no warning yet.
        self._in_the_usual_place: Placement | None = None

    def see(self, gap: Gap) -> Placement | None:
        """A title in the usual place goes to the next board only with a warning."""
        doubtful, found = super().see(gap), self._find(gap)
        is_between_boards = gap.follows_board and gap.precedes_board
        is_in_the_usual_place = (
            found and found.is_one_paragraph and found.touches_only_the_board_above
        )
        if is_between_boards and is_in_the_usual_place:
            self._in_the_usual_place = self._in_the_usual_place or found
        if self.side is Side.ABOVE:
            doubtful, self._in_the_usual_place = doubtful or self._in_the_usual_place, None
        return doubtful


class Doubt(NamedTuple):
    what: str
    line: int


class Habits:
    """A file's habits for labels (`; 2`), `Title:` lines, other `Key:` lines and lines of text."""

    def __init__(self) -> None:
        self.labels = Habit("label", lambda note: note.kind is Kind.LABEL, Side.ABOVE)
        self.titles = TitleHabit()
        self.keys = Habit("key", lambda note: note.key in self._opening_keys, Side.UNDER)
        self.text = TextHabit()
        self._all = (self.labels, self.titles, self.keys, self.text)
        #: Only a key that stands right above the first board could stand above the others.
        self._opening_keys: set[str] = set()

    @property
    def are_awaited(self) -> bool:
        return any(habit.is_awaited for habit in self._all)

    def see(self, gap: Gap) -> Doubt | None:
        """Gives the note that could move a title to another level, if there is one."""
        if not gap.follows_board and gap.touches_board_below:
            notes = (gap.notes[index] for index in gap.last_paragraph)
            keys = {note.key for note in notes if note.kind is Kind.PROPERTY}
            self._opening_keys = keys - {"comment", "title"}
        doubtful = {habit: habit.see(gap) for habit in self._all}
        # Beside a better title, a label or a line of text is only a note wherever it goes.
        is_named = any(note.key == "title" or note.kind is Kind.NAME for note in gap.notes)
        for habit in [self.titles] if is_named else [self.labels, self.titles, self.text]:
            if found := doubtful[habit]:
                return Doubt(habit.name, found.first.line)
        return None

    def decide_now(self) -> None:
        for habit in self._all:
            habit.decide_now()
