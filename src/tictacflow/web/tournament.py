"""Shows a tournament to this computer's browser, for `page/watch`.

Games end far faster than a class can follow. So the page says how many it has `shown`, and is told
the table at that point, and one of the games that come next.
"""

import atexit
import math
import shutil
import tempfile
import threading
from pathlib import Path

from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from tictacflow.arena.standings import Standing, Standings
from tictacflow.arena.tournament import Result, Tournament
from tictacflow.core import Labels, Mark
from tictacflow.service import boards, catalog, links
from tictacflow.service.messages import Json
from tictacflow.service.wording import results
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import counted, isolated, listed
from tictacflow.web import network, server
from tictacflow.web.database import Database

_MOST_GAMES = 20_000  # All are kept in memory.
_GAMES_PLAYED_OUT = 12
_MOST_WINNERS_NAMED = 3


class TournamentPage:
    """Serves the `results` that are added to it, at `address`, until the program ends."""

    def __init__(self, tournament: Tournament, labels: Labels) -> None:
        if tournament.size > _MOST_GAMES:
            raise TicTacFlowError(f"--watch shows at most {_MOST_GAMES:,} games")
        self.results: list[Result] = []
        self._tournament, self._labels = tournament, labels
        listener = network.listen(0, shared=False)
        self.address = f"http://{network.LOOPBACK}:{listener.getsockname()[1]}/#watch"
        folder = tempfile.mkdtemp(prefix="tictacflow-")  # For any match begun from this page.
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        path = "/api/tournament/{shown:int}"
        routes = Route(path, self._table), Route(path + "/{bot:int}", self._games)

        def serve() -> None:
            server.serve(listener, Database(Path(folder, "db")), server.Settings(routes=routes))

        threading.Thread(target=serve, daemon=True).start()

    async def _table(self, request: Request) -> JSONResponse:
        bots, size = self._tournament.bots, self._tournament.size
        shown = min(request.path_params["shown"], len(self.results))
        coming = self.results[shown : shown + math.ceil(size / _GAMES_PLAYED_OUT)]
        standings = Standings(bots, self.results[:shown])
        ranked, names = standings.ranked(), [bot.name for bot in bots]
        view = {
            "rules": catalog.of_rules(self._tournament.rules),
            "labels": boards.of_labels(self._labels),
            "table": [_row(it, ranked) | {"number": names.index(it.bot)} for it in ranked],
            "progress": f"{shown:,} of {counted(size, 'game')}",
            "winner": _winner(ranked) if shown == size else None,
            "next": shown + len(coming),
        }
        if view["next"] == size and len(coming) != 1:  # It ends with the two leaders' game.
            coming = Standings(bots, self.results).final()
        best = max(coming, key=_interest, default=None)
        return JSONResponse(view | {"game": best and self._of_game(best) | _frames(best)})

    async def _games(self, request: Request) -> JSONResponse:
        bots = self._tournament.bots[request.path_params["bot"] :][:1]
        shown = self.results[: request.path_params["shown"]]
        theirs = [it for it in shown if set(bots) & set(it.bots.values())]
        return JSONResponse(list(map(self._of_game, theirs)))

    def _of_game(self, result: Result) -> Json:
        names = {mark: bot.name for mark, bot in result.bots.items()}
        ending = results.of_game(
            result.game, self._labels, {it: isolated(names[it]) for it in Mark}
        )
        ending += f": {result.reason}" * bool(result.reason)
        return {"names": names, "result": f"{ending}.", "link": links.to_link(result.record)}


def _row(standing: Standing, ranked: list[Standing]) -> Json:
    place = 1 + sum(other.score > standing.score for other in ranked)
    figures = [f"{standing.wins}-{standing.draws}-{standing.losses}", f"{standing.score:.0%}"]
    return {"place": place if standing.games else None, "name": standing.bot, "figures": figures}


def _winner(ranked: list[Standing]) -> str:
    names = [isolated(it.bot) for it in ranked if it.score == ranked[0].score]
    who = listed(names) if len(names) <= _MOST_WINNERS_NAMED else f"{len(names)} bots"
    return f"{who} {'share first place' if names[1:] else 'wins the tournament'}"


def _interest(result: Result) -> tuple[bool, bool, int]:
    """A class would rather see a game played to its end, and won, and long."""
    return not result.reason, result.record.result in tuple(Mark), len(result.game.moves)


def _frames(result: Result) -> Json:
    frames = [boards.of_position(it, it.outcome) for it in result.game.positions()]
    return {"frames": frames, "moves": result.game.moves}
