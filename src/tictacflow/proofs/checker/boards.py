"""A position as the checker sees it: by its lines in a plain game, and otherwise as a `Position`.

In a *plain* game marks stay, and any line of k marks wins.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from tictacflow.core import Mark, Position, Rules, notation
from tictacflow.proofs.checker.reading import Strategy
from tictacflow.support.errors import TicTacFlowError

_ONLY_PLAIN = "pairs, weights and blocking don't hold in this game"


def board_of(text: str, rules: Rules, strategy: Strategy) -> Board:
    """Read a position of a strategy."""
    its_rules, setup = notation.read(text, Rules)
    if its_rules != rules:
        raise TicTacFlowError(f"this is a position of {its_rules}, not of {rules}")
    if rules.style or rules.variant:
        if strategy.aim == "blocks":
            raise TicTacFlowError(_ONLY_PLAIN)
        return AnyBoard(Position.parse(text))
    grid, turn = _grid_of(rules), setup.turn
    cells = {Mark.X: tuple(setup.x), Mark.O: tuple(setup.o)}
    bits = {mark: grid.bits_of(cells[mark]) for mark in Mark}
    lines = {
        mark: [line & ~own for line in grid.lines if not line & bits[mark.other]]
        for mark, own in bits.items()
        if mark is not strategy.player or strategy.aim != "blocks"
    }
    empty = grid.bits_of(rules.cells) - sum(bits.values())
    sides = cells[turn], cells[turn.other], lines.get(turn, []), lines.get(turn.other, [])
    return PlainBoard(grid, turn, empty, *sides)


class AnyBoard:
    """A position of any game."""

    def __init__(self, position: Position) -> None:
        self._position, self.turn = position, position.turn
        self.is_over = position.outcome is not None
        self.winner = position.outcome.winner if position.outcome else None

    def play(self, move: str) -> AnyBoard:
        """Return the position after a move."""
        return AnyBoard(self._position.play(move))

    def images(self) -> list[Any]:
        """Return what tells this position from any other, under each symmetry."""
        rules, sides = self._position.rules, [self._position.marks(mark) for mark in Mark]
        order = list if rules.style else sorted  # Where marks vanish, their ages count.
        return [
            tuple(tuple(order(bit[cell] for cell in side)) for side in sides)
            for bit in _grid_of(rules).symmetries
        ]

    def unanswered(self, strategy: Strategy, listed: set[str]) -> Iterator[str]:
        """Yield the moves that a step may not leave out, but does."""
        grid = _grid_of(self._position.rules)
        covered = grid.with_mirror_images(listed, self.images())
        for move in self._position.legal_moves:
            if not grid.bit[move] & covered and not self.play(move)._ends_at_once(strategy):
                yield move

    def is_stopped(self, moves: list[str], reply: str | None, paired: list[str]) -> bool:
        """Refuse a defence by pairs."""
        raise TicTacFlowError(_ONLY_PLAIN)

    def _ends_at_once(self, strategy: Strategy) -> bool:
        if self.is_over:
            return strategy.is_met_by(self.winner)
        return any(self.play(move).winner is self.turn for move in self._position.legal_moves)


@dataclass
class PlainBoard:
    """A position of a plain game. A set of cells is the bits of a number.

    A side's *lines* are the cells that it still needs, for each line that it can still complete.
    """

    grid: Grid
    turn: Mark
    empty: int
    cells: tuple[str, ...]  # Of the side to move, and so are `lines`.
    other_cells: tuple[str, ...]
    lines: list[int]
    other_lines: list[int]

    @property
    def is_over(self) -> bool:
        """Whether the last move made a line or filled the board."""
        return 0 in self.other_lines or not self.empty

    @property
    def winner(self) -> Mark | None:
        """Who has made a line, if anyone has."""
        return self.turn.other if 0 in self.other_lines else None

    def play(self, move: str) -> PlainBoard:
        """Return the position after a move."""
        bit = self.grid.bit.get(move, 0)
        if not bit & self.empty:
            raise TicTacFlowError(f"{move} is {'taken' if bit else 'off the board'}")
        empty = self.empty - bit
        unblocked = [line for line in self.other_lines if not line & bit]
        shortened = [line & empty for line in self.lines]
        sides = self.other_cells, (*self.cells, move), unblocked, shortened
        return PlainBoard(self.grid, self.turn.other, empty, *sides)

    def images(self) -> list[Any]:
        """Return what tells this position from any other, under each symmetry."""
        return [
            sum(map(bit.__getitem__, self.cells)) << len(bit)
            | sum(map(bit.__getitem__, self.other_cells))
            for bit in self.grid.symmetries
        ]

    def unanswered(self, strategy: Strategy, listed: set[str]) -> Iterator[str]:
        """Yield the moves that a step may not leave out, but does."""
        covered = self.grid.with_mirror_images(listed, self.images())
        endings = _single_cells(self.lines) | (self.empty if self.empty.bit_count() == 1 else 0)
        left_out = self.empty & ~covered
        if wins := _single_cells(self.other_lines):  # Unless it is stopped, the player then wins.
            left_out &= endings | (wins if wins.bit_count() == 1 else 0)
        if not left_out:
            return
        # A move does no more than another that is on all of its lines, of either side.
        rivals = [covered] * len(self.grid.bit)
        for line in self.grid.shortest(self.lines) + self.grid.shortest(self.other_lines):
            for cell in _numbers(line):
                rivals[cell] &= line
        for (move, bit), its_rivals in zip(self.grid.bit.items(), rivals, strict=True):
            if bit & left_out:
                is_harmless = (
                    strategy.is_met_by(self.play(move).winner) if bit & endings else its_rivals
                )
                if not is_harmless:
                    yield move

    def is_stopped(self, moves: list[str], reply: str | None, paired: list[str]) -> bool:
        """Tell whether the side to move is kept from every line, after any of some moves.

        The player makes the reply, and from then on answers either cell of a pair with the other.
        That stops each line that holds a whole pair. In the other lines, the paired cells count as
        the opponent's. With no moves, it is the position as it stands that is judged.
        """
        bit, through = self.grid.bit, self._lines_through
        used = [bit.get(cell, 0) for cell in (*paired, *moves, *filter(None, [reply]))]
        if (self.empty & sum(set(used))).bit_count() != len(used):
            raise TicTacFlowError("moves and pairs must be of empty cells, each used once")
        stopped = through[reply] if reply else 0
        for one, other in zip(paired[::2], paired[1::2], strict=True):
            stopped |= through[one] & through[other]
        unpaired = ~sum(used[: len(paired)])
        lines = [it & unpaired for place, it in enumerate(self.lines) if not stopped >> place & 1]
        spared = [~bit[move] for move in moves] or [-1]
        return all(_are_light([line & rest for line in lines], self.grid) for rest in spared)

    @cached_property
    def _lines_through(self) -> dict[str, int]:
        """For each cell, a bit for each of the `lines` that need it."""
        through = [0] * len(self.grid.bit)
        for place, line in enumerate(self.lines):
            for cell in _numbers(line):
                through[cell] |= 1 << place
        return dict(zip(self.grid.bit, through, strict=True))


Board = AnyBoard | PlainBoard


def _are_light(lines: list[int], grid: Grid) -> bool:
    """Tell whether the opponent, who is to move, can be kept from all of these lines.

    A line that needs n cells weighs 1/2**n. A move of the opponent's doubles the weight of the
    lines through its cell. The player takes the heaviest cell, which removes at least as much as
    the next move can add. So a total that is under 1 after this move stays under 1, whereas a
    complete line would weigh 1. (Erdős and Selfridge, 1973.)
    """
    whole = 1 << grid.k  # Weights are in parts of this, so that nothing is rounded.
    total, of_cell = 0, [0] * len(grid.bit)
    for cells in map(_numbers, grid.shortest(lines)):
        weight = whole >> len(cells)
        total += weight
        for cell in cells:
            of_cell[cell] += weight
    return total + max(of_cell) < whole


@cache
def _numbers(line: int) -> list[int]:
    return [cell for cell in range(line.bit_length()) if line >> cell & 1]


def _single_cells(lines: list[int]) -> int:
    """Return the cells that complete one of some lines."""
    return sum({line for line in lines if line.bit_count() == 1})


class Grid:
    """The bit of each cell, the lines, and the bit that each symmetry takes each cell to."""

    def __init__(self, rules: Rules) -> None:
        self.k = rules.k
        self.bit: dict[str, int] = {str(it): 1 << place for place, it in enumerate(rules.cells)}
        at = {(cell.row, cell.column): str(cell) for cell in rules.cells}
        runs = (
            [(row + down * step, column + across * step) for step in range(rules.k)]
            for row, column in at
            for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        )
        self.lines = [self.bits_of(at[place] for place in run) for run in runs if run[-1] in at]
        images = []  # The first leaves each cell where it is.
        for rows in (range(rules.height), range(rules.height)[::-1]):
            for columns in (range(rules.width), range(rules.width)[::-1]):
                images.append({cell: at[rows[r], columns[c]] for (r, c), cell in at.items()})
                if rules.width == rules.height:
                    images.append({cell: at[columns[c], rows[r]] for (r, c), cell in at.items()})
        self.symmetries = [{cell: self.bit[to] for cell, to in it.items()} for it in images]

    def bits_of(self, cells: Iterable[str]) -> int:
        """Return a set of cells."""
        return sum(map(self.bit.__getitem__, cells))

    def shortest(self, lines: list[int]) -> list[int]:
        """Leave out each line that needs all that another needs, as it can't be completed first."""
        distinct = set(lines)
        return [line for line in distinct if distinct.isdisjoint(_parts_of(line, self))]

    def with_mirror_images(self, moves: set[str], images: list[Any]) -> int:
        """Add to some moves their images under each symmetry that leaves the position as it is."""
        kept = (bit for bit, it in zip(self.symmetries, images, strict=True) if it == images[0])
        return sum({bit.get(move, 0) for bit in kept for move in moves})


@cache
def _parts_of(cells: int, grid: Grid) -> tuple[int, ...]:
    """Return each smaller part of some cells that could be all that a line needs."""
    return tuple({cells & line for line in grid.lines} - {cells})


_grid_of = cache(Grid)
