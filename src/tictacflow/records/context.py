"""What a reader is told beside the file itself, and what it has had to assume."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tictacflow.core import Rules
from tictacflow.core.rules import board_of
from tictacflow.support.errors import RecordError

MOST_MOVES = 10_000_000
LONGEST_GAME = 2 * 26**2  # Every cell, and a pass between each two.


@dataclass
class Context:
    """`rules` are for a file that doesn't state its own. `assumed` and `moves` are of one game."""

    rules: Rules | None = None
    encoding: str | None = None
    most_moves: int = MOST_MOVES
    must_ask: bool = False  # Whether to refuse a game sooner than assume its rules.
    assumed: Rules | None = None
    moves: int = 0

    def unstated(self, usual: Rules, states_size: bool = True) -> Rules:
        """Return the rules of a game whose file names none: those given, or else the `usual`."""
        if self.rules is None:
            self.assumed = usual
            if self.must_ask:
                raise RecordError("its rules are needed")
            return usual
        if states_size and (usual.width, usual.height) != (self.rules.width, self.rules.height):
            resized = replace(usual, variant=self.rules.variant)
            raise RecordError(
                f"it is played on {board_of(usual)}, so its rules can't be {self.rules.name}, "
                f"but may be {resized.name}"
            )
        return self.rules

    def count_move(self) -> None:
        """Refuse a tree that has grown too big to hold."""
        self.moves += 1
        if self.moves > self.most_moves:
            raise RecordError(f"it is over the limit of {self.most_moves:,} moves")


def refuse_endless(length: int, read: Callable[[], object], most: int = 2 * LONGEST_GAME) -> None:
    """Stop gathering a game that is longer than any can be. Reading it names its first fault."""
    if length > most:
        read()
        raise RecordError("it holds more than any game can")
