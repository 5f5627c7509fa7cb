"""What every request must pass before a route sees it: its Host, its Origin and its size."""

import asyncio
import ipaddress
import re
import socket
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tictacflow.service.limits import RECORD_BYTES
from tictacflow.support.text import sentence
from tictacflow.web import limits

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
# Firefox before 132 judges the icons of <use> by default-src, which therefore can't be 'none'.
_POLICY = (
    "default-src 'self'; script-src 'self'; object-src 'none'; img-src 'self' data:; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


class Guard:
    """Middleware that keeps other sites' pages out, and bodies small."""

    def __init__(self, app: ASGIApp, shared: bool) -> None:
        self._app = app
        self._shared = shared
        machine = socket.gethostname().lower()
        self._own_names = {machine, f"{machine.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        try:
            _check_head(scope)
            host = self._checked_host(headers)
            if scope["type"] == "http":
                receive = await _read_body(scope, headers, receive)
        except HTTPException as refusal:
            if scope["type"] == "http":
                causes = {"detail": refusal.detail, "message": sentence(refusal.detail)}
                await JSONResponse(causes, refusal.status_code)(scope, receive, send)
            else:
                await send({"type": "websocket.close"})  # Before it is accepted, this says 403.
            return

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = (b"content-security-policy", _POLICY.format(host=host).encode())
                message["headers"] = [*message["headers"], policy, *_HEADERS]
            await send(message)

        await self._app(scope, receive, send_with_policy)

    def _checked_host(self, headers: Headers) -> str:
        host = headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)
        if parts is None or not self._is_ours(parts[1] or parts[2]):
            raise HTTPException(HTTPStatus.BAD_REQUEST, "the Host header doesn't name this server")
        origin = headers.get("origin")  # Browsers say which site is asking; other clients don't.
        if origin is not None and origin.lower() != f"http://{host}":
            raise HTTPException(HTTPStatus.FORBIDDEN, "pages of other sites may not use the server")
        return host

    def _is_ours(self, name: str) -> bool:
        """A site can point a name of its own at this machine, but it can't pose as a number."""
        if is_loopback(name):
            return True
        return self._shared and (name in self._own_names or _address(name) is not None)


def is_loopback(name: str) -> bool:
    """Tell whether a host's name or number means "this machine" wherever it is typed."""
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _check_head(scope: Scope) -> None:
    """The parser stops a head that goes on and on, but not a big one that arrives in one piece."""
    lines = [scope["raw_path"], scope["query_string"], *map(b": ".join, scope["headers"])]
    if sum(map(len, lines)) > limits.HEAD_BYTES:
        large = f"the headers are too large: the limit is {limits.HEAD_BYTES // 1024} KB"
        raise HTTPException(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, large)


async def _read_body(scope: Scope, headers: Headers, receive: Receive) -> Receive:
    """Take in a whole body, if it is small and prompt, and return a way to receive it again."""
    limit = RECORD_BYTES if scope["path"] == "/api/records" else limits.BODY_BYTES
    size = int(headers.get("content-length", 0))
    body, more = b"", True
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            while more and size <= limit:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise HTTPException(HTTPStatus.BAD_REQUEST, "the body was cut short")
                body += message["body"]
                size, more = len(body), message.get("more_body", False)
    except TimeoutError:
        late = f"the body must arrive within {limits.BODY_SECONDS} seconds"
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, late) from None
    if size > limit:
        large = f"that is too large: the limit is {limit // 1024} KB"
        raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, large)
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again
