import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import any_game

from tictacflow import Game, Rules, TicTacFlowError
from tictacflow.core.game import game_after
from tictacflow.core.tree import Cursor, Tree


def shape(tree):
    return [(depth, node.move, node.comment) for depth, node in tree.root.walk()][1:]


def tree_of(*moves):
    game = Game(Rules.parse("classic"))
    for move in moves:
        game.play(move)
    return Tree(game), game


def test_every_change_can_be_undone():
    tree, _ = tree_of("b2", "b1")
    shapes = [shape(tree)]
    for change in (
        lambda: tree.add(["b2", "a1", "c3"]),
        lambda: tree.comment(["b2", "a1"], " A corner\x1b draws. "),
        lambda: tree.promote(["b2", "a1", "c3"]),
        lambda: tree.delete(["b2", "b1"]),
    ):
        change()
        shapes.append(shape(tree))
    assert shapes.pop() == [(1, "b2", ""), (2, "a1", "A corner draws."), (3, "c3", "")]
    assert tree.main_game().moves == tree.line() == ("b2", "a1", "c3")
    while shapes:
        tree.undo()
        assert shape(tree) == shapes.pop()
    with pytest.raises(TicTacFlowError, match="no change"):
        tree.undo()


def test_an_illegal_line_adds_nothing():
    tree, _ = tree_of("b2")
    with pytest.raises(TicTacFlowError, match="b2 is taken"):
        tree.add(["b2", "a1", "b2"])
    assert shape(tree) == [(1, "b2", "")]


def test_a_resignation_stays_while_its_line_is_the_main_one():
    tree, game = tree_of("b2", "b1")
    game.resign()
    tree.add(["b2", "b1", "a1"])
    tree.add(["a1"])
    assert tree.main_game().outcome.reason == "resignation"
    tree.promote(["a1"])
    assert tree.main_game().outcome is None


@given(any_game(), st.integers(0, 30))
def test_stepping_back_is_like_never_having_played(game, plies):
    cursor = Cursor(game_after(game, 0))
    for kept in (plies, 0):
        for move in game.moves[len(cursor.moves) :]:
            cursor.play(move)
        assert cursor.game().outcome == game.outcome
        cursor.back_to(kept)
        here, expected = cursor.game(), game_after(game, kept)
        assert (here.position, here.moves) == (expected.position, expected.moves)
        assert (here.outcome, here.repetitions) == (expected.outcome, expected.repetitions)
