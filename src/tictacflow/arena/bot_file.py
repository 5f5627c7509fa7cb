"""A bot written in Python: running its file, reading its answers, and explaining its faults."""

import importlib.util
import linecache
import operator
import os
import reprlib
import sys
import traceback
from collections.abc import Callable, Iterable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from tictacflow.arena import cs50
from tictacflow.core import Cell, Position, Rules

_MOST_FRAMES = 12


class BotUsageError(Exception):
    """The file isn't a bot, or its answer isn't a move. The message is the whole explanation."""


class BotFile:
    """A file with `choose(position)`, or with `minimax(board)` as CS50 AI's exercise has it."""

    def __init__(self, path: Path, rules: Rules) -> None:
        self._path = path
        self._rules = rules
        self._foreign = set(sys.modules)  # Names that the file and its helpers can't take.
        self.cs50_functions: dict[str, cs50.Function] = {}  # Empty for a bot with `choose`.

    def run(self) -> Callable[[Position], str]:
        """Run the file and its helpers afresh, and return its way to choose a move."""
        for name, module in list(sys.modules.items()):
            package = name.split(".")[0]
            if package not in self._foreign and self._owns(_source_of(module), package):
                del sys.modules[name]
                vars(module).clear()  # Frees its memory now, and not at the next collection.
        module = self._execute()
        if callable(choose := getattr(module, "choose", None)):
            return lambda position: _cell_name(choose(position))
        if not callable(minimax := getattr(module, "minimax", None)):
            raise BotUsageError("it has no function choose(position) or minimax(board)")
        if self._rules.name != "classic":
            raise BotUsageError(
                f"minimax(board) plays only classic: for {self._rules.name}, write choose(position)"
            )
        defined = {name: getattr(module, name, None) for name in (*cs50.FUNCTIONS, "minimax")}
        self.cs50_functions = {name: it for name, it in defined.items() if callable(it)}
        return lambda position: _cell_at(minimax(cs50.board_of(position)))

    def check_finished(self, position: Position) -> None:
        """Raise `BotUsageError` unless `minimax` knows that a finished board has no move."""
        answer = self.cs50_functions["minimax"](cs50.board_of(position))
        if answer is not None:
            raise BotUsageError(f"minimax returned {reprlib.repr(answer)}, not None")

    def explain(self, error: BaseException) -> tuple[str, str]:
        """Return what went wrong, and the author's own line at which it did."""
        frames = reversed(list(traceback.walk_tb(error.__traceback__)))
        if isinstance(error, BotUsageError):
            return str(error), self.place(frames)
        if isinstance(error, SystemExit):
            return "it exited instead of answering", self.place(frames)
        if isinstance(error, SyntaxError) and error.filename and self._owns(error.filename):
            place = _quote(error.filename, error.lineno or 1, error.text or "")
            return f"it has a syntax error: {error.msg}", place
        summary = traceback.format_exception_only(error)[-1]
        return f"it raised {summary}", self.place(frames)

    def traceback_of(self, error: BaseException) -> str:
        """Return the error as Python prints it, with only the author's own files and no folders."""
        frames = [
            traceback.FrameSummary(Path(file).name, number, name, line=line)
            for file, number, name, line in traceback.extract_tb(error.__traceback__)
            if self._owns(file, Path(file).parent.name)
        ]
        if isinstance(error, BotUsageError) or not (frames or isinstance(error, SyntaxError)):
            return ""
        lines = traceback.format_list(frames[-_MOST_FRAMES:])
        lines += traceback.format_exception_only(error)
        text = "".join(["Traceback (most recent call last):\n", *lines])
        return text.replace(f"{self._path.parent}{os.sep}", "").rstrip()

    def place(self, frames: Iterable[tuple[FrameType, int]]) -> str:
        """Quote the first line in `frames` that the author wrote, if any."""
        for frame, number in frames:
            file = frame.f_code.co_filename
            if number and self._owns(file, str(frame.f_globals.get("__name__")).split(".")[0]):
                return _quote(file, number, linecache.getline(file, number))
        return ""

    def _execute(self) -> ModuleType:
        name = self._path.stem
        if name in self._foreign or name in sys.stdlib_module_names or not name.isidentifier():
            name = "_bot"
        loader = SourceFileLoader(name, str(self._path))
        spec = importlib.util.spec_from_file_location(name, self._path, loader=loader)
        assert spec is not None
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        loader.exec_module(module)
        return module

    def _owns(self, file: str, package: str | None = None) -> bool:
        """Tell whether a file is the bot's, or a helper's. A library may lie deeper below it."""
        folder, path = self._path.parent, Path(file)
        return path.parent == folder or path.is_relative_to(folder / (package or ""))


def _source_of(module: object) -> str:
    # Some libraries' modules answer any attribute by importing more.
    file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
    return file if isinstance(file, str) and file.lower().endswith(".py") else ""


def _quote(file: str, number: int, text: str) -> str:
    return f"{Path(file).name}, line {number}: {text.strip()}"


def _cell_name(answer: object) -> str:
    if not isinstance(answer, str):
        raise BotUsageError(
            f"choose returned {reprlib.repr(answer)}, not a cell or its name, such as 'b2'"
        )
    return answer


def _cell_at(answer: Any) -> str:
    try:
        row, column = answer
        return Cell.at(operator.index(row), operator.index(column))
    except (TypeError, ValueError):
        raise BotUsageError(
            f"minimax returned {reprlib.repr(answer)}, not (row, column), each from 0 to 2"
        ) from None
