"""Puzzles in the terminal: one after another, or a sheet of them with the answers."""

import json
import random
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from tictacflow.coach.puzzles import Puzzle, make_puzzle, next_puzzle
from tictacflow.console.advice import show_board
from tictacflow.console.cells import how_to_type, read_cell
from tictacflow.console.progress import counting
from tictacflow.console.terminal import YES_OR_NO, Quit, Terminal, choose
from tictacflow.core import Cell, Labels, Position
from tictacflow.core.rules import describe
from tictacflow.support.errors import IllegalMoveError
from tictacflow.support.text import counted

_HELP = "You may also type hint, solution, skip or quit."


class PuzzleSession:
    """Sets puzzles until the player quits. Those solved at the first try make the next harder."""

    def __init__(self, labels: Labels) -> None:
        self._terminal = Terminal()
        self._labels = labels
        self._seen: set[str] = set()
        self._solved = 0

    def run(self, moves: int | None, seed: int | None, first: Puzzle | None = None) -> None:
        """Set `first`, if given, and then new puzzles: of `moves` moves, or ever longer."""
        rules, dice = self._labels.rules, random.Random(seed)
        make = partial(make_puzzle, rules, moves) if moves else None
        self._terminal.explain(" ".join(describe(rules)))
        self._terminal.explain(f"{how_to_type(self._labels)} {_HELP}", "dim")
        try:
            with suppress(Quit, EOFError):
                while True:
                    maker = make or partial(next_puzzle, rules, self._solved)
                    self._pose(first or maker(seed=dice.getrandbits(64), seen=self._seen))
                    first = None
                    if not self._terminal.ask("Another? (y/n)", _yes_by_default):
                        break
        finally:
            self._terminal.say()
            tried = counted(len(self._seen), "puzzle")
            self._terminal.say(f"You solved {self._solved} of {tried} unaided.", style="bold")

    def _pose(self, puzzle: Puzzle) -> None:
        terminal, labels = self._terminal, self._labels
        self._seen.add(puzzle.key)
        terminal.say()
        terminal.say(f"Puzzle {len(self._seen)}", style="bold")
        terminal.say(f"To share it: {_command(puzzle)}", style="dim")
        self._show(puzzle.position, None, puzzle.goal(labels))
        is_unaided = True
        while True:
            prompt = f"Your move ({puzzle.position.turn}):"
            match typed := terminal.ask(prompt, partial(self._read, puzzle.position)):
                case "skip":
                    return
                case "solution":
                    line = puzzle.solution()
                    self._show(puzzle.position.play(*line), None, f"Solution: {labels.names(line)}")
                    return
                case "hint":
                    is_unaided = False
                    terminal.say(f"Hint: try {labels.name(puzzle.hint())}.")
                case _:
                    answer = puzzle.answer(typed)
                    self._show(answer.position, answer.reply, answer.sentence(labels))
                    if answer.rest:
                        puzzle = answer.rest
                    elif answer.is_right:
                        self._solved += is_unaided
                        return
                    else:
                        is_unaided = False
                        self._show(puzzle.position, None, f"Try again. {puzzle.goal(labels)}")

    def _read(self, position: Position, typed: str) -> str:
        word = typed.lower()
        if word in ("quit", "exit"):
            raise Quit
        if word in ("hint", "solution", "skip"):
            return word
        if word in ("", "help", "?"):
            raise IllegalMoveError(f"{how_to_type(self._labels)} {_HELP}")
        cell = read_cell(self._labels, typed)
        if cell not in position.legal_moves:
            raise IllegalMoveError(f"{self._labels.name(cell)} is taken")
        return cell

    def _show(self, position: Position, last: Cell | None, message: str) -> None:
        show_board(self._terminal, position, self._labels, last)
        self._terminal.explain(message, "bold")


def print_sheet(puzzles: Iterable[Puzzle], count: int, labels: Labels, as_json: bool) -> None:
    """Print puzzles, and their answers after them all. Those made before a failure are kept."""
    done: list[tuple[Puzzle, tuple[Cell, ...]]] = []
    try:
        with counting("Making puzzles", count) as advance:
            for puzzle in puzzles:
                done.append((puzzle, puzzle.solution()))
                advance()
    finally:
        if done and as_json:
            _print_json(done)
        elif done:
            _print_boards(done, labels)


def _print_json(solved: list[tuple[Puzzle, tuple[Cell, ...]]]) -> None:
    puzzles = [
        {"position": puzzle.position.notation, "moves": puzzle.moves, "solution": solution}
        for puzzle, solution in solved
    ]
    print(json.dumps({"puzzles": puzzles}))


def _print_boards(solved: list[tuple[Puzzle, tuple[Cell, ...]]], labels: Labels) -> None:
    terminal = Terminal()
    terminal.explain(" ".join(describe(labels.rules)))
    for number, (puzzle, _) in enumerate(solved, start=1):
        terminal.say()
        terminal.explain(f"{number}. {puzzle.goal(labels)}", "bold")
        show_board(terminal, puzzle.position, labels, None)
    terminal.say("Answers", style="bold")
    for number, (_, solution) in enumerate(solved, start=1):
        terminal.explain(f"{number}. {labels.names(solution)}")


def _command(puzzle: Puzzle) -> str:
    return f'tictacflow puzzle "{puzzle.position.notation}" --moves {puzzle.moves}'


def _yes_by_default(typed: str) -> bool:
    return choose(typed, {**YES_OR_NO, "": True}, "y or n")
