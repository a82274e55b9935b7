"""Whether a file puts one form of line above its puzzles or under them.

"; Yard" between two puzzles could be about either, but a file is likely to treat all such lines
alike. Four signs can tell the side, and the first that speaks decides:

1. Numbers: the lines count on from the one above the first puzzle.
2. Nearness: in most gaps, fewer blank lines part the line from one puzzle than from the other.
3. The ends: such a line stands above the first puzzle, or under the last, but not both.
4. Company: some stand with a line that is always above its puzzle, such as a name in quotes.
"""

from collections import Counter
from enum import Enum, auto

from pzlgrammar.formats.notes.gaps import Sighting
from pzlgrammar.formats.notes.lines import Side

_CLEAR_GAPS = 3  # a stray blank line moves one note, and a damaged one may move two


class Role(Enum):
    """What a form of line can be to its puzzle."""

    TITLE = auto()
    #: A title above its puzzle, and only a remark under it.
    TITLE_IF_ABOVE = auto()
    KEY = auto()
    COMMENT = auto()

    @property
    def may_be_a_title(self) -> bool:
        return self in (Role.TITLE, Role.TITLE_IF_ABOVE)


class Habit:
    """What the gaps show about one form of line. `side` is None until it is decided."""

    def __init__(self, role: Role, usual_side: Side) -> None:
        self.role = role
        #: Where the form stands if no sign speaks.
        self.usual_side = usual_side
        self.side: Side | None = None
        #: In the last paragraph above the first puzzle, and after the last puzzle.
        self.opening: Sighting | None = None
        self.closing: Sighting | None = None
        #: In the first gap between two puzzles that has the form, and in the latest.
        self.first: Sighting | None = None
        self.latest: Sighting | None = None
        #: Whether it has stood right under a puzzle, with a further paragraph behind it.
        self.is_known_to_stand_under = False
        # These stand still once the side is decided.
        self._sightings = self._steps_by_one = self._in_company = 0
        self._leans: Counter[Side | None] = Counter()
        self._counts_on_from_the_opening = False

    def see(self, sighting: Sighting) -> None:
        """Take in the form's place in a gap between two puzzles. A few clear gaps decide."""
        if self.side is None:
            self._count(sighting)
        self.latest = sighting
        if self.side is None and self.is_in_most_gaps(sighting.gap):
            self.side = self._early_side()

    def is_in_most_gaps(self, gaps: int) -> bool:
        return 2 * self._sightings > gaps

    @property
    def opens_the_file(self) -> bool:
        """A heading is no such line: "My set" above 1, 2, 3, or one that stands further off."""
        if not self.opening or not self.first:
            return False
        if self.is_a_series:
            return self._counts_on_from_the_opening
        return self.opening.blanks_below <= self.first.blanks_below

    def decide_without_the_end(self) -> None:
        """The file is too long to wait for. With no such line at its start, its end has one."""
        if self._is_under_despite_its_nearness():
            self.side = Side.UNDER
        else:
            self.side = self._by_signs() or (self._by_default() if self.is_a_series else Side.UNDER)

    def decide_at_the_end(self, *, ends_in_keys: bool) -> None:
        if self._is_under_despite_its_nearness() and ends_in_keys:
            self.side = Side.UNDER
        elif self._is_above_despite_its_nearness() and not self.closing:
            self.side = Side.ABOVE
        else:
            self.side = self._by_signs() or self._by_default()

    @property
    def is_in_doubt(self) -> bool:
        """At the end of the file: whether the signs disagree, or are all silent."""
        nearness, ends = self._by_nearness(), self._by_the_ends()
        if self.side is Side.UNDER and nearness is Side.UNDER and self.is_known_to_stand_under:
            return False
        if ends is None:
            return (nearness or self._by_company()) is not self.side
        # Numbers outweigh any nearness, and so do the ends where there is only one gap.
        is_outweighed = self._by_numbers() or self._sightings == 1
        return ends is not self.side or (nearness not in (None, ends) and not is_outweighed)

    def is_kept_by(self, sighting: Sighting) -> bool:
        """Whether a line stands nearer to its own puzzle, or just as those that decided did."""
        [(usual_lean, _)] = self._leans.most_common(1)
        return sighting.lean in (self.side, usual_lean)

    def stands_under_as(self, found: Sighting, earlier: Sighting) -> bool:
        """Whether a line that must be about the puzzle above it is like one in an earlier gap."""
        must_count_on = self.is_a_series and earlier.number is not None
        if must_count_on and not found.counts_on_from(earlier):
            return False
        return found.blanks_above == earlier.blanks_above

    def _count(self, sighting: Sighting) -> None:
        self.first = self.first or sighting
        self._sightings += 1
        self._leans[sighting.lean] += 1
        self._in_company += sighting.is_in_company
        if self.role.may_be_a_title:
            if self.latest and sighting.counts_on_from(self.latest):
                self._steps_by_one += 1
            if self.opening and sighting.counts_on_from(self.opening):
                self._counts_on_from_the_opening = True

    def _early_side(self) -> Side | None:
        nearness = self._by_nearness()
        if self._counts_on_from_the_opening:
            # If they touch the puzzle above, only the end can show whether the first is a heading.
            return None if nearness is Side.UNDER else Side.ABOVE
        if self._is_under_despite_its_nearness() or self._is_above_despite_its_nearness():
            return None
        return nearness if nearness and self._leans[nearness] >= _CLEAR_GAPS else None

    def _is_under_despite_its_nearness(self) -> bool:
        """Some programs print a puzzle, a blank line, its figures, and at once the next puzzle."""
        is_in_every_gap = self.latest is not None and self._sightings == self.latest.gap
        is_suspect = self.role is Role.KEY and is_in_every_gap and not self.opening
        return is_suspect and self._by_nearness() is Side.ABOVE

    def _is_above_despite_its_nearness(self) -> bool:
        """A line of text may stand right under one puzzle, and still be the next one's title."""
        is_suspect = self.role is Role.TITLE_IF_ABOVE and self.opens_the_file
        return is_suspect and self._by_nearness() is Side.UNDER and not self._leans[Side.ABOVE]

    def _by_signs(self) -> Side | None:
        return (
            self._by_numbers() or self._by_nearness() or self._by_the_ends() or self._by_company()
        )

    def _by_numbers(self) -> Side | None:
        has_one_too_many = self._closes_the_file()
        return Side.ABOVE if self._counts_on_from_the_opening and not has_one_too_many else None

    def _by_nearness(self) -> Side | None:
        return next((side for side in Side if 2 * self._leans[side] > self._sightings), None)

    def _by_the_ends(self) -> Side | None:
        if self.opens_the_file == self._closes_the_file():
            return None
        return Side.ABOVE if self.opens_the_file else Side.UNDER

    def _by_company(self) -> Side | None:
        return Side.ABOVE if self._in_company else None

    def _by_default(self) -> Side:
        """Where the first gap has number 1, that is about the first puzzle."""
        if self.is_a_series and self.first and not self._counts_on_from_the_opening:
            if (self.first.number or 0) <= self.first.gap:
                return Side.UNDER
        return self.usual_side

    def _closes_the_file(self) -> bool:
        if not self.closing or not self.latest:
            return False
        return self.stands_under_as(self.closing, self.latest)

    @property
    def is_a_series(self) -> bool:
        """Whether the lines count on from one to the next."""
        if self._counts_on_from_the_opening:
            return True
        if self._sightings == 1 and self.role.may_be_a_title and self.closing and self.latest:
            return self.closing.counts_on_from(self.latest)
        return 2 * self._steps_by_one >= self._sightings > 0
