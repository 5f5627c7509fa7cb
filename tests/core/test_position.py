import pickle
import random
from functools import cache
from xml.etree import ElementTree

import pytest
from hypothesis import given
from strategies import after, any_game

from tictacflow import IllegalMoveError, Mark, Rules


@pytest.mark.parametrize(
    ("name", "moves", "line"),
    [
        ("classic", "a1 b1 c1 a2 b2 c2 b3 a3 c3", "a1 b2 c3"),
        ("4x4k3", "d2 a1 c3 b1 b4", "d2 c3 b4"),
        ("5x3k3", "c1 a1 d2 b1 e3", "c1 d2 e3"),
        ("5x5k4", "a1 a5 b1 b5 d1 d5 e1 e5 c1", "a1 b1 c1 d1 e1"),
        ("flow", "a1 a2 b1 b2 c3 a3 c1", "a1 b1 c1"),
        ("1x4k2", "a1 a4 a2", "a1 a2"),
        ("2x2k2", "b1 a1 a2", "b1 a2"),
    ],
)
def test_wins(name, moves, line):
    position = after(name, moves)
    outcome = position.outcome
    assert (outcome.winner, outcome.reason, outcome.line) == (Mark.X, "line", tuple(line.split()))
    assert position.legal_moves == ()
    assert position.vanishing(Mark.X) is None


def test_a_line_does_not_wrap():
    assert after("4x4k3", "c1 a3 d1 b4 a2").outcome is None


def test_in_vanish_the_oldest_goes_before_lines_count():
    position = after("vanish", "a1 a2 b1 b2 c3 a3 c1")
    assert (position.outcome, position["a1"]) == (None, None)
    assert position.marks(Mark.X) == ("b1", "c3", "c1")


def test_only_reuse_lets_the_oldest_cell_be_played():
    moves = "a1 a2 b1 b2 c3 a3"
    assert after("3x3k3-reuse3", moves).legal_moves == ("a1", "c1", "c2", "b3")
    assert after("3x3k3-reuse3", moves + " a1").marks(Mark.X) == ("b1", "c3", "a1")
    for name in ("flow", "vanish"):
        with pytest.raises(IllegalMoveError, match="a1 is taken"):
            after(name, moves + " a1")


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("b2 B2", "b2 is taken"),
        ("d1", "off the board"),
        ("a0", "off"),
        ("a1 a2 b1 b2 c1 c3", "over"),
    ],
)
def test_illegal_moves(moves, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        after("classic", moves)


def test_order_matters_only_where_marks_vanish():
    assert len({after("classic", "a1 b2 c3"), after("classic", "c3 b2 a1")}) == 1
    assert after("flow", "a1 b2 c3") != after("flow", "c3 b2 a1")
    assert after("flow") != after("vanish")


def test_pictures():
    position = after("flow", "a1 a2 b1 b2 c3")
    assert str(position) == "  a b c\n1 x X .\n2 O O .\n3 . . X"
    svg = ElementTree.fromstring(position.svg())
    assert len(svg.findall(".//{*}path")) == 3
    assert len(svg.findall(".//{*}circle")) == 2


def reachable(name):
    seen = {after(name)}
    frontier = list(seen)
    for position in frontier:
        for child in map(position.play, position.legal_moves):
            if child not in seen:
                seen.add(child)
                frontier.append(child)
    return seen


def test_classic_counts():
    @cache
    def games(position):
        return 1 if position.outcome else sum(games(position.play(m)) for m in position.legal_moves)

    def least_image(position):
        rows = [[position[column + row] or "." for column in "abc"] for row in "123"]
        images = []
        for _ in range(4):
            rows = list(zip(*reversed(rows), strict=True))
            images += [tuple(rows), tuple(reversed(rows))]
        return min(images)

    positions = reachable("classic")
    assert games(after("classic")) == 255_168
    assert len(positions) == 5478
    assert sum(position.outcome is None for position in positions) == 4520
    assert len(set(map(least_image, positions))) == 765


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "count"),
    [("flow", 66_682), ("vanish", 66_682), ("3x3k3-reuse3", 66_682), ("3x3k3-flow2", 3610)],
)
def test_counts_where_marks_vanish(name, count):
    unfinished = [position for position in reachable(name) if position.outcome is None]
    assert len({(p.marks(p.turn), p.marks(p.turn.other)) for p in unfinished}) == count
    if name == "vanish":
        assert len(unfinished) == 116_074


@pytest.mark.parametrize("name", ["3x3k3", "4x3k3", "3x5k3", "7x2k4", "6x6k4", "15x15k5", "9x1k2"])
def test_openspiel_agrees(name):
    pyspiel = pytest.importorskip("pyspiel")
    rules, dice = Rules.parse(name), random.Random(1)
    referee = pyspiel.load_game("mnk", {"m": rules.width, "n": rules.height, "k": rules.k})
    for _ in range(40):
        position, state = rules.start(), referee.new_initial_state()
        while not state.is_terminal():
            actions = [cell.row * rules.width + cell.column for cell in position.legal_moves]
            assert actions == state.legal_actions()
            choice = dice.randrange(len(actions))
            position = position.play(position.legal_moves[choice])
            state.apply_action(actions[choice])
        assert position.outcome.winner == {1: Mark.X, 0: None, -1: Mark.O}[state.returns()[0]]


@given(any_game())
def test_every_position_is_consistent(game):
    rules = game.rules
    for position in game.positions():
        for mark in Mark:
            held = position.marks(mark)
            assert set(held) == {cell for cell in rules.cells if position[cell] is mark}
            has_won = position.outcome is not None and position.outcome.winner is mark
            assert len(held) <= (rules.marks or len(held)) + (has_won and rules.style == "flow")
        if position.outcome is None:
            lifted = position.vanishing(position.turn) if rules.style == "reuse" else None
            free = [cell for cell in rules.cells if position[cell] is None or cell == lifted]
            assert list(position.legal_moves) == free != []
    assert pickle.loads(pickle.dumps(game.position)) == game.position
