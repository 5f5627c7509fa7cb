"""What programs pickled with earlier releases. Each file was written by its release."""

import pickle
from pathlib import Path

import pytest

from tictacflow import Game, IllegalMoveError, Mark, Rules, Solution

FLOW = Rules.parse("flow")


def load(release):
    return pickle.loads((Path(__file__).parent / "released" / f"{release}.pickle").read_bytes())


@pytest.fixture(params=["first", "second"])
def stored(request):
    return load(request.param)


def test_a_game_plays_on_and_remembers_its_repetitions(stored):
    game, fresh = stored["game"], Game(FLOW)
    for move in game.moves:
        fresh.play(move)
    assert (game.start, game.repetitions) == (FLOW.start(), fresh.repetitions)
    game.play("c3")
    game.undo()
    assert game.position == fresh.position
    assert stored["resigned"].outcome.reason == "resignation"


def test_a_match_plays_on(stored):
    match = stored["match"]
    match.game.play("a1")
    match.game.resign()
    match.next_game()
    assert {player.name: points for player, points in match.score.items()} == {"Ann": 4, "Ben": 0}
    assert match.player(Mark.O).name == "Ann"


def test_values_and_answers_are_whole(stored):
    assert stored["table"][FLOW.start().play("b2")].row == 0
    assert stored["outcome"].line == ("a1", "b1", "c1")
    assert stored["computer"](FLOW.start()) == "b2"
    assert (type(stored["error"]), str(stored["error"])) == (IllegalMoveError, "b2 is taken")
    assert (stored["analysis"].move, len(stored["analysis"].lines) <= 1) == ("b2", True)
    assert stored["solution"] == Solution("draw", None, "a1")


def test_swap2_a_pass_and_a_review_are_whole():
    stored = load("second")
    assert stored["swap2"].game.moves == ("h8", "h9", "a1", "pass")
    assert stored["swap2"].player(Mark.O).name == "Ben"
    assert [verdict.verdict for verdict in stored["verdicts"][:2]] == ["good", "mistake"]
