"""`tictacflow play`."""

from pathlib import Path
from typing import Annotated

import typer

from tictacflow._errors import TicTacFlowError
from tictacflow.cli.options import GAME_HELP, Line, Marks, Seed, Size, rules_from
from tictacflow.match import LEVELS, Match, parse_level
from tictacflow.records import saves
from tictacflow.rules import Rules


def play(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help=GAME_HELP, show_default="classic")
    ] = None,
    computer: Annotated[
        str | None, typer.Option(metavar="LEVEL", help=f"Play the computer: {', '.join(LEVELS)}.")
    ] = None,
    size: Size = None,
    line: Line = None,
    marks: Marks = None,
    seed: Seed = None,
    max_moves: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Draw a game after N moves; 200 where marks vanish."),
    ] = None,
    zero_based: Annotated[
        bool | None,
        typer.Option(
            "--zero-based/--no-zero-based",
            help="Name cells by row and column from 0, as flow does.",
            show_default=False,
        ),
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save here, not in your data folder.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the --save file, or the latest match.")
    ] = False,
) -> None:
    """Play a match in the terminal."""
    from tictacflow.console.visit import Visit

    rules = rules_from("classic" if game is None else game, size, line, marks)
    level = None if computer is None else parse_level(computer)
    if not resume:
        Visit(zero_based).play(rules, level, max_moves, seed, save)
        return
    named = None if (game, size, line, marks) == (None,) * 4 else rules
    path = save or saves.latest(named)
    if path is None:
        raise TicTacFlowError(
            f"there is no saved match {f'of {rules.name} ' if named else ''}to resume"
        )
    match, file = saves.reopen(path)
    _refuse_changes(match, named, level, max_moves, seed)
    Visit(zero_based).resume(match, file)


def _refuse_changes(
    match: Match, rules: Rules | None, level: str | None, max_moves: int | None, seed: int | None
) -> None:
    if all(player.level for player in match.players):
        raise TicTacFlowError("the computer played both sides of that match")
    settings = {
        "the game": (rules and rules.name, match.rules.name),
        "--computer": (level, match.players[0].level or match.players[1].level),
        "--max-moves": (max_moves, match.game.max_moves),
        "--seed": (seed, match.seed),
    }
    for setting, (asked, saved) in settings.items():
        if asked not in (None, saved):
            was = "not set" if saved is None else saved
            raise TicTacFlowError(
                f"in the saved match {setting} is {was}, and can't become {asked}"
            )
