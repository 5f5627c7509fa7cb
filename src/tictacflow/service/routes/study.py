"""The requests for learning from a match: earlier positions, hints, values, reviews and records.

Games are numbered from 0, and a `ply` counts the moves made.
"""

from functools import partial

from tictacflow.core import Game, Labels
from tictacflow.core.game import game_after
from tictacflow.records import records_of, to_text
from tictacflow.service import advice, reviews
from tictacflow.service.errors import ForbiddenError, NotFoundError
from tictacflow.service.jobs import Job, lane_for
from tictacflow.service.messages import Json, Request, Response
from tictacflow.service.session import seats, views
from tictacflow.service.session.session import Session
from tictacflow.service.session.store import Store
from tictacflow.service.wording.verdicts import Voice
from tictacflow.support.errors import IllegalMoveError


def earlier_ply(store: Store, request: Request, match_id: str, number: str, ply: str) -> Json:
    """Return a game as it stood. A finished one can be looked at even during a friend's game."""
    session = store.load(match_id)
    if _game(session, number, ply).outcome is None:
        _require_study(session)
    return views.of_ply(session, int(number), int(ply))


def hint(store: Store, request: Request, match_id: str, number: str, ply: str) -> Job:
    """Find a good `cell`, and the `reason` for it."""
    game, labels = _unfinished_at(store, request, match_id, number, ply)
    return Job(partial(advice.hint, game, labels), lane_for(game.rules))


def values(store: Store, request: Request, match_id: str, number: str, ply: str) -> Job:
    """Find the value of each cell for the player to move."""
    game, labels = _unfinished_at(store, request, match_id, number, ply)
    return Job(partial(advice.values, game, labels, _explain(request)), lane_for(game.rules))


def review(store: Store, request: Request, match_id: str, number: str) -> Job:
    """Find the mistakes of a game, finished or not."""
    session = _for_advice(store, request, match_id)
    labels = request.in_look(session.labels)
    game, voice = _game(session, number), Voice.of(session.match, int(number), labels)
    opening = session.match.rounds[int(number)].opening
    return reviews.review_job(game, voice, _explain(request), opening)


def download(store: Store, request: Request, match_id: str) -> Response:
    """Return the match as a file."""
    session = store.load(match_id)
    _require_study(session)
    name = f"tictacflow-{session.match.rules.name}-{match_id[:4]}.txt"
    return Response(200, to_text(records_of(session.match)), name)


def _explain(request: Request) -> bool:
    return bool(request.optional("explain", bool))


def _require_study(session: Session) -> None:
    if not session.allows_study:
        raise ForbiddenError("not during a game with a friend")


def _for_advice(store: Store, request: Request, match_id: str) -> Session:
    session = store.load(match_id)
    seats.require_seat(session, request)
    _require_study(session)
    return session


def _game(session: Session, number: str, ply: str = "0") -> Game:
    """Return a whole game, having checked that it has so many moves."""
    games = session.match.games
    if int(number) >= len(games):
        raise NotFoundError("there is no such game")
    if int(ply) > len(games[int(number)].moves):
        raise NotFoundError("there is no such move")
    return games[int(number)]


def _unfinished_at(
    store: Store, request: Request, match_id: str, number: str, ply: str
) -> tuple[Game, Labels]:
    """Return a game cut back to a position in which there is a move to find."""
    session = _for_advice(store, request, match_id)
    game = game_after(_game(session, number, ply), int(ply))
    if game.outcome:
        raise IllegalMoveError("the game is over")
    return game, request.in_look(session.labels)
