"""Builds a strategy step by step, and writes it as text."""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter

from tictacflow.core import Cell, Mark, Position, notation
from tictacflow.core.geometry import numbers, symmetries
from tictacflow.proofs.checker import FORMAT, MAX_STEPS
from tictacflow.proofs.forced_win import forced_win_lines
from tictacflow.solver import (
    Defence,
    Pairs,
    Player,
    TooBigError,
    Value,
    blocking_defence,
    player_for,
    reach,
)
from tictacflow.support.deadline import Deadline, Step
from tictacflow.support.errors import TicTacFlowError

_MOST_STEPS_IN_MEMORY = 200_000  # Only a blocking defence is written as it is found.
_MOST_CELLS_LISTED = 64  # With more empty cells, a win is written with zones.
_SAMPLE_SIZE = 30
_SHARING = 20  # A sample can't see that steps are shared, so it counts many times too many.


@dataclass(frozen=True, slots=True)
class _Reply:
    """A move, and then either a further step, or pairs that hold, or an end in plain sight."""

    move: Cell | None
    step: Hashable | None = None
    pairs: Pairs | None = None


def proof_lines(start: Position, value: Value, deadline: Deadline) -> Iterator[str]:
    """Yield the proof of a position's value, or refuse one that has too many steps."""
    if start.outcome:
        raise TicTacFlowError("the game is over, so there is nothing to prove")
    must_win = value != "draw"
    yield from (start.notation, f"Format: {FORMAT}")
    is_plain = not (start.rules.style or start.rules.variant)
    for mark in [start.turn if value == "win" else start.turn.other] if must_win else Mark:
        if must_win and is_plain and len(start.legal_moves) > _MOST_CELLS_LISTED:
            yield from forced_win_lines(start, mark, deadline)
        elif defence := None if must_win else blocking_defence(start, mark, deadline):
            yield from _blocking_lines(mark, defence, deadline)
        else:
            player = player_for(start, mark, must_win, deadline)
            is_big = reach(start.rules).positions > _MOST_STEPS_IN_MEMORY
            if is_big and _Strategy(mark, must_win, player).seems_too_large(start, deadline):
                raise _too_large(_MOST_STEPS_IN_MEMORY)
            yield from _Strategy(mark, must_win, player).lines(start, deadline)
        yield ""
    yield "End"


def _blocking_lines(mark: Mark, defence: Defence, deadline: Deadline) -> Iterator[str]:
    yield f"{mark} blocks:"
    yield f"Start: {_text(defence.first, None, 1)}"
    for number, position, cases in defence.steps(deadline):
        if number > MAX_STEPS:
            raise _too_large(MAX_STEPS)
        yield f"{number}. {notation.write(position)}"
        for moves, reply, pairs, step in cases:
            yield f"  {' '.join(moves)}: {_text(reply, pairs, step)}"


def _too_large(limit: int) -> TooBigError:
    return TooBigError(f"a proof would need more than the limit of {limit:,} steps")


class _Strategy:
    def __init__(self, mark: Mark, must_win: bool, player: Player) -> None:
        self._mark, self._must_win, self._player = mark, must_win, player
        self._positions: dict[Hashable, Position] = {}  # Of the steps, by key.
        self._pending: list[Hashable] = []

    def seems_too_large(self, start: Position, deadline: Deadline) -> bool:
        """Follow a sample of the steps at each depth, and scale up the count of those after it."""
        self._begin(start)
        dice, level, scale, total = random.Random(0), self._pending[:], 1.0, 0.0
        while level and total <= _MOST_STEPS_IN_MEMORY * _SHARING:
            total += scale * len(level)
            sample = dice.sample(level, min(_SAMPLE_SIZE, len(level)))
            scale *= len(level) / len(sample)
            self._pending.clear()
            for key in sample:
                deadline.check(Step("Estimating the size of the proof"))
                self._cases(self._positions[key])
            level = self._pending[:]
        return bool(level)

    def lines(self, start: Position, deadline: Deadline) -> Iterator[str]:
        """Work out every step, and then yield the text."""
        first = self._begin(start)
        cases: dict[Hashable, dict[_Reply, list[Cell]]] = {}
        for key in self._pending:  # It grows meanwhile.
            deadline.check(Step(f"Writing {self._mark}'s strategy: {len(cases):,} steps"))
            if len(self._pending) > _MOST_STEPS_IN_MEMORY:
                raise _too_large(_MOST_STEPS_IN_MEMORY)
            cases[key] = self._cases(self._positions[key])
        order = list(cases)
        if self._must_win:  # Each step must then lead only to later ones.
            sorter: TopologicalSorter[Hashable] = TopologicalSorter(dict.fromkeys(order, ()))
            for key in order:
                for step in filter(None, (reply.step for reply in cases[key])):
                    sorter.add(step, key)
            order = list(sorter.static_order())
        number = {key: place for place, key in enumerate(order, start=1)}

        yield f"{self._mark} {'wins' if self._must_win else 'draws'}:"
        yield f"Start: {_text(first.move, first.pairs, number.get(first.step))}".rstrip()
        for key in order:
            yield f"{number[key]}. {self._positions[key].notation}"
            for reply, moves in cases[key].items():
                text = _text(reply.move, reply.pairs, number.get(reply.step))
                yield f"  {' '.join(moves)}: {text}"

    def _begin(self, start: Position) -> _Reply:
        return self._reply(start) if start.turn is self._mark else self._sequel(None, start)

    def _cases(self, position: Position) -> dict[_Reply, list[Cell]]:
        """Return each reply, with the opponent's moves that it answers."""
        cases: dict[_Reply, list[Cell]] = defaultdict(list)
        for move in self._challenges(position):
            cases[self._reply(position.play(move))].append(move)
        return cases

    def _challenges(self, position: Position) -> list[Cell]:
        """Return the opponent's moves that need a reply: of mirror images, only the first."""
        moves = [it for it in self._player.challenges(position) if not position.play(it).outcome]
        plain, *others = _images(position)
        mirrors = [
            it
            for it, image in zip(symmetries(position.rules)[1:], others, strict=True)
            if image == plain
        ]
        cells = dict(zip(numbers(position.rules, moves), moves, strict=True))
        return [
            move
            for cell, move in cells.items()
            if not any(mirror[cell] < cell and mirror[cell] in cells for mirror in mirrors)
        ]

    def _reply(self, position: Position) -> _Reply:
        """Of the moves that keep the result, choose one that needs no new step if there is one."""
        afters = {move: position.play(move) for move in self._player.replies(position)}
        known = (move for move, it in afters.items() if min(_images(it)) in self._positions)
        first = next(iter(afters))
        move = next(known, first) if len(afters) > 1 else first
        return self._sequel(move, afters[move])

    def _sequel(self, move: Cell | None, after: Position) -> _Reply:
        if after.outcome:
            return _Reply(move)
        if (pairs := self._player.pairs(after)) is not None:
            return _Reply(move, pairs=pairs)
        key = min(_images(after))
        if key not in self._positions:
            if not self._challenges(after):
                return _Reply(move)
            self._positions[key] = after
            self._pending.append(key)
        return _Reply(move, step=key)


def _images(position: Position) -> list[tuple[tuple[int, ...], ...]]:
    """Return both sides' cells under each symmetry of the board, the identity first."""
    rules = position.rules
    sides = [numbers(rules, position.marks(mark)) for mark in Mark]
    order = list if rules.style else sorted
    return [
        tuple(tuple(order(image[cell] for cell in side)) for side in sides)
        for image in symmetries(rules)
    ]


def _text(reply: Cell | None, pairs: Pairs | None, step: int | None) -> str:
    sequel = f"then {step}" if step else ""
    if pairs is not None:
        sequel = f"pairs {' '.join(map('-'.join, pairs))}" if pairs else "weights"
    return ", ".join(filter(None, (reply, sequel)))
