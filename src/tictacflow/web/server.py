"""Puts the server together, and runs it."""

import asyncio
import gc
import socket
from contextlib import closing
from http import HTTPStatus

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from tictacflow import __version__
from tictacflow._errors import TicTacFlowError
from tictacflow.web import limits, page_routes, play_routes, study_routes
from tictacflow.web.guard import Guard
from tictacflow.web.lobby import Lobby
from tictacflow.web.store import Store
from tictacflow.web.thinker import Thinker

# At Python's default, the collector keeps stopping all play to search sockets that hold no garbage.
OBJECTS_BETWEEN_COLLECTIONS = 50_000
_KEEP_ALIVE_SECONDS = 60  # Longer than most moves take, which spares each a new connection.


def serve(listener: socket.socket, store: Store, shared: bool, address: str | None) -> None:
    """Serve until interrupted. If `shared`, invitations name `address`, when there is one."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    with closing(Thinker()) as thinker:
        config = uvicorn.Config(
            _application(Lobby(store, thinker), shared, address),
            lifespan="off",
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=limits.CONNECTIONS,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            http="h11",  # httptools, the default where it is installed, reads headers without end.
            h11_max_incomplete_event_size=limits.HEAD_BYTES,
            ws="websockets-sansio",
            ws_max_size=limits.SOCKET_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # It would cost each socket far more than it saves.
        )
        asyncio.run(_Server(config, thinker).serve([listener]))


class _Server(uvicorn.Server):
    """Stops the computer first, so that Ctrl-C doesn't wait for a hint or for compiling."""

    def __init__(self, config: uvicorn.Config, thinker: Thinker) -> None:
        super().__init__(config)
        self._thinker = thinker

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._thinker.close()
        await super().shutdown(sockets)


def _application(lobby: Lobby, shared: bool, address: str | None) -> FastAPI:
    # FastAPI's documentation pages load scripts from the internet. /openapi.json remains.
    app = FastAPI(title="Tic-Tac-Flow", version=__version__, docs_url=None, redoc_url=None)
    app.state.lobby = lobby
    app.state.shared_address = address
    for routes in (play_routes, study_routes, page_routes):
        app.include_router(routes.router)
    app.add_middleware(Guard, shared=shared)
    app.exception_handler(TicTacFlowError)(_refuse_bad_input)
    app.exception_handler(RequestValidationError)(_refuse_bad_shape)
    return app


async def _refuse_bad_input(_: Request, error: TicTacFlowError) -> JSONResponse:
    return _unprocessable(str(error))


async def _refuse_bad_shape(_: Request, error: RequestValidationError) -> JSONResponse:
    """Name the first fault in a sentence. FastAPI would echo the input, which may not be JSON."""
    fault = error.errors()[0]
    field = fault["loc"][-1]
    if field == "body" or fault["type"] == "json_invalid":
        return _unprocessable("the body must be a JSON object, sent as application/json")
    return _unprocessable(f"{field}: {fault['msg']}")


def _unprocessable(message: str) -> JSONResponse:
    return JSONResponse({"detail": message}, HTTPStatus.UNPROCESSABLE_ENTITY)
