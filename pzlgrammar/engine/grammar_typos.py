"""The typos of someone who is new to Lark's syntax. Each shows in one line of a grammar."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pzlgrammar.engine.grammar_text import NAMES, GrammarLine, GrammarText
from pzlgrammar.engine.patterns import flaw_in
from pzlgrammar.words import nearest

_DIRECTIVES = ("%ignore", "%import", "%declare", "%extend", "%override")
_BARE_PATTERN = re.compile(r"(?:\[[^\]\s]*(?:\w-\w|\^|[0-9]{2})[^\]\s]*\]|\\[dw])[+*]?")
_CURLY_QUOTES = "“”„‘’`´"


def first_typo(text: GrammarText) -> tuple[int, str] | None:
    for line in text.lines:
        for find in (_number_sign, _backslash, _head, _bare_pattern, _lone_quote, _unread, _words):
            if reason := next(find(line), None):
                return line.number, f"{reason}\n  {line.text.strip()}"
    return None


def typo_that_compiles(text: GrammarText) -> tuple[int, str] | None:
    """This one compiles, as a rule that matches nothing."""
    found = ((line.number, reason) for line in text.lines for reason in _number_sign(line))
    return next(found, None)


def _number_sign(line: GrammarLine) -> Iterator[str]:
    wants_a_symbol = line.words and line.words[-1].text in (":", "|", "(")
    if wants_a_symbol and re.match(r'#\s*(?:$|->|\||\)|")', line.comment):
        yield 'a bare # starts a comment; for the symbol, put it in quotes: "#"'


def _backslash(line: GrammarLine) -> Iterator[str]:
    if line.unread and '"\\"' in line.text:
        yield 'in "\\" the backslash takes the quote with it; write "\\\\" for one backslash'


def _head(line: GrammarLine) -> Iterator[str]:
    """The start of a definition: a name and a colon."""
    if not line.words or line.words[0].kind not in NAMES:
        return
    name = re.match(r"\s*[?!]*([-\w]*)", line.text[line.words[0].start :])
    assert name is not None
    rest = line.text[line.words[0].start + name.end() :].lstrip()
    if "-" in name[1] and not name[1].endswith("-"):
        yield f"a name has no dash in it; write `{name[1].replace('-', '_')}`"
    elif rest.startswith(("=", "::=", ":=", "->", "<-")):
        sign = re.split(r"[^-=:<>]", rest)[0]
        yield f"a definition has a colon, not {sign}; write `{name[1]}: ...`"
    elif not rest.startswith((":", ".", "{")):
        yield f"a colon is missing after `{name[1]}`; to go on with the line above, start with |"


def _bare_pattern(line: GrammarLine) -> Iterator[str]:
    """To Lark, square brackets only mean that something is optional."""
    if found := _BARE_PATTERN.search(_outside_texts_and_patterns(line)):
        yield f"a pattern stands between slashes; write /{found[0]}/"


def _lone_quote(line: GrammarLine) -> Iterator[str]:
    if line.unread and line.unread[0] not in _CURLY_QUOTES + "/'" and line.unread.count('"') % 2:
        yield "a quote is missing; text stands between two double quotes"


def _outside_texts_and_patterns(line: GrammarLine) -> str:
    text = line.text[: len(line.text) - len(line.comment)]
    for word in line.words:
        if word.kind in ("STRING", "REGEXP"):
            text = text[: word.start] + " " * len(word.text) + text[word.start + len(word.text) :]
    return text.partition('"')[0].partition("/")[0]


def _unread(line: GrammarLine) -> Iterator[str]:
    if not (rest := line.unread):
        return
    if rest[0] in _CURLY_QUOTES:
        yield f'{rest[0]} is no quote to Lark; write straight double quotes, as in "x"'
    elif rest[0] == "'":
        text = rest[1:].partition("'")[0]
        yield f'text stands in double quotes, not in single ones; write "{text}"'
    elif rest[0] == '"':
        yield "a quote is not closed"
    elif rest[0] == "/":
        yield 'a / starts a pattern, which is not closed; for the symbol, put it in quotes: "/"'
    elif rest[0] == "%" and (meant := nearest(rest.split()[0], _DIRECTIVES)):
        yield f"`{rest.split()[0]}` is no directive; did you mean `{meant}`?"
    elif rest[0] == "%":
        yield f'`{rest.split()[0]}` is no directive; for the symbol, put it in quotes: "%"'
    else:
        yield _needs_quotes(rest[0].replace("\\", "\\\\"))


def _words(line: GrammarLine) -> Iterator[str]:
    for before, word in pairwise(line.words):
        touches = before.start + len(before.text) == word.start
        if touches and before.kind in NAMES and word.kind in NAMES:
            name = re.split(r"\W", line.text[before.start :].lstrip("?!"))[0]
            yield f"`{name}` mixes cases; write `{name.lower()}` for a rule, or only capitals"
        elif word.text == '""':
            yield '"" matches nothing; put ? after what is optional, or leave the rule empty'
        elif word.kind == "REGEXP" and (flaw := flaw_in(word.text[1 : word.text.rindex("/")])):
            yield f"the pattern {word.text} is not valid: {flaw}"
        elif (
            before.text in (":", "|", "(") and word.text in ("*", "+", "?", ".", ",", "~", ":")
        ) or (word.kind == "NUMBER" and before.text not in ("~", ".", "..")):
            yield _needs_quotes(word.text)


def _needs_quotes(symbol: str) -> str:
    return f'a bare {symbol} means nothing here; for the symbol, put it in quotes: "{symbol}"'
