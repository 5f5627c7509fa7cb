"""What a review tells a learner: how the game was decided, and why."""

import random

import pytest
from coach.test_history import played

from tictacflow import Computer, Game, Mark, Position, Rules, analyse
from tictacflow.coach import hint
from tictacflow.coach.account import Account, account_of
from tictacflow.coach.analysis import Analysis
from tictacflow.coach.review import Review, review
from tictacflow.coach.tactics import double_threat
from tictacflow.coach.verdict import verdict_on
from tictacflow.core import Labels, Swap2
from tictacflow.service.lessons import teach, try_again
from tictacflow.service.wording.verdicts import Voice

GOMOKU = Rules.parse("gomoku")


def taught(game, you=None, seconds=0.05, opening=None):
    voice = Voice(Labels(game.rules), you=you and Mark(you))
    return teach(review(game, seconds, opening), voice)


@pytest.mark.parametrize(
    ("game", "moves", "you", "sentence", "cells"),
    [
        ("classic", "a1 b2 b1 b3 c1", "O", "You didn't block this row.", "a1 b1 c1"),
        ("classic", "a1 b2 b1 b3 c3", "X", "You could have won by finishing this row.", "a1 b1 c1"),
        (
            "classic",
            "a1 b2 c3 c1 a3 a2 b3",
            "O",
            "You let X make two threats at once.",
            "a1 a2 a3 b3 c3",
        ),
        (
            "vanish",
            "b2 c3 a2 c2 c1 b3 a1 a3 b1",
            "O",
            "Your oldest mark vanished before this row was finished.",
            "a3 b3 c3",
        ),
        (
            "flow",
            "c2 c3 b1 b2 b3 a1",
            "X",
            "Your bottom mark was going to vanish, and it was blocking this row.",
            "c1 c2 c3",
        ),
    ],
)
def test_the_first_sentence_names_what_is_on_the_board(game, moves, you, sentence, cells):
    lesson = taught(played(game, moves), you).first
    assert (lesson.sentence, sorted(lesson.cells)) == (sentence, cells.split())
    shown = played(game, " ".join(moves.split()[: lesson.ply])).position
    assert shown.play(*lesson.playout).outcome.winner


@pytest.mark.parametrize(
    ("rules", "x", "o", "move", "name"),
    [
        ("gomoku", "f8 g8 h8", "", "i8", "open four"),
        ("gomoku", "f8 g8 h8 i9 i10", "e8", "i8", "four-three"),
        ("gomoku", "g8 h8 i9 i10", "", "i8", "double three"),
        ("gomoku", "f8 g8 h8 i9 i10 i11", "e8 i12", "i8", "fork"),
        ("gomoku", "g8 h8 i9 i10", "i11", "i8", None),
        ("gomoku", "f8 g8 h8", "e8", "i8", None),
        ("renju", "f8 g8 h9 h10 c3", "d4 e5 f6", "g7", "forced foul"),
    ],
)
def test_double_threats_get_the_players_names(rules, x, o, move, name):
    position = Rules.parse(rules).position(x.split(), o.split(), "O" if rules == "renju" else "X")
    threat = double_threat(position, move)
    assert (threat and threat.name) == name


def account_from(chances):
    """Return the account of a game that O resigned, given O's chances move by move."""
    game, verdicts = Game(GOMOKU), []
    for cell, before, after in zip(GOMOKU.cells[::2], chances, chances[1:], strict=False):
        sign = 1 if game.position.turn is Mark.O else -1
        best, made = (Analysis(cell, sign * (it / 50 - 1), (cell,)) for it in (before, after))
        verdicts.append(verdict_on(game.position, best, made, proven=False))
        game.play(cell)
    game.resign(Mark.O)
    return account_of(Review(game, verdicts, Analysis("o15", 0, ())))


@pytest.mark.parametrize(
    ("chances", "kind", "moves"),
    [
        ([50, 50, 48, 48, 10, 10, 0], "one move", (4,)),
        ([50, 90, 45, 45, 5], "one move", (4,)),  # Giving a lead away is not what lost.
        ([50, 50, 5, 32, 0], "one move", (4,)),  # Nor is a mistake that went unpunished.
        ([50, 50, 39, 39, 25, 25, 14, 14, 3, 3, 0], "slid", (2, 8, 4)),
        ([15, 15, 12, 12, 0], "from the start", ()),
        ([50, 50, 45], "too soon", ()),
    ],
)
def test_a_lost_game_is_told_from_the_losers_chances(chances, kind, moves):
    assert account_from(chances) == Account(kind, Mark.O, moves)


def test_resigning_with_a_win_on_the_board_says_how_it_would_have_gone():
    game = played("classic", "a1 b1 b2 c3")
    game.resign()
    teaching = taught(game, "X")
    assert teaching.summary.startswith("You resigned too soon. You were winning in 2 moves: a")
    assert teaching.account.decided is None


def test_a_game_lost_from_the_start_still_shows_the_row_that_was_overlooked():
    teaching = taught(played("flow", "b2 a2 c3 b1 a1"), "O")
    assert teaching.summary.startswith("You were lost from the first move")
    (lesson,) = teaching.lessons
    assert (lesson.number, lesson.sentence) == (4, "You didn't block this row.")
    assert try_again(lesson.before, "a1", Labels(lesson.before.rules)) == (
        "Yes! a1 makes the best of it.",
        None,
    )


def test_trying_again_refutes_a_wrong_move_and_accepts_any_right_one():
    before, labels = played("classic", "a1 b2 c3"), Labels(Rules.parse("classic"))
    said, lesson = try_again(before, "a3", labels)
    assert (said, lesson.playout[0]) == ("Not that one. You let X make two threats at once.", "c1")
    for move in ("b1", "a2", "c2", "b3"):
        assert try_again(before, move, labels) == (f"Yes! {move} holds the draw.", None)


@pytest.mark.slow
def test_swap2s_stones_are_not_judged_but_the_choice_is():
    opening = Swap2(Rules.parse("standard")).play("h8", "a1", "i8", "O")
    game = opening.game()
    game.play("a15")
    game.resign(Mark.O)
    assert not any(it.grade for it in review(game, 0.1, opening).verdicts[:3])
    assert (
        "O chose O in the opening, but X was the better side"
        in taught(game, opening=opening).summary
    )


@pytest.mark.slow
def test_an_open_three_that_was_left_is_shown():
    game = played("gomoku", "h8 h9 i8 i9 j8 a1 g8 f8 k8")
    assert "You didn't block this open three." in [it.sentence for it in taught(game, "O").lessons]


def with_passes(position, passed=False):
    """Return 1, 0 or -1 for the mover, trying every move and a pass."""
    if position.outcome:
        winner = position.outcome.winner
        return 0 if winner is None else 1 if winner is position.turn else -1
    turned = position.rules.position(*map(position.marks, Mark), position.turn.other)
    passing = 0 if passed else -with_passes(turned, True)
    return max(passing, *(-with_passes(position.play(move)) for move in position.legal_moves))


def test_a_loss_that_only_the_need_to_move_brings_is_not_proven():
    only_a_foul = Position.parse("7x1k5-renju XXX1XXO X")
    assert analyse(only_a_foul).value == "unknown"
    assert hint(only_a_foul).reason.endswith("but passing holds")
    dice, rules, losses = random.Random(1), Rules.parse("7x2k3-exact"), 0
    for _ in range(150):
        position = rules.start()
        while len(position.legal_moves) > 4:
            position = position.play(dice.choice(position.legal_moves))
        if not position.outcome:
            value, truth = analyse(position).value, with_passes(position)
            assert value == ["loss", "draw", "win"][truth + 1] or (value, truth) == ("unknown", 0)
            losses += value == "loss"
    assert losses


@pytest.mark.parametrize("level", range(1, 11))
def test_each_level_plays_near_the_marks_and_has_its_name(level):
    position = GOMOKU.start().play("h8", "i9")
    computer = Computer(level, seconds=0.02, seed=1)
    for move in (computer(position) for _ in range(5)):
        assert max(abs(move.row - 7), abs(move.column - 7)) <= 4
    assert computer.level == {2: "easy", 5: "medium", 7: "hard", 10: "best"}.get(level, str(level))
