import random

import pytest
from strategies import after

from tictacflow import Game, IllegalMoveError, Mark, Position, Rules, RulesError, TicTacFlowError
from tictacflow.core import Swap2
from tictacflow.core.position import foul_name

RENJU, STANDARD = Rules.parse("renju"), Rules.parse("standard")
GAP = ["c8", "d8", "e8", "g8", "h8"]  # f8 makes six.


@pytest.mark.parametrize(
    ("name", "mark", "ending"),
    [
        ("gomoku", "X", ("X", "line")),
        ("standard", "X", None),
        ("standard", "O", None),
        ("renju", "X", ("O", "foul")),
        ("renju", "O", ("O", "line")),
    ],
)
def test_six_in_a_row(name, mark, ending):
    position = Rules.parse(name).position(**{mark.lower(): GAP}, turn=mark).play("f8")
    assert (position.outcome and (position.outcome.winner, position.outcome.reason)) == ending


def test_five_wins_on_a_line_that_also_holds_six():
    six = [f"{column}8" for column in "abcdef"]
    position = STANDARD.position(x=[*six, "i8", "j8", "k8", "l8"]).play("m8")
    assert position.outcome.line == ("i8", "j8", "k8", "l8", "m8")


@pytest.mark.parametrize(
    ("stones", "cell", "foul"),
    [
        ("c8 e8 g8 i8", "f8", "two fours"),
        ("f8 g8 h9 h10", "h8", "two threes"),
        ("c8 f8 g8 k8 h6 h7", "h8", None),  # That row can only make six.
        ("c8 d8 e8 g8 h8 f4 f5 f6 f7", "f8", None),  # Five wins, whatever else it makes.
    ],
)
def test_fouls(stones, cell, foul):
    position = RENJU.position(x=stones.split())
    assert foul_name(position, cell) == foul
    assert (cell in position.fouls) == bool(foul)
    assert cell in position.legal_moves
    assert RENJU.position(x=stones.split(), turn=Mark.O).fouls == ()
    assert STANDARD.position(x=stones.split()).fouls == ()


def test_the_same_stones_differ_if_the_last_was_a_foul():
    fouled = RENJU.position(x=["f8", "g8", "h9", "h10"]).play("h8")
    lawful = RENJU.position(x=["f8", "g8", "h9", "h8"]).play("h10")
    assert (fouled.outcome.reason, lawful.outcome) == ("foul", None)
    assert fouled != lawful
    assert fouled.notation == f"{lawful.notation} foul"
    assert Position.parse(fouled.notation).outcome == fouled.outcome


def crowded_boards(count):
    """Yield unfinished renju positions with X's stones packed together, often by an edge."""
    dice = random.Random(0)
    while count:
        side = dice.randint(6, 10)
        top, left = dice.randint(0, 15 - side), dice.randint(0, 15 - side)
        area = [c for c in RENJU.cells if 0 <= c.row - top < side and 0 <= c.column - left < side]
        stones = dice.sample(area, int(len(area) * dice.uniform(0.25, 0.6)))
        white = dice.randint(0, len(stones) // 3)
        try:
            yield RENJU.position(x=stones[white:], o=stones[:white])
            count -= 1
        except TicTacFlowError:
            pass


def compare_fouls(boards):
    """Check every empty cell with the `renju` package, and return how many fouls there were."""
    judge = pytest.importorskip("renju.check_forbid").get_foul_type
    stones, fouls = {None: 0, Mark.X: 1, Mark.O: 2}, 0
    for position in crowded_boards(boards):
        board = [[stones[position[c]] for c in RENJU.cells[x::15]] for x in range(15)]
        theirs = tuple(c for c in position.legal_moves if judge(board, c.column, c.row))
        assert position.fouls == theirs, position.notation
        fouls += len(theirs)
    return fouls


@pytest.mark.slow
def test_the_renju_package_agrees():
    assert compare_fouls(40) > 100


def test_passing():
    game = Game(STANDARD)
    game.play("h8")
    game.pass_turn()
    game.play("h9")
    game.pass_turn()
    assert (game.position.marks(Mark.X), game.outcome) == (("h8", "h9"), None)
    game.play("PASS")
    assert game.moves == ("h8", "pass", "h9", "pass", "pass")
    assert (game.outcome.winner, game.outcome.reason) == (None, "agreement")
    assert [position.turn for position in game.positions()] == list("XOXOXO")
    game.undo()
    assert (game.outcome, game.position.turn) == (None, Mark.X)
    with pytest.raises(IllegalMoveError, match="marks vanish"):
        Game(Rules.parse("flow")).pass_turn()


@pytest.mark.parametrize(
    ("rest", "deciders", "x_player"),
    [
        ("X", [1], 1),
        ("o", [1], 0),
        ("add a1 a2 X", [1, 1, 1, 0], 0),
        ("add a1 a2 O", [1, 1, 1, 0], 1),
    ],
)
def test_swap2(rest, deciders, x_player):
    state, seen = Swap2(STANDARD), []
    for action in ["h8", "i8", "j10", *rest.split()]:
        assert state.x_player is None
        seen.append(state.decider)
        state = state.play(action)
        assert Swap2(STANDARD).play(*state.actions) == state
    assert (seen, state.decider, state.x_player) == ([0, 0, 0, *deciders], None, x_player)
    assert state.game().position == after("standard", " ".join(state.stones))
    assert state.position.turn is Mark.O


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ("h8 X", "2 stones must be placed"),
        ("h8 h8", "taken"),
        ("h8 i8 j8 k8", "choose X or O or add"),
        ("h8 i8 j8 add a1 a2 add", "choose X or O, not"),
        ("h8 i8 j8 X a1", "over"),
    ],
)
def test_swap2_refuses(actions, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Swap2(STANDARD).play(*actions.split())


@pytest.mark.parametrize("name", ["classic", "9x9k5-flow5"])
def test_swap2_needs_a_game_like_gomoku(name):
    with pytest.raises(RulesError, match="swap2"):
        Swap2(Rules.parse(name))
