"""Advice counts a game's repetitions and its move limit."""

import random
import threading
from functools import cache

import pytest

from tictacflow import Computer, Game, Rules, analyse, review_game
from tictacflow.coach import analyse_moves

CYCLE = "c1 b2 c2 c3 a1 b1 b3 a2 "


def played(name, moves, max_moves=None):
    game = Game(Rules.parse(name), max_moves=max_moves)
    for move in moves.split():
        game.play(move)
    return game


def test_a_move_that_repeats_for_the_third_time_is_a_draw():
    game = played("flow", 2 * CYCLE + "c1 b2 c2 c3 a1")
    assert analyse(game.position).move == "b1"
    assert analyse_moves(game)["b1"].value == "draw"
    assert analyse(game).value != "win" or analyse(game).move != "b1"
    game.play("b1")
    assert game.outcome.reason == "repetition"
    assert review_game(game)[-1].after.value == "draw"


def test_a_win_after_the_move_limit_is_no_win():
    assert [it.verdict for it in review_game(played("classic", "b2 a2", 2))] == ["good", "good"]
    assert analyse(played("flow", "", 8)).value == "draw"
    assert analyse(played("flow", "", 9)).value == "win"
    assert analyse(played("gomoku", "h8 a1 i8 a3 j8 a5", 8), 0.05).value == "unknown"


def games_with_repetitions(name, count):
    """Yield games that have gone round a cycle twice, and end within 9 more moves."""
    dice = random.Random(name)
    while count:
        moves, positions = [], [Rules.parse(name).start()]
        while not positions[-1].outcome and positions[-1] not in positions[:-1]:
            quiet = [m for m in positions[-1].legal_moves if not positions[-1].play(m).outcome]
            moves.append(dice.choice(quiet or positions[-1].legal_moves))
            positions.append(positions[-1].play(moves[-1]))
        if not positions[-1].outcome and len(moves) < 60:
            cycle = moves[positions.index(positions[-1]) :]
            moves += cycle[: len(cycle) - dice.randint(1, 3)]
            count -= 1
            yield played(name, " ".join(moves), len(moves) + 9)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["3x3k3-flow3", "4x2k3-vanish3"])
def test_values_agree_with_playing_the_game_out(name):
    changed = 0
    for game in games_with_repetitions(name, 12):
        drawn = {position for position, times in game.repetitions.items() if times == 2}

        @cache
        def score(position, move, ply, drawn=frozenset(drawn)):
            after = position.play(move)
            if after.outcome or after in drawn or ply == 9:
                return 100 - ply if after.outcome and after.outcome.winner else 0
            return -max(score(after, reply, ply + 1) for reply in after.legal_moves)

        values = analyse_moves(game, 60)
        truth = {move: score(game.position, move, 1) for move in game.position.legal_moves}
        assert {m: it.score * (100 - (it.plies or 0)) for m, it in values.items()} == truth
        assert truth[Computer(seconds=60)(game)] == max(truth.values())
        plain = analyse_moves(game.position, 60)
        changed += any(it.plies and it.plies <= 9 and it != values[m] for m, it in plain.items())
    assert changed >= 3


def test_the_engine_takes_a_repetition_when_it_would_lose():
    cycle = "a1 e1 b1 e3 c1 e5 a3 g7 b3 g1 c3 g3 "  # Then X has two rows of three.
    game = played("7x7k4-vanish4", 2 * cycle + cycle.rsplit(maxsplit=5)[0])
    stop = threading.Event()

    def stop_once_seen(analysis):
        if any(line.move == "g7" for line in analysis.lines):
            stop.set()

    found = analyse(game, 60, lines=20, stop=stop, on_update=stop_once_seen)
    assert [line.value for line in found.lines if line.move == "g7"] == ["draw"]
