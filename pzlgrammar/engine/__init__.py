"""What every format is built from. Nothing here names a format or a game."""

from pzlgrammar.engine.alphabets import Alphabet, FromGrammar
from pzlgrammar.engine.events import Batch, Event, Heading, Omission, Places
from pzlgrammar.engine.export import Export
from pzlgrammar.engine.faults import Fault, Token, number
from pzlgrammar.engine.format import Format, Sign
from pzlgrammar.engine.grammars import INSTALLED, Grammars
from pzlgrammar.engine.note_limit import NoteLimit, line_like
from pzlgrammar.engine.parsing import Stop
from pzlgrammar.engine.records import Record, next_record, value_of_text
from pzlgrammar.engine.source import Source
from pzlgrammar.engine.transformer import Plan, Transformer, rule
from pzlgrammar.engine.window import Options, Window
