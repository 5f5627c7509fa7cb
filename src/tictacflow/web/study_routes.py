"""The routes for learning: earlier positions, hints, values, reviews and records.

Games are numbered from 0, and a `ply` counts the moves made.
"""

import asyncio
from functools import partial
from http import HTTPStatus

from fastapi import APIRouter, HTTPException, Request, Response

from tictacflow._errors import IllegalMoveError, TicTacFlowError
from tictacflow.game import Game
from tictacflow.match import Match, Player
from tictacflow.position import Position
from tictacflow.records import Record, match_of, parse, to_text
from tictacflow.rules import Mark
from tictacflow.web import limits, questions, views
from tictacflow.web.play_routes import lobby_of, seat_of
from tictacflow.web.sitting import Sitting
from tictacflow.web.views import Json

router = APIRouter(prefix="/api", include_in_schema=False)

_reading = asyncio.Lock()


@router.get("/matches/{match_id}/games/{number}/{ply}")
async def moment(match_id: str, number: int, ply: int, request: Request) -> Json:
    """Return a game as it stood."""
    sitting = _for_study(request, match_id)
    return views.of_moment(sitting, number, ply, _position(sitting, number, ply))


@router.post("/matches/{match_id}/games/{number}/{ply}/hint")
async def hint(match_id: str, number: int, ply: int, request: Request) -> Json:
    """Return a good `cell`, and the `reason` for it."""
    position = _open_position(request, match_id, number, ply)
    question = partial(questions.hint, position)
    return await lobby_of(request).thinker.ask("study", question, position.rules)


@router.post("/matches/{match_id}/games/{number}/{ply}/values")
async def values(match_id: str, number: int, ply: int, request: Request) -> Json:
    """Return the value of each cell for the player to move."""
    position = _open_position(request, match_id, number, ply)
    question = partial(questions.values, position)
    return await lobby_of(request).thinker.ask("study", question, position.rules)


@router.post("/matches/{match_id}/games/{number}/review")
async def review(match_id: str, number: int, request: Request) -> list[Json]:
    """Return the mistakes of a game."""
    game = _game(_for_advice(request, match_id), number)
    question = partial(questions.mistakes, to_text([Record(game)]))
    return await lobby_of(request).thinker.ask("study", question, game.rules)


@router.get("/matches/{match_id}/record")
async def download(match_id: str, request: Request) -> Response:
    """Return the match as a file."""
    sitting = _for_study(request, match_id)
    name = f"tictacflow-{sitting.match.rules.name}-{match_id[:4]}.txt"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(sitting.record, headers=headers, media_type="text/plain")


@router.post("/records")
async def upload(request: Request, game: int | None = None) -> Json:
    """Open a file as a match. If it isn't one, list its `games`, to be asked for one by one."""
    records = await _read(await request.body())
    if game is not None:
        if not 0 <= game < len(records):
            raise _no_such("game")
        records = [records[game]]
    match = _as_one_match(records)
    if match is None:
        return {"games": [_title(record) for record in records]}
    if match.rules.style and any((g.max_moves or 0) > limits.MOVES_PER_GAME for g in match.games):
        raise TicTacFlowError(f"its move limit is too high: at most {limits.MOVES_PER_GAME:,} here")
    people = [seat for seat, player in enumerate(match.players) if player.level is None]
    sitting = Sitting(match, "local" if len(people) == len(match.players) else "computer")
    token = sitting.take_seat(people[0])
    return {"id": lobby_of(request).open(sitting).id, "token": token}


async def _read(data: bytes) -> list[Record]:
    """Replay a file off the event loop. One at a time, as the longest take much memory."""
    if _reading.locked():
        busy = "another record is being opened: try again shortly"
        raise HTTPException(HTTPStatus.SERVICE_UNAVAILABLE, busy)
    async with _reading:
        return await asyncio.to_thread(parse, data)


def _for_study(request: Request, match_id: str) -> Sitting:
    sitting = lobby_of(request).room(match_id).sitting
    if not sitting.allows_study:
        raise HTTPException(HTTPStatus.FORBIDDEN, "not during a game with a friend")
    return sitting


def _for_advice(request: Request, match_id: str) -> Sitting:
    seat_of(request, lobby_of(request).room(match_id))  # Spectators can't keep the computer busy.
    return _for_study(request, match_id)


def _game(sitting: Sitting, number: int) -> Game:
    if not 0 <= number < len(sitting.match.games):
        raise _no_such("game")
    return sitting.match.games[number]


def _position(sitting: Sitting, number: int, ply: int) -> Position:
    game = _game(sitting, number)
    if not 0 <= ply <= len(game.moves):
        raise _no_such("move")
    return game.rules.start(game.first).play(*game.moves[:ply])


def _open_position(request: Request, match_id: str, number: int, ply: int) -> Position:
    position = _position(_for_advice(request, match_id), number, ply)
    if position.outcome:
        raise IllegalMoveError("the game is over")
    return position


def _no_such(thing: str) -> HTTPException:
    return HTTPException(HTTPStatus.NOT_FOUND, f"there is no such {thing}")


def _as_one_match(records: list[Record]) -> Match | None:
    if len(records) > limits.GAMES_PER_MATCH:
        return None
    try:
        match = match_of(records)
    except TicTacFlowError:
        return None
    if all(player.level for player in match.players):  # Whoever opens it plays for both.
        return _as_one_match([_with_people(record) for record in records])
    return match


def _with_people(record: Record) -> Record:
    players = {mark: Player(player.name) for mark, player in record.players.items()}
    return Record(record.game, players)


def _title(record: Record) -> str:
    cross, nought = (str(record.players.get(mark, mark)) for mark in Mark)
    result = {"*": "unfinished", "draw": "drawn"}.get(record.result, f"{record.result} won")
    return f"{cross} v {nought}, {record.game.rules.name}, {result}"
