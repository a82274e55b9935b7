"""Why a grammar does not compile, and where, in words for someone who does not know Lark."""

import re
from difflib import get_close_matches

from pzlgrammar.words import listed

_NOT_NAMES = r'"(?:\\.|[^"\\\n])*"i?|//.*|/(?:\\.|[^/\\\n])+/[a-z]*|#.*'


def bare(source: str) -> str:
    """The grammar without its comments, strings and patterns. Every line stays where it is."""
    return re.sub(_NOT_NAMES, " ", source)


def definitions(source: str) -> dict[str, str]:
    """The body of each rule and terminal, and an empty one for each alias."""
    text = bare(source)
    bodies = re.findall(r"(?m)^[ \t]*[?!]*(\w+)[^:\n]*:(.*(?:\s*\|.*)*)", text)
    return dict.fromkeys(re.findall(r"-> *(\w+)", text), "") | dict(bodies)


def imported(source: str) -> list[str]:
    """The grammars that this one imports from."""
    if "%import" not in source:
        return []
    return list(dict.fromkeys(re.findall(r"%import\s+\.?\s*(\w+)", bare(source))))


def line_of(name: str, source: str) -> int | None:
    """The line on which a name is defined, or else first used."""
    text, word = bare(source), re.escape(name)
    match = re.search(rf"(?m)^[ \t]*[?!]*{word}\b[^:\n]*:|-> *{word}\b", text)
    match = match or re.search(rf"\b{word}\b", text)
    return text.count("\n", 0, match.start()) + 1 if match else None


def mistake(error: Exception, source: str) -> tuple[int, str]:
    """Lark gives no line for most mistakes, but it names the symbols concerned."""
    message = str(getattr(error, "orig_exc", error)).strip()
    message = re.sub(r"(?:Non)?Terminal\((?:Token\('\w+', )?('[$\w]+')\)+", r"\1", message)
    if stated := re.search(r",? at line (\d+)", message):
        return _out_of_place(message[: stated.start()].lower(), int(stated[1]), source)
    if isinstance(error, ImportError):
        name = re.split(r"[/\\]", error.name or "")[0]
        before = re.split(rf"%import\W*{name}\b", bare(source))[0]
        reason = f"`{name}` is none of pzlgrammar's grammars, and no other can be imported here"
        return before.count("\n") + 1, f"{reason}; write its definition out"
    if isinstance(error, OSError):
        return source.partition("%import")[0].count("\n") + 1, "an import is not found"
    name, reason = _named_mistake(message, source)
    return line_of(name, source) or 1, reason


def _out_of_place(reason: str, line: int, source: str) -> tuple[int, str]:
    # A mistake at the end of a definition is found only after the comments below it.
    lines = source.split("\n")[:line]
    while len(lines) > 1 and lines[-1].strip()[:2] in ("", "//"):
        lines.pop()
    if reason.startswith("unexpected"):
        reason = "a symbol is out of place, or a bracket or quote is not closed"
    return len(lines), f"{reason}\n  {lines[-1]}"


def _named_mistake(message: str, source: str) -> tuple[str, str]:
    defined = definitions(source)
    if bad := re.search(r"Cannot compile token (\w+): (.*)", message):
        return _holder(bad[1], bad[2], source), f"the pattern {bad[2]} is not valid"
    if empty := re.search(r"zero-width terminals. \((\w+): (.*)\)", message):
        if stray := re.search(r"(?m)^(_?[A-Z]\w*)\S*:.*\|[ \t]*$", source):
            return stray[1], f"{stray[1]} ends with |, so it can match nothing at all"
        reason = "can match nothing at all; write + for *, and put ? where it is used"
        name = f"the pattern {empty[2]}" if empty[1].startswith("__") else empty[1]
        return _holder(empty[1], empty[2], source), f"{name} {reason}"
    if "Using an undefined rule: 'start'" in message or "Nothing to parse" in message:
        return "", "it has no rule `start`, which says what a whole file is"
    if missing := re.search(r"'(\w+)' used but not defined|used but not defined: (\w+)", message):
        name = missing[1] or missing[2]
        near = get_close_matches(name, defined, 1, 0.7)
        advice = f"did you mean `{near[0]}`?" if near else f"add a line `{name}: ...`"
        advice = 'add the line `_NL: "\\n"`' if name == "_NL" else advice
        return name, f"`{name}` is used but not defined; {advice}"
    if "Reduce/Reduce" in message:
        rules = re.findall(r"- <_*(\w+?)(?:_(?:plus|star)_\d+)? :", message.split("\n\n")[0])
        names = [next((n for n in defined if n.lstrip("_") == r), r) for r in dict.fromkeys(rules)]
        who = listed(f"`{name}`" for name in names) if names[1:] else f"two parts of `{names[0]}`"
        reason = f"{who} can match the same text, and what follows does not tell which is meant"
        return names[-1], f"{reason}; give each a symbol of its own, or make them one rule"
    if twice := re.search(r"Rules defined twice: *\n +\* <(\w+)", message):
        reason = "can match the same text; give each a symbol of its own"
        return twice[1], f"two choices of `{twice[1]}` {reason}"
    words = re.findall(r"['<](\w+)", message) + re.findall(r"\w+", message)
    return next((word for word in words if word in defined), ""), message


def _holder(terminal: str, pattern: str, source: str) -> str:
    """The name of the definition that holds a pattern, which may have none itself."""
    if not terminal.startswith("__"):
        return terminal
    return next(reversed(definitions(source.partition(pattern.strip("'\""))[0])), "")
