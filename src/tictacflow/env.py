"""Any game as a PettingZoo environment, for reinforcement learning. It needs the extra `rl`."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tictacflow.core import Cell, Game, Mark, Rules
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import quoted

try:
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"tictacflow.env needs {error.name}, from the extra 'rl': pip install \"tictacflow[rl]\"",
        name=error.name,
    ) from None

__all__ = ["env"]

_AGENTS = {Mark.X: "player_0", Mark.O: "player_1"}
_CUT_SHORT = ("repetition", "move limit")  # Draws by history, which no observation shows.


def env(
    game: str | Rules = "flow", *, render_mode: str | None = None, max_moves: int | None = None
) -> AECEnv:
    """Return an AEC environment, wrapped as PettingZoo's own board games are.

    An action is `row * width + column`. A win earns 1 and a loss -1. An illegal move ends the game
    and earns -1, and the opponent 0.
    """
    rules = game if isinstance(game, Rules) else Rules.parse(game)
    bare = _Environment(rules, render_mode, max_moves)
    refereed = wrappers.TerminateIllegalWrapper(bare, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(refereed))


class _Environment(AECEnv):  # type: ignore[misc]
    """Observations are planes of 0 and 1: the observer's marks, and then the opponent's.

    Where marks vanish, each player has a plane for each age, the newest mark's first.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "tictacflow_v0",
        "render_modes": ["human", "ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, render_mode: str | None, max_moves: int | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise TicTacFlowError(f"render_mode must be human or ansi, not {quoted(render_mode)}")
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS.values())
        self._game = Game(rules, max_moves=max_moves)
        self._cells = rules.cells
        self._actions = {cell: action for action, cell in enumerate(rules.cells)}
        self._ages = min(rules.marks or 1, (len(rules.cells) + 1) // 2)
        self._shape = (rules.height, rules.width, 2 * self._ages)
        self._planes = np.zeros(self._shape, np.int8)  # X's, and then O's.
        order = np.arange(2 * self._ages)
        self._views = {_AGENTS[Mark.X]: order, _AGENTS[Mark.O]: np.roll(order, self._ages)}
        self.action_spaces = {agent: spaces.Discrete(len(rules.cells)) for agent in self._views}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, self._shape, np.int8),
                action_mask=spaces.Box(0, 1, (len(rules.cells),), np.int8),
            )
            for agent in self._views
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. There is no chance in it, and so nothing to seed."""
        self._game = Game(self._game.rules, max_moves=self._game.max_moves)
        self._planes.fill(0)
        self.agents = self.possible_agents.copy()
        self.agent_selection = _AGENTS[Mark.X]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        mask = bytearray(len(self._cells))  # Quicker to fill one by one than an array.
        if agent == self.agent_selection:
            for cell in self._game.position.legal_moves:
                mask[self._actions[cell]] = 1
        return {
            "observation": self._planes.take(self._views[agent], axis=2),
            "action_mask": np.frombuffer(mask, np.int8),
        }

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        assert action is not None
        self._play(self._cells[action])
        self.agent_selection = _AGENTS[self._game.position.turn]
        if outcome := self._game.outcome:
            ended = self.truncations if outcome.reason in _CUT_SHORT else self.terminations
            ended.update(dict.fromkeys(self.agents, True))
            if outcome.winner:
                self.rewards = {_AGENTS[outcome.winner]: 1, _AGENTS[outcome.winner.other]: -1}
                self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        if self.render_mode == "ansi":
            return str(self._game.position)
        if self.render_mode == "human":
            print(self._game.position, end="\n\n")
        else:
            logger.warn("render() shows nothing without a render_mode: human or ansi")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _play(self, move: Cell) -> None:
        """Make a move, and bring the mover's planes up to date."""
        mover = self._game.position.turn
        self._game.play(move)
        first = 0 if mover is Mark.X else self._ages
        if not self._game.rules.style:
            self._planes[move.row, move.column, first] = 1
            return
        self._planes[:, :, first : first + self._ages] = 0
        # A win in flow leaves one mark more than is kept. It shares the oldest plane.
        for age, cell in enumerate(reversed(self._game.position.marks(mover))):
            self._planes[cell.row, cell.column, first + min(age, self._ages - 1)] = 1
