from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from tictacflow import Cell, Rules, TicTacFlowError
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


squares = st.builds("{},{}".format, st.integers(), st.integers() | st.just("9" * 5000))


@given(st.lists(st.text() | squares | st.sampled_from(["OK", "ERROR", "7,7"])))
def test_whatever_an_engine_says_is_a_cell_or_a_named_fault(lines):
    with suppress(TicTacFlowError):
        manager = Manager(Script("OK", *lines), Rules.parse("gomoku"), seconds=1)
        assert isinstance(manager.choose([]), Cell)
