"""The command line: arguments in, library calls, text out."""

import sys
from contextlib import suppress

import click

from pzlgrammar import __version__
from pzlgrammar.cli.check import check
from pzlgrammar.cli.commands import grammar, show, snapshot, tree
from pzlgrammar.cli.console import BAD_PUZZLE, INTERRUPTED, WRONG_CALL, complain, report, silence
from pzlgrammar.cli.convert import convert
from pzlgrammar.cli.draft import draft
from pzlgrammar.cli.playground import playground
from pzlgrammar.cli.reference import reference
from pzlgrammar.cli.review import review
from pzlgrammar.errors import GrammarError, ParseError, PuzzleError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> int:
        """Turn whatever ends a command into a message and an exit status, before click does."""
        try:
            try:
                return int(super().invoke(ctx) or 0)
            finally:
                sys.stdout.flush()
        except ParseError as error:
            report(error)
            return BAD_PUZZLE
        except PuzzleError as error:
            complain(str(error))
            return WRONG_CALL if isinstance(error, GrammarError) else BAD_PUZZLE
        except OSError as error:
            return _failure(error)
        except KeyboardInterrupt:
            return INTERRUPTED


@click.group(
    cls=_Commands,
    commands=[show, check, convert, tree, snapshot, grammar, draft, reference, review, playground],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="pzlgrammar")
def pzlgrammar() -> None:
    """Read, check and write puzzle files.

    A FILE may be a path, - for standard input, a puzz.link URL or a Tatham game ID.
    Nothing is ever fetched.
    """


def run(arguments: list[str] | None = None) -> int:
    """With no arguments, click takes the process's, and on Windows expands their wildcards."""
    try:
        return int(pzlgrammar.main(arguments, "pzlgrammar", standalone_mode=False))
    except click.ClickException as error:
        with suppress(OSError):
            error.show()
        return WRONG_CALL
    except click.Abort:
        return INTERRUPTED
    except OSError as error:  # in writing the help
        return _failure(error)


def _failure(error: OSError) -> int:
    silence(sys.stdout)
    if isinstance(error, BrokenPipeError) and not error.filename:
        return 0  # whoever reads the results has all that they want
    reason = error.strerror or str(error)
    complain(f"{error.filename}: {reason}" if error.filename else reason)
    return WRONG_CALL
