"""A review as one self-contained page, with the before and after side by side."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from html import escape

from pzlgrammar.maintain.review.answer import findings, headline, likewise, rewrites, sections
from pzlgrammar.maintain.review.changes import Change, Verdict
from pzlgrammar.maintain.review.judging import FormatReview, Review
from pzlgrammar.words import count, printable

_MOST_LINES = 60
_CONTEXT = 2
_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Grammar review</title>
<style>
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 76rem; margin: 2rem auto; padding: 0 1rem; }
h2 { border-bottom: 1px solid #8886; margin-top: 2.5rem; }
h4 { margin: 1.4rem 0 .4rem; font-weight: normal; }
pre { margin: 0; padding: .6rem; overflow-x: auto; border: 1px solid #8886; border-radius: 4px;
      font: 13px/1.4 ui-monospace, monospace; }
details, .text { margin-bottom: .5rem; }
.pair { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1fr); gap: 0 .8rem; }
.pair pre { white-space: pre-wrap; overflow-wrap: anywhere; }
.pair b, .aside, summary { font-size: 13px; font-weight: normal; opacity: .75; }
del { background: #f8514940; text-decoration: none; }
ins { background: #2ea04340; text-decoration: none; }
.tag { padding: .1rem .5rem; border-radius: 1rem; background: #8883; font-weight: 600; }
.grave { background: #c62828; color: #fff; }
dl { display: grid; grid-template-columns: fit-content(18rem) minmax(0, 1fr); gap: .4rem 1rem; }
dd { margin: 0; overflow-wrap: anywhere; }
</style>
"""


def page(review: Review) -> str:
    first, *rest = map(_text, headline(review))
    body = ["<h1>Grammar review</h1>", f"<p>{first}</p>"]
    body += (
        ["<pre>" + "\n".join(rest) + "</pre>"] if review.failure else map("<p>{}</p>".format, rest)
    )
    for item in review.formats:
        body += _answer(item)
    for item in review.formats:
        body += _evidence(item)
    return _HEAD + "\n".join(body) + "\n</html>\n"


def _answer(item: FormatReview) -> Iterator[str]:
    yield f"<h2>{_text(item.name)}</h2><dl>"
    for finding in findings(item):
        lines = _text("\n".join(finding.quoted))
        yield f"<dt>{_tag(finding.label, finding.is_grave)}</dt><dd>{_text(finding.words)}"
        yield f"<pre>{lines}</pre></dd>" if lines else "</dd>"
    yield "</dl>"


def _evidence(item: FormatReview) -> Iterator[str]:
    yield f"<h2>{_text(item.name)}, in detail</h2>"
    if item.rules:
        yield "<h3>Rules</h3>"
    for rule in item.rules:
        yield f"<h4>{_tag(rule.verb)} {_text(rule.place)}</h4>"
        yield _pair(*(d.source.split("\n") if d else [] for d in (rule.before, rule.after)))
    for section in sections(item.behaviour) if item.behaviour else ():
        yield f'<h3>{section.title}</h3><p class="aside">{_text(section.summary)}</p>'
        for change, others in section.causes:
            yield from _change(change)
            if others:
                names = _text("\n".join(dict.fromkeys(other.caption for other in others)))
                yield f"<details><summary>{_text(likewise(others))}</summary>"
                yield f"<pre>{names}</pre></details>"
    for rewrite, more in rewrites(item.behaviour):
        yield f"<h4>{_tag(rewrite.verdict, True)} by {_text(rewrite.origin)}</h4>"
        yield _pair(rewrite.before.lines(), rewrite.after.lines())
        yield f'<p class="aside">likewise {count(more, "more text")}</p>' if more else ""


def _change(change: Change) -> Iterator[str]:
    tag = _tag(change.verdict.value, change.verdict is Verdict.ANOTHER_PUZZLE)
    yield f"<h4>{tag} {_text(change.caption)}</h4>"
    text = f'<pre class="text">{_text(change.text[:20_000])}</pre>'
    yield f"<details><summary>The file</summary>{text}</details>" if change.is_file else text
    if change.extent:
        yield f"<p>{change.extent}</p>"
    for old, new in change.handovers:
        yield f"<p>It is read by {_text(new)}, and no longer by {_text(old)}.</p>"
    for remark in change.remarks:
        yield f"<p>{_tag(remark.alarm.value, True)} {_text(remark.detail)}</p>"
    yield _pair(*change.sides)


def _tag(words: str, is_grave: bool = False) -> str:
    classes = "tag grave" if is_grave else "tag"
    return f'<span class="{classes}">{_text(words)}</span>'


def _pair(before: list[str], after: list[str]) -> str:
    left: list[str] = []
    right: list[str] = []
    for group in SequenceMatcher(None, before, after).get_grouped_opcodes(_CONTEXT):
        for column in (left, right):
            if column:
                column.append("...")
        for action, *bounds in group:
            for column, lines, tag in (
                (left, before[bounds[0] : bounds[1]], "del"),
                (right, after[bounds[2] : bounds[3]], "ins"),
            ):
                form = "{}" if action == "equal" else f"<{tag}>{{}}</{tag}>"
                column += [form.format(_text(line)) for line in lines]
    texts = [
        "\n".join(c[:_MOST_LINES] + (["..."] if len(c) > _MOST_LINES else []))
        for c in (left, right)
    ]
    columns = "".join(f"<pre>{text}</pre>" for text in texts)
    return f'<div class="pair"><b>Before</b><b>After</b>{columns}</div>'


def _text(text: str) -> str:
    return escape("\n".join(map(printable, text.split("\n"))))
