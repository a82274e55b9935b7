"""The command line: arguments in, library calls, text out."""

import sys
from contextlib import suppress

import click

from pzlgrammar import __version__
from pzlgrammar.cli.check import check
from pzlgrammar.cli.commands import grammar, show, snapshot, tree
from pzlgrammar.cli.console import BAD_PUZZLE, WRONG_CALL, complain, report, silence
from pzlgrammar.cli.convert import convert
from pzlgrammar.cli.playground import playground
from pzlgrammar.cli.review import review
from pzlgrammar.errors import GrammarError, ParseError, PuzzleError


@click.group(
    commands=[show, check, convert, tree, snapshot, grammar, review, playground],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="pzlgrammar")
def pzlgrammar() -> None:
    """Read, check and write puzzle files.

    A FILE may be a path, - for standard input, a puzz.link URL or a Tatham game ID.
    Nothing is ever fetched.
    """


def run(arguments: list[str]) -> int:
    """Run a command, and turn whatever ends it into a message and an exit status."""
    try:
        try:
            with pzlgrammar.make_context("pzlgrammar", arguments) as context:
                return int(pzlgrammar.invoke(context) or 0)
        finally:
            sys.stdout.flush()
    except click.exceptions.Exit as exit:
        return exit.exit_code
    except click.ClickException as error:
        with suppress(OSError):
            error.show()
        return WRONG_CALL
    except ParseError as error:
        report(error)
        return BAD_PUZZLE
    except PuzzleError as error:
        complain(str(error))
        return WRONG_CALL if isinstance(error, GrammarError) else BAD_PUZZLE
    except OSError as error:
        silence(sys.stdout)
        if isinstance(error, BrokenPipeError) and not error.filename:
            return 0  # whoever reads the results has all that they want
        complain(f"{error.filename}: " * bool(error.filename) + (error.strerror or str(error)))
        return WRONG_CALL
