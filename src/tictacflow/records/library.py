"""RenLib's libraries, `.lib`: a header, then a tree in which each move stands before its children.

A move is two bytes, its cell and its flags. Two more bytes of flags may follow, then its comment,
then its label, each padded to an even length.
"""

import io
import re
from collections.abc import Iterator

from tictacflow.core import PASS, Cell, Game, Rules
from tictacflow.core.tree import Cursor
from tictacflow.records.context import Context
from tictacflow.records.moves import replay
from tictacflow.records.record import Record
from tictacflow.records.sgf import point_of
from tictacflow.records.sgf_syntax import escaped
from tictacflow.records.trees import MAX_DEPTH, add_comment, add_property, left_out, root_of
from tictacflow.support.errors import RecordError
from tictacflow.support.files import encoding_of

SIGNATURE = b"\xffRenLib\xff"

_HEADER_BYTES, _LATEST_VERSION = 20, 3
_EXTENDED, _COMMENT, _MARKED, _OLD_COMMENT, _NO_CHILD, _SIBLING = 1, 8, 0x10, 0x20, 0x40, 0x80
_LABELLED = 1  # In the last byte of the extension.
_TEXT = re.compile(rb"([^\0]*+)\0")
_OLD_TEXT = re.compile(rb"([\0-\x7f]*+[\x80-\xff])")  # Its last letter has the top bit set.
_SEVEN_BITS = bytes(range(128)) * 2
_TITLE_END = "\b"
_CELLS = {
    row * 16 + column + 1: Cell.at(row, column) for row in range(15) for column in range(15)
} | {0: PASS}

# The number of moves before it, the move, its flags, its comment and its label.
_Entry = tuple[int, Cell, int, bytes, bytes]


def read(data: bytes, context: Context) -> Record:
    """Read a library. Lines that go on after the game is over are cut there."""
    # This first pass also finds any damage, before the slow work of playing the moves.
    texts = b"\n".join(it[3] + it[4] for it in _entries(data, context) if it[3] or it[4])
    encoding = encoding_of(io.BytesIO(texts or b" "), *filter(None, [context.encoding]))
    cursor = Cursor(Game(context.unstated(Rules.parse("renju"))))
    nodes, game = cursor.nodes, None
    unplayable: list[str] = []
    for plies, move, flags, comment, label in _entries(data, context):
        if plies >= len(nodes):  # It lies below a move that was left out.
            continue
        node = nodes[0]
        if plies >= 0:
            if plies < len(nodes) - 1:
                game = game or cursor.game()
                cursor.back_to(plies)
            if cursor.outcome:
                ending = f"move {plies + 1} comes after the end of the game in {cursor.rules.name}"
                unplayable.append(ending)
                continue
            # Judging a move is most of the work, and a variation's last needs only an empty cell.
            if game and flags & _NO_CHILD and move is not PASS and not cursor.position[move]:
                node = nodes[plies].child(move)
            else:
                replay(cursor, move)
                node = nodes[-1]
            if label and move is not PASS:
                text = escaped(label.decode(encoding, "replace"))
                add_property(nodes[plies], "LB", f"{point_of(move)}:{text}")
        if comment:
            text = comment.decode(encoding, "replace")
            add_comment(node, text.replace(_TITLE_END, "\n"))
        if flags & _MARKED and not (node.properties or {}).get("HO"):
            add_property(node, "HO", "1")  # SGF's "hotspot".
    game = game or cursor.game()
    return Record(game, root=root_of(cursor, game), warnings=left_out(unplayable))


def _entries(data: bytes, context: Context) -> Iterator[_Entry]:
    """Yield each move. Some libraries begin with an empty one for the start, at -1 plies."""
    if len(data) > _HEADER_BYTES and data[len(SIGNATURE)] > _LATEST_VERSION:
        raise RecordError(f"this version reads RenLib's formats up to {_LATEST_VERSION}")
    at, forks, context.moves = _HEADER_BYTES, [], 0
    plies = -1 if data[at : at + 1] == b"\0" else 0
    try:
        while True:
            context.count_move()
            move, flags, comment, label = _CELLS[data[at]], data[at + 1], b"", b""
            at += 2
            if flags & (_EXTENDED | _COMMENT | _OLD_COMMENT):
                comment, label, at = _texts(data, at, flags)
            yield plies, move, flags, comment, label
            if flags & _SIBLING:
                forks.append(max(plies, 0))
            if not flags & _NO_CHILD:
                plies += 1
                if plies > MAX_DEPTH:
                    raise RecordError(f"byte {at:,}: a line is nested over {MAX_DEPTH} moves deep")
            elif forks:
                plies = forks.pop()
            else:
                break
    except IndexError:
        raise RecordError("the library ends too soon: it has been cut short") from None
    except KeyError:
        raise RecordError(f"byte {at:,}: the library is damaged: a move is off the board") from None
    if data[at:].strip(b"\0\x1a"):
        raise RecordError(f"byte {at:,}: the library is damaged: more follows its last move")


def _texts(data: bytes, at: int, flags: int) -> tuple[bytes, bytes, int]:
    """Return a move's comment, its label, and where the next move begins."""
    comment, label, is_labelled = b"", b"", False
    if flags & _EXTENDED:
        is_labelled, at = bool(data[at + 1] & _LABELLED), at + 2
    if flags & _OLD_COMMENT:
        comment, at = _text(_OLD_TEXT, data, at)
        comment = comment.translate(_SEVEN_BITS)
    elif flags & _COMMENT:
        comment, at = _text(_TEXT, data, at)
    if is_labelled:
        label, at = _text(_TEXT, data, at)
    return comment, label, at


def _text(pattern: re.Pattern[bytes], data: bytes, at: int) -> tuple[bytes, int]:
    if not (found := pattern.match(data, at)):
        raise IndexError(at)
    return found[1], found.end() + found.end() % 2
