"""How sessions are kept: each as one JSON value, in a store that the front end provides."""

from collections.abc import MutableMapping
from dataclasses import asdict
from functools import partial
from typing import Protocol

from tictacflow.core import Labels
from tictacflow.records import match_of, parse, records_of, to_text
from tictacflow.service.errors import DamagedError, NotFoundError
from tictacflow.service.messages import Json
from tictacflow.service.session import views
from tictacflow.service.session.by_message import MessageSession, Thread
from tictacflow.service.session.session import Offer, Session

# Version 1 had no "version", and none of the fields after "finished". 3 added "thread".
VERSION = 3


class Store(Protocol):
    """Sessions by id. A write that fails raises `UnavailableError`, and changes nothing."""

    is_private: bool  # Whether it serves one browser, and not a server's visitors.

    def load(self, match_id: str) -> Session:
        """Return a session, or raise `NotFoundError`."""

    def add(self, match_id: str, session: Session) -> None:
        """Keep a new session."""

    def save(self, match_id: str, session: Session) -> None:
        """Keep the changes to a session that `load` returned."""

    def view(self, match_id: str) -> Json:
        """Describe a session, with what only the front end knows, such as who is online."""


class JsonStore:
    """A store over a mapping. `changed` names the entries that its owner must now write away."""

    is_private = True

    def __init__(self, values: MutableMapping[str, Json]) -> None:
        self.values = values
        self.changed: set[str] = set()

    def load(self, match_id: str) -> Session:
        if match_id not in self.values:
            raise NotFoundError("there is no such match")
        return from_json(self.values[match_id])

    def save(self, match_id: str, session: Session) -> None:
        self.values[match_id] = to_json(session)
        self.changed.add(match_id)

    add = save

    def view(self, match_id: str) -> Json:
        return views.of_session(self.load(match_id))


def to_json(session: Session) -> Json:
    """Return all that is needed to go on later."""
    return {
        "version": VERSION,
        "record": to_text(records_of(session.match)),
        "opponent": session.opponent,
        "seats": list(session.seats),
        "revision": session.revision,
        "offer": asdict(session.offer) if session.offer else None,
        "finished": session.finished,
        "keys": list(session.keys),
        "counting": session.labels.counting,
        "news": session.news,
        "news_with_stones": session.news_with_stones,
        "undone": session.undone,
        "updated": session.updated,
        "thread": asdict(session.thread) if isinstance(session, MessageSession) else None,
    }


def from_json(value: Json) -> Session:
    """Read what `to_json` wrote, in this version or an earlier one."""
    try:
        if value.get("version", 1) <= VERSION:
            return _session(value)
    except (ValueError, TypeError, LookupError, AttributeError):
        raise DamagedError("this match is damaged, and can't be opened") from None
    raise DamagedError("this match was saved by a newer version of Tic-Tac-Flow")


def _session(value: Json) -> Session:
    match = match_of(parse(value["record"]))
    thread = value.get("thread")
    kind = partial(MessageSession, thread=Thread(**thread)) if thread else Session
    return kind(
        match,
        value["opponent"],
        Labels(match.rules, value.get("counting", "top")),
        seats=list(value["seats"]),
        keys=list(value.get("keys", [None, None])),
        revision=value["revision"],
        offer=Offer(**value["offer"]) if value["offer"] else None,
        finished=value["finished"],
        news=value.get("news", ""),
        news_with_stones=str(value.get("news_with_stones", value.get("news", ""))),
        undone=list(value.get("undone", [])),
        updated=value.get("updated"),
    )
