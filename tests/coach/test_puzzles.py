"""Puzzles, held to a solver that knows only the rules."""

from functools import cache

import pytest

from tictacflow import Position, Rules, TicTacFlowError
from tictacflow.coach.puzzles import NoPuzzleError, Puzzle, make_puzzle, make_puzzles, next_puzzle
from tictacflow.core import Labels

slow = pytest.mark.slow


def won_by(position, mark):
    return position.outcome is not None and position.outcome.winner is mark


@cache
def wins(position, attacker, moves):
    """Try every move of both sides."""
    if position.outcome or not moves:
        return won_by(position, attacker)
    if position.turn is attacker:
        return any(wins(position.play(move), attacker, moves - 1) for move in position.legal_moves)
    return all(wins(position.play(move), attacker, moves) for move in position.legal_moves)


def wins_at_once(position, mark):
    turned = position.rules.position(position.marks("X"), position.marks("O"), mark)
    return [move for move in turned.legal_moves if won_by(turned.play(move), mark)]


@cache
def forces(position, attacker, moves):
    """The same where nothing vanishes, but each move of the attacker's must threaten a line."""
    if position.outcome or not moves:
        return won_by(position, attacker)
    if position.turn is attacker:
        return bool(first_moves(forces, position, moves))
    threats = wins_at_once(position, attacker)
    if not threats or wins_at_once(position, attacker.other):
        return False
    return all(forces(position.play(block), attacker, moves) for block in threats)


def first_moves(referee, position, moves):
    us = position.turn
    return [move for move in position.legal_moves if referee(position.play(move), us, moves - 1)]


@pytest.mark.parametrize(
    ("game", "moves", "count"),
    [
        ("classic", 1, 3),
        ("classic", 3, 3),
        ("flow", 2, 3),
        pytest.param("flow", 4, 5, marks=slow),
        pytest.param("vanish", 5, 5, marks=slow),
        pytest.param("3x3k3-reuse3", 1, 3, marks=slow),
        pytest.param("4x4k3-flow3", 3, 2, marks=slow),
        pytest.param("4x4k3", 3, 2, marks=slow),
        pytest.param("7x7k4", 2, 2, marks=slow),
        pytest.param("5x5k4-exact", 3, 2, marks=slow),
        pytest.param("8x8k5-renju", 3, 1, marks=slow),
    ],
)
def test_a_puzzle_takes_exactly_its_moves_and_has_one_first_move(game, moves, count):
    puzzles = list(make_puzzles(Rules.parse(game), count, moves, seed=1))
    assert len(puzzles) == count
    for puzzle in puzzles:
        referee = forces if puzzle.forcing else wins
        position, solution = puzzle.position, puzzle.solution()
        assert first_moves(referee, position, moves) == [solution[0]] == [puzzle.hint()]
        assert not referee(position, position.turn, moves - 1)
        assert len(solution) == 2 * moves - 1  # So no defence held out longer.
        assert won_by(position.play(*solution), position.turn)
        assert ("forcing" in puzzle.goal(Labels(position.rules))) == puzzle.forcing


@pytest.mark.parametrize("game", ["classic", "flow", pytest.param("4x4k3", marks=slow)])
def test_every_move_is_judged_and_a_wrong_one_refuted(game):
    puzzle = make_puzzle(Rules.parse(game), 3, seed=2)
    us = puzzle.position.turn
    for left in (3, 2, 1):
        answers = [puzzle.answer(move) for move in puzzle.position.legal_moves]
        right = [answer for answer in answers if answer.is_right]
        assert [answer.move for answer in right] == first_moves(wins, puzzle.position, left)
        assert all(wins(it.position, us, left - 1) == it.is_right for it in answers)
        assert all(
            it.sentence(Labels(puzzle.position.rules)).startswith("No:") != it.is_right
            for it in answers
        )
        puzzle = right[-1].rest
    assert puzzle is None


@slow
@pytest.mark.parametrize("game", ["gomoku", "standard", "renju"])
def test_long_puzzles_on_a_big_board_repeat_with_their_seed(game):
    puzzle = make_puzzle(Rules.parse(game), 4, seed=3, seconds=120)
    solution = puzzle.solution()
    assert len(solution) == 7
    assert won_by(puzzle.position.play(*solution), puzzle.position.turn)
    assert puzzle.forcing == (game != "gomoku")
    assert make_puzzle(Rules.parse(game), 4, seed=3, seconds=120) == puzzle


def test_a_foul_and_a_quiet_move_are_explained():
    puzzle = Puzzle(Rules.parse("renju").position(x=["c8", "e8", "g8", "i8"]), 2)
    assert (
        puzzle.answer("f8").sentence(Labels(puzzle.position.rules))
        == "No: f8 is a foul, two fours."
    )
    assert (
        puzzle.answer("a1")
        .sentence(Labels(puzzle.position.rules))
        .startswith("No: a1 doesn't threaten a line")
    )


def test_mirror_images_share_a_key_but_ages_count():
    def key(text):
        return Puzzle(Position.parse(text), 1).key

    assert key("classic XO1/3/3 X") == key("classic 3/2X/2O O") != key("classic X1O/3/3 X")
    assert key("flow a1,b2/b1,c3 X") == key("flow c1,b2/b1,a3 X") != key("flow b2,a1/b1,c3 X")


@slow
def test_puzzles_grow_longer_and_never_repeat():
    puzzles = list(make_puzzles(Rules.parse("vanish"), 16, seed=1))
    assert [puzzle.moves for puzzle in puzzles] == [1] + [2] * 3 + [3] * 4 + [4] * 6 + [5] * 2
    assert len({puzzle.key for puzzle in puzzles}) == 16
    assert next_puzzle(Rules.parse("classic"), solved=99, seed=1).moves == 3


def test_what_cannot_be_a_puzzle_is_refused():
    start = Rules.parse("classic").start()
    with pytest.raises(NoPuzzleError, match="X has no win in 3 moves here"):
        Puzzle(start, 3).solution()
    with pytest.raises(NoPuzzleError, match="no win in 6 moves"):
        make_puzzle(start.rules, 6, seconds=0.05)
    with pytest.raises(TicTacFlowError, match="from 1 to 10 moves"):
        Puzzle(start, 0)


@slow
@pytest.mark.parametrize(
    ("position", "moves", "move"),
    [
        ("5x4k3-vanish5 b3,d4,e2,a2,b4/c4,a4,e4,b1,d2 X", 2, "d3"),  # O's c4 is about to go.
        ("9x9k5-exact 9/9/9/9/2XX5/4X4/4X4/9/O7O X", 3, "e5"),  # Two threes, and no four.
    ],
)
def test_any_move_that_wins_in_time_is_right_and_can_be_played_out(position, moves, move):
    answer = Puzzle(Position.parse(position), moves).answer(move)
    assert answer.is_right
    assert answer.rest.hint() in answer.position.legal_moves
    assert won_by(answer.position.play(*answer.rest.solution()), answer.puzzle.position.turn)
