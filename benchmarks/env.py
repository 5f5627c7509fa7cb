"""Steps a second of our environment on `classic`, beside PettingZoo's own tic-tac-toe.

Both have the same three wrappers and play the same random games. PettingZoo's needs pygame.
"""

import random
import time

from pettingzoo import AECEnv
from pettingzoo.classic.tictactoe import tictactoe

from tictacflow.env import env

GAMES = 300
ROUNDS = 10


def steps_a_second(environment: AECEnv) -> float:
    luck, steps = random.Random(1), 0
    began = time.process_time()
    for _ in range(GAMES):
        environment.reset()
        for _agent in environment.agent_iter():
            observation, _, terminated, truncated, _ = environment.last()
            legal = observation["action_mask"].nonzero()[0]
            environment.step(None if terminated or truncated else luck.choice(legal.tolist()))
            steps += 1
    return steps / (time.process_time() - began)


def main() -> None:
    environments = {
        "Ours, `classic`": env("classic"),
        "PettingZoo's `tictactoe_v3`": tictactoe.env(),
        "Ours, `flow`": env("flow"),
    }
    best = dict.fromkeys(environments, 0.0)
    for _ in range(ROUNDS):  # In turn, so that a busy moment favours none of them.
        for name, environment in environments.items():
            best[name] = max(best[name], steps_a_second(environment))
    print("| Environment | Steps a second |\n|---|---|")
    for name, rate in best.items():
        print(f"| {name} | {round(rate, -2):,.0f} |")


if __name__ == "__main__":
    main()
