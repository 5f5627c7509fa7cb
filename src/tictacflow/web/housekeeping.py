"""Clears out old matches, so that a public server can be left alone."""

import asyncio
import json
import time
from contextlib import suppress

from tictacflow.service.errors import ServiceError
from tictacflow.service.session.store import from_json
from tictacflow.web import limits
from tictacflow.web.database import Database
from tictacflow.web.lobby import Lobby
from tictacflow.web.quotas import log

_DAY = 24 * 60 * 60
_BATCH = 200  # Reading so many takes a millisecond or two, after which play goes on.
_PAUSE_SECONDS = 0.02


async def keep_house(lobby: Lobby, database: Database, forget_days: int | None) -> None:
    """Each day, delete the matches that nobody moved in and, if asked, any untouched for long."""
    while True:
        cleared, after = 0, ""
        try:
            while batch := database.after(after, _BATCH):
                for after, stored in batch:
                    cleared += _is_stale(stored, forget_days) and lobby.forget(after)
                await asyncio.sleep(_PAUSE_SECONDS)
        except ServiceError as error:
            log.warning("Clearing has stopped: %s", error)
        log.info("Old matches cleared: %d. Matches kept: %d.", cleared, database.count)
        await asyncio.sleep(_DAY)


def _is_stale(stored: str, forget_days: int | None) -> bool:
    with suppress(ValueError, LookupError, TypeError):  # What can't be read is never deleted.
        value = json.loads(stored)
        days = (time.time() - value["updated"]) / _DAY
        if forget_days is not None and days > forget_days:
            return True
        if days > limits.UNPLAYED_DAYS and value["revision"] == 0:  # A record may bring moves.
            return not any(game.moves for game in from_json(value).match.games)
    return False
