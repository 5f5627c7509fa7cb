"""Work that needs the computer. A job pickles, so a front end may run it in any process."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from tictacflow.core import Rules
from tictacflow.service import limits
from tictacflow.support.deadline import Stop
from tictacflow.support.errors import TicTacFlowError

# A "quick" job is over in a moment. A "search" takes the time that it is given, and still answers
# if it is stopped early. A "long" one takes many seconds, and is of no use unless it finishes.
Lane = Literal["quick", "search", "long"]

_QUICKLY_SOLVED_CELLS = 9


@dataclass(frozen=True, slots=True)
class Job:
    """`work` takes the seconds and the stop. It holds copies, which can't change while it waits.

    A job for the computer's own turn names its match, and in `for_state` what it was asked about.
    """

    work: Callable[[float, Stop | None], Any]
    lane: Lane
    seconds: float = limits.THINKING_SECONDS
    match_id: str | None = None
    for_state: tuple[int, bool] | None = None

    def run(self, stop: Stop | None = None) -> Any:
        """Return the result for `Api.finish`, which is the error itself if the input was bad."""
        try:
            return self.work(self.seconds, stop)
        except TicTacFlowError as error:
            return error


def lane_for(rules: Rules, level: str | None = "best") -> Lane:
    """Return the lane for one decision: only `best` searches against the clock, on a big board."""
    return "search" if level == "best" and len(rules.cells) > _QUICKLY_SOLVED_CELLS else "quick"
