import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import any_rules

from tictacflow import Cell, Mark, Rules, RulesError, TicTacFlowError, UnreadableMoveError


@pytest.mark.parametrize(
    ("name", "meaning"),
    [
        ("classic", "3x3k3"),
        ("FLOW", "3x3k3-flow3"),
        (" vanish ", "3x3k3-vanish3"),
        ("Gomoku", "15x15k5"),
        ("5X4K4-Reuse4", "5x4k4-reuse4"),
        ("Standard", "15x15k5-exact"),
        ("renju", "15x15k5-renju"),
        ("26x1k26", "26x1k26"),
    ],
)
def test_names(name, meaning):
    assert str(Rules.parse(name)) == meaning


def test_width_counts_columns():
    assert Rules.parse("5x3k3").cells[-1] == "e3"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("chess", "not a game"),
        ("27x3k3", "sides run from 1 to 26"),
        ("0x3k3", "sides run from 1 to 26"),
        ("3x3k1", "at least 2"),
        ("3x3k4", "doesn't fit"),
        ("3x3k3-flow1", "flow needs at least 2"),
        ("3x3k3-flow0", "flow needs at least 2"),
        ("3x3k3-vanish2", "vanish needs at least 3"),
        ("3x3k3-reuse2", "reuse needs at least 3"),
        ("3x3k3-melt3", "not a style"),
        ("3x3k3-flow9999", "too many marks"),
        ("9x9k4-renju", "line of 5"),
        ("9x9k5-flow5-exact", "doesn't combine"),
        pytest.param("9" * 5000 + "x3k3", "not a game", id="huge"),
    ],
)
def test_impossible_rules_name_the_cause(name, cause):
    with pytest.raises(RulesError, match=re.escape(cause)):
        Rules.parse(name)


@given(any_rules(max_side=26, variants=True))
def test_rules_survive_their_names_and_pickling(rules):
    assert Rules.parse(str(rules)) == Rules.parse(rules.name) == pickle.loads(pickle.dumps(rules))


@given(st.text() | st.from_regex(r"\d+x\d+k\d+(-(flow|reuse|\w+)\d*)?", fullmatch=True))
def test_any_name_is_read_or_refused(name):
    try:
        assert Rules.parse(name).start().legal_moves
    except RulesError as error:
        assert "\x1b" not in str(error)


def test_a_cell_is_its_name():
    cell = Cell("C12")
    assert (str(cell), cell.row, cell.column) == ("c12", 11, 2)
    assert {"c12": 1}[cell] == {cell: 1}["c12"] == 1
    assert pickle.loads(pickle.dumps(cell)).row == 11
    assert Cell.at(11, 2) == cell


@pytest.mark.parametrize("junk", ["", "22", "bb", "b-1", None, 4, (1, 1), ["b2"]])
def test_junk_is_unreadable(junk):
    with pytest.raises(UnreadableMoveError):
        Rules.parse("classic").start().play(junk)


def test_marks():
    assert (str(Mark.X), Mark.X.other, Mark("o")) == ("X", Mark.O, Mark.O)
    with pytest.raises(TicTacFlowError, match="not a mark"):
        Rules.parse("classic").start(first="Z")


def test_rules_that_the_first_release_pickled_still_load():
    stored = (
        b"ccopy_reg\n_reconstructor\n(ctictacflow.rules\nRules\nc__builtin__\nobject\nNtR"
        b"(lI3\naI3\naI3\naVflow\naI3\nab."
    )
    assert {pickle.loads(stored)} == {Rules.parse("flow")}
