"""Puzzles in the terminal: one after another, or a sheet of them with the answers."""

import json
import random
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from tictacflow.coach.puzzles import Puzzle, make_puzzle, next_puzzle
from tictacflow.console import board
from tictacflow.console.cells import how_to_type, read_move
from tictacflow.console.plain import Plain
from tictacflow.console.progress import counting
from tictacflow.console.scene import STEPS, Controls, Key, Scene, line, step_to, words_to_type
from tictacflow.console.terminal import YES_OR_NO, Quit, Terminal, choose
from tictacflow.core import Cell, Game, Labels, Position
from tictacflow.core.game import game_after
from tictacflow.core.rules import describe
from tictacflow.support.deadline import Stop
from tictacflow.support.errors import IllegalMoveError
from tictacflow.support.text import counted

_HELP = "You may also type hint, solution, skip or quit."
_MOVE_CONTROLS = Controls(words_to_type("hint", "solution", "skip", "quit"), takes_cell=True)
_NEXT_KEYS = (
    Key("enter", "yes", "Another"),
    Key("y", "yes"),
    Key("n", "no"),
    Key("q", "quit", "Quit"),
)
_NEXT = Controls([*STEPS, *_NEXT_KEYS], takes_text=False)


class PuzzleSession:
    """Sets puzzles until the player quits. Those solved at the first try make the next harder."""

    def __init__(self, terminal: Terminal, labels: Labels) -> None:
        self._terminal = terminal
        self._labels = labels
        self._seen: set[str] = set()
        self._solved = 0
        self._command = ""

    def run(self, moves: int | None, seed: int | None, first: Puzzle | None = None) -> None:
        """Set `first`, if given, and then new puzzles: of `moves` moves, or ever longer."""
        try:
            with suppress(Quit, EOFError):
                self._terminal.run(partial(self._set_puzzles, moves, random.Random(seed), first))
        finally:
            after, tried = Plain(), counted(len(self._seen), "puzzle")
            after.say()
            if self._terminal.is_screen and self._command:
                after.say(f"To share the last one: {self._command}", style="dim")
            after.say(f"You solved {self._solved} of {tried} unaided.", style="bold")

    def _set_puzzles(self, moves: int | None, dice: random.Random, first: Puzzle | None) -> None:
        terminal, rules = self._terminal, self._labels.rules
        terminal.explain(" ".join(describe(rules)))
        if not terminal.is_screen:
            terminal.explain(f"{how_to_type(self._labels)} {_HELP}", "dim")

        def make(stop: Stop | None) -> Puzzle:
            maker = make_puzzle if moves else next_puzzle
            seed = dice.getrandbits(64)
            return maker(rules, moves or self._solved, seed=seed, seen=self._seen, stop=stop)

        while True:
            puzzle, first = first or terminal.wait_for("Making a puzzle", make), None
            if not self._ask_for_another(*self._pose(puzzle)):
                return

    def _pose(self, puzzle: Puzzle) -> tuple[Game, str]:
        """Set one puzzle. Return the moves that were played or shown, and what was said last."""
        terminal, labels = self._terminal, self._labels
        self._seen.add(puzzle.key)
        self._command = _command(puzzle)
        if not terminal.is_screen:
            terminal.say()
            terminal.say(f"Puzzle {len(self._seen)}", style="bold")
            terminal.say(f"To share it: {self._command}", style="dim")
        game, is_unaided = Game(labels.rules, start=puzzle.position), True
        self._show(puzzle.position, None, said := puzzle.goal(labels))
        while True:
            prompt, read = (
                f"Your move ({puzzle.position.turn}):",
                partial(self._read, game.position),
            )
            match typed := terminal.ask(prompt, read, _MOVE_CONTROLS):
                case "skip":
                    return game, said
                case "solution":
                    moves = terminal.wait_for("Thinking", puzzle.solution)
                    for move in moves:
                        game.play(move)
                    self._show(game.position, None, said := f"Solution: {labels.names(moves)}")
                    return game, said
                case "hint":
                    is_unaided, cell = False, terminal.wait_for("Thinking", puzzle.hint)
                    terminal.say(f"Hint: try {labels.name(cell)}.")
                case _:
                    answer = terminal.wait_for("Thinking", partial(puzzle.answer, typed))
                    self._show(answer.position, answer.reply, said := answer.sentence(labels))
                    if not answer.is_right:
                        is_unaided = False
                        terminal.pause()
                        said = f"Try again. {puzzle.goal(labels)}"
                        self._show(puzzle.position, None, said)
                        continue
                    for move in filter(None, [answer.move, answer.reply]):
                        game.play(move)
                    if answer.rest is None:
                        self._solved += is_unaided
                        return game, said
                    puzzle = answer.rest

    def _ask_for_another(self, game: Game, said: str) -> bool:
        """Meanwhile the arrow keys step through the moves."""
        ply = last = len(game.moves)

        def read(typed: str) -> bool | int:
            wanted = step_to(typed, ply, last)
            return choose(typed, {**YES_OR_NO, "": True}, "y or n") if wanted is None else wanted

        while not isinstance(answer := self._terminal.ask("Another? (y/n)", read, _NEXT), bool):
            shown = game_after(game, ply := min(max(answer, 0), last))
            self._show(shown.position, board.last_move(shown), said)
        return answer

    def _read(self, position: Position, typed: str) -> str:
        word = typed.lower()
        if word in ("quit", "exit"):
            raise Quit
        if word in ("hint", "solution", "skip"):
            return word
        if word in ("", "help", "?"):
            raise IllegalMoveError(f"{how_to_type(self._labels)} {_HELP}")
        return read_move(self._labels, typed, position)

    def _show(self, position: Position, last: Cell | None, message: str) -> None:
        notes = [*board.warnings(position, self._labels), line(message, style="bold")]
        title = f"Puzzle {len(self._seen)}. Solved unaided: {self._solved}"
        self._terminal.show(Scene(position, self._labels, last, notes, title))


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
    terminal = Plain()
    terminal.explain(" ".join(describe(labels.rules)))
    for number, (puzzle, _) in enumerate(solved, start=1):
        terminal.say()
        terminal.explain(f"{number}. {puzzle.goal(labels)}", "bold")
        terminal.show(Scene(puzzle.position, labels, None, board.warnings(puzzle.position, labels)))
    terminal.say("Answers", style="bold")
    for number, (_, solution) in enumerate(solved, start=1):
        terminal.explain(f"{number}. {labels.names(solution)}")


def _command(puzzle: Puzzle) -> str:
    return f'tictacflow puzzle "{puzzle.position.notation}" --moves {puzzle.moves}'
