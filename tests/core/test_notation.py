import os
import pickle
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import after, any_game, any_rules

from tictacflow import Game, Mark, Position, Rules, RulesError, TicTacFlowError
from tictacflow.cli.options import game_from, start_from
from tictacflow.core import Labels


@pytest.mark.parametrize(
    ("text", "notation"),
    [
        ("classic X1O/1X1/3 O", "3x3k3 X1O/1X1/3 O"),
        (" Classic x.o / .x. / ... o ", "3x3k3 X1O/1X1/3 O"),
        ("12x1k3 11X X", "12x1k3 11X X"),
        ("flow B2, c1, a2/a1,a3 O", "3x3k3-flow3 b2,c1,a2/a1,a3 O"),
        ("flow / O", "3x3k3-flow3 / O"),
    ],
)
def test_notation(text, notation):
    assert Position.parse(text).notation == notation


def test_setting_up():
    position = Rules.parse("classic").position(x=["a1", "b2"], o=["c1"], turn=Mark.O)
    assert position == after("classic", "a1 c1 b2") == Position.parse("classic X1O/1X1/3 O")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("classic X1O/1X1/3", "who moves"),
        ("classic X1O/1X1/3 Z", "mark to move"),
        ("classic X1O/1X1 O", "3 rows"),
        ("classic X2O/1X1/3 O", "row 1 has 4 cells"),
        ("classic X0X/3/3 O", "letter O"),
        ("classic X?X/3/3 O", "can't stand"),
        ("classic XXX/OOO/3 O", "both sides"),
        ("classic XXX/OO1/3 X", "can't be X's turn"),
        ("classic XX1/OO1/3 O foul", "no foul"),
        ("6x1k5-renju XXXXXX X", "can't be X's turn"),
        ("flow a1,b1,a2,b3/c3 O", "X has 4 marks"),
        ("flow a1,b1/a1 O", "a1 is given twice"),
        ("flow d1/ O", "off the board"),
        ("flow X1O/1X1/3 O", "oldest first"),
    ],
)
def test_impossible_positions_name_the_cause(text, cause):
    with pytest.raises(TicTacFlowError, match=cause):
        Position.parse(text)


@given(any_game(any_rules(variants=True)))
def test_a_position_survives_its_notation(game):
    position, again = game.position, Position.parse(game.position.notation)
    assert (again, again.legal_moves) == (position, position.legal_moves)
    assert (again.outcome and again.outcome.winner) == (
        position.outcome and position.outcome.winner
    )


@given(st.sampled_from(["classic", "flow"]), st.text("XO.123/ab, ", max_size=14))
def test_any_text_is_read_or_refused(name, marks):
    try:
        position = Position.parse(f"{name} {marks} X")
    except TicTacFlowError:
        return
    assert bool(position.outcome) != bool(position.legal_moves)


def test_a_game_starts_from_a_position():
    start = Position.parse("classic XX1/3/3 O")
    game = Game(start.rules, start=start)
    game.play("c1")
    game.undo()
    assert (game.position, game.first, list(game.positions())) == (start, Mark.O, [start])
    assert Game(start.rules, start=start.play("a3", "c1")).outcome.winner is Mark.X
    with pytest.raises(RulesError, match="not of flow"):
        Game(Rules.parse("flow"), start=start)


CYCLE = ["c1", "b2", "c2", "c3", "a1", "b1", "b3", "a2"]


def test_the_start_counts_towards_repetition():
    start = after("flow", " ".join(CYCLE))
    game = Game(start.rules, start=start)
    for move in CYCLE:
        game.play(move)
    assert (game.repetitions[start], game.moves_left) == (2, 192)
    for move in CYCLE:
        game.play(move)
    assert game.outcome.reason == "repetition"


def test_another_process_sees_the_repetition():
    game = Game(Rules.parse("flow"))
    for move in (CYCLE * 3)[:21]:
        game.play(move)
    script = "import pickle, sys; g = pickle.load(sys.stdin.buffer); g.play('b1'); print(g.outcome)"
    seen = subprocess.check_output(
        [sys.executable, "-c", script],
        input=pickle.dumps(game),
        env=os.environ | {"PYTHONHASHSEED": "12345"},
    )
    assert b"repetition" in seen


def test_a_command_takes_a_game_or_a_position():
    start = start_from("classic X1O/1X1/3 O", None, None, None)
    game = game_from(start, ["c3,pass", "a3"], Labels(start.rules))
    assert game.position.notation == "3x3k3 X1O/1X1/O1O X"
    start = start_from("renju", "9", None, None)
    assert str(start.rules) == "9x9k5-renju"
    assert game_from(start, ["h8passi9"], Labels(start.rules)).moves == ("h8", "pass", "i9")
    with pytest.raises(RulesError, match="its own rules"):
        start_from("classic X2/3/3 O", "4", None, None)
