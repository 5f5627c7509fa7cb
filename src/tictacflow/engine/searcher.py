"""Drives the compiled search from Python: iterative deepening, for one line or several."""

import random
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from tictacflow.core import Cell
from tictacflow.core.position import foul_name
from tictacflow.engine.forcing import Forcing
from tictacflow.engine.patterns import FIVES
from tictacflow.engine.request import Limits, Line, Request
from tictacflow.engine.search import known_move, search_root
from tictacflow.engine.setup import CELL_AT, INDEX_OF, new_state, set_position
from tictacflow.engine.state import INFINITY, MAX_ESTIMATE, MAX_REPEATED, NO_CELL, PROVEN, WIN
from tictacflow.engine.table import Table
from tictacflow.engine.weights import load_weights, weights_for
from tictacflow.kernels import Question, address_of, fill

# From this depth on, a search first expects the last score, within a margin that grows on failure.
_ASPIRATION_DEPTH, _ASPIRATION, _ASPIRATION_GROWTH = 4, 40, 3
_DEPTH_WHEN_FORCED = 2
_LEAF_FOURS = 24  # The most plies of continuous fours that a leaf looks through.
_NODES_TO_GLANCE = 300
_NODES_TO_RETRACE = 50_000  # For all the moves of a proven line together.


class Searcher:
    """A state, and the table that it keeps between searches. For one thread at a time.

    It plays by a file of `weights` if one is given, and otherwise by those that suit each game.
    """

    def __init__(self, weights: Path | None = None) -> None:
        self.state = new_state()
        self.table = Table()
        self._weights, self._loaded = weights, Path()
        self._request: Request
        self.must_stop = Question(lambda: not self._request.deadline.left)
        self.state.must_stop = self.must_stop.address

    def search(self, request: Request) -> Line:
        """Return the best line that the limits allow to be found."""
        self.table.age()
        *_, lines = self.deepen(request)
        return lines[0]

    def deepen(self, request: Request) -> Iterator[tuple[Line, ...]]:
        """Yield the best lines so far, the best first: at the start, and after each depth."""
        s, limits = self.state, request.limits
        moves = self.set_up(request)
        if s.threat_counts[0][0] & FIVES or not moves:  # A win, or nothing but fouls.
            first = moves[0] if moves else request.position.legal_moves[0]
            yield (Line((first,), WIN - 1 if moves else 1 - WIN, 1),)
            return
        best = tuple(Line((move,), 0, 0) for move in moves[: request.lines])
        yield best

        is_forced = request.hurry and len(moves) == 1
        last_depth = min(limits.depth, _DEPTH_WHEN_FORCED) if is_forced else limits.depth
        forcing = Forcing(s, limits)
        for depth in range(1, last_depth + 1):
            if best[0].score < PROVEN:
                self._bar(())
                win = forcing.look(best[0].score)
                self.must_stop.reraise()
                best = _merged([win], best) if win else best
            s.node_limit = limits.nodes
            found = self._search_lines(depth, best)
            # Scores compare only at one depth, so an unfinished one counts only if it has a win.
            if len(found) == len(best) or (found and found[0].score >= PROVEN):
                best = _merged(found, best)
            yield best
            is_settled = all(line.plies and depth > line.plies for line in best)
            if is_settled or s.nodes >= s.node_limit or not request.deadline.left:
                return

    def set_up(self, request: Request) -> list[Cell]:
        """Make ready for a search. Return the moves worth trying, the likeliest first."""
        s, position, limits = self.state, request.position, request.limits
        self._request = request
        if (weights := self._weights or weights_for(position.rules)) != self._loaded:
            load_weights(s, weights)
            self._loaded = weights
        self._set_table(request)
        s.nodes, s.noise, s.leaf_fours = 0, limits.noise, min(limits.fours, _LEAF_FOURS)
        fill(s.history, 0)
        fill(s.replies, 0xFF)  # No cell has this number.
        s.killers[:] = [NO_CELL] * len(s.killers)
        self._bar(())

        def playable(cells: Collection[Cell]) -> list[Cell]:
            cells = [cell for cell in cells if cell in request.among] if request.among else cells
            return [cell for cell in cells if not foul_name(position, cell)]

        s.root_is_open = False
        moves = playable(likely := set_position(s, position))
        if s.threat_counts[0][0] & FIVES:
            return likely
        if len(moves) < request.lines or request.drawn:
            s.root_is_open = True
            moves = list(dict.fromkeys([*moves, *playable(set_position(s, position))]))
        return moves or playable(position.legal_moves)

    def completed(self, request: Request, line: Line) -> Line:
        """Return a line that goes on to the end if it is proven, or else as deep as was searched.

        A search drops the rest of a line wherever threats or the table decide it.
        """
        moves, position = list(line.moves), request.position.play(*line.moves)
        nodes = _NODES_TO_RETRACE
        while not position.outcome and len(moves) < (line.plies or line.depth):
            limits = Limits(nodes=nodes, noise=request.limits.noise)
            rest = Request(position, limits, request.deadline, request.seed, drawn=request.drawn)
            if line.plies:
                found = self._retrace(rest, line.plies - len(moves))
                nodes -= self.state.nodes
            else:
                found = self._recall(rest)
            if found not in position.legal_moves or position in request.drawn:
                break
            moves.append(found)
            position = position.play(found)
        return replace(line, moves=tuple(moves))

    def _recall(self, request: Request) -> Cell:
        """Return the table's move. It keeps no reply to a four, so there a glance must do."""
        self.set_up(request)
        if known := CELL_AT.get(known_move(self.state)):
            return known
        *_, lines = self.deepen(replace(request, limits=Limits(depth=2, nodes=_NODES_TO_GLANCE)))
        return lines[0].moves[0]

    def _retrace(self, request: Request, plies: int) -> Cell | None:
        """Return the next move of a game that is known to end within so many plies."""
        if len(moves := self.set_up(request)) == 1:
            return moves[0]
        for best, *_ in self.deepen(request):
            if best.plies and best.plies <= plies:
                return best.moves[0]
        return None

    def _set_table(self, request: Request) -> None:
        s, table, position = self.state, self.table, request.position
        s.table, s.slot_mask = address_of(table.words), table.slots - 1
        s.generation = table.generation
        s.oldest_generation = 0 if request.limits.remembers else table.generation
        drawn = list(request.drawn)[-MAX_REPEATED:]
        for index, each in enumerate(drawn):
            side = int(each.turn is not position.turn)
            set_position(s, each)
            s.repeated[index][:] = side, s.keys[0][side], s.keys[0][1 - side]
        s.repeated_count = len(drawn)
        for side, mark in enumerate((position.turn, position.turn.other)):
            # With fouls or a history, the same stones are worth more to one mark than the other.
            mover = mark if drawn or position.rules.variant == "renju" else ""
            history = sorted(each.notation for each in drawn)
            s.salts[side] = _hash(f"{position.rules} {request.seed} {mover} {history}")

    def _bar(self, moves: Collection[Cell]) -> None:
        """Leave out these root moves, and those that the request doesn't allow."""
        s, among = self.state, self._request.among
        fill(s.barred, bool(among))
        for cell in (*among, *moves):
            s.barred[INDEX_OF[cell]] = cell in moves
        s.root_is_partial = bool(among or moves)

    def _search_lines(self, depth: int, previous: tuple[Line, ...]) -> list[Line]:
        """Search for the best move, then for the best of the others, and so on."""
        found: list[Line] = []
        for _ in previous:
            taken = [line.moves[0] for line in found]
            self._bar(taken)
            old = next(line for line in previous if line.moves[0] not in taken)
            new = self._aspire(depth, old)
            if new is None:
                break
            if new.moves == old.moves[: len(new.moves)] and new.plies == old.plies:
                new = replace(new, moves=old.moves)
            found.append(old if old.score >= PROVEN and old.score > new.score else new)
        return found

    def _aspire(self, depth: int, previous: Line) -> Line | None:
        """Search in a narrow window around the last score, widening it until the score fits."""
        s = self.state
        s.variation[0][0] = NO_CELL
        margin = _ASPIRATION
        alpha, beta = previous.score - margin, previous.score + margin
        if depth < _ASPIRATION_DEPTH or previous.plies:
            alpha, beta = -INFINITY, INFINITY
        while True:
            score = search_root(s, depth + self._request.extra_depth, alpha, beta)
            self.must_stop.reraise()
            is_cut_short = s.nodes >= s.node_limit
            if is_cut_short or alpha < score < beta:
                break
            margin *= _ASPIRATION_GROWTH
            if abs(score) >= PROVEN or margin > MAX_ESTIMATE:
                alpha, beta = -INFINITY, INFINITY
            elif score <= alpha:
                alpha = score - margin
            else:
                beta = score + margin
        # A search that was cut short may have found a better move, but can't have proven a loss.
        if s.variation[0][0] == NO_CELL or (is_cut_short and s.root_score <= -PROVEN):
            return None
        cells = takewhile(lambda cell: cell != NO_CELL, s.variation[0])
        return Line(tuple(CELL_AT[cell] for cell in cells), s.root_score, depth)


def _merged(new: list[Line], old: tuple[Line, ...]) -> tuple[Line, ...]:
    """Put new lines in the place of as many old ones."""
    moves = {line.moves[0] for line in new}
    kept = [line for line in old if line.moves[0] not in moves]
    return (*sorted(new, key=lambda line: -line.score), *kept)[: len(old)]


def _hash(text: str) -> int:
    """Unlike `hash`, this is the same in every process and on every system."""
    return random.Random(text).getrandbits(63)
