"""Turns keys and clicks into the answers that could have been typed."""

import time
from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from tictacflow.console.screen.view import View
from tictacflow.console.terminal import LONGEST_LINE
from tictacflow.support.text import printable

_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_SECONDS_BETWEEN_LETTERS = 1


class Keyboard:
    """`answer` is given each answer, and `leave` the exception that is to end the dialogue."""

    def __init__(
        self, view: View, answer: Callable[[str], None], leave: Callable[[BaseException], None]
    ) -> None:
        self._view, self._answer, self._leave = view, answer, leave
        self.typed = Buffer(multiline=False)
        self.bindings = KeyBindings()
        bind = self.bindings.add
        self._rest_of_word, self._word_lapses = "", 0.0
        # While there is text, these keys edit it, as prompt_toolkit's own bindings provide.
        is_not_typing = Condition(lambda: not self._is_typing)
        for name in (*_ARROWS, "home", "end"):
            bind(name, filter=is_not_typing)(self._press)
        for name in ("escape", "enter", "tab", "pageup", "pagedown"):
            bind(name)(self._press)
        bind("<any>")(lambda event: self._type(event.data))
        bind("<bracketed-paste>")(lambda event: self._insert(printable(event.data)))
        bind("c-c")(lambda _: leave(KeyboardInterrupt()))
        bind("<sigint>")(lambda _: leave(KeyboardInterrupt()))
        bind("c-d", filter=is_not_typing)(lambda _: leave(EOFError()))
        bind("c-z")(lambda event: event.app.suspend_to_background())

    def click(self, answer: str) -> None:
        """Obey a click on something that stands for an answer."""
        view, menu = self._view, self._view.controls.menu
        if menu and answer in menu.opponents:
            menu.column = list(menu.opponents).index(answer)
            return
        scene = view.scene
        cells = {scene.labels.name(it): it for it in scene.position.rules.cells} if scene else {}
        if answer in cells:
            if not view.controls.takes_cell:
                return
            view.cursor = cells[answer]
        self.typed.reset()
        self._answer(answer)

    @property
    def _is_typing(self) -> bool:
        return bool(self.typed.text) and self._view.controls.takes_text

    def _press(self, event: KeyPressEvent) -> None:
        view, key = self._view, Keys(event.key_sequence[0].key)
        name = {Keys.Enter: "enter", Keys.Tab: "tab"}.get(key, key.value)
        if name == "enter" and self._ends_word("\r"):
            return
        if name in ("pageup", "pagedown"):
            view.page += 1 if name == "pagedown" else -1
        elif name == "tab":
            view.prefers_cursor = not view.prefers_cursor
        elif self._is_typing:
            text = self.typed.text
            self.typed.reset()
            if name == "enter":
                self._answer(text)
        elif name in _ARROWS and (view.controls.menu or view.has_cursor):
            view.move(*_ARROWS[name])
        elif name == "enter" and view.controls.menu:
            self._answer(view.controls.menu.game)
        elif name == "enter" and view.has_cursor and view.scene:
            self._answer(view.scene.labels.name(view.cursor))
        elif (answer := self._answer_for(name)) or (name == "enter" and view.controls.takes_text):
            self._answer(answer)

    def _type(self, letter: str) -> None:
        if self._ends_word(letter.lower()):
            return
        if not self._is_typing and (answer := self._answer_for(letter.lower())):
            self.typed.reset()
            self._answer(answer)
            self._rest_of_word = answer[1:] + "\r"
            self._word_lapses = time.monotonic() + _SECONDS_BETWEEN_LETTERS
        elif not letter.startswith("\x1b"):
            self._insert(letter)

    def _insert(self, text: str) -> None:
        if self._view.controls.takes_text:
            self.typed.insert_text(text[: LONGEST_LINE - len(self.typed.text)])

    def _ends_word(self, letter: str) -> bool:
        """Someone who types `yes` and Enter, where `y` has been enough, means only one answer."""
        rest = self._rest_of_word if time.monotonic() < self._word_lapses else ""
        belongs = bool(rest) and letter in (rest[0], "\r")
        self._rest_of_word = rest[1:] if belongs and letter != "\r" else ""
        self._word_lapses = time.monotonic() + _SECONDS_BETWEEN_LETTERS
        return belongs

    def _answer_for(self, name: str) -> str:
        return next((key.answer for key in self._view.controls.keys if key.name == name), "")
