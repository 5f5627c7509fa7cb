"""The command line. Each command has a module here that parses its arguments and little else.

Commands import what is slow to load only when they run, so that the first prompt comes at once.
"""

import io
import sys
from typing import Annotated

import typer

from tictacflow import TicTacFlowError, __version__
from tictacflow.cli import advice, arena, check, convert, grade, play, puzzle, solve, web
from tictacflow.cli.options import Plain

app = typer.Typer(pretty_exceptions_enable=False)
for command in (
    play.play,
    web.web,
    solve.solve,
    check.check,
    advice.hint,
    advice.review,
    advice.analyse,
    puzzle.puzzle,
    convert.convert,
    arena.arena,
    grade.grade,
):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"tictacflow {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _tictacflow(
    context: typer.Context,
    plain: Plain = False,
    _version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Noughts and crosses, Tic-Tac-Flow and gomoku. With no command, asks what to play."""
    if context.invoked_subcommand is None:
        from tictacflow.console.choice import terminal_for
        from tictacflow.console.dialogue import Dialogue

        Dialogue(terminal_for(plain)).ask_and_play()


def main() -> None:
    """Run a command. Bad input ends it with a message and status 2, and Ctrl-C with 130."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A legacy code page lacks most characters.
    sys.exit(_run())


def _run() -> int:
    try:
        app(prog_name="tictacflow")
    except TicTacFlowError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except SystemExit as leaving:
        return int(leaving.code or 0)
    return 0
