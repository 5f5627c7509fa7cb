"""A tournament on the screen: the table, and why any games were forfeited."""

from collections.abc import Sequence
from textwrap import indent

from rich.console import Console
from rich.table import Table

from tictacflow.arena.standings import COLUMNS, Standing, Standings
from tictacflow.arena.tournament import Tournament
from tictacflow.console.output import results
from tictacflow.core import Labels
from tictacflow.core.picture import as_text
from tictacflow.grading.exam import Question
from tictacflow.support.text import counted


def show_standings(tournament: Tournament, standings: Standings, labels: Labels) -> None:
    """Print the forfeits, and then the table."""
    console = results()
    ranked = standings.ranked()
    for standing in ranked:
        _show_forfeits(console, standing, labels)

    played = counted(tournament.size, "game")
    if standings.games < tournament.size:
        played = f"stopped after {standings.games:,} of {played}"
    console.print(
        f"{tournament.rules.name}: {played}, {tournament.seconds:g} s a move, "
        f"seed {tournament.seed}"
    )
    has_margins = any(standing.varies for standing in ranked)
    table = table_of_bots([*COLUMNS[1:], "score"] + ["margin"] * has_margins)
    sign = "+/-" if console.options.ascii_only else "\N{PLUS-MINUS SIGN}"
    for standing in ranked:
        score = [f"{standing.score:.1%}"] if standing.games else []
        margin = [f"{sign}{standing.margin:.1%}"] if standing.varies else []
        table.add_row(*map(str, standing.row), *score, *margin)
    console.print(table)


def table_of_bots(figures: Sequence[str]) -> Table:
    """Return a table with a column of names. On a narrow screen those fold, and no figure does."""
    table = Table(box=None, pad_edge=False)
    table.add_column("Bot", overflow="fold")
    for figure in figures:
        table.add_column(figure.capitalize(), justify="right", no_wrap=True)
    return table


def show_fault(console: Console, lines: Sequence[str], question: Question | None) -> None:
    """Print a reason and any lines after it, under the position in which it arose."""
    reason, *rest = lines
    parts = [reason[:1].upper() + reason[1:], *filter(None, rest)]
    if question:
        parts[:0] = [
            f"{question.description}:",
            indent(as_text(question.position, question.labels.rows), "  "),
        ]
    console.print(indent("\n".join(parts), "  ") + "\n", soft_wrap=True)


def _show_forfeits(console: Console, standing: Standing, labels: Labels) -> None:
    if standing.forfeits:
        console.print(f"{standing.bot} forfeited {counted(standing.forfeits, 'game')}.")
    for result in standing.examples.values():
        question = (
            Question(result.game.moves, result.game.position, labels) if result.in_play else None
        )
        show_fault(console, [result.reason, result.place], question)
