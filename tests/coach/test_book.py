"""The book of gomoku, as each user meets it."""

import random

import pytest
from strategies import after

from tictacflow import Computer, Game, Mark, Rules, analyse, review_game, solve, solve_moves
from tictacflow.coach import hint
from tictacflow.core.geometry import members, symmetries
from tictacflow.proofs import checker
from tictacflow.proofs.writer import proof_lines
from tictacflow.solver import place_of
from tictacflow.support.deadline import Deadline

pytestmark = pytest.mark.slow

GOMOKU = Rules.parse("gomoku")


def test_every_reply_to_h8_is_in_the_book():
    assert (solve(GOMOKU.start()).value, solve(GOMOKU.start()).best) == ("win", "h8")
    start = after("gomoku", "h8")
    assert {it.value for it in (solve(start), *solve_moves(start).values())} == {"loss"}
    assert all(place_of(start.play(move)).reply for move in start.legal_moves)


@pytest.mark.parametrize("moves", ["h8 o14", "h8 h9"])
def test_a_sample_of_the_book_is_proven(moves):
    """The whole of a near reply takes too long, so the book is followed a little way."""
    position, dice = after("gomoku", moves), random.Random(moves)
    for _ in range(2 if moves == "h8 h9" else 0):
        place = place_of(position)
        case = dice.choice(place.book.page(place.page).cases)
        position = position.play(place.reply, GOMOKU.cells[next(members(case.moves))])
    assert place_of(position).reply
    _, *lines = proof_lines(position, "win", Deadline())
    assert checker.check(position, enumerate(lines)) is Mark.X


@pytest.mark.parametrize("image", range(8))
@pytest.mark.parametrize("black", Mark)
def test_best_follows_the_book_in_each_mirror_image(image, black):
    reply = GOMOKU.cells[symmetries(GOMOKU)[image][GOMOKU.cells.index("g6")]]
    position = GOMOKU.start(black)
    assert Computer("best", 0.02)(position) == "h8"
    found = analyse(position.play("h8", reply), 0.02)
    assert found.value == "win"
    assert analyse(position.play("h8", reply, found.move), 0.02).value == "loss"


def test_a_hint_along_the_book_is_no_estimate():
    assert hint(after("gomoku", "h8 h9"), 0.02).reason == "wins by force"


def test_best_beats_a_strong_defender():
    game, players = Game(GOMOKU), {Mark.X: Computer("best"), Mark.O: Computer(9, seed=1)}
    while not game.outcome:
        game.play(players[game.position.turn](game))
    assert game.outcome.winner is Mark.X
    assert all(it.proven and it.verdict == "good" for it in review_game(game, 0.01)[:3])


def test_the_book_says_nothing_of_other_games_or_under_a_move_limit():
    limited = Game(GOMOKU, max_moves=9)
    others = after("gomoku", "h7"), after("standard", "h8"), after("gomoku", "h8 h9 a1"), limited
    assert {analyse(each, 0.02).value for each in others} == {"unknown"}


def test_a_move_off_the_book_is_not_judged_against_it():
    game = Game(GOMOKU)
    game.play("h7")
    assert review_game(game, 0.05)[0].before.value == "unknown"
