"""The routes that serve the page's files, and the description of the public routes."""

from functools import cache
from pathlib import Path
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Route

from tictacflow.service.errors import NotFoundError

_PACKAGE = Path(__file__).parents[1]
# Not from the system's table, which on Windows can call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


async def match(request: Request) -> Response:
    """Lead from an invitation's address to the page's own."""
    public = request.app.state.public
    return RedirectResponse(
        f"{public.path if public else ''}/#match/{quote(request.path_params['match_id'], safe='')}"
    )


async def static(request: Request) -> Response:
    name = request.path_params.get("name", "index.html")
    if name not in _files():
        raise NotFoundError("there is no such file")
    return Response(_files()[name], media_type=_MEDIA_TYPES[Path(name).suffix])


async def description(request: Request) -> Response:
    contents = (_PACKAGE / "web" / "openapi.json").read_bytes()
    return Response(contents, media_type=_MEDIA_TYPES[".json"])


ROUTES: list[BaseRoute] = [
    Route("/", static),
    Route("/m/{match_id}", match),
    Route("/static/{name:path}", static),
    Route("/openapi.json", description),
]


@cache
def _files() -> dict[str, bytes]:
    """Read the whole page once, so that no request ever names a path."""
    files = (path for path in (_PACKAGE / "page").rglob("*") if path.suffix in _MEDIA_TYPES)
    return {path.relative_to(_PACKAGE / "page").as_posix(): path.read_bytes() for path in files}
