"""A tournament on the screen: the table, and why any games were forfeited."""

from collections.abc import Sequence
from textwrap import indent

from rich.console import Console
from rich.table import Table

from tictacflow._grid import Cell
from tictacflow._text import counted
from tictacflow.arena.standings import COLUMNS, Standing, Standings
from tictacflow.arena.tournament import Tournament
from tictacflow.console.output import results
from tictacflow.position import Position


def show_standings(tournament: Tournament, standings: Standings) -> None:
    """Print the forfeits, and then the table, which so stays in sight."""
    console = results()
    ranked = standings.ranked()
    for standing in ranked:
        _show_forfeits(console, standing)

    played = counted(tournament.size, "game")
    if standings.games < tournament.size:
        played = f"stopped after {standings.games:,} of {played}"
    console.print(
        f"{tournament.rules.name}: {played}, {tournament.seconds:g} s a move, "
        f"seed {tournament.seed}"
    )
    table = table_of_bots([*COLUMNS[1:], "score", "margin"])
    sign = "+/-" if console.options.ascii_only else "\N{PLUS-MINUS SIGN}"
    for standing in ranked:
        score = [f"{standing.score:.1%}", f"{sign}{standing.margin:.1%}"]
        table.add_row(*map(str, standing.row), *(score if standing.games else []))
    console.print(table)


def table_of_bots(figures: Sequence[str]) -> Table:
    """Return a table with a column of names. On a narrow screen those fold, and no figure does."""
    table = Table(box=None, pad_edge=False)
    table.add_column("Bot", overflow="fold")
    for figure in figures:
        table.add_column(figure.capitalize(), justify="right", no_wrap=True)
    return table


def show_fault(
    console: Console,
    lines: Sequence[str],
    moves: Sequence[Cell] = (),
    position: Position | None = None,
) -> None:
    """Print a reason and any lines after it, under the position in which it arose."""
    reason, *rest = lines
    parts = [reason[:1].upper() + reason[1:], *filter(None, rest)]
    if position:
        when = f"After {' '.join(moves)}" if moves else "At the start"
        parts[:0] = [f"{when}, with {position.turn} to move:", indent(str(position), "  ")]
    console.print(indent("\n".join(parts), "  ") + "\n", soft_wrap=True)


def _show_forfeits(console: Console, standing: Standing) -> None:
    if standing.forfeits:
        console.print(f"{standing.bot} forfeited {counted(standing.forfeits, 'game')}.")
    for result in standing.examples.values():
        position = result.game.position if result.in_play else None
        show_fault(console, [result.reason, result.place], result.game.moves, position)
