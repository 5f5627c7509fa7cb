import threading

import pytest
from coach.test_history import played

from tictacflow import review_game
from tictacflow.coach.account import account_of
from tictacflow.coach.review import review


def test_a_missed_win_is_told_from_a_losing_move():
    game = played("classic", "a1 b1 c1 a2 b2 c3 a3")
    verdicts = review_game(game)
    kinds = [it.kind for it in verdicts]
    assert kinds == [None, "losing move", "missed win", "losing move", None, None, None]
    assert [it.score for it in verdicts] == [0, -1, 0, -1, 1, -1, 1]
    assert account_of(review(game)).decided == 4
    punished = game.start.play(*game.moves[:4], *verdicts[3].punishment)
    assert punished.outcome.winner == "X"


@pytest.mark.parametrize("seconds", [0, 0.0005, 0.002])
def test_a_move_that_loses_a_won_game_is_never_proven_good(seconds):
    sixth = review_game(played("6x6k4", "e5 f4 d4 f5 d3 d2 d6 d5 c3 b2 f6"), seconds)[5]
    assert (sixth.verdict, sixth.proven) != ("good", True)


@pytest.mark.slow
def test_a_foul_loses_and_a_pass_is_judged():
    *_, foul = review_game(played("renju", "g8 a15 f8 o15 h9 a1 h10 o1 h8"), 0.1)
    assert (foul.kind, foul.after.value, foul.after.plies) == ("losing move", "loss", 1)
    verdicts = review_game(played("gomoku", "h8 a1 i8 a3 j8 pass k8"), 0.1)
    assert (verdicts[5].move, verdicts[5].after.value) == ("pass", "loss")


@pytest.mark.parametrize(
    ("moves", "kinds"),
    [
        ("a1 b1 b2 c3 a2", [None, "missed win"]),  # O is lost anyway: X has two threats.
        ("a1 b1 b2 c3", ["missed win", None]),  # O is lost, but for the second pass.
    ],
)
def test_a_second_pass_is_a_draw_whatever_the_board_holds(moves, kinds):
    *_, first, second = review_game(played("classic", f"{moves} pass pass"))
    assert (second.after.value, second.proven, second.kind) == ("draw", True, kinds[1])
    assert first.kind == kinds[0]


def test_a_stopped_review_still_gives_a_verdict_for_each_move():
    stop = threading.Event()
    stop.set()
    assert len(review_game(played("gomoku", "h8 i9 j8 i8"), 3600, stop=stop)) == 4
