"""What every request must pass before a route sees it: its Host, Origin, size and rate."""

import asyncio
import ipaddress
import re
import socket
from contextlib import nullcontext
from http import HTTPStatus

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tictacflow.service.limits import FILE_BYTES, RECORD_BYTES
from tictacflow.support.text import sentence
from tictacflow.web import limits
from tictacflow.web.public_url import PublicUrl
from tictacflow.web.quotas import Quotas, TooManyError, Visitor, address_of, visitor

_LARGE_BODIES = {
    "/api/records": RECORD_BYTES,
    "/api/studies/open": FILE_BYTES,
    "/api/studies/save": 2 * FILE_BYTES,
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
# Firefox before 132 judges the icons of <use> by default-src, which therefore can't be 'none'.
_POLICY = (
    "default-src 'self'; script-src 'self'; object-src 'none'; img-src 'self' data:; "
    "connect-src 'self' {sockets}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"referrer-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


class Guard:
    """Middleware that keeps other sites' pages out, and bodies small."""

    def __init__(self, app: ASGIApp, shared: bool, public: PublicUrl | None) -> None:
        self._app = app
        self._public = public
        self._quotas = Quotas() if public else None
        self._shared = shared
        machine = socket.gethostname().lower()
        self._own_names = {machine, f"{machine.partition('.')[0]}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers, origin = Headers(scope=scope), ""
        asker = Visitor(self._quotas, address_of(scope["client"][0]) if self._quotas else "")
        visitor.set(asker)

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = _POLICY.format(sockets=origin.replace("http", "ws", 1)).encode()
                added = [(b"content-security-policy", policy), *_HEADERS]
                if message["status"] == HTTPStatus.TOO_MANY_REQUESTS:
                    added.append((b"retry-after", str(asker.retry_after).encode()))
                    await asyncio.sleep(limits.REFUSAL_SECONDS)
                message["headers"] = [*message["headers"], *added]
            await send(message)

        try:
            _check_head(scope)
            origin = self._checked_origin(headers)
            self._leave_out_prefix(scope)
            if scope["type"] == "http":  # A socket is refused once it is open, to be told why.
                asker.take("requests")
                is_upload = self._quotas and scope["path"] in _LARGE_BODIES
                uploading = asker.holding("uploads", limits.UPLOADS_AT_ONCE)
                with uploading if is_upload else nullcontext():
                    receive = await _read_body(scope, headers, receive)
        except TooManyError as error:
            status, cause, more = error.status, str(error), None
        except HTTPException as error:
            status, cause, more = error.status_code, error.detail, error.headers
        else:
            await self._app(scope, receive, send_with_policy)
            return
        if scope["type"] == "http":
            refusal = JSONResponse({"detail": cause, "message": sentence(cause)}, status, more)
            await refusal(scope, receive, send_with_policy)
        else:
            await send({"type": "websocket.close"})  # Before it is accepted, this says 403.

    def _checked_origin(self, headers: Headers) -> str:
        """Return the origin of the pages that may make this request."""
        host = headers.get("host", "").lower()
        parts = _HOST.fullmatch(host)
        is_public = self._public and host == self._public.host
        if parts is None or not (is_public or self._is_ours(parts[1] or parts[2])):
            raise HTTPException(HTTPStatus.BAD_REQUEST, "the Host header doesn't name this server")
        # A tunnel may put this machine's own name in the Host header.
        own = self._public.origin if self._public else f"http://{host}"
        if headers.get("origin", own).lower() != own:  # Only browsers say which site is asking.
            raise HTTPException(HTTPStatus.FORBIDDEN, "pages of other sites may not use the server")
        return own

    def _leave_out_prefix(self, scope: Scope) -> None:
        """Serve a public address's sub-path, whether or not the proxy has taken it off."""
        prefix = self._public.path if self._public else ""
        if prefix and scope["path"] == prefix:  # The page's own addresses are relative.
            moved = {"Location": f"{prefix}/"}
            raise HTTPException(HTTPStatus.PERMANENT_REDIRECT, "the page has moved", moved)
        if scope["path"].startswith(f"{prefix}/"):
            scope["path"] = scope["path"].removeprefix(prefix)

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
    limit = _LARGE_BODIES.get(scope["path"], limits.BODY_BYTES)
    size = int(headers.get("content-length", 0))
    body, more = bytearray(), True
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
    unread: list[Message] = [{"type": "http.request", "body": bytes(body)}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again
