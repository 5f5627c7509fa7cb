"""Writes the steps of a strategy that "forces" a win on a big board. See `docs/proofs.md`.

Most of the opponent's moves are answered by a step that is already written, as its zone allows
them. Sets of cells are bits, and a move is one bit.
"""

from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from tictacflow import engine
from tictacflow.core import Mark, Position, Rules
from tictacflow.core.geometry import as_bits, members
from tictacflow.proofs.checker.forcing import MAX_NUMBER
from tictacflow.proofs.checker.zones import Unions, Win, zones_of
from tictacflow.solver import TooBigError
from tictacflow.support.deadline import Deadline, Step

Result = TypeVar("Result")
Writing = Generator[str, None, Result]  # Yields lines of the proof, and then returns something.

_FORCING_NODES = 20_000
_MANY_MOVES = 30


class Written(NamedTuple):
    """A step of the proof. Number 0 stands for a complete line."""

    win: Win
    number: int
    spoilers: int = 0  # The cells on which one more stone of the opponent's is too many.


class Answer(NamedTuple):
    """A reply, and the step that it leads to."""

    reply: int
    step: Written


@dataclass(slots=True)
class Draft:
    """A step that is being written, with the opponent to move. `safe` is as `Zones` says."""

    own: int
    other: int
    safe: int
    unanswered: int
    zone: int = 0
    cases: list[tuple[int, Answer]] = field(default_factory=list)


class ForcingWriter:
    """Writes the steps of one player's strategy, each after all those that it leads to."""

    most_steps = MAX_NUMBER

    def __init__(self, rules: Rules, player: Mark, deadline: Deadline) -> None:
        self.rules, self._player, self._deadline = rules, player, deadline
        self.progress = Step("Writing the proof")
        self._zones, self._attacker = zones_of(rules), engine.Attacker(rules)
        self._names, self._cells_of = rules.cells, Unions(self._zones.areas)
        self._complete = Written(self._zones.complete, 0)
        self.last_number = 0
        self._steps: dict[int, list[Written]] = defaultdict(list)  # By the player's stones.
        self.replies: dict[int, dict[int, None]] = defaultdict(dict)  # Made from such stones.

    def forget(self, last_number: int) -> None:
        """Lead to no step that is written so far, and use the numbers after this one again."""
        self._steps.clear()
        self.replies.clear()
        self.last_number = last_number

    def draft(self, own: int, other: int, last: int) -> Draft:
        """Begin a step. Any four of the player's holds one of the stones in `last`."""
        self._deadline.check(self.progress)
        draft = Draft(own, other, self._zones.areas_of(own), self._zones.all_cells - own - other)
        for cell in self._lacking_one(own, other, last):
            self.take(draft, Answer(cell, self._complete))
        return draft

    def complete(self, draft: Draft, number: int | None = None) -> Writing[Written]:
        """Answer all the moves that are left, and write the step."""
        own, other = draft.own, draft.other
        for reply in self.replies.get(own, ()) if draft.unanswered else ():
            self._take_known(draft, reply)
        # What beats a pass is likely to beat most moves.
        is_open = draft.unanswered.bit_count() > _MANY_MOVES
        if is_open and (reply := self._attacker.winning_move(own, other, _FORCING_NODES)):
            yield from self.answer(draft, 0, reply)
        fours = self._fours(draft)
        for move in self.pending(draft, ~fours):
            if reply := self._attacker.winning_move(own, other | move, _FORCING_NODES):
                yield from self.answer(draft, move, reply)
        if draft.unanswered & ~fours:
            yield from self.answer_quietly(draft, ~fours)
        # After a four and its block, the same answers are likely to hold.
        for move in self.pending(draft, fours):
            block, *_ = self._lacking_one(other | move, own, move)
            yield from self.answer(draft, move, block, [answer for _, answer in draft.cases])
        return (yield from self.write(draft, number))

    def answer(
        self, draft: Draft, move: int, reply: int, hints: Sequence[Answer] = ()
    ) -> Writing[None]:
        """Answer a move, or a pass if it is 0, and all the others that the same step answers."""
        before = draft.unanswered
        self._take_known(draft, reply)
        if draft.unanswered & move or draft.unanswered == before:
            after = self.draft(draft.own | reply, draft.other | move, reply)
            for hint in hints:
                self.take(after, hint)
            self.take(draft, Answer(reply, (yield from self.complete(after))))
        self.replies[draft.own][reply] = None

    def answer_quietly(self, draft: Draft, moves: int) -> Writing[None]:
        """Answer those of some moves after which no win by threats is in sight."""
        for move in self.pending(draft, moves):
            yield from self.answer(draft, move, self.proven_move(draft.own, draft.other | move))

    def proven_move(self, own: int, other: int) -> int:
        """Return a move that the whole engine proves to win, however long that takes."""
        request = engine.Request(self.position(own, other, self._player), deadline=self._deadline)
        with engine.borrow() as searcher:
            searcher.table.age()
            line = next((it[0] for it in searcher.deepen(request) if it[0].plies), None)
        self._deadline.check(self.progress)
        if not line or line.score < 0:
            raise TooBigError("the engine can't find this win again")
        return as_bits(self.rules, line.moves[:1])

    def take(self, draft: Draft, answer: Answer, among: int = -1) -> None:
        """Give an answer to all the moves that its step's zone allows, if there are any."""
        zones, reply, win = self._zones, answer.reply, answer.step.win
        is_free = not reply & (draft.own | draft.other)
        if not (draft.unanswered & among and is_free) or win.own & ~(draft.own | reply):
            return
        zone = zones.before_reply(win, draft.safe, draft.other, reply)
        if zone & zones.level:
            return
        spoilers = self._cells_spoilt_by(1, zone) & ~win.other
        if moves := draft.unanswered & among & ~spoilers & ~reply:
            draft.unanswered -= moves
            draft.zone |= zones.before_move(zone, moves & ~win.other)
            draft.cases.append((moves, answer))

    def write(self, draft: Draft, number: int | None = None) -> Writing[Written]:
        """Write a step. Any move that has no answer must be a mirror image of one that has."""
        if number is None:
            number = self.last_number = self.last_number + 1
        if number > self.most_steps:
            raise TooBigError(f"a proof would need more than the limit of {MAX_NUMBER:,} steps")
        spoilers = self._cells_spoilt_by(1, draft.zone) & ~draft.other
        step = Written(Win(draft.own, draft.other, draft.zone), number, spoilers)
        self._steps[draft.own].append(step)
        yield f"{number}. {self.names(draft.own)} / {self.names(draft.other)}"
        *cases, widest = sorted(draft.cases, key=lambda case: case[0].bit_count())
        for moves, answer in [*cases, widest] if draft.unanswered else cases:
            yield f"  {self.names(moves)}: {self._text(answer)}"
        if not draft.unanswered:
            yield f"  others: {self._text(widest[1])}"
        return step

    def pending(self, draft: Draft, among: int) -> Iterator[int]:
        """Yield some of a draft's moves, each if it still has no answer."""
        moves = (1 << number for number in members(draft.unanswered & among))
        return (move for move in moves if move & draft.unanswered)

    def names(self, cells: int) -> str:
        """Return the names of a set of cells."""
        return " ".join([self._names[number] for number in members(cells)])

    def position(self, own: int, other: int, turn: Mark) -> Position:
        """Return the position with these stones."""
        x, o = (own, other) if self._player is Mark.X else (other, own)
        return self.rules.position(self.names(x).split(), self.names(o).split(), turn)

    def _text(self, answer: Answer) -> str:
        reply = self._names[answer.reply.bit_length() - 1]
        return f"{reply}, then {answer.step.number}" if answer.step.number else reply

    def _take_known(self, draft: Draft, reply: int) -> None:
        for step in self._steps.get(draft.own | reply, ()):
            if draft.unanswered & ~step.spoilers & ~reply and not draft.other & step.spoilers:
                self.take(draft, Answer(reply, step))

    def _cells_spoilt_by(self, stones: int, zone: int) -> int:
        """Return the cells of the areas in which so many more stones are too many."""
        return self._cells_of(zone >> stones * len(self._zones.areas) & self._zones.level)

    def _lacking_one(self, own: int, other: int, through: int) -> set[int]:
        """Return the cells that would complete a line through some of a side's stones."""
        lines = (it for cell in members(through) for it in self._zones.lines_through[1 << cell])
        gaps = [line & ~own for line in lines if not line & other]
        return {gap for gap in gaps if gap.bit_count() == 1}

    def _fours(self, draft: Draft) -> int:
        """Return the opponent's moves that make a four: those on a line that two more complete."""
        if not draft.unanswered:
            return 0
        zone = self._zones.before_reply(self._zones.complete, draft.safe, draft.other, 0)
        return self._cells_spoilt_by(2, zone)
