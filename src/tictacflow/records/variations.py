"""The moves of our records, as in chess's PGN: `b2 b1 {A comment.} (a1 c3) a1`."""

import re
from collections.abc import Iterator

from tictacflow.core import Cell, Game, Labels
from tictacflow.core.tree import Cursor, Node
from tictacflow.records.context import Context
from tictacflow.records.moves import MOVE_NUMBER, replay, split_moves
from tictacflow.records.trees import MAX_DEPTH, add_comment
from tictacflow.support.errors import RecordError

# A comment's text, up to its closing brace or the end of the line.
_TEXT = r"((?:[^\\}]++|\\.?|(?!))*+)(\}?)"
_TOKEN = re.compile(rf"\{{{_TEXT}|([()])|((?:{MOVE_NUMBER.pattern}|[^(){{]|(?!))++)")
_ESCAPES = {"\\": "\\\\", "}": "\\}", "\n": "\\n"}
_UNESCAPED = {escape: character for character, escape in _ESCAPES.items()}
_ESCAPING = str.maketrans(_ESCAPES)
_MOVES_PER_LINE = 20


def ends_in_comment(line: str) -> bool:
    """Tell whether a line of moves leaves a comment open."""
    return "{" in line and any(not it[2] for it in re.finditer(rf"\{{{_TEXT}", line))


def write(root: Node) -> Iterator[str]:
    """Yield the lines that hold a tree."""
    if root.comment:
        yield _braced(root.comment)
    words: list[str] = []
    waiting: list[Node | str] = [root]
    while waiting:
        item = waiting.pop()
        if item == ")":
            words[-1] += ")"
        elif len(words) == _MOVES_PER_LINE and (isinstance(item, str) or item.children):
            yield " ".join(words)
            words = []
            waiting.append(item)
        elif isinstance(item, str):
            words.append(item)
        elif item.children:
            main, *others = item.children
            words.append(_word(main))
            waiting.append(main)
            for other in reversed(others):
                waiting += ")", other, f"({_word(other)}"
    if words:
        yield " ".join(words)


def _word(node: Node) -> str:
    return f"{node.move} {_braced(node.comment)}" if node.comment else node.move


def _braced(comment: str) -> str:
    return f"{{{comment.translate(_ESCAPING)}}}"


class Reader:
    """Plays the moves of a record, a line at a time."""

    def __init__(self, empty: Game, context: Context) -> None:
        self.cursor = Cursor(empty)
        self._context = context
        self._labels = Labels(empty.rules)
        self._forks: list[tuple[int, Cell]] = []  # Where each open variation began, and instead of.
        self._early = Node()  # Holds a comment that comes before a variation's first move.

    def read(self, line: str) -> None:
        """Take in a line, whose comments must all be closed."""
        for token in _TOKEN.finditer(line):
            if token[4]:
                for move in split_moves(token[4]):
                    self._play(move)
            elif token[3]:
                self._open() if token[3] == "(" else self._close()
            elif not token[2]:
                raise RecordError("a comment has no closing brace")
            else:
                text = re.sub(r"\\.", lambda found: _UNESCAPED.get(found[0], found[0]), token[1])
                add_comment(self._early if self._awaits_move else self.cursor.nodes[-1], text)

    def finish(self) -> Game:
        """Return the main line."""
        if self._forks:
            raise RecordError("a variation has no closing parenthesis")
        return self.cursor.game()

    @property
    def _awaits_move(self) -> bool:
        return bool(self._forks) and self._forks[-1][0] == len(self.cursor.nodes) - 1

    def _play(self, move: str) -> None:
        self._context.count_move()
        replay(self.cursor, move, self._labels)
        if self._early.comment:
            add_comment(self.cursor.nodes[-1], self._early.comment)
            self._early = Node()

    def _open(self) -> None:
        nodes = self.cursor.nodes
        if len(nodes) == 1 or self._awaits_move:
            raise RecordError("a variation must follow the move that it replaces")
        if len(self._forks) == MAX_DEPTH:
            raise RecordError(f"variations are nested over {MAX_DEPTH} deep")
        self._forks.append((len(nodes) - 2, nodes[-1].move))
        self.cursor.back_to(len(nodes) - 2)

    def _close(self) -> None:
        if not self._forks or self._awaits_move:
            raise RecordError("this ')' closes no variation with a move in it")
        plies, replaced = self._forks.pop()
        self.cursor.back_to(plies)
        self.cursor.play(replaced)
