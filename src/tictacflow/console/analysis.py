"""The analysis board in the terminal: walk a game's tree, try other moves, see the best lines."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from tictacflow.coach import Analysis, Computer, analyse
from tictacflow.console import advice, board
from tictacflow.console.best_lines import BestLines
from tictacflow.console.cells import read_cell
from tictacflow.console.review import ReviewBoard
from tictacflow.console.scene import STEPS, Controls, Key, Scene, line, step_to, words_to_type
from tictacflow.console.study import Study, StudyFile
from tictacflow.console.terminal import Quit, Terminal
from tictacflow.core import PASS, Cell, Game, Labels, Mark, Position, Rules
from tictacflow.core.position import parse_start
from tictacflow.core.tree import Node
from tictacflow.records import Record, sgf
from tictacflow.service.lessons import Lesson
from tictacflow.service.limits import REVIEW_SECONDS
from tictacflow.service.wording.results import of_game
from tictacflow.service.wording.verdicts import Voice
from tictacflow.service.wording.words import who
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import printable

_COMMANDS = {
    "Enter, back": "step forward, or back",
    "start, end": "jump there; go N jumps to move N",
    "CELL, best": "play that move for the side whose turn it is",
    "other, main": "switch to another variation of this move, or return to the game",
    "think": "search on and on",
    "play, stop": "play on against the computer, as in play hard, or stop doing so",
    "note TEXT": "comment on this move",
    "keep": "add the best line as a variation",
    "promote": "make this line the main one",
    "delete": "remove this move and all that follows",
    "revert": "undo the last change to the lines or notes",
    "save FILE": "save them all, as SGF if the name ends in .sgf",
    "x CELL": "set up a position; so do o CELL, clear CELL and turn",
    "set POSITION": "start again, as in set classic X1O/1X1/3 O",
    "review": "find the mistakes in the line on show",
    "quit": "leave",
}
_KEYS = Key("down", "other", "Variation"), Key("up", "other back"), Key("escape", "quit")
_CONTROLS = Controls([*STEPS, *_KEYS, *words_to_type("review", "help", "quit")], takes_cell=True)


class AnalysisBoard:
    """Shows one position of a study, or of one that was set up beside it."""

    def __init__(
        self,
        terminal: Terminal,
        study: Study,
        seconds: float,
        labels: Labels,
        file: StudyFile | None = None,
    ) -> None:
        self._terminal, self._seconds, self._counting = terminal, seconds, labels.counting
        self._main = self._study = study
        self._file = file or StudyFile()
        self._has_unsaved_notes = False
        self._opponent: Computer | None = None
        self._lines = BestLines(terminal, self._show)

    @property
    def _labels(self) -> Labels:
        return Labels(self._study.game.rules, self._counting)

    def run(self) -> None:
        """Obey commands until the user leaves."""
        if not self._terminal.is_screen:
            self._terminal.explain(
                "Press Enter to step, type a move to try it, or type help.", "dim"
            )
        self._search(self._seconds)
        try:
            with suppress(Quit):
                while True:
                    self._terminal.ask("analyse>", self._obey, _CONTROLS)
        finally:
            self._lines.stop()

    def _obey(self, typed: str) -> None:
        terminal, text = self._terminal, typed.partition(" ")[2]
        match typed.lower().split():
            case ["quit" | "exit"]:
                if not self._has_unsaved_notes or terminal.confirm("Leave, and lose your notes?"):
                    raise Quit
            case ["help" | "?"]:
                for command, meaning in _COMMANDS.items():
                    terminal.say((f"{command:<14}", "bold"), meaning)
            case ["think"]:
                terminal.say(f"Thinking until {'you go on' if terminal.is_screen else 'Ctrl-C'}.")
                self._search(math.inf)
            case ["review"]:
                self._review()
            case ["save", *_]:
                for sentence in self._file.save(self._study.record, text):
                    terminal.explain(sentence)
                self._has_unsaved_notes = False
            case words:
                try:
                    self._change(words, text)
                except TicTacFlowError as error:
                    raise TicTacFlowError(self._labels.explain(error)) from None
                self._search(self._seconds)

    def _change(self, words: list[str], text: str) -> None:
        study = self._study
        match words:
            case ["back" | "undo"]:
                study.go(study.ply - (2 if self._opponent and study.ply > 1 else 1))
            case _ if (
                ply := step_to(" ".join(words) or "next", study.ply, len(study.line))
            ) is not None:
                study.go(ply)
            case ["other"] | ["other", "back"]:
                study.switch(-1 if text else 1)
            case ["main"]:
                self._return_to_game()
            case ["play", *level] if len(level) < 2:
                self._opponent = Computer(level[0] if level else "best", self._seconds)
            case ["stop"]:
                self._opponent = None
            case ["best"]:
                self._move(self._best().move)
            case ["note", *_] | ["keep" | "promote" | "delete" | "revert"]:
                self._edit_tree(words[0], text)
            case ["set", *position] if position:
                self._set_up(parse_start(" ".join(position)))
            case ["turn"] | ["x" | "o" | "clear", _] if not self._is_cell(words):
                self._set_up(self._edited(*words))
            case _:
                self._move(self._read_move(" ".join(words)))

    def _edit_tree(self, command: str, text: str) -> None:
        study, tree, moves = self._study, self._study.tree, self._study.moves
        match command:
            case "note":
                tree.comment(moves, text)
                self._has_unsaved_notes = True
            case "keep":
                kept = (*moves, *self._best().variation)
                tree.add(kept)
                study.line = tree.line(kept)
            case "promote":
                tree.promote(study.line)
            case "delete":
                tree.delete(moves)
                study.stand_after(moves[:-1])
            case _:
                study.stand_after(tree.undo())
        if command not in ("note", "keep"):
            study.main_line = tree.line()

    def _is_cell(self, words: list[str]) -> bool:
        """On a wide board, `o 8` is a cell in the column o, and not the command to add an O."""
        return words[-1].isdecimal() and f"{words[0]}1" in self._labels.rules.cells

    def _read_move(self, typed: str) -> Cell:
        if typed.isalpha() and typed != PASS:
            raise TicTacFlowError("that is neither a cell nor a command: type help for a list")
        return PASS if typed == PASS else read_cell(self._labels, typed)

    def _best(self) -> Analysis:
        game, found = self._study.game, self._lines.found
        self._lines.stop()
        return found or self._terminal.wait_for(
            "Thinking", lambda stop: analyse(game, self._seconds, stop=stop)
        )

    def _move(self, move: Cell) -> None:
        self._study.play(move)
        if self._opponent and not (game := self._study.game).outcome:
            if self._terminal.is_screen:
                self._search(self._seconds)
            self._study.play(self._terminal.wait_for("Thinking", partial(self._opponent, game)))

    def _return_to_game(self) -> None:
        main = self._main
        if self._study is main and main.fork is None:
            raise TicTacFlowError("this is the game itself")
        if main.fork is not None:
            main.line, main.ply = main.main_line, main.fork
        self._study, self._opponent = main, None

    def _edited(self, command: str, typed_cell: str = "") -> Position:
        position = self._study.game.position
        cell = read_cell(self._labels, typed_cell) if typed_cell else None
        cells = {mark: [it for it in position.marks(mark) if it != cell] for mark in Mark}
        if cell and command != "clear":
            cells[Mark(command)].append(cell)
        turn = position.turn.other if command == "turn" else position.turn
        return position.rules.position(cells[Mark.X], cells[Mark.O], turn)

    def _set_up(self, position: Position) -> None:
        """Start another study from a position. `main` still leads back to the game."""
        self._study = Study(Record(Game(position.rules, start=position)))

    def _review(self) -> None:
        study, terminal = self._study, self._terminal
        record = study.record_of_line
        voice, seconds = Voice(self._labels), _review_seconds(record)
        self._lines.stop()
        if not terminal.is_screen:
            advice.show_game_review(record, voice, seconds)
            return
        if (ply := ReviewBoard(terminal, record, voice, seconds).run()) is not None:
            study.go(ply)
        self._search(self._seconds)

    def _search(self, seconds: float) -> None:
        """Show the position, with its best lines as they deepen."""
        self._lines.stop()
        if not self._opponent:
            self._lines.search(self._study, seconds)
        self._show()

    def _show(self) -> None:
        study, game, labels = self._study, self._study.game, self._labels
        whole, node = study.record_of_line.game, study.node
        notes = board.warnings(game.position, labels)
        if not self._terminal.is_screen:
            notes.append(line(game.position.notation, style="dim"))
        notes.append(line(self._status(game, whole), style="bold"))
        notes += [line(printable(it), style="italic") for it in node.comment.splitlines()]
        following = [child.move for child in node.children] if len(node.children) > 1 else []
        if following:
            notes.append(line(f"Variations from here: {labels.names(following)}"))
        if analysis := self._lines.found:
            notes.append(line(f"The best moves for {game.position.turn}:"))
            notes += [advice.line_of(it, labels) for it in analysis.lines]
        self._terminal.show(
            Scene(
                game.position,
                labels,
                board.last_move(game),
                notes,
                f"Analysis of {advice.title_of(study.record, labels)}",
                marked=dict.fromkeys(following, "+") | _letters(node),
                chances=[self._lines.chances.get(it) for it in whole.positions()],
                ply=study.ply,
            )
        )

    def _status(self, game: Game, whole: Game) -> str:
        study, labels = self._study, self._labels
        moves, ply = list(map(labels.name, study.line)), study.ply
        place = f"Move {ply} of {len(moves)}: {moves[ply - 1]}." if ply else "The start."
        if study is not self._main or study.fork is not None:
            place = f"{place} This is a branch; main returns to the game."
        if ply < len(moves):
            return f"{place} {game.position.turn} played {moves[ply]} next."
        if whole.outcome:
            return f"{place} {of_game(whole, labels)}."
        against = f", against {self._opponent.level}" if self._opponent else ""
        return f"{place} {game.position.turn} to move{against}."


def review_game(
    terminal: Terminal, record: Record, voice: Voice, seconds: float | None = None
) -> Lesson | None:
    """Review a game, from where the screen can go on to analyse it. Plain lines return a lesson."""
    seconds = seconds or _review_seconds(record)
    if not terminal.is_screen:
        terminal.say()
        lesson = advice.show_game_review(record, voice, seconds)
        if lesson:
            terminal.explain(f"Type try to play move {lesson.number} again.", "dim")
        return lesson
    if (ply := ReviewBoard(terminal, record, voice, seconds).run()) is not None:
        AnalysisBoard(terminal, Study(record, ply), seconds, voice.labels).run()
    return None


def review_games(
    terminal: Terminal,
    games: Mapping[int, Record],
    seconds: float,
    labels_for: Callable[[Rules], Labels],
) -> None:
    """Review a file's numbered games on the screen, for as long as the user wants another."""
    for index, (number, record) in enumerate(games.items()):
        if index and not terminal.confirm(f"Review game {number} of {len(games):,}?"):
            return
        for warning in record.warnings:
            terminal.complain(warning)
        names = {mark: who(player) for mark, player in record.players.items()}
        review_game(terminal, record, Voice(labels_for(record.game.rules), names), seconds)


def _review_seconds(record: Record) -> float:
    return min(1, REVIEW_SECONDS / max(len(record.game.moves), 1))


def _letters(node: Node) -> dict[Cell, str]:
    """Return the labels that a file puts on cells, each cut to the one letter that fits."""
    labels = sgf.labels_of(node).items()
    return {
        cell: text[0] if text[:1].isalnum() and text.isascii() else "+" for cell, text in labels
    }
