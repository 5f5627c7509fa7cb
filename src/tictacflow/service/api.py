"""Answers a page's requests. The web server and the page's own worker both come through here."""

import re
from collections.abc import Callable
from typing import Any

from tictacflow._errors import TicTacFlowError
from tictacflow.service import (
    analysis_routes,
    opponent,
    play_routes,
    puzzle_routes,
    seats,
    setup_routes,
    study_routes,
)
from tictacflow.service.errors import NotFoundError, WrongMethodError
from tictacflow.service.jobs import Job
from tictacflow.service.messages import Json, Request, Response, refusal
from tictacflow.service.session import Session
from tictacflow.service.store import Store

__all__ = ["Api", "Request", "Response"]

# A route is called with the store, the request, and the parts of its path that stand in braces.
_ROUTES: dict[str, Callable[..., Json | Response | Job]] = {
    "POST matches/{id}/moves": play_routes.move,
    "POST matches/{id}/actions": play_routes.act,
    "POST matches/{id}/join": play_routes.join,
    "POST matches/{id}/labels": play_routes.relabel,
    "GET matches/{id}": play_routes.state,
    "GET choices": setup_routes.choices,
    "GET rules": setup_routes.rules,
    "POST matches": setup_routes.create,
    "POST links": setup_routes.open_link,
    "POST records": setup_routes.open_record,
    "GET matches/{id}/record": study_routes.download,
    "GET matches/{id}/games/{n}/{n}": study_routes.earlier_ply,
    "POST matches/{id}/games/{n}/{n}/hint": study_routes.hint,
    "POST matches/{id}/games/{n}/{n}/values": study_routes.values,
    "POST matches/{id}/games/{n}/review": study_routes.review,
    "POST analysis/game": analysis_routes.open_game,
    "POST analysis/board": analysis_routes.board,
    "POST analysis/lines": analysis_routes.lines,
    "POST analysis/review": analysis_routes.review,
    "POST puzzles": puzzle_routes.make,
    "POST puzzles/open": puzzle_routes.open_link,
    "POST puzzles/answer": puzzle_routes.answer,
    "POST puzzles/hint": puzzle_routes.hint,
    "POST puzzles/sheet": puzzle_routes.sheet,
}
_PATTERNS = [
    (method, re.compile(path.format(id="([^/]+)", n="([0-9]{1,6})")), route)
    for name, route in _ROUTES.items()
    for method, path in [name.split()]
]


class Api:
    """Keeps nothing of its own, and never thinks or waits: bad input gets a refusal."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def handle(self, request: Request) -> Response | Job:
        """Return the answer, or else a job whose result must be brought to `finish`."""
        try:
            answer = self._route(request)
        except TicTacFlowError as error:
            return refusal(error)
        return answer if isinstance(answer, Response | Job) else Response(200, answer)

    def computer_job(self, match_id: str) -> Job | None:
        """Return the job for the computer's turn in a match, if it is due."""
        return opponent.job_for(self._store.load(match_id), match_id)

    def finish(self, job: Job, result: Any) -> Response:
        """Return the answer that a job's result makes."""
        try:
            if isinstance(result, TicTacFlowError):
                raise result
            if isinstance(result, Session):
                return seats.open_match(self._store, result, seats.new_token())
            if job.match_id is None:
                return Response(200, result)
            session = self._store.load(job.match_id)
            if opponent.state_to_answer(session) == job.for_state:  # Else a move was taken back.
                opponent.take_turn(session, result)
                self._store.save(job.match_id, session)
            return Response(200, self._store.view(job.match_id))
        except TicTacFlowError as error:
            return refusal(error)

    def _route(self, request: Request) -> Json | Response | Job:
        path = request.path.rstrip("/")
        for method, pattern, route in _PATTERNS:
            if method == request.method and (parts := pattern.fullmatch(path)):
                return route(self._store, request, *parts.groups())
        if any(pattern.fullmatch(path) for _, pattern, _ in _PATTERNS):
            raise WrongMethodError(f"this route doesn't take {request.method}")
        raise NotFoundError("there is no such route")
