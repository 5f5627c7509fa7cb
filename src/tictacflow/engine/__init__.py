"""The best move within a limit, on any board. `docs/engine.md` explains how it works.

Read in this order: patterns, state, board, evaluation, threats, moves, table, search, searcher.
"""

from tictacflow.engine.attacker import Attacker
from tictacflow.engine.pool import (
    borrow,
    forget,
    limit_table,
    load,
    make_code_elsewhere,
    think,
    warm_up,
)
from tictacflow.engine.request import Limits, Line, Request
from tictacflow.engine.searcher import Searcher
