"""The requests that join, read and play a match, live or by message."""

from collections.abc import Callable
from typing import get_args

from tictacflow.core import Labels
from tictacflow.service import links
from tictacflow.service.errors import ConflictError, FieldError, ForbiddenError, NotFoundError
from tictacflow.service.messages import Json, Request
from tictacflow.service.session import seats
from tictacflow.service.session.by_message import MessageSession
from tictacflow.service.session.session import Action, Session
from tictacflow.service.session.store import Store

_KEY_LENGTH = 100


def join(store: Store, request: Request, match_id: str) -> Json:
    """Take the second seat, and return its `token`."""
    name, token = request.optional("name", str) or "", seats.new_token(request)
    session = store.load(match_id)
    if session.awaits_friend and seats.seat_of(session, request.token) is not None:
        return {"token": request.token}  # The host, following their own invitation.
    if seats.seat_of(session, token) is None:  # Otherwise the first answer was lost.
        if not session.awaits_friend:
            raise ConflictError("both seats are taken")
        session.join(name, seats.digest(token))
        store.save(match_id, session)
    return {"token": token}


def state(store: Store, request: Request, match_id: str) -> Json:
    """Return the match's view, and the `seat` of whoever asks."""
    return {**store.view(match_id), "seat": seats.seat_of(store.load(match_id), request.token)}


def move(store: Store, request: Request, match_id: str) -> Json:
    """Play a cell, and return the new view."""
    cell = request.required("cell", str)
    return _change(store, request, match_id, lambda session, seat: session.move(seat, cell))


def act(store: Store, request: Request, match_id: str) -> Json:
    """Do one of the seat's actions, and return the new view. An answer may name its `offer`."""
    action: Action = request.one_of("action", get_args(Action))
    player = request.optional("seat", int)
    if player not in (None, 0, 1):
        raise FieldError("seat: this must be 0 or 1", "seat")
    session = store.load(match_id)
    seats.require_seat(session, request)
    shown, offer = request.optional("offer", str), session.open_offer
    if shown and offer and shown != offer.kind:
        raise ConflictError("that offer has been replaced meanwhile, so nothing was changed")
    just_passed = request.required("revision", int) == session.revision - 1
    was_done = {"rematch": session.is_fresh_rematch, "finish": session.finished}
    if just_passed and was_done.get(action):  # Both friends pressed at once.
        return store.view(match_id)
    return _change(store, request, match_id, lambda now, seat: now.act(seat, action, player))


def relabel(store: Store, request: Request, match_id: str) -> Json:
    """Count the match's rows from the bottom or from the top, and return the new view."""
    session = store.load(match_id)
    seat = seats.require_seat(session, request)
    labels = Labels.of(session.match.rules, request.required("rows_from_bottom", bool))
    if labels != session.labels:
        session.relabel(seat, labels)
        store.save(match_id, session)
    return store.view(match_id)


def send(store: Store, request: Request, match_id: str) -> Json:
    """Go on by message, as the `second` player or the first. With a `link`, note that it went."""
    session = store.load(match_id)
    seats.require_seat(session, request)
    if session.opponent == "local" and store.is_private:
        session = MessageSession.begin(session, match_id, int(request.required("second", bool)))
    if not isinstance(session, MessageSession):
        raise ConflictError("this match can't be played by message")
    if request.optional("link", str) == session.link:
        session.thread.sent = len(session.thread.steps)
    store.save(match_id, session)
    return store.view(match_id)


def receive(store: Store, request: Request, match_id: str) -> Json:
    """Make a match of a `link`, or bring it up to date, and return any `remark` about that."""
    if not store.is_private:  # On a server, both friends' copies would have one id.
        raise ForbiddenError("a match by message opens only on the site where it began")
    arrived = MessageSession.from_link(request.required("link", str))
    try:
        session = store.load(match_id)
    except NotFoundError:
        session = arrived
    if arrived.thread.id != match_id or not isinstance(session, MessageSession):
        raise FieldError(links.DAMAGED, "link")
    remark = session.merge(arrived, bool(request.optional("overrule", bool)))
    store.save(match_id, session)
    return {"remark": remark}


def _change(
    store: Store, request: Request, match_id: str, change: Callable[[Session, int], None]
) -> Json:
    """Let a seat that has seen the latest revision change its match: once, if it sends a `key`."""
    revision, key = request.required("revision", int), request.optional("key", str)
    key = key and key[:_KEY_LENGTH]
    session = store.load(match_id)
    seat = seats.require_seat(session, request)
    if not key or key != session.keys[seat]:
        if revision != session.revision:
            raise ConflictError("the game has moved on meanwhile, so nothing was changed")
        change(session, seat)
        session.keys[seat] = key
        store.save(match_id, session)
    return store.view(match_id)
