"""The prompt_toolkit application that shows a view: the body, the question and the keys."""

from collections.abc import Callable

from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import BufferControl, HSplit, Layout, UIContent, UIControl, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from tictacflow.console.scene import Line, Span
from tictacflow.console.screen.keys import Keyboard
from tictacflow.console.screen.view import View

_ESCAPE_SECONDS = 0.05  # How long Esc may be the start of an arrow key.


def application(view: View, keyboard: Keyboard) -> Application[None]:
    """Return the application, which has yet to be run."""
    prompt = BeforeInput(lambda: _fragments(view.legible([Span(" "), *view.prompt, Span(" ")])))
    question = BufferControl(keyboard.typed, [prompt])
    parts = [
        Window(_Lines(view.lines, keyboard.click)),
        Window(question, wrap_lines=True, dont_extend_height=True),
        Window(_Lines(lambda _width, _height: [view.key_bar()], keyboard.click), height=1),
    ]
    app: Application[None] = Application(
        Layout(HSplit(parts)),
        key_bindings=keyboard.bindings,
        full_screen=True,
        mouse_support=True,
        include_default_pygments_style=False,
        enable_page_navigation_bindings=False,
    )
    app.ttimeoutlen = app.timeoutlen = _ESCAPE_SECONDS
    return app


class _Lines(UIControl):
    """Draws lines to fit its size, and reports the answer of a span that is clicked."""

    def __init__(
        self, draw: Callable[[int, int], list[Line]], click: Callable[[str], None]
    ) -> None:
        self._draw, self._click = draw, click
        self._lines: list[Line] = []

    def create_content(self, width: int, height: int) -> UIContent:
        # A click beyond the end of a line counts as one on its last character.
        lines = self._lines = [[*row, Span(" ")] for row in self._draw(width, height)] + [[]]
        return UIContent(lambda y: _fragments(lines[y]), len(lines), show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        is_press = mouse_event.event_type is MouseEventType.MOUSE_DOWN
        if not is_press or mouse_event.button is not MouseButton.LEFT:
            return NotImplemented
        x, y = mouse_event.position
        answers = [span.answer for span in self._lines[y] for _ in span.text]
        if x < len(answers) and (answer := answers[x]):
            self._click(answer)
        return None


def _fragments(spans: Line) -> StyleAndTextTuples:
    return [(span.style, span.text) for span in spans]
