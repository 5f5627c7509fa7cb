"""`tictacflow play`."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tictacflow.cli.options import GAME_HELP, Line, Marks, Plain, Rows, Seed, Size, start_from
from tictacflow.core.levels import AUTO, LEVELS, Auto, parse_level
from tictacflow.support.errors import TicTacFlowError


def play(
    context: typer.Context,
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help=GAME_HELP, show_default="classic")
    ] = None,
    computer: Annotated[
        str | None,
        typer.Option(
            metavar="LEVEL", help=f"Play {', '.join(LEVELS)}, 1 to 10, auto, or a bot's file."
        ),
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
    rows_from_bottom: Rows = None,
    swap2: Annotated[
        bool, typer.Option("--swap2", help="Open each game with swap2, gomoku's fair start.")
    ] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save here, not in your data folder.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the --save file, or the latest match.")
    ] = False,
    plain: Plain = False,
) -> None:
    """Play a match in the terminal."""
    from tictacflow.console.choice import terminal_for
    from tictacflow.console.dialogue import Dialogue, Settings

    if zero_based and rows_from_bottom:
        raise TicTacFlowError("--zero-based counts from the top, so leave out --rows-from-bottom")
    start = start_from("classic" if game is None else game, size, line, marks)
    rules, saved = start.rules, None
    named = None if (game, size, line, marks) == (None,) * 4 else rules
    if resume:
        from tictacflow.records import saves

        if (path := save or saves.latest(named)) is None:
            which = f"of {rules.name} " if named else ""
            raise TicTacFlowError(f"there is no saved match {which}to resume")
        saved = saves.reopen(path)
    level, bot = None, None
    if computer and _is_bot(computer):
        from tictacflow.console.bot_opponent import BotOpponent

        bot = BotOpponent(computer, saved[0].rules if saved else rules)
        context.call_on_close(bot.close)
    elif computer is not None:
        level = parse_level(computer)
    dialogue = Dialogue(terminal_for(plain), zero_based, rows_from_bottom, bot)
    if saved is None:
        dialogue.play(Settings(start, level, max_moves, seed, swap2), save)
        return
    match, file = saved
    if all(player.level for player in match.players):
        raise TicTacFlowError("the computer played both sides of that match")
    saved_start = match.game.start.notation
    _refuse_change("the game", named and named.name, match.rules.name)
    _refuse_change("the start", None if start == rules.start() else start.notation, saved_start)
    saved_level = match.players[0].level or match.players[1].level
    _refuse_change(
        "--computer", level, AUTO if level == AUTO and Auto.parse(saved_level) else saved_level
    )
    _refuse_change("the opponent", bot and bot.name, match.players[1].name)
    _refuse_change("--max-moves", max_moves, match.game.max_moves)
    _refuse_change("--seed", seed, match.seed)
    _refuse_change("--swap2", "set" if swap2 else None, match.rounds[-1].opening and "set")
    dialogue.resume(match, file)


def _is_bot(word: str) -> bool:
    """A level is never a file of that name. A plain word that is no file is a mistyped level."""
    with suppress(TicTacFlowError):
        return not parse_level(word)
    return bool(re.search(r"(?i)^random$|^pbrain-|[/\\]|\.[a-z]", word)) or os.path.exists(word)  # noqa: PTH110


def _refuse_change(setting: str, asked: object, saved: object) -> None:
    if asked not in (None, saved):
        was = "not set" if saved is None else saved
        raise TicTacFlowError(f"in the saved match {setting} is {was}, and can't become {asked}")
