from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tictacflow import Cell, Rules, TicTacFlowError
from tictacflow.core import Swap2
from tictacflow.gomocup.manager import Manager


class Script:
    """An engine that says these lines, whatever it is asked."""

    def __init__(self, *lines):
        self.lines, self.heard = list(lines), []

    def send(self, text, seconds):
        self.heard += text.split("\n")

    def receive(self):
        if not self.lines:
            raise TicTacFlowError("it has no more to say")
        return self.lines.pop(0)


def cells(names):
    return [Cell(name) for name in names.split()]


def test_a_game_goes_on_by_turns_and_any_other_position_gets_a_clean_board():
    engine = Script("OK", "1,0", "3,0", "OK", "4,0", "OK", "7,7")
    manager = Manager(engine, Rules.parse("gomoku"), seconds=0.1)
    asked = ["a1", "a1 b1 c2", "a1 b2", ""]
    assert [manager.choose(cells(moves)) for moves in asked] == ["b1", "d1", "e1", "h8"]
    assert "|".join(line for line in engine.heard if not line.startswith("INFO")) == (
        "START 15|BOARD|0,0,2|DONE|TURN 2,1|START 15|BOARD|0,0,1|1,1,2|DONE|START 15|BEGIN"
    )
    assert engine.heard.count("INFO timeout_turn 100") == 3


def test_the_rule_is_sent_and_a_suggestion_is_confirmed():
    engine = Script("OK", "suggest 7,7", "7,7")
    assert Manager(engine, Rules.parse("renju"), seconds=1).choose([]) == "h8"
    assert "INFO rule 4" in engine.heard
    assert engine.heard[-1] == "PLAY 7,7"


@pytest.mark.parametrize(
    ("so_far", "answer", "actions"),
    [
        ("", "7,7 10,11 9,9", "h8 k12 j10"),
        ("a1 b1 c1", "SWAP", "X"),
        ("a1 b1 c1", "7,7", "O"),
        ("a1 b1 c1", "7,7 8,8", "add h8 i9"),
        ("a1 b1 c1 add d1 e1", "swap", "X"),
        ("a1 b1 c1 add d1 e1", "7,7 8,8", None),
        ("", "SWAP", None),
    ],
)
def test_answers_in_swap2(so_far, answer, actions):
    opening = Swap2(Rules.parse("standard")).play(*so_far.split())
    manager = Manager(Script("OK", answer), opening.rules, seconds=1)
    if actions:
        assert " ".join(manager.swap2(opening)) == actions
    else:
        with pytest.raises(TicTacFlowError, match="it answered"):
            manager.swap2(opening)


def test_an_engine_that_wants_owners_in_swap2_is_asked_again():
    engine = Script("OK", "ERROR Color", "ERROR Color", "0,0 2,1 2,4", "OK", "SWAP")
    opening = Swap2(Rules.parse("standard")).play("a1", "b1", "c1")
    assert Manager(engine, opening.rules, seconds=1).swap2(opening) == ("X",)
    assert engine.heard[-5:] == ["SWAP2BOARD", "0,0,2", "1,0,1", "2,0,2", "DONE"]


def test_a_refusal_does_not_spoil_the_next_game():
    engine = Script("OK", "ERROR one", "ERROR two", "OK", "7,7")
    manager = Manager(engine, Rules.parse("gomoku"), seconds=1)
    with pytest.raises(TicTacFlowError, match="ERROR one"):
        manager.choose([])
    assert manager.choose([]) == "h8"


squares = st.builds("{},{}".format, st.integers(), st.integers() | st.just("9" * 5000))


@given(st.lists(st.text() | squares | st.sampled_from(["OK", "ERROR", "7,7"])))
def test_whatever_an_engine_says_is_a_cell_or_a_named_fault(lines):
    with suppress(TicTacFlowError):
        manager = Manager(Script("OK", *lines), Rules.parse("gomoku"), seconds=1)
        assert isinstance(manager.choose([]), Cell)
