"""The screen with keys from a pipe, which needs no pseudo-terminal, and so runs on Windows too."""

import io

from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from tictacflow.console.dialogue import Dialogue
from tictacflow.console.screen.screen import Screen


def test_a_game_from_the_menu_to_its_end(home, capsys):
    drawn = io.TextIOWrapper(io.BytesIO(), encoding="utf-8")
    output = Vt100_Output(drawn, lambda: Size(24, 80), enable_cpr=False)
    with create_pipe_input() as keys, create_app_session(keys, output):
        keys.send_text("\rAnn\rBen\r\r1\r2\r3\r8\rquit\r")
        Dialogue(Screen()).ask_and_play()
    assert b"Which game?" in drawn.buffer.getvalue()
    assert "Ann wins with 0 1, 1 1, 2 1!" in capsys.readouterr().out
