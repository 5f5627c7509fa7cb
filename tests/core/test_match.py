from itertools import cycle

import pytest
from hypothesis import given
from strategies import any_game

from tictacflow import Game, IllegalMoveError, Mark, Match, Player, Rules, TicTacFlowError

STARTER_WINS = "a1 a2 b1 b2 c1"


def play(game, moves):
    for move in moves.split():
        game.play(move)
    return game


def test_repetition_draws_at_the_third_time():
    game = Game(Rules.parse("vanish"))
    for move in cycle(["a1", "b1", "c1", "b2", "a2", "c2", "b3", "a3"]):
        game.play(move)
        if game.outcome:
            break
    assert (len(game.moves), game.outcome.reason, game.outcome.winner) == (22, "repetition", None)
    with pytest.raises(IllegalMoveError, match="over"):
        game.play("b3")
    game.undo()
    assert game.outcome is None
    game.play(move)
    assert game.outcome.reason == "repetition"


def test_move_limit():
    flow = Rules.parse("flow")
    assert (Game(flow).max_moves, Game(Rules.parse("gomoku")).max_moves) == (200, None)
    assert play(Game(flow, max_moves=4), "a1 a2 b1 b2").outcome.reason == "move limit"
    assert play(Game(flow, max_moves=5), STARTER_WINS).outcome.winner is Mark.X


def test_a_full_board_is_a_draw():
    game = play(Game(Rules.parse("3x3k3-flow5")), "a1 b2 c1 b1 b3 a2 c2 c3 a3")
    assert (game.outcome.winner, game.outcome.reason) == (None, "no moves")


@given(any_game())
def test_undo_restores(game):
    for earlier in reversed(list(game.positions())[:-1]):
        game.undo()
        assert (game.position, game.outcome) == (earlier, None)
    with pytest.raises(IllegalMoveError, match="no move"):
        game.undo()


def test_in_classic_marks_stay_and_the_starter_alternates():
    match = Match(Rules.parse("classic"), "Ann", "Ben", mark=Mark.O)
    ann, ben = match.players
    play(match.game, STARTER_WINS)
    assert (match.game.first, match.score, match.leader) == (Mark.O, {ann: 2, ben: 0}, ann)
    match.next_game().agree_draw()
    assert (match.game.first, match.mark(ann), match.score) == (Mark.X, Mark.O, {ann: 3, ben: 1})
    match.next_game().resign()
    assert (match.score, match.leader) == ({ann: 3, ben: 3}, None)


def test_elsewhere_x_starts_and_the_players_swap():
    match = Match(Rules.parse("5x5k4"), "Ann", "Ben")
    with pytest.raises(IllegalMoveError, match="isn't over"):
        match.next_game()
    play(match.game, "a1 a5 b1 b5 d1 d5 e1 e5 c1")
    assert list(match.score.values()) == [2, 0]
    assert (match.next_game().first, match.player(Mark.X).name) == (Mark.X, "Ben")


@pytest.mark.parametrize(
    ("given_names", "names"),
    [
        (("", " "), ["Player 1", "Player 2"]),
        (("Ann", "ANN"), ["Ann", "ANN (2)"]),
        (("Player 2", ""), ["Player 2", "Player 2 (2)"]),
        (("A\x1b[2J\nnn\u202e", "[b]"), ["A[2J nn", "[b]"]),
    ],
)
def test_names(given_names, names):
    assert [player.name for player in Match(Rules.parse("flow"), *given_names).players] == names


def test_a_long_name_is_refused():
    with pytest.raises(TicTacFlowError, match="at most 40"):
        Player("n" * 41)
