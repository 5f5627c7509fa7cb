"""The commands as one program, which with no command asks what to play."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from tictacflow import __version__
from tictacflow.cli.options import Plain

# Each command, and the module that holds it.
_COMMANDS = {
    **{name: name for name in ("play", "web", "solve", "check")},
    **dict.fromkeys(("hint", "review", "analyse"), "advice"),
    **{name: name for name in ("puzzle", "convert", "arena", "grade")},
}


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """Return the command line, with only the command that is named, as each takes time to load."""
    app = typer.Typer(pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(_tictacflow)
    named = [name for name in _COMMANDS if name in arguments[:1]]
    for name in (named or _COMMANDS) if arguments else ():
        app.command()(getattr(import_module(f"tictacflow.cli.{_COMMANDS[name]}"), name))
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"tictacflow {__version__}")
        raise typer.Exit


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
