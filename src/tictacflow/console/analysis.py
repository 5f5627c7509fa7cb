"""The analysis board in the terminal: step through a game, try other moves, see the best lines."""

import math
import threading
from contextlib import suppress

from rich.live import Live
from rich.text import Text

from tictacflow.coach import Analysis, Computer, analyse
from tictacflow.console.advice import lines_of, show_board, show_game_review
from tictacflow.console.cells import read_cell
from tictacflow.console.output import results
from tictacflow.console.terminal import Quit, Terminal
from tictacflow.core import PASS, Cell, Game, Labels, Mark, Position
from tictacflow.core.game import game_after
from tictacflow.core.position import parse_start
from tictacflow.records import Record
from tictacflow.service.wording.results import of_game
from tictacflow.support.errors import IllegalMoveError, TicTacFlowError
from tictacflow.support.text import counted

_LINES = 3
_COMMANDS = {
    "Enter, back": "step forward, or back",
    "start, end, go N": "jump to the start, to the end, or to move N",
    "a cell, or best": "play that move for the side whose turn it is",
    "main": "leave your own moves, and return to the game",
    "think": "search on until you press Ctrl-C",
    "play [LEVEL], stop": "play on from here against the computer, or stop doing so",
    "x CELL, o CELL": "set up a position: add a mark",
    "clear CELL, turn": "remove a mark, or change the side to move",
    "set POSITION": "start again from a position or a game, such as classic X1O/1X1/3 O",
    "review": "mark the mistakes in the moves on show",
    "quit": "leave",
}


class AnalysisBoard:
    """Shows one position of a line of play, which is the game itself or a branch off it."""

    def __init__(self, record: Record, ply: int, seconds: float, labels: Labels) -> None:
        self._counting = labels.counting
        self._terminal = Terminal()
        self._seconds = seconds
        self._main = record
        self._line = record.game
        self._ply = ply
        self._branched_at: int | None = None
        self._opponent: Computer | None = None
        self._analysis: Analysis | None = None

    @property
    def _game(self) -> Game:
        """The line as far as the position on show."""
        return game_after(self._line, self._ply)

    @property
    def _labels(self) -> Labels:
        return Labels(self._line.rules, self._counting)

    def run(self) -> None:
        """Obey commands until the user leaves."""
        self._terminal.explain("Press Enter to step, type a move to try it, or type help.", "dim")
        self._show()
        with suppress(Quit, EOFError):
            while True:
                self._terminal.ask("analyse>", self._obey)

    def _obey(self, typed: str) -> None:
        match typed.lower().split():
            case ["quit" | "exit"]:
                raise Quit
            case ["help" | "?"]:
                for command, meaning in _COMMANDS.items():
                    self._terminal.say((f"  {command:<20}", "bold"), meaning)
            case ["think"]:
                self._show_lines(math.inf)
            case ["review"]:
                record = self._main if self._line is self._main.game else Record(self._line)
                show_game_review(self._terminal, record, self._labels)
            case words:
                try:
                    self._change(words)
                except TicTacFlowError as error:
                    raise TicTacFlowError(self._labels.explain(error)) from None
                self._show()

    def _change(self, words: list[str]) -> None:
        match words:
            case [] | ["next"]:
                self._go(self._ply + 1)
            case ["back" | "undo"]:
                self._go(self._ply - (2 if self._opponent and self._ply > 1 else 1))
            case ["start" | "end" as edge]:
                self._go(0 if edge == "start" else len(self._line.moves))
            case ["go", number] if number.isdecimal():
                self._go(int(number))
            case ["main"]:
                self._return_to_game()
            case ["play", *level] if len(level) < 2:
                self._opponent = Computer(level[0] if level else "best", self._seconds)
            case ["stop"]:
                self._opponent = None
            case ["best"]:
                self._move((self._analysis or analyse(self._game, self._seconds)).move)
            case ["set", *position] if position:
                self._set_up(parse_start(" ".join(position)))
            case ["turn"] | ["x" | "o" | "clear", _] if not self._is_cell(words):
                self._set_up(self._edited(*words))
            case _:
                self._move(self._read_move(" ".join(words)))

    def _is_cell(self, words: list[str]) -> bool:
        """On a wide board, `o 8` is a cell in the column o, and not the command to add an O."""
        return words[-1].isdecimal() and f"{words[0]}1" in self._line.rules.cells

    def _read_move(self, typed: str) -> Cell:
        if typed.isalpha() and typed != PASS:
            raise TicTacFlowError("that is neither a cell nor a command: type help for a list")
        return PASS if typed == PASS else read_cell(self._labels, typed)

    def _go(self, ply: int) -> None:
        if not 0 <= ply <= len(self._line.moves):
            edge = "start" if ply < 0 else f"end, after {counted(len(self._line.moves), 'move')}"
            raise IllegalMoveError(f"that is past the {edge}")
        self._ply = ply

    def _move(self, move: Cell) -> None:
        self._play(move)
        if self._opponent and not self._game.outcome:
            self._play(self._opponent(self._game))

    def _play(self, move: Cell) -> None:
        """Follow the line if that is its next move, and otherwise branch off."""
        if self._line.moves[self._ply : self._ply + 1] != (move,):
            branch = self._game
            branch.play(move)
            self._line = branch
            if self._branched_at is None or self._ply < self._branched_at:
                self._branched_at = self._ply
        self._ply += 1

    def _return_to_game(self) -> None:
        if self._branched_at is None:
            raise TicTacFlowError("this is the game itself")
        self._line, self._ply = self._main.game, self._branched_at
        self._branched_at = self._opponent = None

    def _edited(self, command: str, typed_cell: str = "") -> Position:
        position = self._game.position
        cell = read_cell(self._labels, typed_cell) if typed_cell else None
        cells = {mark: [it for it in position.marks(mark) if it != cell] for mark in Mark}
        if cell and command != "clear":
            cells[Mark(command)].append(cell)
        turn = position.turn.other if command == "turn" else position.turn
        return position.rules.position(cells[Mark.X], cells[Mark.O], turn)

    def _set_up(self, position: Position) -> None:
        """Start a branch from a position. `main` still leads back to where the game was left."""
        if self._branched_at is None:
            self._branched_at = self._ply
        self._line, self._ply = Game(position.rules, start=position), 0

    def _show(self) -> None:
        terminal, game = self._terminal, self._game
        show_board(terminal, game.position, self._labels, game.moves[-1] if game.moves else None)
        terminal.say(game.position.notation, style="dim")
        terminal.explain(self._status(game), "bold")
        self._analysis = None
        if not game.outcome and not self._opponent:
            self._show_lines(self._seconds)

    def _status(self, game: Game) -> str:
        moves, ply = list(map(self._labels.name, self._line.moves)), self._ply
        place = f"Move {ply} of {len(moves)}: {moves[ply - 1]}." if ply else "The start."
        if self._branched_at is not None:
            place = f"{place} This is a branch; main returns to the game."
        if ply < len(moves):
            return f"{place} {game.position.turn} played {moves[ply]} next."
        if self._line.outcome:
            return f"{place} {of_game(self._line, self._labels)}."
        against = f", against {self._opponent.level}" if self._opponent else ""
        return f"{place} {game.position.turn} to move{against}."

    def _show_lines(self, seconds: float) -> None:
        """Show the best lines as they deepen, until the time is up or Ctrl-C is pressed."""
        game, console = self._game, results()

        def update(analysis: Analysis) -> None:
            self._analysis = analysis
            if console.is_terminal:
                live.update(Text("\n".join(lines_of(analysis, self._labels))), refresh=True)

        with (
            Live(console=console, transient=True, auto_refresh=False) as live,
            suppress(KeyboardInterrupt),
        ):
            never = threading.Event()  # A search without end asks for some way to stop it.
            update(analyse(game, seconds, lines=_LINES, stop=never, on_update=update))
        if self._analysis:
            self._terminal.say(f"The best moves for {game.position.turn}:")
            for line in lines_of(self._analysis, self._labels):
                self._terminal.explain(line)
