"""The routes that serve the page itself, and what it needs before a match begins."""

from functools import cache
from http import HTTPStatus
from importlib import resources
from pathlib import PurePath

import segno
from fastapi import APIRouter, HTTPException, Request, Response

from tictacflow.match import LEVELS, MAX_NAME_LENGTH
from tictacflow.rules import Rules
from tictacflow.web import limits, views
from tictacflow.web.guard import is_loopback
from tictacflow.web.play_routes import lobby_of
from tictacflow.web.views import Json

router = APIRouter(include_in_schema=False)

# Not from the system's table, which on Windows can call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}

# Each preset's sentence, and the moves of its picture.
_PRESETS = {
    "flow": (
        "Keep three marks: a fourth pushes out your oldest, unless it wins.",
        "a1 b2 c3 b1 b3 a3",
    ),
    "classic": ("Noughts and crosses: the first with three in a row wins.", "b2 b1 a1 c1 c3"),
    "vanish": (
        "Like Flow, but your oldest mark goes before lines are counted.",
        "b2 a1 c1 a3 a2 c2",
    ),
    "gomoku": (
        "Five in a row on a big board, with room to plan.",
        "h8 h7 g7 i9 g9 g8 i7 f9 f10 j6",
    ),
}


@router.get("/")
async def home() -> Response:
    return _file("home.html")


@router.get("/m/{match_id}")
async def match() -> Response:
    return _file("match.html")


@router.get("/static/{name}")
async def static(name: str) -> Response:
    return _file(name)


@router.get("/api/choices")
async def choices(request: Request) -> Json:
    """Return what the first page offers. Someone is about to play, so the computer gets ready."""
    lobby_of(request).thinker.warm_up(Rules.parse("flow"))
    return {
        "presets": [_preset(name, *details) for name, details in _PRESETS.items()],
        "levels": LEVELS,
        "name_length": MAX_NAME_LENGTH,
        "record_bytes": limits.RECORD_BYTES,
    }


@router.get("/api/rules")
async def rules(game: str) -> Json:
    """Describe a game, or say why it can't be played."""
    return views.of_rules(Rules.parse(game))


@router.get("/api/computer")
async def computer(request: Request) -> Json:
    """Tell a page that has been kept waiting whether compiling is the cause."""
    return {"preparing": lobby_of(request).thinker.preparing}


@router.get("/api/matches/{match_id}/invitation")
async def invitation(match_id: str, request: Request) -> Json:
    """Return a match's link, with a QR code if another device can follow it."""
    room = lobby_of(request).room(match_id)
    reachable: str | None = request.app.state.shared_address
    here = f"http://{request.headers['host']}"
    if not is_loopback(request.url.hostname or ""):
        reachable = here
    link = f"{reachable or here}/m/{room.id}"
    code = segno.make_qr(link).svg_data_uri(light="white", omitsize=True) if reachable else None
    return {"link": link, "qr": code}


def _preset(name: str, sentence: str, moves: str) -> Json:
    game = Rules.parse(name)
    position = game.start().play(*moves.split())
    picture = views.of_position(position, position.outcome)
    return {"rules": views.of_rules(game), "sentence": sentence, "picture": picture}


def _file(name: str) -> Response:
    if name not in _files():
        raise HTTPException(HTTPStatus.NOT_FOUND, "there is no such file")
    return Response(_files()[name], media_type=_MEDIA_TYPES[PurePath(name).suffix])


@cache
def _files() -> dict[str, bytes]:
    """Read the whole page once, so that no request ever names a path."""
    folder = resources.files("tictacflow.web") / "static"
    return {
        file.name: file.read_bytes()
        for file in folder.iterdir()
        if PurePath(file.name).suffix in _MEDIA_TYPES
    }
