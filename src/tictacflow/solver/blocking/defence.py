"""Spells out a defence that the search has found, one position at a time."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from tictacflow.core import Cell, Mark, Position
from tictacflow.core.geometry import numbers, symmetries
from tictacflow.core.setup import Setup
from tictacflow.kernels import Question
from tictacflow.solver.blocking.board import LANES
from tictacflow.solver.blocking.worker import Worker
from tictacflow.solver.solution import Pairs
from tictacflow.support.deadline import Deadline, Step


class Case(NamedTuple):
    """A reply to some moves, and then either pairs that hold or the number of a further step."""

    moves: list[Cell]
    reply: Cell
    pairs: Pairs | None
    step: int | None


Steps = Iterator[tuple[int, Setup, list[Case]]]


class Defence:
    """How an attacker is kept from every line: the defender's `first` move, and then the steps."""

    def __init__(self, worker: Worker, start: Position, attacker: Mark, first: Cell | None) -> None:
        self.first = first
        self._worker, self._attacker, self._rules = worker, attacker, start.rules
        self._start = start.play(first) if first else start
        self._pairs = {
            one * LANES + two: (cell, partner)
            for (one, cell), (two, partner) in product(enumerate(self._rules.cells), repeat=2)
        }
        self._numbers: dict[int, int] = {}  # Of the steps, by the least image of their position.

    def steps(self, deadline: Deadline) -> Steps:
        """Yield each step's number, position and cases. The first is number 1."""

        def must_stop() -> bool:
            task = f"Writing {self._attacker.other}'s strategy: {len(self._numbers):,} steps"
            deadline.check(Step(task))
            return False

        start, attacker = self._start, self._attacker
        self._worker.set_up(start, attacker, Question(must_stop))
        attacks, blocks = start.marks(attacker), start.marks(attacker.other)
        images = self._add([0] * len(symmetries(self._rules)), attacks, blocks)
        self._numbers = {min(images): 1}
        return self._steps_from(0, attacks, blocks, images)

    def _steps_from(
        self, depth: int, attacks: tuple[Cell, ...], blocks: tuple[Cell, ...], images: list[int]
    ) -> Steps:
        cells, cases, new = self._rules.cells, [], []
        for moves, reply, pairs in self._worker.cases(depth):
            names = [cells[move] for move in moves]
            if pairs is not None:
                named = tuple(map(self._pairs.__getitem__, pairs))
                cases.append(Case(names, cells[reply], named, None))
                continue
            after = self._add(images, (names[0],), (cells[reply],))
            if (key := min(after)) not in self._numbers:
                self._numbers[key] = len(self._numbers) + 1
                new.append((moves[0], reply, after))
            cases.append(Case(names, cells[reply], None, self._numbers[key]))
        x, o = (attacks, blocks) if self._attacker is Mark.X else (blocks, attacks)
        yield self._numbers[min(images)], Setup(self._rules, x, o, self._attacker), cases
        for move, reply, after in new:
            self._worker.go_down(depth, move, reply)
            sides = (*attacks, cells[move]), (*blocks, cells[reply])
            yield from self._steps_from(depth + 1, *sides, after)

    def _add(
        self, images: list[int], attacks: tuple[Cell, ...], blocks: tuple[Cell, ...]
    ) -> list[int]:
        """Add marks to each image of a position, which has a bit for each mark."""
        for cells, shift in (attacks, 0), (blocks, LANES):
            for cell in numbers(self._rules, cells):
                turned = zip(images, symmetries(self._rules), strict=True)
                images = [bits | 1 << image[cell] + shift for bits, image in turned]
        return images
