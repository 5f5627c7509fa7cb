"""Who may act: a seat is held by a secret token, of which a session keeps only the digest."""

import hashlib
import re
import secrets

from tictacflow.service.errors import FieldError, ForbiddenError, NotFoundError, NoTokenError
from tictacflow.service.messages import Request, Response
from tictacflow.service.session.session import Session
from tictacflow.service.session.store import Store

_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # Easy to read out: no 0 and o, no 1 and l.
_ID_LENGTH = 12


def digest(token: str) -> str:
    """Return what is stored in place of a token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_token(request: Request | None = None) -> str:
    """Return the request's `key`, or else a random token. A key makes a lost answer harmless."""
    key = request and request.optional("key", str)
    if key and not re.fullmatch(r"[A-Za-z0-9_-]{20,100}", key):
        raise FieldError("key: this must be 20 to 100 random letters and digits", "key")
    return key or secrets.token_urlsafe(24)


def seat_of(session: Session, token: str | None) -> int | None:
    """Return the seat that a token holds, or None for a spectator."""
    held = digest(token or "")
    return session.seats.index(held) if held in session.seats else None


def require_seat(session: Session, request: Request) -> int:
    """Return the seat whose token a request bears, or refuse it."""
    if request.token is None:
        raise NoTokenError("this needs a seat's token, in the header Authorization: Bearer")
    seat = seat_of(session, request.token)
    if seat is None:
        raise ForbiddenError("that token holds no seat in this match")
    return seat


def open_match(store: Store, session: Session, token: str, status: int = 200) -> Response:
    """Store a new match, and seat its first person. The same token always finds the same match."""
    hashed = hashlib.sha256(f"match {token}".encode()).digest()
    match_id = "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in hashed[:_ID_LENGTH])
    try:
        store.load(match_id)
    except NotFoundError:
        session.seats[1 if session.match.players[0].level else 0] = digest(token)
        store.add(match_id, session)
    return Response(status, {"id": match_id, "token": token})
