"""How far review can be trusted, on games of gomoku, standard and renju that are made from seeds.

    chances   Of positions given some chance, how many are won?
    planted   Is one bad move, in a level game between strong players, named as the deciding one?
    slides    In games between middling players, does a search 50 times as long agree?

The clock counts only this process's time, so other work on the machine changes nothing.
"""

import argparse
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator

from tictacflow import Computer, Game, Rules
from tictacflow.coach.account import Account, account_of
from tictacflow.coach.review import Review, review
from tictacflow.coach.thinking import chance_of
from tictacflow.core.game import game_after
from tictacflow.engine import Limits, Line, Request, think

GAMES = ("gomoku", "standard", "renju")
STRONG_NODES, JUDGING_NODES = 15_000, 100_000
LEVEL, BAD = 0.15, 0.15  # A level position is so near to a half, and a bad move leaves less.
LONGEST, LONGER = 90, 50


def search(game: Game, nodes: int, seed: int = 0) -> Line:
    return think(Request(game.position, Limits(nodes=nodes, remembers=False), seed=seed))[0]


def is_level(game: Game, nodes: int) -> bool:
    return not game.outcome and abs(chance_of(search(game, nodes)) - 0.5) < LEVEL


def level_opening(seed: int) -> Game:
    """Scatter four stones near the centre, until they are level. The seed picks the rules too."""
    dice, rules = random.Random(seed), Rules.parse(GAMES[seed % len(GAMES)])
    near = [cell for cell in rules.cells if max(abs(cell.row - 7), abs(cell.column - 7)) <= 4]
    while True:
        game = Game(rules)
        for cell in dice.sample(near, 4):
            game.play(cell)
        if is_level(game, 1000) and is_level(game, STRONG_NODES):
            return Game(rules, start=game.position)


def play_strongly(game: Game, until: int, seed: int) -> Iterator[tuple[str, float]]:
    """Play on, and yield each mover with their chance, unless that is proven."""
    while not game.outcome and len(game.moves) < until:
        line = search(game, STRONG_NODES, seed)
        if not line.plies:
            yield game.position.turn, chance_of(line)
        game.play(line.moves[0])


def planted_game(seed: int) -> tuple[Game, int]:
    """Return a game that was lost by a plausible but bad move, and that move's number."""
    dice = random.Random(seed)
    while True:
        game = level_opening(dice.randrange(10**6) * len(GAMES) + seed % len(GAMES))
        list(play_strongly(game, dice.randint(4, 16), seed))
        if not is_level(game, JUDGING_NODES):
            continue
        best = game_after(game, len(game.moves))
        best.play(search(game, JUDGING_NODES).moves[0])
        if not is_level(best, JUDGING_NODES):
            continue
        planter, number = game.position.turn, len(game.moves) + 1
        for level in ("medium", "medium", "4", "3", "easy"):
            tried = game_after(game, number)
            tried.play(Computer(level, 60, dice.getrandbits(32))(game))
            if all(
                not tried.outcome and chance_of(search(tried, nodes)) > 1 - BAD
                for nodes in (STRONG_NODES, JUDGING_NODES)
            ):
                list(play_strongly(tried, LONGEST, seed))
                if tried.outcome and tried.outcome.winner is planter.other:
                    return tried, number
                break


def middling_game(seed: int) -> Game:
    dice, game = random.Random(seed), level_opening(seed)
    players = [Computer(dice.choice(["medium", "6", "hard"]), 60, seed + side) for side in (0, 1)]
    while not game.outcome and len(game.moves) < LONGEST:
        game.play(players[len(game.moves) % 2](game))
    return game


def span(account: Account) -> range:
    """Return the moves that an account blames."""
    return range(min(account.moves), max(account.moves) + 1) if account.moves else range(0)


def compare(quick: Review, long: Review) -> Counter[str]:
    """Count the mistakes that each finds, and whether they blame the same part of the game."""
    pairs = list(zip(quick.verdicts, long.verdicts, strict=True))
    ours, theirs = account_of(quick), account_of(long)
    blamed = set(span(ours)) & set(span(theirs)) if theirs.moves else ours.kind == theirs.kind
    return Counter(
        games=1,
        agreed=bool(blamed),
        called=sum(bool(one.better) for one, _ in pairs),
        real=sum(bool(other.better) for _, other in pairs),
        both=sum(bool(one.better and other.better) for one, other in pairs),
        graded=sum(bool(one.better and other.grade) for one, other in pairs),
    )


def chances(seeds: range, seconds: float) -> None:
    results = defaultdict(list)
    for seed in seeds:
        game = level_opening(seed)
        given = list(play_strongly(game, LONGEST, seed))
        winner = game.outcome and game.outcome.winner
        for mark, chance in given:
            won = 0.5 if winner is None else float(winner is mark)
            results[round(max(chance, 1 - chance), 1)].append(won if chance >= 0.5 else 1 - won)
    for chance, wins in sorted(results.items()):
        print(f"given {chance:.0%}: {sum(wins) / len(wins):.0%} won, of {len(wins):,} positions")


def planted(seeds: range, seconds: float) -> None:
    for seed in seeds:
        game, number = planted_game(seed)
        found = review(game, seconds)
        named, grade = account_of(found).decided == number, found.verdicts[number - 1].grade
        print(f"{game.rules.name} {seed}: {'named' if named else 'not named'}, {grade}", flush=True)


def slides(seeds: range, seconds: float) -> None:
    total: Counter[str] = Counter()
    for game in map(middling_game, seeds):
        total += compare(review(game, seconds), review(game, LONGER * seconds))
        print(
            "{both} of {called} confirmed ({graded} as at least inaccuracies), {both} of {real} "
            "found, the same moves blamed in {agreed} of {games} games".format_map(total),
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    stages = {stage.__name__: stage for stage in (chances, planted, slides)}
    parser.add_argument("stage", choices=stages)
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1000, help="Tuning used those below 1,000.")
    parser.add_argument("--time", type=float, default=1)
    options = parser.parse_args()
    time.perf_counter = time.process_time
    stages[options.stage](range(options.seed, options.seed + options.games), options.time)


if __name__ == "__main__":
    main()
