"""How many of the mistakes that review flags without a proof are real.

Where the solver knows the truth, review is run without it. Gomoku has no such truth, so there a
search 50 times as long stands in for it.
"""

import random
from collections import Counter
from unittest.mock import patch

from tictacflow import Computer, Game, Position, Rules, analyse, review_game, solve
from tictacflow.coach.review import Verdict

SECONDS = 0.02
GAMES = {"4x4k4-flow4": 4, "5x5k4": 10, "6x6k4": 10, "gomoku": 48}
RANKS = {"loss": -1, "draw": 0, "win": 1}
LEADING = 0.5
LONGEST = 50  # The game is left unfinished then: `truth` would know nothing of a move limit.


def played(rules: Rules, seed: int) -> Game:
    dice, game = random.Random(seed), Game(rules)
    players = [Computer(level, seed=seed) for level in ("easy", "medium", "medium", "hard", "hard")]
    while not game.outcome and len(game.moves) < LONGEST:
        game.play(dice.choice(players)(game))
    return game


def truth(position: Position) -> int:
    """Return 1, 0 or -1 for the player to move."""
    if position.outcome or len(position.rules.cells) < 100:
        return RANKS[solve(position).value]
    score = analyse(position, 50 * SECONDS).score
    return (score > LEADING) - (score < -LEADING)


def is_real(position: Position, verdict: Verdict) -> bool:
    return -truth(position.play(verdict.move)) < truth(position)


def main() -> None:
    for name, games in GAMES.items():
        counts: Counter[str] = Counter()
        for game in (played(Rules.parse(name), seed) for seed in range(games)):
            with patch("tictacflow.solver.solve_moves_quickly", return_value=None):
                verdicts = review_game(game, SECONDS)
            for position, verdict in zip(game.positions(), verdicts, strict=False):
                if verdict.kind:
                    label = (
                        "proven" if verdict.proven else "likely" if verdict.better else "unclear"
                    )
                    counts[label] += 1
                    counts[f"real {label}"] += is_real(position, verdict)
        labels = ("proven", "likely", "unclear")
        shares = (f"{it} {counts[f'real {it}']} of {counts[it]}" for it in labels)
        print(f"{name}, real mistakes: {', '.join(shares)}", flush=True)


if __name__ == "__main__":
    main()
