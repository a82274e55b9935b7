"""The `playground` command."""

import os
from typing import TYPE_CHECKING, Any

import click

from pzlgrammar.api import table
from pzlgrammar.cli.inputs import Reading, reading_options
from pzlgrammar.engine.grammars import file_name

if TYPE_CHECKING:
    from pzlgrammar.maintain.playground.server import Server

# A browser keeps the work in progress by the port, so the same one is tried first.
_USUAL_PORT = 8579


@click.command()
@click.argument("file", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port on 127.0.0.1. Default: {_USUAL_PORT}, or any if that is taken.",
)
@click.option("--no-browser", is_flag=True, help="Only print the page's address.")
@reading_options
def playground(reading: Reading, file: str | None, port: int | None, no_browser: bool) -> None:
    """Edit a text and its grammar on a local page, beside the tree and the picture."""
    import threading
    import webbrowser

    from pzlgrammar.maintain.playground.choices import choices, opened

    given, offered = _given(reading, file), list(choices())
    if reading.notation and reading.format:
        name, grammars = reading.notation
        offered.insert(1, own := opened(reading.format, name, grammars.source(name)))
        given["choice"], given["sources"][own.name] = own.name, own.source
    start = {"run": os.urandom(8).hex(), "given": given, "choices": [c._asdict() for c in offered]}
    with _listening(port, start) as server:
        print(f"The playground is at {server.url} until you press Ctrl-C.", flush=True)
        if not no_browser:  # some browsers return only when they are closed
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.serve_forever()


def _given(reading: Reading, file: str | None) -> dict[str, Any]:
    """What the command line puts in place of the page's saved work."""
    from pzlgrammar.maintain.spans import text_of

    grammars = reading.grammars
    edited = [name for name in table.GRAMMARS if grammars.is_changed(name)]
    given: dict[str, Any] = {"sources": {file_name(name): grammars.source(name) for name in edited}}
    format = reading.format
    if file:
        with reading.session(file) as (session, _):
            given |= {"text": text_of(session.source), "name": session.source.name}
        format = format or getattr(table.by_extension(file, readable=True), "name", "detect")
    if format:
        choice = file_name(format) if format in table.GRAMMARS else format
        given |= {"choice": choice, "strict": reading.strict}
    return given | ({"strict": True} if reading.strict else {})


def _listening(port: int | None, start: dict[str, Any]) -> "Server":
    from pzlgrammar.maintain.playground.server import Server

    try:
        return Server(_USUAL_PORT if port is None else port, start)
    except OSError as error:
        if port is None:
            return Server(0, start)
        raise click.BadParameter(f"{port}: {error.strerror}", param_hint="--port") from None
