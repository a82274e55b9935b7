"""Divides a gap at one place: the notes before it are the last board's, and the rest the next's.

Only a gap's last paragraph can hold the next title, unless the file puts `Title:` lines or other
keys above its boards.
"""

from pzlgrammar.formats.notes import Kind, Note
from pzlgrammar.formats.sokoban.gaps import Gap, Side, number_in
from pzlgrammar.formats.sokoban.habits import Habit, Habits

#: What can be a title, from the strongest down. Only a `Title:` line is stronger.
TITLE_KINDS = (Kind.NAME, Kind.LABEL, Kind.TEXT)
_LONGEST_TITLE_OF_MOVES = 20


def divide(gap: Gap, habits: Habits, *, expects_text: bool) -> tuple[list[Note], list[Note]]:
    """`expects_text` says that a line of text would be no surprise as the next board's title.

    That is so for the first board, and after a board that has a line of text over it.
    """
    if not gap.precedes_board or not gap.last_paragraph:
        return gap.notes, []
    if len(gap.last_paragraph) == 1:
        _read_moves_as_a_word(gap, expects_text)
        is_title = _is_a_title_alone(gap, habits, expects_text)
        starts = [gap.last_paragraph.start] if is_title else []
    else:
        starts = _titles_in_a_paragraph(gap, habits)
    if habits.titles.side is Side.ABOVE:
        starts += _start_of_keys(gap, habits.titles)
    # Other keys, such as `Author:`, stay with a `Title:` that is under its board.
    if habits.keys.side is Side.ABOVE and habits.titles.side is not Side.UNDER:
        starts += _start_of_keys(gap, habits.keys)
    start = min(starts, default=len(gap.notes))
    return gap.notes[:start], gap.notes[start:]


def _read_moves_as_a_word(gap: Gap, expects_text: bool) -> None:
    """A level may be called Lulu, which is also four moves. This changes the note in the gap."""
    note = gap.notes[index := gap.last_paragraph.start]
    is_short = len(note.raw) <= _LONGEST_TITLE_OF_MOVES and "\n" not in note.raw
    stands_as_a_title = gap.touches_board_below or expects_text or not gap.follows_board
    if note.kind is Kind.MOVES and is_short and stands_as_a_title:
        gap.notes[index] = note._replace(kind=Kind.TEXT, text=note.raw)


def _is_a_title_alone(gap: Gap, habits: Habits, expects_text: bool) -> bool:
    """Whether a last paragraph of one line is the next board's title."""
    kind = gap.notes[gap.last_paragraph.start].kind
    if kind is Kind.LABEL:
        return habits.labels.side is not Side.UNDER
    if kind is Kind.TEXT and gap.follows_board and habits.text.side is Side.UNDER:
        # This file has remarks under its boards, so a title must show that it is none of those.
        is_far_from_the_board_above = gap.last_paragraph.start > 1
        shows_it = expects_text or gap.touches_board_below or is_far_from_the_board_above
        return shows_it and not gap.touches_board_above
    return kind in TITLE_KINDS


def _titles_in_a_paragraph(gap: Gap, habits: Habits) -> list[int]:
    """The indexes of the lines that could be the next board's title."""
    notes, paragraph = gap.notes, gap.last_paragraph
    moves = [index for index in paragraph if notes[index].kind is Kind.MOVES]
    after_moves = range(moves[-1] + 1 if moves else paragraph.start, paragraph.stop)
    names, labels, texts = (
        [index for index in after_moves if notes[index].kind is kind] for kind in TITLE_KINDS
    )
    if habits.labels.side is Side.UNDER:
        labels = []
    if gap.touches_board_above and not gap.touches_board_below and not labels:
        return []
    # Labels that stand apart are all the next board's. Otherwise the earlier ones may be about the
    # board above, or about the collection.
    if gap.touches_board_above or not gap.follows_board:
        labels = labels[-1:]
    has_a_title_in_text = texts and _last_text_is_a_title(gap, texts, after_moves)
    return [*names[-1:], *labels, *(texts[-1:] if has_a_title_in_text else [])]


def _last_text_is_a_title(gap: Gap, texts: list[int], lines: range) -> bool:
    """`texts` are the indexes of the lines of text among these lines of the last paragraph."""
    index = texts[-1]
    is_a_number = number_in(gap.notes[index].text) is not None
    if any(note.kind not in TITLE_KINDS for note in gap.notes[index + 1 : lines.stop]):
        # As in "Level 3" and then "Author: Bo", it must open a paragraph that stands apart.
        stands_apart = gap.follows_board and not gap.touches_board_above
        opens_it = texts == [gap.last_paragraph.start]
        return opens_it and stands_apart and (gap.touches_board_below or is_a_number)
    ends_a_longer_text = index - 1 in texts and not is_a_number
    return texts == [lines.start] or (gap.touches_board_below and not ends_a_longer_text)


def _start_of_keys(gap: Gap, habit: Habit) -> list[int]:
    """Where the last paragraph with such a key starts, unless a solution comes after it."""
    found = gap.indexes_of(habit.is_kind)
    if not found or any(note.kind is Kind.MOVES for note in gap.notes[found[-1] :]):
        return []
    start = gap.start_of_paragraph(found[-1])
    # A paragraph that touches the board above is that board's, up to the first such key.
    return [found[0] if gap.follows_board and start == 0 else start]
