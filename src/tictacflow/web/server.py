"""Puts the server together, and runs it."""

import asyncio
import gc
import socket
from collections.abc import Callable, Coroutine, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute

from tictacflow.service import messages
from tictacflow.service.errors import ServiceError
from tictacflow.web import api_routes, limits, network, page_routes
from tictacflow.web.database import Database
from tictacflow.web.guard import Guard
from tictacflow.web.housekeeping import keep_house
from tictacflow.web.lobby import Lobby
from tictacflow.web.pool import ComputerPool
from tictacflow.web.public_url import PublicUrl

# At Python's default, the collector keeps stopping all play to search sockets that hold no garbage.
OBJECTS_BETWEEN_COLLECTIONS = 50_000
_KEEP_ALIVE_SECONDS = 60  # Longer than most moves take, which spares each a new connection.


@dataclass(frozen=True, slots=True)
class Settings:
    """Who is served: this computer alone, its network if `shared`, or the `public`."""

    shared: bool = False
    public: PublicUrl | None = None
    address: str | None = None  # The one that invitations name, if others can reach it.
    forget_days: int | None = None
    routes: Sequence[BaseRoute] = ()  # Beside the usual ones.


def serve(listener: socket.socket, database: Database, settings: Settings) -> None:
    """Serve until interrupted."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    with closing(ComputerPool()) as pool:
        lobby = Lobby(database, pool)
        config = uvicorn.Config(
            _application(lobby, database, settings),
            lifespan="off",
            log_level="warning",
            access_log=False,
            proxy_headers=settings.public is not None,
            forwarded_allow_ips=network.LOOPBACK,  # Where the proxy is.
            server_header=False,
            limit_concurrency=limits.CONNECTIONS,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            http="h11",  # httptools, the default where it is installed, reads headers without end.
            h11_max_incomplete_event_size=limits.HEAD_BYTES,
            ws="websockets-sansio",
            ws_max_size=limits.SOCKET_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # It would cost each socket far more than it saves.
        )
        chores = partial(keep_house, lobby, database, settings.forget_days)
        has_chores = settings.public or settings.forget_days
        asyncio.run(_Server(config, listener, pool, chores if has_chores else None).serve([]))


class _Server(uvicorn.Server):
    """Accepts connections itself, and stops the computer first so that Ctrl-C needn't wait."""

    def __init__(
        self,
        config: uvicorn.Config,
        listener: socket.socket,
        pool: ComputerPool,
        chores: Callable[[], Coroutine[None, None, None]] | None,
    ) -> None:
        super().__init__(config)
        self._listener = listener
        self._pool = pool
        self._chores = chores

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        settings = {"config": self.config, "server_state": self.server_state, "app_state": {}}
        protocol = partial(self.config.http_protocol_class, **settings)
        self._tasks = [asyncio.create_task(network.accept_forever(self._listener, protocol))]
        self._tasks += [asyncio.create_task(self._chores())] if self._chores else []

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for task in self._tasks:
            task.cancel()
        self._pool.close()
        await super().shutdown(sockets)


def _application(lobby: Lobby, database: Database, settings: Settings) -> Starlette:
    app = Starlette(
        routes=[*settings.routes, *api_routes.ROUTES, *page_routes.ROUTES],
        middleware=[Middleware(Guard, shared=settings.shared, public=settings.public)],
        exception_handlers={ServiceError: _refuse, HTTPException: _refuse},
    )
    app.state.lobby, app.state.database = lobby, database
    app.state.address, app.state.public = settings.address, settings.public
    return app


async def _refuse(_: Request, error: Exception) -> Response:
    """Answer in JSON, also where it is Starlette that finds no route."""
    if isinstance(error, HTTPException):
        return api_routes.to_http(messages.Response(error.status_code, {"detail": error.detail}))
    assert isinstance(error, ServiceError)
    return api_routes.to_http(messages.refusal(error))
