"""Text that fits in an address, and begins with a digit that says what it holds.

1 is a game's record, zipped, in base64. 2 is a match by message: its id, and a zip in base32.
"""

import base64
import re
import zlib
from contextlib import suppress

from tictacflow.records import Record, text
from tictacflow.service import limits
from tictacflow.service.errors import TooLargeError
from tictacflow.support.errors import TicTacFlowError

DAMAGED = "this link is damaged or cut short: ask for it to be sent again"

_GAME, _MESSAGE = "1", "2"
_ADDED = re.compile("[?&#%]")  # What follows was added on the way, as tracking parameters are.
_RECORD_BYTES = 16 * 1024


def to_link(record: Record) -> str:
    """Return the text that holds a game."""
    zipped = zlib.compress(text.to_text([record]).encode())
    return _GAME + base64.urlsafe_b64encode(zipped).decode().rstrip("=")


def to_study_link(record: Record) -> str:
    """Return the text that holds a study, if it is small enough to be read again."""
    if len(text.to_text([record]).encode()) <= _RECORD_BYTES:
        link = to_link(record)
        if len(link) <= limits.LINK_CHARACTERS:
            return link
    raise TooLargeError("this study is too big for a link: download it, and send the file")


def from_link(link: str) -> Record:
    """Return the game in a link."""
    link = _ADDED.split(link)[0]
    if len(link) > limits.LINK_CHARACTERS:
        raise TooLargeError("this link is too long to hold a game")
    if link[:1].isdigit() and link[0] > _MESSAGE:
        raise TicTacFlowError("this link was made by a newer version of Tic-Tac-Flow")
    try:
        (record,) = text.parse(_unzipped(base64.urlsafe_b64decode(f"{link[1:]}=="), _RECORD_BYTES))
    except ValueError:
        raise TicTacFlowError(DAMAGED) from None
    return record


def packed(match_id: str, contents: str) -> str:
    """Return the text for a match by message. It has no `_` or `-`, which messengers may eat."""
    letters = base64.b32encode(zlib.compress(contents.encode(), 9)).decode()
    return f"{_MESSAGE}{match_id}/{letters.rstrip('=').lower()}"


def unpacked(link: str) -> str:
    """Return what `packed` was given, whatever has been added after it."""
    letters = re.split("[^A-Z2-7]", link.partition("/")[2].upper())[0]
    return _unzipped(base64.b32decode(letters + "A" * (-len(letters) % 8)), limits.MESSAGE_BYTES)


def _unzipped(zipped: bytes, most: int) -> str:
    """The zip's checksum shows if a message has cut or changed it."""
    unzipper = zlib.decompressobj()
    with suppress(zlib.error, UnicodeError):
        contents = unzipper.decompress(zipped, most)
        if unzipper.eof:
            return contents.decode()
    raise TicTacFlowError(DAMAGED)
