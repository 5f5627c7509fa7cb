"""What the formats that hold variations share, in reading a tree and in writing one."""

from copy import copy

from tictacflow.core import Game
from tictacflow.core.tree import Cursor, Node, Tree, plain_text
from tictacflow.records.record import Record
from tictacflow.support.errors import RecordError
from tictacflow.support.text import counted

MAX_DEPTH = 1000
_LONGEST_JOINED_COMMENT = 100_000


def add_comment(node: Node, text: str) -> None:
    """Give a move a comment, after any other that it has."""
    text = plain_text(text).strip()
    if text and node.comment and text != node.comment:
        text = f"{node.comment}\n{text}"
        if len(text) > _LONGEST_JOINED_COMMENT:
            raise RecordError("one move has too many comments")
    node.comment = text or node.comment


def add_property(node: Node, name: str, value: str) -> None:
    """Keep one value of an SGF property, written as it is to stand between its brackets."""
    node.properties = node.properties or {}
    node.properties.setdefault(name, []).append(plain_text(value))


def root_of(cursor: Cursor, game: Game) -> Node | None:
    """Return the tree that was read, unless it says no more than its game does."""
    root, plies = cursor.nodes[0], len(game.moves)
    for count, (_, node) in enumerate(root.walk()):
        if count > plies or node.comment or node.properties:
            return Tree(game, root).root
    return None


def left_out(causes: list[str]) -> list[str]:
    """Return the warning, if any, about variations that can't be played."""
    if not causes:
        return []
    return [f"Left out {counted(len(causes), 'variation')}, beginning with this: {causes[0]}."]


def root_to_write(record: Record) -> Node:
    """Return a record's tree, such that its main line ends where the game does.

    What might have followed a resignation becomes a variation that repeats the last move.
    """
    tree, moves = Tree(record.game, record.root), record.game.moves
    if not (record.root and moves and tree.node(moves).children):
        return tree.root
    root = parent = last = copy(tree.root)
    for _ in moves:
        parent, last = last, copy(last.children[0])
        parent.children = (last, *parent.children[1:])
    again = Node(last.move)
    again.children, last.children = last.children, ()
    parent.children = (last, again, *parent.children[1:])
    return root
