"""Ways into the compiled board, for tests only."""

from tictacflow.engine.board import play, undo
from tictacflow.engine.evaluation import update_sums
from tictacflow.engine.fouls import is_foul
from tictacflow.engine.state import State
from tictacflow.kernels import entry


@entry
def step_forward(s: State, cell: int) -> None:
    play(s, cell)
    update_sums(s)


@entry
def step_back(s: State) -> None:
    undo(s)


@entry
def fouls(s: State, cell: int) -> int:
    return is_foul(s, cell)
