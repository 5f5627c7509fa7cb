"""Finds Black's quiet moves, by writing a proof whose text is thrown away."""

from collections import deque
from dataclasses import dataclass

from tictacflow import Cell, Mark, Position, engine
from tictacflow.core.geometry import as_bits
from tictacflow.engine.table import Table
from tictacflow.proofs.forcing import Draft, ForcingWriter, Writing, Written
from tictacflow.solver.book import CENTRE, GOMOKU
from tictacflow.support.deadline import Deadline

# For Black's second move, its third, and the rest. An early slip costs the most work.
NODES = 3_000_000, 300_000, 60_000
GROWTH, MOST_NODES = 4, 20_000_000
# A move is tried if its score is this high, which must rise with each quiet move before it.
LEAST_SCORE, RISE = 300, 100
HOPELESS = 100
# A reply that other steps use shares most of its work with them, so it need only be this good.
KNOWN_SCORE, KNOWN_SHARE = 900, 12
SURE = 1500  # Its search ends at this score.


class UnprovenError(Exception):
    """Black seems to have no win here, so an earlier move must be changed."""


@dataclass
class FoundPage:
    """A page of the book. A case is the moves, the reply, and a key of the page that follows."""

    own: int
    other: int
    cases: list[tuple[int, int, int]]


class Prover(ForcingWriter):
    """Keeps all its steps, as the replies to h8 have many in common."""

    most_steps = 1 << 40

    def __init__(self) -> None:
        super().__init__(GOMOKU, Mark.X, Deadline())
        self.pages: dict[int, FoundPage] = {}  # By the numbers of their steps.
        self._searcher, self._depth = engine.Searcher(), 0
        self._searcher.table = Table(256 << 20)
        self._quiet: set[tuple[int, int]] = set()  # The positions after a quiet move.
        # White's first moves are taken from the top left, so this answer to them has most room.
        self.replies[CENTRE][as_bits(GOMOKU, [Cell("i9")])] = None

    def prove(self, move: int) -> tuple[int, int]:
        """Return Black's reply to White's first move, and the key of its page."""
        draft = self.draft(CENTRE, 0, CENTRE)
        draft.unanswered = move
        deque(self.answer_quietly(draft, move), 0)
        ((_, answer),) = draft.cases
        return answer.reply, answer.step.number

    def answer_quietly(self, draft: Draft, moves: int) -> Writing[None]:
        """Take the likeliest defences first, so that a poor move of Black's is soon given up."""
        likely = self._searcher.set_up(
            engine.Request(self.position(draft.own, draft.other, Mark.O))
        )
        for cell in (*likely, *GOMOKU.cells):
            if move := as_bits(GOMOKU, [cell]) & moves & draft.unanswered:
                yield from self._answer_by_trial(draft, move)

    def write(self, draft: Draft, number: int | None = None) -> Writing[Written]:
        """Make a page of a step that follows a quiet move, or leads to one."""
        step = yield from super().write(draft, number)
        cases = [(moves, it.reply, it.step.number) for moves, it in draft.cases]
        cases = [case for case in cases if case[-1] in self.pages]
        if cases or (draft.own, draft.other) in self._quiet:
            self.pages[step.number] = FoundPage(draft.own, draft.other, cases)
        return step

    def _answer_by_trial(self, draft: Draft, move: int) -> Writing[None]:
        position = self.position(draft.own, draft.other | move, Mark.X)
        untried, nodes = list(position.legal_moves), NODES[min(self._depth, len(NODES) - 1)]
        known = [it for it in self.names(sum(self.replies[draft.own])).split() if it in untried]
        line = self._search(position, nodes // KNOWN_SHARE, known, is_known=True) if known else None
        while nodes <= MOST_NODES:
            if not line or line.score < KNOWN_SCORE:
                line = self._search(position, nodes, untried, is_known=False)
            if line.score < HOPELESS:
                break
            if line.score >= LEAST_SCORE + RISE * self._depth:
                reply = as_bits(GOMOKU, line.moves[:1])
                self._quiet.add((draft.own | reply, draft.other | move))
                self._depth += 1
                try:
                    yield from self.answer(draft, move, reply)
                except UnprovenError:
                    untried.remove(line.moves[0])
                else:
                    return
                finally:
                    self._depth -= 1
            line, nodes = None, nodes * GROWTH
        raise UnprovenError

    def _search(self, position: Position, nodes: int, among: list, is_known: bool) -> engine.Line:
        self._searcher.table.age()
        among = among if len(among) < len(position.legal_moves) else []
        request = engine.Request(position, engine.Limits(nodes=nodes), among=among)
        for line, *_ in self._searcher.deepen(request):
            if line.plies or (is_known and line.depth > 3 and line.score > SURE):
                break
        return line
