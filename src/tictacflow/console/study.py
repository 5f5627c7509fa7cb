"""A place in a game's tree of variations, and the file that the tree can be saved to."""

from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from tictacflow.core import Cell, Game
from tictacflow.core.tree import Moves, Node
from tictacflow.records import Record, tree_of, with_tree, write_records
from tictacflow.support.errors import IllegalMoveError, TicTacFlowError
from tictacflow.support.files import writing
from tictacflow.support.text import counted, quoted

_WRITTEN_SUFFIXES = ".txt", ".sgf"


class Study:
    """`line` is the variation on show, from the start to its end, and `ply` the place in it."""

    def __init__(self, record: Record, ply: int = 0) -> None:
        self._record = record
        self.tree = tree_of(record)
        self.line = self.main_line = self.tree.line()
        self.ply = ply

    @property
    def moves(self) -> Moves:
        """The moves as far as the position on show."""
        return self.line[: self.ply]

    @property
    def game(self) -> Game:
        """The game that stands at the position on show."""
        return self.tree.game_at(self.moves)

    @property
    def node(self) -> Node:
        """The move on show, with its comment and the moves that follow it."""
        return self.tree.node(self.moves)

    @property
    def record(self) -> Record:
        """The whole study as it now stands."""
        return with_tree(self._record, self.tree)

    @property
    def record_of_line(self) -> Record:
        """The line on show as a game. If that is the game as it was played, it ends as that did."""
        is_played = self.line == self._record.game.moves
        return self._record if is_played else Record(self.tree.game_at(self.line))

    @property
    def fork(self) -> int | None:
        """How many moves the line on show shares with the main one, if it is another."""
        pairs = enumerate(zip_longest(self.line, self.main_line))
        return next((ply for ply, (ours, main) in pairs if ours != main), None)

    def stand_after(self, moves: Sequence[Cell]) -> None:
        """Go to a place in the tree, and on to its main continuation."""
        self.line, self.ply = self.tree.line(moves), len(moves)

    def go(self, ply: int) -> None:
        """Go to a move of the line on show."""
        if not 0 <= ply <= len(self.line):
            edge = "start" if ply < 0 else f"end, after {counted(len(self.line), 'move')}"
            raise IllegalMoveError(f"that is past the {edge}")
        self.ply = ply

    def play(self, move: Cell) -> None:
        """Follow the line if that is its next move, and otherwise branch off."""
        moves = (*self.moves, move)
        if self.line[: len(moves)] != moves:
            self.tree.add(moves)
            self.stand_after(moves)
        self.ply = len(moves)

    def switch(self, by: int) -> None:
        """Go to another of the moves that could stand in place of the one on show."""
        before = self.moves[:-1]
        moves = [child.move for child in self.tree.node(before).children]
        if not self.ply or len(moves) == 1:
            raise TicTacFlowError("this move has no variation")
        self.stand_after((*before, moves[(moves.index(self.moves[-1]) + by) % len(moves)]))


class StudyFile:
    """Saves a study to a new file, or back among the other games of the file that it came from."""

    def __init__(
        self, source: Path | None = None, games: Sequence[Record] = (), index: int = 0
    ) -> None:
        self._source, self._games, self._index = source, games, index
        self._written: list[Path] = []

    def save(self, record: Record, name: str) -> list[str]:
        """Write the study, and return what there is to say about that."""
        path = Path(name.strip("\"'")) if name else next(reversed(self._written), self._source)
        if path is None:
            raise TicTacFlowError("say where to save it, as in save study.txt")
        records = [record]
        with writing(path):
            exists = path.exists()
            is_source = exists and self._source and path.samefile(self._source)
        was_read_whole = not any(it.warnings for it in self._games)
        if is_source and was_read_whole and path.suffix.lower() in _WRITTEN_SUFFIXES:
            records = [*self._games[: self._index], record, *self._games[self._index + 1 :]]
        elif exists and path not in self._written:
            raise TicTacFlowError(
                f"{quoted(path, 200)} would be lost: choose a new name that ends in .txt or .sgf"
            )
        warnings = write_records(records, path)
        self._written.append(path)
        return [f"Saved to {quoted(path, 200)}.", *warnings]
