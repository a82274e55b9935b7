"""Why a grammar does not compile, and where, in words for someone who does not know Lark."""

import re
from collections.abc import Collection, Iterator

from pzlgrammar.engine import internals
from pzlgrammar.engine.grammar_names import missing_start, undefined
from pzlgrammar.engine.grammar_text import GrammarText, Word, grammar_text
from pzlgrammar.engine.grammar_typos import first_typo
from pzlgrammar.words import listed

#: A line, and what is wrong there.
Mistake = tuple[int, str]

_CLOSERS = {"(": ")", "[": "]"}
_OWN_SYMBOL = "give each a symbol of its own"


class NoSuchImport(ImportError):
    """Where only some grammars may be imported, this is none of them."""


def mistake(error: Exception, source: str, meaningful: Collection[str] = ()) -> Mistake:
    """`meaningful` are names that are surely spelt rightly."""
    text = grammar_text(source)
    if isinstance(error, NoSuchImport | OSError):
        return _missing_import(error, text)
    if found := first_typo(text) or _unmatched_bracket(text):
        return found
    return _from_larks_words(internals.words_of(error), text, meaningful)


def _from_larks_words(message: str, text: GrammarText, meaningful: Collection[str]) -> Mistake:
    if stated := internals.AT_A_LINE.search(message):
        return _out_of_place(message[: stated.start()].lower(), int(stated[1]), text)
    if missing := internals.UNDEFINED.search(message):
        return undefined(missing[1] or missing[2], text, meaningful)
    if ignored := internals.IGNORED_AND_UNDEFINED.search(message):
        return undefined(ignored[1], text, meaningful)
    if inner := internals.RULE_IN_A_TERMINAL.search(message):
        reason = f"the terminal {inner[2]} cannot hold the rule `{inner[1]}`"
        return text.line_of(inner[2]) or 1, f"{reason}; make it a rule, in lower case"
    if empty := internals.MATCHES_NOTHING.search(message):
        return _matches_nothing(empty[1], empty[2], text)
    if internals.NO_START.search(message):
        return missing_start(text)
    if internals.CONFLICT.search(message):
        return _same_choices(text) or _conflict(message, text)
    words = re.findall(r"['<](\w+)", message) + re.findall(r"\w+", message)
    named = (text.definitions[word].line for word in words if word in text.definitions)
    return next(named, 1), message


def _missing_import(error: NoSuchImport | OSError, text: GrammarText) -> Mistake:
    path = error.name if isinstance(error, NoSuchImport) else error.filename
    names = re.split(r"[/\\.]", str(path))
    name = next((name for name in text.imports if name in names), next(iter(text.imports), ""))
    if isinstance(error, OSError):
        return text.imports.get(name, 1), f"there is no {name}.lark beside it to import from"
    reason = (
        f"`{name}` is none of pzlgrammar's or Lark's grammars, and no other can be imported here"
    )
    return text.imports.get(name, 1), f"{reason}; write its definition out"


def _unmatched_bracket(text: GrammarText) -> Mistake | None:
    for definition in text.definitions.values():
        opened: list[Word] = []
        for word in definition.body:
            if word.text in _CLOSERS:
                opened.append(word)
            elif word.text in _CLOSERS.values():
                if not opened or _CLOSERS[opened.pop().text] != word.text:
                    advice = f'for the symbol, put it in quotes: "{word.text}"'
                    return word.line, f"this {word.text} closes no bracket; {advice}"
        if opened:
            return opened[-1].line, f"the bracket {opened[-1].text} is not closed"
    return None


def _out_of_place(reason: str, number: int, text: GrammarText) -> Mistake:
    # A mistake at the end of a definition is found only after the comments below it.
    line = next((line for line in reversed(text.lines[:number]) if line.words), text.lines[0])
    if internals.OUT_OF_PLACE.match(reason):
        reason = "a symbol is out of place; text that the file has stands in quotes"
    return line.number, f"{reason}\n  {line.text.strip()}"


def _matches_nothing(terminal: str, pattern: str, text: GrammarText) -> Mistake:
    for name, definition in text.definitions.items():
        if name.isupper() and definition.body and definition.body[-1].text == "|":
            return definition.line, f"{name} ends with |, so it can match nothing at all"
    reason = "can match nothing at all; write + for *, and put ? where it is used"
    if terminal in text.definitions:
        return text.definitions[terminal].line, f"{terminal} {reason}"
    patterns = (word for word in text.words if word.kind == "REGEXP")
    word = next((word for word in patterns if _takes_nothing(word.text)), None)
    return (word.line if word else 1), f"the pattern {word.text if word else pattern} {reason}"


def _takes_nothing(pattern: str) -> bool:
    return bool(re.fullmatch(pattern[1 : pattern.rindex("/")], ""))


def _same_choices(text: GrammarText) -> Mistake | None:
    """Two aliases of one rule that have a symbol in common."""
    for definition in text.definitions.values():
        takers: dict[tuple[str, ...], str] = {}
        for symbols, alias in _aliases(definition.body):
            if (other := takers.setdefault(symbols, alias.name)) != alias.name:
                both = f"`{other}` and `{alias.name}` can match the same text, {' '.join(symbols)}"
                return alias.line, f"{both}; {_OWN_SYMBOL}"
    return None


def _aliases(body: list[Word]) -> Iterator[tuple[tuple[str, ...], Word]]:
    """Each alias, with each of the choices that lead to it."""
    start = depth = 0
    for index, word in enumerate(body):
        depth += {"(": 1, ")": -1}.get(word.text, 0)
        if word.text == "|" and not depth:
            start = index + 1
        elif word.text == "->" and body[index + 1 :]:
            texts = [other.text for other in body[start:index] if other.text not in "()"]
            for choice in "\n".join(texts).split("\n|\n"):
                yield tuple(choice.split("\n")), body[index + 1]


def _conflict(message: str, text: GrammarText) -> Mistake:
    rules = internals.rules_in_conflict(message)
    by_bare_name = {name.lstrip("_"): name for name in text.definitions}
    names = [by_bare_name.get(rule, rule) for rule in dict.fromkeys(rules)] or ["start"]
    who = listed(f"`{name}`" for name in names) if names[1:] else f"two parts of `{names[0]}`"
    reason = f"{who} can match the same text, and what follows does not tell which is meant"
    return text.line_of(names[-1]) or 1, f"{reason}; {_OWN_SYMBOL}, or make them one rule"
