"""The answering end of the protocol: each command, and the board that they build up."""

import re
import time
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import Protocol

from tictacflow import __version__
from tictacflow.core import Cell, Mark, Position, Rules, Swap2
from tictacflow.core.swap2 import ADD, ALL_STONES, FIRST_STONES
from tictacflow.gomocup import yixin
from tictacflow.gomocup.protocol import LINE_LENGTH, OPPONENT, OWN, cell_at, square_of
from tictacflow.gomocup.settings import MOST_TABLE, Settings
from tictacflow.support.cores import usable_cores
from tictacflow.support.errors import IllegalMoveError, TicTacFlowError
from tictacflow.support.text import quoted

Stones = dict[Cell, str]  # Each with its owner, in the order given.

_SIZE = re.compile(r"([0-9]{1,6})(?:\s*[, ]\s*([0-9]{1,6}))?")
_MAX_LISTED = 1000  # A list this long holds an error already, so the rest needn't be kept.
_MAX_BEST = 20
# Yixin-Board follows these with a list. We keep no database, and block only single moves.
_IGNORED_LISTS = re.compile(r"YX(EDIT\w+|DELETE|\w+BESTMOVE)DATABASE\w*|YXBLOCKPATH(UNDO|EXCEPT)?")
_NO_DATABASE = "MESSAGE DATABASE REFRESH\nMESSAGE DATABASE DONE"


class Player(Protocol):
    """What does the thinking."""

    def prepare(self, rules: Rules) -> None:
        """Load whatever is needed, while no clock runs."""

    def forget(self) -> None:
        """Drop what earlier searches found."""

    def move(self, position: Position, settings: Settings, seconds: float) -> Cell:
        """Return the best move."""

    def analyse(self, position: Position, settings: Settings, lines: int) -> Cell:
        """Return the best move, after reporting on the best few."""

    def rank(
        self, settings: Settings, position: Position, count: int, among: Collection[Cell]
    ) -> list[tuple[Cell, float]]:
        """Return so many of the best moves with their scores, from `among` if that has any."""

    def decide(
        self, opening: Swap2, settings: Settings, seconds: float, may_add: bool
    ) -> tuple[str, ...]:
        """Return the stones that are due in swap2, or the choice, as `Swap2.play` takes them."""


class Brain:
    """The board and the settings, as the manager has told them. An error changes neither."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._rules: Rules | None = None
        self._stones: Stones = {}
        self._settings = Settings()
        self._listing: list[str] = []
        self._on_done: Callable[[list[str]], str | None] | None = None  # While lines are listed.

    def respond(self, line: str) -> str | None:
        """Obey a line, and return the reply if one is due."""
        command, argument = split(line)
        try:
            if command == "INFO":
                self._settings.set(argument)
            elif self._on_done and command == "DONE":
                on_done, self._on_done = self._on_done, None
                return on_done(self._listing)
            elif self._on_done and command and len(self._listing) < _MAX_LISTED:
                self._listing.append(line.strip())
            elif command and not self._on_done:
                return self._obey(command, argument)
        except TicTacFlowError as error:
            return f"ERROR {error}"
        return None

    def _obey(self, command: str, argument: str) -> str | None:
        match command:
            case "ABOUT":
                return f'name="Tic-Tac-Flow", version="{__version__}"'
            case "START" | "RECTSTART":
                # Yixin-Board gives the width first, but then gives each square's row first.
                is_turned = command == "START" and self._settings.is_yixin
                return self._start(_rules_for(argument, is_turned))
            case "RESTART":
                return self._start(self._started())
            case "BEGIN":
                return self._move(self._stones)
            case "TURN":
                return self._move(self._with_stone(self._stones, argument, OPPONENT))
            case "PLAY":
                self._stones = self._with_stone(self._stones, argument, OWN)
                return square_of(cell_at(argument))
            case "TAKEBACK":
                if not self._stones.pop(cell_at(argument), None):
                    raise IllegalMoveError(f"there is no stone at {argument}")
                return "OK"
            case "BOARD":
                self._expect_list(lambda lines: self._move(self._listed(lines)))
            case "SWAP2BOARD":
                self._expect_list(self._swap2)
            case _:
                return self._obey_yixin(command, argument)
        return None

    def _obey_yixin(self, command: str, argument: str) -> str | None:
        match command:
            case "YXBOARD":
                self._expect_list(self._set_up)
            case "YXNBEST":
                if not re.fullmatch("[0-9]{1,9}", argument):
                    raise TicTacFlowError(f"{quoted(argument)} is not a number of lines")
                return self._move(self._stones, min(max(int(argument), 1), _MAX_BEST))
            case "YXSHOWFORBID":
                fouls = self._position(self._stones).fouls
                return f"FORBID {''.join(f'{cell.column:02}{cell.row:02}' for cell in fouls)}."
            case "YXSHOWINFO":
                self._settings.is_yixin = True
                return (
                    f"MESSAGE Tic-Tac-Flow {__version__}\n"
                    f"MESSAGE INFO MAX_THREAD_NUM {usable_cores()}\n"
                    f"MESSAGE INFO MAX_HASH_SIZE {(MOST_TABLE >> 10).bit_length() - 1}"
                )
            case "YXSEARCHDEFEND":
                return self._move(self._stones, _MAX_BEST)
            case "YXHASHCLEAR":
                self._player.forget()
            case "YXSTOP" | "YXBLOCKPATHRESET":
                pass  # Any search has been stopped already, by whoever reads the lines.
            case _:
                return self._obey_yixin_setup(command, argument)
        return None

    def _obey_yixin_setup(self, command: str, argument: str) -> str | None:
        """Obey a command about blocked cells, an opening or the database."""
        blocked = self._settings.blocked
        match command:
            case "YXBLOCK":
                self._expect_list(lambda lines: blocked.update([*map(cell_at, lines)]))
            case "YXBLOCKUNDO":
                self._expect_list(lambda lines: blocked.difference_update([*map(cell_at, lines)]))
            case "YXBLOCKRESET":
                blocked.clear()
            case "YXSWAP2STEP1" | "YXSWAP2STEP2" | "YXSWAP2STEP3":
                before = self._opening([] if command.endswith("1") else list(self._stones))
                return yixin.swap2_answer(before, self._decided(before, may_add=False))
            case "YXSOOSORVSTEP1":
                return self._soosyrv(1, "", [])
            case _ if re.fullmatch("YXSOOSORVSTEP[2-6]", command):
                self._expect_list(partial(self._soosyrv, int(command[-1]), argument))
            case _ if command.startswith("YXQUERYDATABASE"):
                self._expect_list(lambda _: _NO_DATABASE)
            case _ if _IGNORED_LISTS.fullmatch(command):
                self._expect_list(lambda _: None)
            case _:
                return f"UNKNOWN {quoted(command)} is not a command"
        return None

    def _expect_list(self, on_done: Callable[[list[str]], str | None]) -> None:
        self._listing, self._on_done = [], on_done

    def _start(self, rules: Rules) -> str:
        self._player.prepare(rules)
        self._rules, self._stones = rules, {}
        self._settings.restart_clock()
        return "OK"

    def _started(self) -> Rules:
        if self._rules is None:
            raise TicTacFlowError("there is no board: send START first")
        return self._rules

    def _set_up(self, lines: list[str]) -> None:
        self._stones = self._listed(lines)

    def _listed(self, lines: list[str]) -> Stones:
        stones: Stones = {}
        for line in lines:
            square, _, owner = line.rpartition(",")
            if owner.strip() not in (OWN, OPPONENT) or "," not in square:
                raise TicTacFlowError(f"{quoted(line)} is not a stone, such as 7,7,1 or 7,7,2")
            stones = self._with_stone(stones, square, owner.strip())
        return stones

    def _with_stone(self, stones: Stones, square: str, owner: str) -> Stones:
        rules, cell = self._started(), cell_at(square)
        if cell not in rules.cells:
            raise IllegalMoveError(f"{square_of(cell)} is off the board")
        if cell in stones:
            raise IllegalMoveError(f"{square_of(cell)} is taken")
        return {**stones, cell: owner}

    def _position(self, stones: Stones) -> Position:
        """Return the position with us to move. The first stone is Black's."""
        black = next(iter(stones.values()), OWN)
        x = [cell for cell, owner in stones.items() if owner == black]
        o = [cell for cell, owner in stones.items() if owner != black]
        rules = replace(self._started(), variant=self._settings.variant)
        return rules.position(x, o, Mark.X if black == OWN else Mark.O)

    def _move(self, stones: Stones, lines: int = 0, share: float = 1) -> str:
        began, position = time.monotonic(), self._position(stones)
        if position.outcome:
            raise IllegalMoveError("the game is over")
        if lines:
            move = self._player.analyse(position, self._settings, lines)
        else:
            move = self._player.move(position, self._settings, share * self._settings.seconds)
        self._stones = {**stones, move: OWN}
        self._settings.spend(time.monotonic() - began)
        return square_of(move)

    def _opening(self, cells: list[Cell]) -> Swap2:
        if len(cells) not in (0, FIRST_STONES, ALL_STONES):
            raise TicTacFlowError(f"swap2 lists 0, 3 or 5 stones, not {len(cells)}")
        opening = Swap2(replace(self._started(), variant=self._settings.variant))
        opening = opening.play(*cells[:FIRST_STONES])
        return opening.play(ADD, *added) if (added := cells[FIRST_STONES:]) else opening

    def _decided(self, opening: Swap2, may_add: bool) -> Swap2:
        began, seconds = time.monotonic(), self._settings.seconds
        opening = opening.play(*self._player.decide(opening, self._settings, seconds / 2, may_add))
        self._settings.spend(time.monotonic() - began)
        return opening

    def _soosyrv(self, step: int, argument: str, lines: list[str]) -> str:
        rules = replace(self._started(), variant=self._settings.variant)
        offers = int(argument) if re.fullmatch("[0-9]", argument) else 1
        rank = partial(self._player.rank, self._settings)
        return yixin.soosyrv_answer(step, rules, [*map(cell_at, lines)], offers, rank)

    def _swap2(self, lines: list[str]) -> str:
        squares = (",".join(line.split(",")[:2]) for line in lines)  # Some managers add the owner.
        opening = self._decided(self._opening([*map(cell_at, squares)]), may_add=True)
        is_white = opening.chosen[-1:] == (Mark.O,)
        owners = (OPPONENT, OWN) if is_white else (OWN, OPPONENT)
        stones = {cell: owners[ply % 2] for ply, cell in enumerate(opening.stones)}
        if is_white:
            return self._move(stones, share=1 / 2)
        self._stones = stones
        return " ".join(map(square_of, opening.stones[len(lines) :])) or "SWAP"


def split(line: str) -> tuple[str, str]:
    """Return a line's command and the rest, in upper case."""
    command, *rest = line.upper().split() or [""]
    return command, " ".join(rest)


def _rules_for(size: str, is_turned: bool) -> Rules:
    sides = _SIZE.fullmatch(size)
    if sides is None:
        raise TicTacFlowError(f"{quoted(size)} is not a size, such as 15 or 20,15")
    width, height = int(sides[1]), int(sides[2] or sides[1])
    return Rules(height, width, LINE_LENGTH) if is_turned else Rules(width, height, LINE_LENGTH)
