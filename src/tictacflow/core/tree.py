"""A study: a game with its variations and comments. A move's address is the moves that reach it."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tictacflow.core.cells import PASS, Cell
from tictacflow.core.game import Game
from tictacflow.core.outcome import Outcome
from tictacflow.support.errors import TicTacFlowError

Moves = tuple[Cell, ...]

# Whatever steers a terminal or reverses text, or can't be encoded. A line break and a tab may stay.
_UNSAFE = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")


class Node:
    """A move, and the moves that may follow it, the main one first. The root's move means nothing.

    `properties` are SGF's labels, marks and the like, kept as they were written.
    """

    __slots__ = ("children", "comment", "move", "properties")

    def __init__(self, move: Cell = PASS) -> None:
        self.move = move
        self.children: tuple[Node, ...] = ()
        self.comment = ""
        self.properties: dict[str, list[str]] | None = None

    def child(self, move: Cell) -> Node:
        """Return the child with this move, which is added if it is new."""
        for child in self.children:
            if child.move == move:
                return child
        self.children += (child := Node(move),)
        return child

    def walk(self) -> Iterator[tuple[int, Node]]:
        """Yield this node and all below it, each with its depth, and each before its children."""
        waiting = [(0, self)]
        while waiting:
            depth, node = waiting.pop()
            yield depth, node
            for child in reversed(node.children):
                waiting.append((depth + 1, child))


class Tree:
    """The lines of a study. It begins as one game, and every change to it can be undone."""

    def __init__(self, game: Game, root: Node | None = None) -> None:
        self.root = node = root or Node()
        self._played = game
        self._history: list[tuple[Moves, list[tuple[Node, tuple[Node, ...], str]]]] = []
        for move in game.moves:
            parent, node = node, node.child(move)
            _put_first(parent, node)

    def node(self, moves: Sequence[str]) -> Node:
        """Return the node that these moves reach."""
        nodes = self._along(moves)
        if len(nodes) <= len(moves):
            raise TicTacFlowError("that line is not in the study")
        return nodes[-1]

    def line(self, moves: Sequence[Cell] = ()) -> Moves:
        """Return these moves, and then the main continuation to its end."""
        line, node = list(moves), self.node(moves)
        while node.children:
            node = node.children[0]
            line.append(node.move)
        return tuple(line)

    def game_at(self, moves: Sequence[str]) -> Game:
        """Return a new game after these moves. Play may go on in it even past a resignation."""
        played = self._played
        game = Game(played.rules, max_moves=played.max_moves, start=played.start)
        for move in moves:
            game.play(move)
        return game

    def main_game(self) -> Game:
        """Return the main line as a game. If it begins with the game as played, it ends as that."""
        line, moves = self.line(), self._played.moves
        is_kept = self._played.outcome and line[: len(moves) or None] == moves
        return self._played if is_kept else self.game_at(line)

    def add(self, moves: Sequence[str]) -> None:
        """Add a line, given from the start, as far as it is new. It must be legal."""
        line = self.game_at(moves).moves
        if len(nodes := self._along(line)) <= len(line):
            self._remember(line[: len(nodes) - 1])
            node = self.root
            for move in line:
                node = node.child(move)

    def promote(self, moves: Sequence[Cell]) -> None:
        """Make the line through these moves the main one."""
        nodes = self._remember(moves)
        for parent, child in pairwise(nodes):
            _put_first(parent, child)

    def delete(self, moves: Sequence[Cell]) -> None:
        """Remove the last of these moves, with all that follows it."""
        if not moves:
            raise TicTacFlowError("there is no move to delete at the start")
        *_, parent, node = self._remember(moves)
        parent.children = tuple(child for child in parent.children if child is not node)

    def comment(self, moves: Sequence[Cell], text: str) -> None:
        """Set the comment on the last of these moves, or with no moves on the start."""
        self._remember(moves)[-1].comment = plain_text(text).strip()

    def undo(self) -> Moves:
        """Take back the last change, and return the place where it was made."""
        if not self._history:
            raise TicTacFlowError("there is no change to undo")
        moves, states = self._history.pop()
        for node, children, comment in states:
            node.children, node.comment = children, comment
        return moves

    def _along(self, moves: Sequence[str]) -> list[Node]:
        """Return the root, and a node for each of the moves until one is missing."""
        nodes = [self.root]
        for move in moves:
            if not (found := [child for child in nodes[-1].children if child.move == move]):
                break
            nodes += found
        return nodes

    def _remember(self, moves: Sequence[Cell]) -> list[Node]:
        self.node(moves)
        nodes = self._along(moves)
        self._history.append((tuple(moves), [(it, it.children, it.comment) for it in nodes]))
        return nodes


class Cursor(Game):
    """A game that leaves its moves in a tree, and can step back at no cost to try others."""

    def __init__(self, empty: Game) -> None:
        super().__init__(empty.rules, max_moves=empty.max_moves, start=empty.start)
        self.nodes = [Node()]  # From the root to where it stands.
        self._positions = [self.start]

    def play(self, move: str) -> None:
        Game.play(self, move)
        self._positions.append(self._position)
        self.nodes.append(self.nodes[-1].child(self._moves[-1]))

    def back_to(self, plies: int) -> None:
        """Stand after so many of the moves played."""
        if plies < len(self._moves):
            if self.rules.style:
                self._repetitions.subtract(self._positions[plies + 1 :])
            del self._moves[plies:], self._positions[plies + 1 :], self.nodes[plies + 1 :]
            self._position, self._outcome = self._positions[-1], None

    def game(self) -> Game:
        """Return an ordinary game that stands here."""
        game = Game(self.rules, max_moves=self.max_moves, start=self.start)
        game._position, game._moves, game._outcome = self._position, self._moves[:], self._outcome
        game._repetitions = Counter() if self._outcome else +self._repetitions
        return game

    def _end(self, outcome: Outcome) -> None:
        self._outcome = outcome  # The repetitions stay counted, for the way back.


def plain_text(text: str) -> str:
    """Return a user's text without the characters that would make it more than text."""
    return _UNSAFE.sub("", text)


def _put_first(parent: Node, child: Node) -> None:
    if parent.children[0] is not child:
        parent.children = (child, *(other for other in parent.children if other is not child))
