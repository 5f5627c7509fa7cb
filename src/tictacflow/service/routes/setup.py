"""The requests that come before a match: its choices, and making one anew or from a record."""

import secrets
from dataclasses import replace
from functools import partial
from typing import get_args

from tictacflow.core import Labels, Mark, Match, Player, Rules
from tictacflow.core.cells import MAX_SIDE
from tictacflow.core.position import parse_start
from tictacflow.records import Record, match_of, parse
from tictacflow.service import catalog, limits, links
from tictacflow.service.errors import FieldError, NotFoundError, TooLargeError
from tictacflow.service.jobs import Job
from tictacflow.service.messages import Json, Request, Response
from tictacflow.service.session import seats
from tictacflow.service.session.session import Opponent, Session
from tictacflow.service.session.store import Store
from tictacflow.support.deadline import Stop
from tictacflow.support.errors import TicTacFlowError

_SEEDS = 1_000_000
_CREATED = 201


def choices(store: Store, request: Request) -> Json:
    """Return what the first page offers."""
    return catalog.choices()


def rules(store: Store, request: Request) -> Json:
    """Describe a game, given by its name or by a form's fields, or say why it can't be played."""
    if "width" not in request.query:
        return catalog.of_rules(Rules.parse(request.query.get("game", "")))
    width, height = _side(request, "width", "columns"), _side(request, "height", "rows")
    name = f"{width}x{height}k{request.number_in_query('line', 'the number in a row')}"
    if style := request.query.get("style"):
        name += f"-{style}{request.number_in_query('marks', 'the number of marks')}"
    return catalog.of_rules(Rules.parse(name))


def create(store: Store, request: Request) -> Response:
    """Make a match, and return its `id` and the `token` of the seat that starts."""
    start = parse_start(request.required("game", str))
    opponent: Opponent = request.one_of("opponent", get_args(Opponent), "friend")
    other, seed = Player(request.optional("other_name", str) or ""), None
    if opponent == "computer":
        other = Player("", request.optional("level", str) or "medium")
        seed = secrets.randbelow(_SEEDS)
    match = Match(
        start.rules,
        request.optional("name", str) or "",
        other,
        mark=Mark(request.optional("mark", str) or Mark.X),
        seed=seed,
        start=None if start == start.rules.start() else start,
        swap2=bool(request.optional("swap2", bool)),
    )
    session = Session(match, opponent, _labels(request, match))
    return seats.open_match(store, session, seats.new_token(request), _CREATED)


def open_link(store: Store, request: Request) -> Response:
    """Open a link's game side by side or, with a `level`, for its mover against the computer."""
    record = links.from_link(request.required("link", str))
    if level := request.optional("level", str):
        person, name = record.game.position.turn, request.optional("name", str) or ""
        players = {person: Player(name), person.other: Player("", level)}
        record = Record(record.game, players, secrets.randbelow(_SEEDS))
    match = match_of([record])
    session = _playable(match, _labels(request, match))
    return seats.open_match(store, session, seats.new_token(request))


def open_record(store: Store, request: Request) -> Job:
    """Open a file as a match. If it isn't one, list its `games`, to be asked for one by one."""
    if len(request.body) > limits.RECORD_BYTES:
        raise TooLargeError(f"that is too large: the limit is {limits.RECORD_BYTES // 1024} KB")
    number = request.number_in_query("game", "the game") if "game" in request.query else None
    return Job(partial(_read_record, request.body, number), "search")


def _labels(request: Request, match: Match) -> Labels:
    """A match counts its rows one way for all, but each viewer chooses marks or stones."""
    return replace(request.labels(match.rules), stones=False)


def _side(request: Request, name: str, title: str) -> int:
    count = request.number_in_query(name, f"the number of {title}")
    if not 1 <= count <= MAX_SIDE:
        raise FieldError(f"the number of {title} must be from 1 to {MAX_SIDE}", name)
    return count


def _playable(match: Match, labels: Labels) -> Session:
    if match.rules.style and any((g.max_moves or 0) > limits.MOVES_PER_GAME for g in match.games):
        raise TicTacFlowError(f"its move limit is too high: at most {limits.MOVES_PER_GAME:,} here")
    return Session.of(match, labels)


def _read_record(data: bytes, number: int | None, _: float, __: Stop | None) -> Session | Json:
    records = parse(data)
    if number is not None and not (records := records[number : number + 1]):
        raise NotFoundError("there is no such game")
    return match_or_games(records)


def match_or_games(records: list[Record]) -> Session | Json:
    """Return the match that a file holds or, if its games aren't one match, a list of them."""
    match = _as_one_match(records)
    return games_of(records) if match is None else _playable(match, Labels.of(match.rules))


def games_of(records: list[Record]) -> Json:
    """List a file's games, for one to be chosen."""
    return {"games": [_title(record) for record in records]}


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
    return replace(record, players=players, seed=None)


def _title(record: Record) -> str:
    cross, nought = (str(record.players.get(mark, mark)) for mark in Mark)
    result = {"*": "unfinished", "draw": "drawn"}.get(record.result, f"{record.result} won")
    return f"{cross} v {nought}, {record.game.rules.name}, {result}"
