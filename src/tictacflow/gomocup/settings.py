"""What a manager has said with `INFO`, and what follows from it for a move."""

import math
import re

from tictacflow.core import Cell
from tictacflow.core.rules import Variant
from tictacflow.gomocup.protocol import RULE_NUMBERS
from tictacflow.support.cores import usable_cores
from tictacflow.support.errors import TicTacFlowError

MIN_MEMORY, LEAST_TABLE, MOST_TABLE = 70 << 20, 1 << 20, 1 << 30

_MEMORY_BESIDE_TABLE = 77 << 20  # Counting the pages of libraries, which processes share.
_MEMORY_PER_THREAD = 3 << 20
_TABLE_PER_SECOND, _TABLE_PER_NODE = 16 << 20, 64
_DEFAULT_TURN = 1000  # Milliseconds, like every time in the protocol.
_MOVES_TO_COME = 15  # A move gets this share of the time left.
_SETTING = re.compile(
    r"(TIMEOUT_TURN|TIMEOUT_MATCH|TIME_LEFT|MAX_MEMORY|RULE|THREAD_NUM|MAX_NODE|MAX_DEPTH|HASH_SIZE)"
    r"\s+([-+]?[0-9]{1,20})"
)
_YIXIN_RENJU = 2  # To Piskvork this is a continuous game.
_VARIANTS: dict[int, Variant | None] = {5: "renju"}  # A manager may add exactly five to renju.
_VARIANTS |= {number: variant for variant, number in RULE_NUMBERS.items()}


class Settings:
    """Any value is taken. One that can't be met raises only when it is needed."""

    def __init__(self) -> None:
        self._values: dict[str, int] = {}
        self.is_yixin = False
        self.blocked: set[Cell] = set()  # Not to be chosen as the next move.

    def set(self, argument: str) -> None:
        """Take the words after `INFO`, in upper case. Unknown keys are ignored."""
        if setting := _SETTING.fullmatch(argument):
            self._values[setting[1]] = int(setting[2])

    def restart_clock(self) -> None:
        """Begin a game, with the whole of the match's time."""
        self._values.pop("TIME_LEFT", None)

    def spend(self, seconds: float) -> None:
        """Take a move's time off the clock, since not every manager keeps us told."""
        if self._time_left < math.inf:
            self._values["TIME_LEFT"] = int(self._time_left - 1000 * seconds)

    @property
    def variant(self) -> Variant | None:
        """The rule of the game."""
        rule = self._values.get("RULE", 0)
        if rule == _YIXIN_RENJU and self.is_yixin:
            return "renju"
        if rule not in _VARIANTS:
            raise TicTacFlowError(
                f"rule {rule} is not supported, only 0 (freestyle), 1 (exactly five) and 4 (renju)"
            )
        return _VARIANTS[rule]

    @property
    def seconds(self) -> float:
        """The time to think about the next move."""
        turn = self._values.get("TIMEOUT_TURN", _DEFAULT_TURN)
        allowed = min(turn, self._time_left / _MOVES_TO_COME) / 1000
        # The search may overrun a little, and the answer has yet to travel.
        return max(min(allowed * 0.95, allowed - 0.015), 0.001)

    def limit(self, key: str, otherwise: int) -> int:
        """Return MAX_NODE, MAX_DEPTH or HASH_SIZE, if it is set and is below `otherwise`."""
        value = self._values.get(key, 0)
        return value if 0 < value < otherwise else otherwise

    @property
    def threads(self) -> int:
        """How many threads to search with, as far as there are cores and memory for them."""
        wanted = min(self._values.get("THREAD_NUM", 1), usable_cores())
        return max(min(wanted, self._spare_memory // (2 * _MEMORY_PER_THREAD)), 1)

    @property
    def table_bytes(self) -> int:
        """The size for the table. A bigger one than a move can fill is only slower."""
        turn = max(self._values.get("TIMEOUT_TURN", _DEFAULT_TURN) // 1000, 1)
        spare = self._spare_memory - (self.threads - 1) * _MEMORY_PER_THREAD
        fillable = min(turn * _TABLE_PER_SECOND, self.limit("MAX_NODE", spare) * _TABLE_PER_NODE)
        allowed = self.limit("HASH_SIZE", MOST_TABLE >> 10) << 10
        return max(min(fillable, spare, allowed), LEAST_TABLE)

    @property
    def _spare_memory(self) -> int:
        limit = self._values.get("MAX_MEMORY", 0)
        if 0 < limit < MIN_MEMORY:
            raise TicTacFlowError(f"max_memory must be at least {MIN_MEMORY}")
        return limit - _MEMORY_BESIDE_TABLE if limit > 0 else 2 * MOST_TABLE

    @property
    def _time_left(self) -> float:
        whole = self._values.get("TIMEOUT_MATCH", math.inf)
        return self._values.get("TIME_LEFT", whole) if whole else math.inf
