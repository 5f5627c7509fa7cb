"""`tictacflow arena`: a round robin between bots."""

import random
import threading
import time
from pathlib import Path
from typing import Annotated

import typer

from tictacflow.cli import options
from tictacflow.support.errors import TicTacFlowError

BOT_HELP = (
    "easy, medium, hard, best, 1 to 10, random, a Python file, a class's folder, "
    "a download of a class's work, or a Gomocup engine."
)

Bots = Annotated[list[str], typer.Argument(metavar="BOT...", help=BOT_HELP, show_default=False)]
Games = Annotated[
    int | None,
    typer.Option(
        "--games", metavar="N", min=1, max=10**6, help="Games a pair: by default 2 an opening."
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", metavar="N", min=1, max=256, help="Games at once: by default 1 a core."),
]
Openings = Annotated[
    Path | None, typer.Option("--openings", metavar="FILE", help="Start games from these moves.")
]
Swap2 = Annotated[bool, typer.Option("--swap2", help="Open every game with swap2.")]
Save = Annotated[Path | None, typer.Option("--save", metavar="FILE", help="Save every game.")]
Csv = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Save the table as CSV.")]
Watch = Annotated[bool, typer.Option("--watch", help="Show it in the browser as it is played.")]
Sandboxed = Annotated[
    bool, typer.Option("--sandbox", help="Confine each bot to its own folder, with no network.")
]


def arena(
    game: options.GameName,
    bots: Bots,
    games: Games = None,
    seconds: options.Seconds = 1,
    jobs: Jobs = None,
    seed: options.Seed = None,
    openings: Openings = None,
    swap2: Swap2 = False,
    save: Save = None,
    csv: Csv = None,
    size: options.Size = None,
    line: options.Line = None,
    marks: options.Marks = None,
    sandbox: Sandboxed = False,
    watch: Watch = False,
    rows: options.Rows = None,
) -> None:
    """Play a round robin between bots."""
    from tictacflow.arena.games_file import GamesFile
    from tictacflow.arena.pool import default_jobs
    from tictacflow.arena.sandbox import Sandbox
    from tictacflow.arena.standings import COLUMNS, Standings
    from tictacflow.arena.tournament import Result, Tournament
    from tictacflow.console.progress import counting
    from tictacflow.console.standings import show_standings
    from tictacflow.grading.entrants import find_bots
    from tictacflow.records import read_openings
    from tictacflow.support.spreadsheet import CsvFile
    from tictacflow.support.stopping import treat_ending_as_ctrl_c

    treat_ending_as_ctrl_c()
    start = options.start_from(game, size, line, marks)
    rules = start.rules
    entrants = find_bots(bots, rules)
    if len(entrants) < 2:
        raise TicTacFlowError("a tournament needs two bots or more: add another, such as random")
    first_moves = read_openings(openings, rules, games and (games + 1) // 2) if openings else [()]
    seed = random.randrange(10**6) if seed is None else seed
    games = games or 2 * len(first_moves)
    tournament = Tournament(rules, entrants, games, seconds, seed, first_moves, swap2, start)

    if save and csv and save.resolve() == csv.resolve():
        raise TicTacFlowError("--save and --csv need a file each")
    games_file = GamesFile(save, seed) if save else None
    csv_file = CsvFile(csv, COLUMNS) if csv else None
    confinement = Sandbox(entrants) if sandbox else None
    standings, labels, page = Standings(entrants), options.labels_for(rules, rows), None
    if watch:
        import webbrowser

        from tictacflow.web.tournament import TournamentPage

        page = TournamentPage(tournament, labels)
        print(f"The tournament is at {page.address}", flush=True)
        threading.Thread(target=webbrowser.open, args=(page.address,), daemon=True).start()
    try:
        with counting("Playing", tournament.size) as advance:

            def report(result: Result) -> None:
                standings.add(result)
                if games_file:
                    games_file.add(result.record)
                if page:
                    page.results.append(result)
                advance()

            tournament.play(jobs or default_jobs(), report, confinement)
    finally:  # Ctrl-C keeps the results so far.
        if standings.games:
            try:
                show_standings(tournament, standings, labels)
            finally:
                if csv_file:
                    csv_file.write(standing.row for standing in standings.ranked())
    if page:
        print("The page goes at its own pace. Press Ctrl-C when you have done with it.", flush=True)
        while True:
            time.sleep(1)
