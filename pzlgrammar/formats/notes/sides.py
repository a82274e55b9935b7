"""Which puzzle each note of a gap is about, and which titles that leaves in doubt."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pzlgrammar.formats.notes.gaps import Gap, Sighting
from pzlgrammar.formats.notes.habits import Habit, Role
from pzlgrammar.formats.notes.lines import BLANK, Form, Kind, Note, Side

_FEW_GAPS = 4  # after which a form that most of them lack is taken to have no habit
_MOST_FORMS = 256


class Titles(NamedTuple):
    """All that a game says about its notes."""

    #: The forms that can be a title where they stand above a puzzle, from the strongest down.
    above: Sequence[Form]
    #: Those of them that can also be one under it.
    under: Collection[Form] = ()
    #: Those of them that are the collection's, if they open a file of one puzzle, apart from it.
    headings: Collection[Form] = ()


class Sides:
    """It is shown every gap at once, and later asked to divide each in turn."""

    def __init__(self, titles: Titles) -> None:
        #: How many gaps between two puzzles there have been.
        self.gaps = 0
        #: Titles that could as well be another puzzle's. Each form has one at most.
        self.doubts: list[Note] = []
        self._titles = titles
        self._habits: dict[Form, Habit] = {}
        self._divided_last: Gap | None = None
        #: Of each form, the first line between two puzzles that is a title on one side or both.
        self._first_titles: dict[Form, Note] = {}
        #: Of each form, the latest gap in which it stood against the file's habit.
        self._odd_gaps: dict[Form, int] = {}
        self._doubted_forms: set[Form] = set()

    def see(self, gap: Gap) -> None:
        self.gaps = gap.number
        for form, sighting in gap.sightings.items():
            if gap.is_first:
                self._habit(form).opening = sighting
            else:
                self._habit(form).see(sighting)
        for form, sighting in gap.settled.items():
            if not gap.is_first and sighting.blanks_above == 0:
                self._habit(form).is_known_to_stand_under = True

    def see_the_end(self, gap: Gap) -> None:
        has_keys = any(map(_is_like_a_key, gap.settled))
        for form, habit in self._habits.items():
            habit.closing = gap.settled.get(form)
            if habit.side is None and habit.is_in_most_gaps(self.gaps):
                habit.decide_at_the_end(ends_in_keys=has_keys)

    def awaits_a_habit(self, gap: Gap) -> bool:
        return any(map(self._is_awaited, map(self._habit, gap.sightings)))

    def opens_the_file(self, gap: Gap) -> bool:
        """Whether the forms that a gap waits for all stand above the first puzzle too."""
        awaited = filter(self._is_awaited, map(self._habit, gap.sightings))
        return all(habit.opens_the_file for habit in awaited)

    def stop_waiting(self, gap: Gap) -> None:
        for habit in map(self._habit, gap.sightings):
            if habit.side is None and habit.is_in_most_gaps(self.gaps):
                habit.decide_without_the_end()

    def is_routine(self, gap: Gap) -> bool:
        """Whether all of it goes to the puzzle below, and more such gaps would show nothing new."""
        if gap.is_first or gap.settled or any(note.side for note in gap.notes):
            return False
        habits = ((self._habit(form), sighting) for form, sighting in gap.sightings.items())
        return all(habit.side is Side.ABOVE and habit.is_kept_by(found) for habit, found in habits)

    def divide(self, gap: Gap, next_gap: Gap) -> tuple[list[Note], list[Note]]:
        """The notes of the puzzle above, or of the collection, and those of the puzzle below."""
        sides = [note.side or Side.UNDER for note in gap.notes]
        if gap.sightings:
            paragraph = gap.last_paragraph
            sides[paragraph.start : paragraph.stop] = self._last_paragraph(gap, next_gap)
        self._divided_last = gap
        pairs = list(zip(gap.notes, sides, strict=True))
        above = [note for note, side in pairs if side is Side.ABOVE and note is not BLANK]
        if gap.sightings and gap.settled and not gap.is_first:
            self._doubt_a_title_cut_off(gap, next_gap, above)
        return [note for note, side in pairs if side is Side.UNDER], above

    def doubt_the_habits(self) -> None:
        """Call this when all gaps are divided."""
        for form, title in self._first_titles.items():
            habit = self._habit(form)
            if habit.side and habit.is_in_doubt:
                self._doubt(title)

    def _habit(self, form: Form) -> Habit:
        if form in self._habits:
            return self._habits[form]
        usual_side = Side.UNDER if _is_like_a_key(form) else Side.ABOVE
        habit = Habit(self._role(form), usual_side)
        if len(self._habits) < _MOST_FORMS or form in self._titles.above:
            self._habits[form] = habit
        return habit

    def _role(self, form: Form) -> Role:
        if form in self._titles.above:
            return Role.TITLE if form in self._titles.under else Role.TITLE_IF_ABOVE
        return Role.KEY if _is_like_a_key(form) else Role.COMMENT

    def _is_awaited(self, habit: Habit) -> bool:
        return habit.side is None and (self.gaps < _FEW_GAPS or habit.is_in_most_gaps(self.gaps))

    def _last_paragraph(self, gap: Gap, next_gap: Gap) -> list[Side]:
        """A line with no side of its own goes with the line before it, or else with the next."""
        side_of_form = {form: self._side(form, gap, next_gap) for form in gap.sightings}
        notes = gap.notes[gap.last_paragraph.start : gap.last_paragraph.stop]
        own_sides = [note.side or side_of_form.get(note.form) for note in notes]
        is_shared = gap.is_first or gap.touches_the_puzzle_above
        for index in self._lines_before_a_title(notes) if is_shared else ():
            own_sides[index] = Side.UNDER
        starts_under = is_shared and self.gaps > 0
        side = Side.UNDER if starts_under else next(filter(None, own_sides), Side.UNDER)
        sides, follows_a_title = [], False
        for note, own in zip(notes, own_sides, strict=True):
            # What stands between a title and its puzzle is that puzzle's, but for a heading's keys.
            is_the_headings = gap.is_first and self._habit(note.form).closing is not None
            side = own or side if is_the_headings or not follows_a_title else Side.ABOVE
            follows_a_title |= side is Side.ABOVE and note.form in self._titles.above
            sides.append(side)
        return sides

    def _lines_before_a_title(self, notes: list[Note]) -> Iterator[int]:
        """Of several possible titles of one form, the first are a heading or a remark."""
        # Above a file's only puzzle, further lines of text are its comment.
        for form in self._titles.above if self.gaps else self._titles.under:
            indexes = [index for index, note in enumerate(notes) if note.form == form]
            yield from indexes[: -self._lines_of_a_title(form)] if indexes[1:] else ()

    def _lines_of_a_title(self, form: Form) -> int:
        habit = self._habit(form)
        return min(habit.opening.lines, habit.first.lines) if habit.opening and habit.first else 1

    def _side(self, form: Form, gap: Gap, next_gap: Gap) -> Side | None:
        sighting, habit = gap.sightings[form], self._habit(form)
        is_a_title = form in self._titles.above and not self._is_outranked(form, gap, next_gap)
        if _is_a_title_among_remarks(sighting, habit):
            return Side.ABOVE
        if gap.is_first:
            return self._side_in_the_opening(gap, form, is_a_title=is_a_title)
        if is_a_title:
            self._first_titles.setdefault(form, sighting.note)
        if habit.side:
            if is_a_title and self._contradicts(sighting, habit, gap):
                self._doubt(sighting.note)
            return habit.side
        return self._side_with_no_habit(sighting, habit, is_a_title=is_a_title)

    def _is_outranked(self, form: Form, gap: Gap, next_gap: Gap) -> bool:
        """Beside a better title, a line is only a note wherever it goes."""
        for better in self._titles.above[: self._titles.above.index(form)]:
            if any(note.form == better and note.side is Side.ABOVE for note in gap.notes):
                return True
            above, under = gap.sightings.get(better), next_gap.sightings.get(better)
            if above and (self._habit(better).side or above.lean) is Side.ABOVE:
                return True
            if better in self._titles.under and better in next_gap.settled:
                return True
            if under and (self._habit(better).side or under.lean) is Side.UNDER:
                return better in self._titles.under
        return False

    def _side_with_no_habit(
        self, sighting: Sighting, habit: Habit, *, is_a_title: bool
    ) -> Side | None:
        if is_a_title and not sighting.lean:
            self._doubt(sighting.note)
            if bool(habit.opening) != bool(habit.closing):
                return Side.ABOVE if habit.opening else Side.UNDER
        if habit.role is Role.KEY:
            return Side.ABOVE if _leads_as_the_opening_does(sighting, habit) else None
        if habit.role.may_be_a_title and not is_a_title:
            return sighting.lean
        return sighting.lean or habit.usual_side

    def _side_in_the_opening(self, gap: Gap, form: Form, *, is_a_title: bool) -> Side | None:
        """Here a note that does not stand above the first puzzle is the collection's."""
        opening, habit = gap.sightings[form], self._habit(form)
        touches = opening.blanks_below == 0
        if habit.side is Side.ABOVE and habit.first:
            if opening.blanks_below <= habit.first.blanks_below or habit.opens_the_file:
                return Side.ABOVE
            # It stands further off than the others do, so it may be a heading.
            if not is_a_title or habit.is_a_series:
                return Side.UNDER
            self._doubt(opening.note)
        if habit.side:
            return habit.side
        if self.gaps == 0:
            return self._side_above_the_only_puzzle(gap, form, is_a_title=is_a_title)
        if _is_like_a_key(form) and not is_a_title:
            leads = habit.first and _leads_as_the_opening_does(habit.first, habit)
            return Side.ABOVE if leads else None
        if habit.first:
            has_followers = habit.first.lean is not Side.UNDER
        else:
            has_followers = opening.number == 1 and not _is_like_a_key(form)
        return Side.ABOVE if touches or (is_a_title and has_followers) else None

    def _side_above_the_only_puzzle(self, gap: Gap, form: Form, *, is_a_title: bool) -> Side | None:
        opening, habit = gap.sightings[form], self._habit(form)
        if habit.closing and (form in self._titles.under or _is_like_a_key(form)):
            above, under = opening.blanks_below, habit.closing.blanks_above
            if above == under and is_a_title and not _is_like_a_key(form):
                self._doubt(opening.note)
            if under < above or (under == above and _is_like_a_key(form)):
                return Side.UNDER
        is_a_heading = form in self._titles.headings and not gap.settled
        return (
            Side.ABOVE if opening.blanks_below == 0 or (is_a_title and not is_a_heading) else None
        )

    def _contradicts(self, sighting: Sighting, habit: Habit, gap: Gap) -> bool:
        """One stray blank line is none, unless it leaves a title at the wrong puzzle."""
        form = sighting.note.form
        before = self._divided_last.sightings.get(form) if self._divided_last else None
        if before and before.gap > 0 and before.lean is None and form in gap.settled:
            # Two in one gap, as where files with different habits were joined.
            if habit.stands_under_as(gap.settled[form], before):
                return True
        follows_an_odd_one = self._odd_gaps.get(form) == gap.number - 1
        counts_on = (
            before is not None and not follows_an_odd_one and sighting.counts_on_from(before)
        )
        if habit.is_kept_by(sighting) or counts_on:
            return False
        self._odd_gaps[form] = gap.number
        return follows_an_odd_one or sighting.touches_one_puzzle

    def _doubt_a_title_cut_off(self, gap: Gap, next_gap: Gap, above: list[Note]) -> None:
        """The next puzzle has no title, but one may stand just above the last paragraph."""
        if any(note.form in self._titles.above for note in above):
            return
        for note in gap.paragraph_before:
            if note.form in self._titles.above and not note.side:
                side = self._habit(note.form).side
                may_be_the_nexts = side is Side.ABOVE or (side is None and bool(above))
                if may_be_the_nexts and not self._is_outranked(note.form, gap, next_gap):
                    self._doubt(note)

    def _doubt(self, title: Note) -> None:
        if title.form not in self._doubted_forms:
            self._doubted_forms.add(title.form)
            self.doubts.append(title)


def _is_like_a_key(form: Form) -> bool:
    """Keys and prose are about what stands above them, unless the file shows otherwise."""
    return isinstance(form, str) or form is Kind.PROSE


def _is_a_title_among_remarks(sighting: Sighting, habit: Habit) -> bool:
    """Lines of text under the puzzles are no titles, but one that touches only the next is."""
    is_apart_from_the_last = sighting.gap == 0 or sighting.blanks_above > 0
    are_remarks = habit.role is Role.TITLE_IF_ABOVE and habit.side is Side.UNDER
    return are_remarks and is_apart_from_the_last and sighting.blanks_below == 0


def _leads_as_the_opening_does(sighting: Sighting, habit: Habit) -> bool:
    """Whether a key touches only the puzzle below, as the same key touches the first puzzle."""
    opens_the_first = habit.opening is not None and habit.opening.blanks_below == 0
    return opens_the_first and sighting.touches_one_puzzle and sighting.lean is Side.ABOVE
