"""`solve` and `solve_moves` against a plain solver and against published results."""

import random
from collections import Counter

import pytest
from solver import plain
from strategies import crowded

from tictacflow import Mark, Rules, TicTacFlowError, solve, solve_moves
from tictacflow.solver import Solution
from tictacflow.solver.retrograde import store
from tictacflow.solver.solution import from_score
from tictacflow.support.deadline import Deadline

pytestmark = pytest.mark.slow


def start(game):
    return Rules.parse(game).start()


def pair(solution):
    return solution.value, solution.plies


def check(position, results):
    solution = solve(position)
    assert pair(solution) == results[position], position
    if not position.outcome:
        assert plain.of_move(results, position, solution.best) == results[position], position


def check_moves(position, results):
    found = {move: pair(solution) for move, solution in solve_moves(position).items()}
    assert found == {move: plain.of_move(results, position, move) for move in position.legal_moves}
    assert tuple(found) == position.legal_moves


@pytest.mark.parametrize(
    "game",
    [
        *["classic", "2x1k2", "2x4k3", "2x4k3-exact", "6x1k2-exact", "3x3k3-exact"],
        *["3x3k3-flow2", "4x2k3-flow2", "2x3k3-flow2", "1x6k3-flow2", "2x2k2-flow1", "5x1k2-flow1"],
        *["1x7k3-vanish3", "6x1k2-vanish2", "3x2k2-vanish2", "7x1k3-reuse3", "1x5k2-reuse2"],
        *["2x2k2-vanish2", "4x1k2-reuse2", "3x2k3-reuse3", "5x1k3-reuse3", "3x2k3-flow3"],
    ],
)
def test_every_position_of_a_small_game(game):
    results = plain.solve_all(start(game))
    for position in results:
        check(position, results)


@pytest.mark.parametrize(("game", "opening"), [("4x3k3", "a1 b2 d3 a3"), ("2x6k4", "a3 a4 b1 b6")])
def test_every_position_after_an_opening(game, opening):
    results = plain.solve_all(start(game).play(*opening.split()))
    for position in results:
        check(position, results)


@pytest.mark.parametrize(
    "game", ["classic", "2x5k3", "3x3k3-flow2", "4x2k3-vanish3", "3x2k3-reuse3"]
)
def test_each_move_when_noughts_begin(game):
    results = plain.solve_all(Rules.parse(game).start(Mark.O))
    for position in random.Random(1).sample(list(results), 300):
        check_moves(position, results)


@pytest.mark.parametrize(
    ("game", "won", "lost", "drawn", "longest"),
    [("flow", 51_665, 15_017, 0, 9), ("vanish", 45_709, 13_388, 7_585, 17)],
)
def test_every_position_of_the_vanishing_presets(game, won, lost, drawn, longest):
    results = plain.solve_all(start(game))
    by_queues = {
        (position.marks(position.turn), position.marks(position.turn.other)): position
        for position in results
        if not position.outcome
    }
    table = store.get(Rules.parse(game), Deadline())  # `solve` would look up every move as well.
    for position in by_queues.values():
        assert pair(from_score(table.score(position), None)) == results[position]
    values = [results[position] for position in by_queues.values()]
    assert Counter(value for value, _ in values) == Counter(win=won, loss=lost, draw=drawn)
    assert max(plies or 0 for _, plies in values) == longest


@pytest.mark.parametrize(
    ("game", "corner", "edge", "centre"),
    [
        ("classic", ("draw", None), ("draw", None), ("draw", None)),
        ("flow", ("loss", 10), ("loss", 10), ("win", 9)),
        ("vanish", ("draw", None), ("win", 13), ("draw", None)),
        ("3x3k3-reuse3", ("draw", None), ("draw", None), ("draw", None)),
        ("3x3k3-flow2", ("loss", 8), ("win", 9), ("win", 7)),
        ("3x3k3-flow5", ("draw", None), ("draw", None), ("draw", None)),
        ("4x4k3-flow3", ("win", 11), ("win", 7), ("win", 5)),
    ],
)
@pytest.mark.windows
def test_first_moves(game, corner, edge, centre):
    moves = solve_moves(start(game))
    assert [pair(moves[cell]) for cell in ("a1", "b1", "b2")] == [corner, edge, centre]


@pytest.mark.parametrize(
    ("value", "games"),
    [
        ("draw", "4x4k4 5x4k4 4x6k4 7x4k4 5x5k4 5x5k5 6x6k5 7x6k5 7x7k5 4x4k4-vanish8 26x26k12"),
        ("win", "4x3k3 4x4k3 6x5k4 5x6k4 6x6k4 9x9k4 26x26k3 6x5k4-flow15"),
    ],
)
@pytest.mark.windows
def test_results_from_the_start(value, games):
    assert {game: solve(start(game)).value for game in games.split()} == dict.fromkeys(
        games.split(), value
    )


@pytest.mark.parametrize(
    ("game", "mover", "opponent"),
    [
        ("classic", "a1 b3 c2", ""),
        ("classic", "", "a1 b3"),
        ("4x3k3", "a1", "a2 d1 d3"),
        ("3x3k3-flow2", "a1 c2", ""),
        ("4x2k3-vanish3", "", "a1 d1 b2"),
        ("4x2k3-reuse3", "a1 d1", "b2"),
        ("3x3k3-flow5", "a1 b1 c2 a3 b3", "c1"),  # Uneven enough for marks to vanish after all.
        ("3x2k3-reuse3", "a1 b2 c1", ""),
    ],
)
def test_positions_set_up_with_uneven_numbers_of_marks(game, mover, opponent):
    position = Rules.parse(game).position(mover.split(), opponent.split())
    results = plain.solve_all(position)
    for later in list(results)[:30]:
        check_moves(later, results)


@pytest.mark.parametrize("game", ["4x4k4", "7x3k4", "5x5k4", "9x9k5", "gomoku"])
def test_nearly_full_boards(game):
    rng = random.Random(game)
    for _ in range(8):
        position = plain.random_endgame(Rules.parse(game), 7, rng)
        results = plain.solve_all(position)
        check(position, results)
        check_moves(position, results)


@pytest.mark.parametrize("game", ["5x5k3-exact", "7x7k5-renju"])
def test_endings_where_a_spare_mark_can_hurt(game):
    rng = random.Random(game)
    for _ in range(15):
        position = crowded(Rules.parse(game), 6, rng, rng.choice(list(Mark)), 0.62)
        results = plain.solve_all(position)
        check(position, results)
        check_moves(position, results)


def test_a_wide_open_variant_is_refused_unless_the_engine_proves_a_win():
    assert solve(start("5x5k3-exact")).value == "win"
    with pytest.raises(TicTacFlowError, match="only with up to 13 empty cells"):
        solve(start("7x7k5-renju"))


def test_short_wins_on_a_big_board():
    open_three = start("gomoku").play("h8", "a1", "i8", "a15", "j8", "o1")
    assert pair(solve(open_three)) == ("win", 3)
    assert solve(open_three).best in ("g8", "k8")
    two_threes = start("gomoku").play("h8", "a1", "i8", "a15", "j9", "o1", "j10", "o15", "j8")
    assert pair(solve(two_threes)) == ("loss", 4)
    assert solve(two_threes).best in ("g8", "k8", "j7", "j11")


def test_finished_positions():
    won = start("flow").play("a1", "a2", "b1", "b2", "c1")
    assert (solve(won), solve_moves(won)) == (Solution("loss", 0), {})
    full = start("3x1k3").play("a1", "b1", "c1")
    assert (solve(full), solve_moves(full)) == (Solution("draw"), {})


@pytest.mark.parametrize("game", ["19x19k5", "8x8k5", "4x4k4-flow4"])
def test_unknown_when_time_runs_out(game):
    assert solve(start(game), seconds=0.05) == Solution("unknown")
    assert set(solve_moves(start(game), seconds=0.05).values()) == {Solution("unknown")}


def test_easy_moves_are_proven_beside_hard_ones():
    moves = solve_moves(start("gomoku").play("h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4"), 0)
    assert moves["g8"] == Solution("win", 1, "g8")


@pytest.mark.parametrize("game", ["7x7k5-flow6", "26x26k5-vanish300"])
def test_an_oversized_game_is_refused(game):
    with pytest.raises(TicTacFlowError, match=r"too big to solve: it needs .* TB .* times"):
        solve(start(game))


@pytest.mark.parametrize("seconds", [-1, float("nan")])
def test_a_senseless_time_is_refused(seconds):
    with pytest.raises(TicTacFlowError, match="0 seconds or more"):
        solve(start("classic"), seconds)
