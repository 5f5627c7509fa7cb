import json
import os
import random
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from commands import run
from hypothesis import given, settings
from strategies import after, any_game, any_rules

from tictacflow import Computer, Game, Mark, Rules, TicTacFlowError, analyse, solve, solve_moves
from tictacflow.coach import analyse_moves, hint, swap2_decision
from tictacflow.coach.tactics import winning_cells
from tictacflow.core import Swap2
from tictacflow.core.position import after_pass
from tictacflow.engine import Limits, Request, think

pytestmark = pytest.mark.slow

LEVELS = ["easy", "medium", "hard", "best"]


def beginner(seed):
    """Takes wins, blocks threats, and otherwise plays anywhere."""
    dice = random.Random(seed)

    def choose(position):
        urgent = winning_cells(position, position.turn) or winning_cells(
            position, position.turn.other
        )
        return dice.choice(urgent or position.legal_moves)

    return choose


def play(name, crosses, noughts):
    game = Game(Rules.parse(name))
    while not game.outcome:
        game.play((crosses if game.position.turn is Mark.X else noughts)(game.position))
    return game


def results(name, bot, rival, games):
    """Return 1, 0.5 or 0 for each game of `bot`, which starts every other one."""
    marks = [Mark.O if number % 2 else Mark.X for number in range(games)]
    played = [
        play(name, bot, rival) if mark is Mark.X else play(name, rival, bot) for mark in marks
    ]
    return [
        {mark: 1, None: 0.5}.get(g.outcome.winner, 0) for g, mark in zip(played, marks, strict=True)
    ]


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_takes_a_win(level):
    assert Computer(level, seed=1)(after("classic", "a1 b1 c1 b2 a3")) == "b3"


@pytest.mark.parametrize("level", LEVELS[2:])
def test_it_resists_when_lost(level):
    assert Computer(level, seed=1)(after("classic", "a1 b1 b2")) == "c3"


@pytest.mark.parametrize("name", ["classic", "flow"])
def test_a_beginner_often_beats_easy(name):
    assert results(name, beginner(1), Computer("easy", seed=2), 300).count(1) >= 100


@pytest.mark.parametrize(("lower", "higher"), [("easy", "medium"), ("medium", "hard")])
def test_each_level_beats_the_one_below(lower, higher):
    assert sum(results("gomoku", Computer(higher, 9, 1), Computer(lower, 9, 2), 30)) >= 21


@pytest.mark.parametrize("level", LEVELS[:3])
def test_games_vary_and_a_seed_repeats_one(level):
    def moves(seed):
        bot = Computer(level, seconds=9, seed=seed)
        return play("9x9k5", bot, bot).moves

    assert moves(1) == moves(1)
    assert len({moves(seed) for seed in range(5)}) == 5


@pytest.mark.parametrize("name", ["classic", "flow", "vanish"])
def test_best_is_perfect_where_the_solver_answers(name):
    best = Computer("best", seed=3)
    for seed in range(5):
        for position in play(name, beginner(seed), beginner(seed + 9)).positions():
            if not position.outcome:
                chosen, truth = solve_moves(position)[best(position)], solve(position)
                assert (chosen.value, chosen.plies) == (truth.value, truth.plies)


def test_best_sets_traps():
    # Against a corner, seven of eight replies lose; against the centre or an edge, four.
    assert {Computer(seed=seed)(after("classic")) for seed in range(30)} == {"a1", "c1", "a3", "c3"}


@settings(max_examples=25)
@given(any_game(any_rules(26, variants=True).filter(lambda rules: len(rules.cells) > 64)))
def test_any_big_board_gets_a_legal_move(game):
    position = [position for position in game.positions() if not position.outcome][-1]
    for level in LEVELS:
        assert Computer(level, seconds=0.02)(position) in position.legal_moves
    found = analyse(position, seconds=0.02)
    assert position.play(*found.variation) != position
    assert found.variation[0] == found.move
    assert (abs(found.score) == 1) == (found.value in ("win", "loss"))


@given(any_game(any_rules(variants=True)))
def test_winning_cells_are_those_that_win(game):
    position = [position for position in game.positions() if not position.outcome][-1]
    for mark in Mark:
        if None in map(position.__getitem__, position.rules.cells):
            turned = position if mark is position.turn else after_pass(position)
            wins = [c for c in turned.legal_moves if (end := turned.play(c).outcome) and end.line]
            assert winning_cells(position, mark) == wins


def test_threads_do_not_disturb_each_other():
    positions = [after("gomoku", "h8 a1 i8 a3 j8 a5"), after("9x9k4", "e5 a1 f5 a9")] * 3
    with ThreadPoolExecutor(3) as pool:
        assert [found.plies for found in pool.map(analyse, positions)] == [3] * 6


@pytest.mark.skipif(os.name == "nt", reason="Windows can't send Ctrl-C to one process")
def test_ctrl_c_stops_a_search():
    analyse(after("gomoku", "h8"), seconds=0.01)
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        analyse(after("gomoku", "h8"), seconds=3600)
    assert analyse(after("gomoku", "h7"), seconds=0.01).value == "unknown"


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.windows
def test_a_search_deepens_until_it_is_stopped(threads):
    stop, updates, position = threading.Event(), [], after("gomoku", "h7 i8")

    def note(found):
        updates.append(found)
        if len(updates) == 8:
            stop.set()

    found = analyse(position, float("inf"), lines=3, threads=threads, stop=stop, on_update=note)
    assert len(updates) == 8
    assert len({line.move for line in found.lines}) == 3
    assert found.lines[0] == found
    assert [line.score for line in found.lines] == sorted(it.score for it in found.lines)[::-1]
    assert all(len(line.variation) >= 7 and position.play(*line.variation) for line in found.lines)


def test_a_proven_line_is_given_to_its_end():
    wins = (Path(__file__).parents[1] / "engine" / "forced_wins.txt").read_text().splitlines()
    for position in (after("gomoku", wins[n].split(maxsplit=1)[1]) for n in (0, 2, 4)):
        stop = threading.Event()
        found = analyse(position, 60, stop=stop, on_update=lambda it, s=stop: it.plies and s.set())
        assert position.play(*found.variation).outcome.winner is position.turn
    lines = analyse(after("flow"), lines=3).lines
    assert [(line.value, len(line.variation)) for line in lines] == [("win", 9)] + [
        ("loss", 10)
    ] * 2


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_fouls_even_to_block_a_four(level):
    position = Rules.parse("renju").position(
        ["f8", "g8", "h9", "h10", "c3"], ["d4", "e5", "f6", "g7"]
    )
    assert position.fouls == ("h8",)
    assert all(Computer(level, 0.05, seed)(position) != "h8" for seed in range(8))


def test_white_wins_by_forcing_a_foul():
    black, white = ["f8", "g8", "h9", "h10", "c3"], ["d4", "e5", "f6"]
    advice = hint(Rules.parse("renju").position(black, white, Mark.O), 60)
    assert (advice.analysis.move, advice.analysis.value) == ("g7", "win")
    assert "only a foul can block" in advice.reason


def test_in_swap2_it_places_the_stones_due_and_takes_the_better_side():
    opening = Swap2(Rules.parse("20x20k5"))
    assert opening.play(*swap2_decision(opening, 0.1, seed=1)).choices
    opening = Swap2(Rules.parse("standard"))
    assert swap2_decision(opening.play("h8", "a1", "i8"), 0.1) == ("X",)
    assert swap2_decision(opening.play("a1", "h8", "o15"), 0.1) == ("O",)


@pytest.mark.parametrize("name", ["gomoku", "standard"])
def test_in_swap2_its_first_stones_are_varied_and_level_even_with_no_time(name):
    opening = Swap2(Rules.parse(name))
    offers = {swap2_decision(opening, 0, seed) for seed in range(20)}
    assert len(offers) >= 15
    for stones in offers:
        request = Request(opening.play(*stones).position, Limits(nodes=30_000, remembers=False))
        assert abs(think(request)[0].logit) < 0.5


def test_in_swap2_it_adds_two_stones_when_neither_side_is_clearly_better():
    offer = Swap2(Rules.parse("standard")).play("i6", "f9", "g8")
    answers = (offer.play(*swap2_decision(offer, 0.2, seed)) for seed in range(200))
    added = next(answer for answer in answers if answer.chosen == ("add",))
    assert (len(added.stones), added.choices, added.decider) == (5, ("X", "O"), 0)


def test_bad_requests():
    with pytest.raises(TicTacFlowError, match="X has won"):
        analyse(after("classic", "a1 a2 b1 b2 c1"))
    with pytest.raises(TicTacFlowError, match="not a level"):
        Computer("mighty")
    with pytest.raises(TicTacFlowError, match="0 seconds or more"):
        Computer(seconds=float("nan"))


def test_each_plausible_move_is_judged():
    moves = analyse_moves(after("gomoku", "h8 a1 i8 a3 j8 a5"), seconds=1)
    assert {move for move, found in moves.items() if found.plies == 3} == {"g8", "k8"}


@pytest.mark.parametrize(
    ("name", "moves", "reason"),
    [
        ("classic", "a1 b1 c1 b2 a3", "wins now"),
        ("classic", "a1 b2 b1", "blocks a line, makes a threat and keeps the draw"),
        ("classic", "a1 b1 b2 c3", "makes two threats and wins in 2 moves"),
        ("classic", "a1 b1 b2", "blocks a line, but best play beats you in 2 moves"),
        ("flow", "", "wins in 5 moves"),
        ("gomoku", "h8 a1 i8 a3 j8 a5", "makes two threats and wins in 2 moves"),
        ("gomoku", "h7", "only an estimate"),
    ],
)
def test_hints_say_why(name, moves, reason):
    seconds = 0.1 if "estimate" in reason else 60  # A proof ends the search.
    assert hint(after(name, moves), seconds).reason.endswith(reason)


def test_hint_command():
    answer = json.loads(run("hint", "flow", "--json").stdout)
    assert (answer["move"], answer["value"], answer["score"]) == ("b2", "win", 1)
    assert after("flow", " ".join(answer["variation"])).outcome.winner is Mark.X
    assert "O to move: b3 wins now." in run("hint", "classic", "a1b1c1b2a3").stdout
    for arguments, cause in [
        ("a1 a1", "move 2 is illegal"),
        ("a1a2b1b2c1", "over"),
        ("--time 0", "above 0"),
    ]:
        done = run("hint", "classic", *arguments.split())
        assert done.returncode == 2
        assert cause in done.stderr


def test_review_marks_the_moves_that_changed_the_result(tmp_path):
    (tmp_path / "game").write_text("Game: classic\nX: Ann\na1 b1 c1 a2 b2 c3 a3", "utf-16")
    (game,) = json.loads(run("review", tmp_path / "game", "--json").stdout)["games"]
    assert (game["game"], game["result"], game["decided"]) == ("3x3k3", "X", 4)
    assert game["moves"][:2] == [
        {
            "move": "a1",
            "verdict": "good",
            "proven": True,
            "better": None,
            "score": 0,
            "chance": 0.5,
        },
        {
            "move": "b1",
            "verdict": "mistake",
            "proven": True,
            "better": "b2",
            "score": -1,
            "chance": 0,
        },
    ]
    assert [m["move"] for m in game["moves"] if m["verdict"] == "mistake"] == ["b1", "c1", "a2"]


def test_review_tells_estimates_from_proofs(tmp_path):
    (tmp_path / "game").write_text("h9c2i9d2j9e2a15f2")
    (game,) = json.loads(run("review", tmp_path / "game", "--json", "--time", 0.2).stdout)["games"]
    first, missed_win = game["moves"][0], game["moves"][6]
    assert (first["verdict"], first["proven"]) == ("good", False)
    assert (missed_win["verdict"], missed_win["better"] in ("g9", "k9")) == ("mistake", True)
