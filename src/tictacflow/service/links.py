"""A game as text that fits in an address: a version digit, then its record, zipped, in base64."""

import base64
import zlib

from tictacflow.records import Record, text
from tictacflow.service import limits
from tictacflow.service.errors import TooLargeError
from tictacflow.support.errors import TicTacFlowError

_VERSION = "1"
_RECORD_BYTES = 16 * 1024


def to_link(record: Record) -> str:
    """Return the text that holds a game."""
    zipped = zlib.compress(text.to_text([record]).encode())
    return _VERSION + base64.urlsafe_b64encode(zipped).decode().rstrip("=")


def to_study_link(record: Record) -> str:
    """Return the text that holds a study, if it is small enough to be read again."""
    if len(text.to_text([record]).encode()) <= _RECORD_BYTES:
        link = to_link(record)
        if len(link) <= limits.LINK_CHARACTERS:
            return link
    raise TooLargeError("this study is too big for a link: download it, and send the file")


def from_link(link: str) -> Record:
    """Return the game in a link. The zip's checksum shows if a message has cut or changed it."""
    if len(link) > limits.LINK_CHARACTERS:
        raise TooLargeError("this link is too long to hold a game")
    if link[:1].isdigit() and link[0] > _VERSION:
        raise TicTacFlowError("this link was made by a newer version of Tic-Tac-Flow")
    unzipper = zlib.decompressobj()
    try:
        contents = unzipper.decompress(base64.urlsafe_b64decode(f"{link[1:]}=="), _RECORD_BYTES)
        records = text.parse(contents.decode()) if unzipper.eof else []
    except (ValueError, zlib.error):
        records = []
    if len(records) != 1:
        raise TicTacFlowError("this link is damaged or cut short: ask for it to be sent again")
    return records[0]
