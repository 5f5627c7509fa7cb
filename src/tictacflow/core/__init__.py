"""The rules of every game, in plain Python. All the fast code is tested against them.

Read `rules.py` and `position.py` first, and then `game.py` and `match.py`.
"""

from tictacflow.core.cells import PASS, Cell
from tictacflow.core.game import Game
from tictacflow.core.labels import Labels
from tictacflow.core.match import Match, Player
from tictacflow.core.outcome import Outcome
from tictacflow.core.position import Position, Rules
from tictacflow.core.rules import Mark
from tictacflow.core.swap2 import Swap2
