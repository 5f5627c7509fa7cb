"""Carries the service's requests over HTTP, and its views over sockets."""

import asyncio
from contextlib import suppress
from http import HTTPStatus

import segno
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from tictacflow.service import messages
from tictacflow.service.errors import ServiceError, UnavailableError
from tictacflow.service.jobs import Job
from tictacflow.service.session import seats
from tictacflow.web import limits
from tictacflow.web.guard import is_loopback
from tictacflow.web.lobby import Lobby, Room, Watcher, encode
from tictacflow.web.quotas import visitor

_REFUSED = 4000  # A refused socket closes with this code plus the HTTP status.
_LONGEST_REASON = 120  # The protocol allows 123 bytes.


async def ask_service(request: Request) -> Response:
    """Pass a request to the service, and run any job that comes back."""
    lobby = _lobby_of(request)
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    asked = messages.Request(
        request.method,
        request.path_params["path"],
        request.query_params,
        await request.body(),
        token.strip() if scheme.lower() == "bearer" else None,
    )
    if asked.path == "choices":
        lobby.pool.warm_up("quick")
    with visitor.get().holding_up_others():
        answer = lobby.api.handle(asked)
    if isinstance(answer, Job):
        result = await _run_while_wanted(request, answer)
        with visitor.get().holding_up_others():
            answer = lobby.api.finish(answer, result)
    await asyncio.sleep(0)  # The sockets go first: the mover knows their move, the friend doesn't.
    return to_http(answer)


async def invitation(request: Request) -> Response:
    """Return a match's link, with a QR code if another device can follow it."""
    room = _lobby_of(request).room(request.path_params["match_id"])
    reachable: str | None = request.app.state.address
    here = f"http://{request.headers['host']}"
    if not (request.app.state.public or is_loopback(request.url.hostname or "")):
        reachable = here
    link = f"{reachable or here}/m/{room.id}"
    code = segno.make_qr(link).svg_data_uri(light="white", omitsize=True) if reachable else None
    return to_http(messages.Response(HTTPStatus.OK, {"link": link, "qr": code}))


async def health(request: Request) -> Response:
    """Tell a monitor that the server answers, and can read its database."""
    request.app.state.database.after("", 1)
    return to_http(messages.Response(HTTPStatus.OK, {"status": "ok"}))


async def computer(request: Request) -> Response:
    """Tell a page from an earlier release, which waits for this, that the computer is ready."""
    return to_http(messages.Response(HTTPStatus.OK, {"preparing": False}))


async def follow(socket: WebSocket) -> None:
    """Send the view now, after every change, and in answer to any message."""
    lobby = _lobby_of(socket)
    await socket.accept()
    try:
        visitor.get().take("requests")
        with visitor.get().holding_up_others():
            room = lobby.room(socket.path_params["match_id"])
        with (
            visitor.get().holding("open matches", limits.SOCKETS_AT_ONCE),
            lobby.watching(room) as watcher,
        ):
            sending = asyncio.create_task(_keep_up_to_date(socket, room, watcher))
            try:
                await _hear(socket, room, watcher)
            finally:
                sending.cancel()
    except ServiceError as refusal:
        await asyncio.sleep(limits.REFUSAL_SECONDS)
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.close(_REFUSED + refusal.status, str(refusal)[:_LONGEST_REASON])


def to_http(answer: messages.Response) -> Response:
    """Return one of the service's answers as HTTP."""
    if answer.filename:
        headers = {"Content-Disposition": f'attachment; filename="{answer.filename}"'}
        return Response(answer.body, answer.status, headers, "text/plain")
    challenge = {"WWW-Authenticate": "Bearer"} if answer.status == HTTPStatus.UNAUTHORIZED else None
    return Response(encode(answer.body), answer.status, challenge, "application/json")


ROUTES: list[BaseRoute] = [
    WebSocketRoute("/api/matches/{match_id}/socket", follow),
    Route("/api/matches/{match_id}/invitation", invitation),
    Route("/health", health),
    Route("/api/computer", computer),
    Route("/api/{path:path}", ask_service, methods=["GET", "POST"]),
]


def _lobby_of(connection: HTTPConnection) -> Lobby:
    lobby: Lobby = connection.app.state.lobby
    return lobby


async def _run_while_wanted(request: Request, job: Job) -> object:
    """Return a job's result, but stop the job if whoever asked hangs up."""
    running = asyncio.create_task(_lobby_of(request).pool.run(job))
    hanging_up = asyncio.ensure_future(request.receive())  # After the body, only that can come.
    try:
        await asyncio.wait((running, hanging_up), return_when=asyncio.FIRST_COMPLETED)
        return running.result() if running.done() else UnavailableError("the client has gone")
    finally:
        running.cancel()
        hanging_up.cancel()


async def _keep_up_to_date(socket: WebSocket, room: Room, watcher: Watcher) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # Either means that the socket has closed.
        while await watcher.behind.wait():
            watcher.behind.clear()
            await socket.send_text(room.text)


async def _hear(socket: WebSocket, room: Room, watcher: Watcher) -> None:
    """A page sends its token, if it has one, to show that it's there. "ping" tests the line."""
    while (message := await socket.receive())["type"] == "websocket.receive":
        if message.get("text") == "ping":
            with suppress(WebSocketDisconnect, RuntimeError):
                await socket.send_text("pong")
        else:
            watcher.behind.set()
            seat = seats.seat_of(room.session, message.get("text"))
            if seat != watcher.seat:
                watcher.seat = seat
                room.tell_watchers()
        if socket.app.state.public:
            await asyncio.sleep(limits.SECONDS_BETWEEN_MESSAGES)
