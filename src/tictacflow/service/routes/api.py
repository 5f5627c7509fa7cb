"""Answers a page's requests. The web server and the page's own worker both come through here."""

import re
from collections.abc import Callable
from typing import Any

from tictacflow.service.errors import NotFoundError, WrongMethodError
from tictacflow.service.jobs import Job
from tictacflow.service.messages import Json, Request, Response, refusal
from tictacflow.service.routes import analysis, play, puzzle, setup, studies, study
from tictacflow.service.session import opponent, seats
from tictacflow.service.session.session import Session
from tictacflow.service.session.store import Store
from tictacflow.support.errors import TicTacFlowError

__all__ = ["Api", "Request", "Response"]

# A route is called with the store, the request, and the parts of its path that stand in braces.
_ROUTES: dict[str, Callable[..., Json | Response | Job]] = {
    "POST matches/{id}/moves": play.move,
    "POST matches/{id}/actions": play.act,
    "POST matches/{id}/join": play.join,
    "POST matches/{id}/labels": play.relabel,
    "POST matches/{id}/send": play.send,
    "POST matches/{id}/receive": play.receive,
    "GET matches/{id}": play.state,
    "GET choices": setup.choices,
    "GET rules": setup.rules,
    "POST matches": setup.create,
    "POST links": setup.open_link,
    "POST records": setup.open_record,
    "GET matches/{id}/record": study.download,
    "GET matches/{id}/games/{n}/{n}": study.earlier_ply,
    "POST matches/{id}/games/{n}/{n}/hint": study.hint,
    "POST matches/{id}/games/{n}/{n}/values": study.values,
    "POST matches/{id}/games/{n}/review": study.review,
    "POST analysis/game": analysis.open_game,
    "POST analysis/board": analysis.board,
    "POST analysis/lines": analysis.lines,
    "POST analysis/review": analysis.review,
    "POST analysis/try": analysis.try_again,
    "POST studies/open": studies.open_file,
    "POST studies/save": studies.save,
    "POST puzzles": puzzle.make,
    "POST puzzles/open": puzzle.open_link,
    "POST puzzles/answer": puzzle.answer,
    "POST puzzles/hint": puzzle.hint,
    "POST puzzles/sheet": puzzle.sheet,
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
