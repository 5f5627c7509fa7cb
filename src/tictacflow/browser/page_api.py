"""What `page/site/worker.js` calls. Everything crosses to and from JavaScript as text.

The worker that serves the page reads a match from the browser's storage, passes it to `handle`,
`computer_turn` or `finish`, and stores what comes back as `saved`. Where an answer holds a `job`,
a second worker passes that to `think`, and its result goes to `finish`. What was played before
Python had loaded comes to `catch_up`.
"""

import base64
import json
import pickle
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl

from tictacflow.service.jobs import Job
from tictacflow.service.messages import Json
from tictacflow.service.routes.api import Api, Request, Response
from tictacflow.service.session.store import JsonStore
from tictacflow.support.errors import TicTacFlowError

_NOTHING = Response(200, None)
_FAULT = Response(500, {"message": "Something went wrong in the game. Your match is unchanged."})


def handle(
    match_id: str, stored: str, method: str, address: str, token: str, body: Iterable[int]
) -> str:
    """Answer one request. `stored` is the match that it names, or empty if there is none."""
    path, _, query = address.partition("?")
    fields = dict(parse_qsl(query, keep_blank_values=True))
    request = Request(method, path, query=fields, body=bytes(body), token=token or None)
    return _answer(match_id, stored, lambda store: Api(store).handle(request))


def computer_turn(match_id: str, stored: str) -> str:
    """Answer with the job that finds the computer's move, if one is due."""
    return _answer(match_id, stored, lambda store: Api(store).computer_job(match_id) or _NOTHING)


def think(job: str, should_stop: Callable[[], bool]) -> str:
    """Run a job, and return its result."""
    from tictacflow.solver import read_book_with

    read_book_with(_fetch_book)
    return _pack(_unpack(job).run(stop=_Stop(should_stop)))


def finish(match_id: str, stored: str, job: str, result: str) -> str:
    """Answer the request that a job came from."""
    return _answer(match_id, stored, lambda store: Api(store).finish(_unpack(job), _unpack(result)))


def catch_up(match_id: str, stored: str, steps: str) -> str:
    """Make the steps that `page/site/early.js` took: both sides' moves, and actions."""
    return _answer(match_id, stored, lambda store: _catch_up(store, match_id, json.loads(steps)))


def _catch_up(store: JsonStore, match_id: str, steps: list[Json]) -> Response:
    with suppress(TicTacFlowError):  # The page then asks for the match, and hears what is wrong.
        for step in steps:
            if "create" in step:
                if match_id not in store.values:
                    _create(store, match_id, step["create"])
                continue
            session = store.load(match_id)
            if step["revision"] != session.revision:  # Another tab has played on meanwhile.
                break
            if "cell" in step:
                session.move(session.mover, step["cell"])
            else:
                session.act(step["seat"], step["action"])
            store.save(match_id, session)
    return _NOTHING


def _create(store: JsonStore, match_id: str, body: Json) -> None:
    """Make a match under the id that the page has already given it."""
    scratch = JsonStore({})
    Api(scratch).handle(Request("POST", "matches", body=json.dumps(body).encode()))
    for made in scratch.changed:
        store.add(match_id, scratch.load(made))


@dataclass
class _Stop:
    is_set: Callable[[], bool]


def _answer(match_id: str, stored: str, ask: Callable[[JsonStore], Response | Job]) -> str:
    saved = None
    try:
        matches = {match_id: json.loads(stored)} if stored else {}
        store = JsonStore(matches)
        answer = ask(store)
        for changed in store.changed:  # No request changes more than one.
            saved = {"id": changed, "text": json.dumps(matches[changed])}
    except Exception:  # As on a server, one faulty request must not end the rest.
        traceback.print_exc()
        answer = _FAULT
    if isinstance(answer, Response):
        fields = {"status": answer.status, "body": answer.body, "filename": answer.filename}
    else:
        job = {"pickle": _pack(answer), "lane": answer.lane, "match_id": answer.match_id}
        fields = {"job": job}
    return json.dumps({**fields, "saved": saved})


def _fetch_book() -> bytes:
    if not (data := import_module("js").fetchBook()):
        raise OSError("the book can't be fetched")
    return bytes(data.to_bytes())


def _pack(value: object) -> str:
    return base64.b64encode(pickle.dumps(value)).decode()


def _unpack(text: str) -> Any:
    """Read what `_pack` wrote. It has only crossed between our two workers, so it is safe."""
    return pickle.loads(base64.b64decode(text))
