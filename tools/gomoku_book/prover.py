"""Finds Black's quiet moves, by writing a proof whose text is thrown away."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from tictacflow import Cell, Mark, Position, engine
from tictacflow.core.geometry import as_bits
from tictacflow.engine.state import PROVEN
from tictacflow.engine.table import Table
from tictacflow.proofs.forcing import Draft, ForcingWriter, Writing, Written
from tictacflow.solver.book import CENTRE, GOMOKU
from tictacflow.support.deadline import Deadline

# For Black's second move, its third, and the rest. An early slip costs the most work.
NODES = 2_000_000, 300_000, 60_000
BESIDE_H8 = "g7", "h7", "i7", "g8", "i8", "g9", "h9", "i9"
GROWTH, MOST_NODES = 4, 20_000_000
# A move is tried if its score is this high, which must rise with each quiet move before it.
LEAST_SCORE, RISE = 300, 100
HOPELESS = 100
# A reply that other steps use shares most of its work with them, so it need only be this good.
KNOWN_SCORE, KNOWN_SHARE = 900, 12
SURE, SURE_DEPTH = 1500, 4  # Its search ends at this score.
# A reply is thought over again once it has taken a step for every so many nodes of its search,
NODES_PER_STEP = 12
GAIN = 60  # and is given up for one that scores so much more.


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
        line = self._search(position, nodes // KNOWN_SHARE, known, SURE) if known else None
        if not line or line.score < KNOWN_SCORE:
            # One search gives most moves little time, and Black's second matters too much.
            groups = [untried] if self._depth else [[it] for it in BESIDE_H8 if it in untried]
            lines = (self._search(position, nodes, moves) for moves in groups)
            line = max(lines, key=lambda it: it.score)
        while move & draft.unanswered:
            if line.score >= LEAST_SCORE + RISE * self._depth:
                try:
                    line, nodes = yield from self._try(draft, move, line, nodes, untried)
                    continue
                except UnprovenError:
                    untried.remove(line.moves[0])
            nodes *= GROWTH
            if line.score < HOPELESS or nodes > MOST_NODES:
                raise UnprovenError
            line = self._search(position, nodes, untried)

    def _try(
        self, draft: Draft, move: int, line: engine.Line, nodes: int, untried: list[str]
    ) -> Writing[tuple[engine.Line, int]]:
        """Prove a reply. As that drags on, search ever longer, and stop if another is better."""
        position = self.position(draft.own, draft.other | move, Mark.X)
        reply, first, depth = as_bits(GOMOKU, line.moves[:1]), self.last_number, self._depth
        self._quiet.add((draft.own | reply, draft.other | move))
        self._depth += 1
        try:
            for text in self.answer(draft, move, reply):
                yield text
                is_slow = self.last_number - first > nodes // NODES_PER_STEP
                if is_slow and nodes * GROWTH <= MOST_NODES and not line.plies:
                    nodes *= GROWTH
                    best = self._search(position, nodes, untried)
                    is_same = best.moves[0] == line.moves[0]
                    line = best if is_same else self._search(position, nodes // 2, line.moves[:1])
                    if best.score > line.score + GAIN:
                        return best, nodes
        finally:
            self._depth = depth
        return line, nodes

    def _search(
        self, position: Position, nodes: int, among: Sequence[str], enough: int = PROVEN
    ) -> engine.Line:
        self._searcher.table.age()
        among = among if len(among) < len(position.legal_moves) else []
        request = engine.Request(position, engine.Limits(nodes=nodes), among=among)
        for line, *_ in self._searcher.deepen(request):
            if line.plies or (line.depth >= SURE_DEPTH and line.score >= enough):
                break
        return line
