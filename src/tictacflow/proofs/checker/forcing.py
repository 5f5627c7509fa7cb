"""Checks a strategy that "forces": one whose steps also stand for positions with more stones.

Each step may lead only to those above it, so its zone is worked out as soon as it is read.
`docs/proofs.md` says why this is sound.
"""

from collections.abc import Callable, Iterator

from tictacflow.core import Mark, Position, Rules
from tictacflow.proofs.checker.reading import Case, Step, case_of, require
from tictacflow.proofs.checker.zones import Win, zones_of

MAX_NUMBER = 2_000_000  # A number may be used again, so this bounds the memory, not the proof.


def check_forcing(
    start: Position, heading: Step, steps: Iterator[Step], on_step: Callable[[], object]
) -> Mark:
    """Return who is proven to win."""
    rules, player = start.rules, heading.strategy.player
    is_plain = not (rules.style or rules.variant or start.outcome)
    require(is_plain, heading.line_number, "forcing doesn't hold in this game")
    checker = _Checker(rules, player)
    for step in steps:
        require(0 < step.number <= MAX_NUMBER, step.line_number, "this can't stand here")
        checker.add(step)
        on_step()
    cases = [case_of(*line) for line in heading.lines]
    is_one = [case.moves for case in cases] == [["start"]]
    require(is_one, heading.line_number, "a strategy begins with one line for the start")
    checker.check_start(start, cases[0])
    return player


class _Checker:
    def __init__(self, rules: Rules, player: Mark) -> None:
        self._player, self._zones = player, zones_of(rules)
        self._wins: dict[int, Win] = {}

    def add(self, step: Step) -> None:
        """Check that a step's cases answer every move, and work out its zone."""
        zones, line_number = self._zones, step.line_number
        sides = [side.split() for side in step.position.split("/")]
        require(len(sides) == len(Mark), line_number, "it needs both sides' stones, with / between")
        own, other = (self._cells(line_number, side) for side in sides)
        require(not own & other, line_number, "a cell has two stones")
        safe = zones.areas_of(own)
        zone, unanswered = 0, zones.all_cells - own - other
        require(step.lines, line_number, "it has no case")
        for case in (case_of(*line) for line in step.lines):
            moves = (
                unanswered
                if case.moves == ["others"]
                else self._cells(case.line_number, case.moves)
            )
            require(moves and not moves & ~unanswered, case.line_number, "a move is not free")
            unanswered -= moves
            zone |= self._zone_of(case, own, safe, other, moves)
        if unanswered:
            listed = {it for it, bit in zones.bit.items() if not bit & (own | other | unanswered)}
            images = [[{bit[it] for it in side} for side in sides] for bit in zones.symmetries]
            unanswered &= ~zones.with_mirror_images(listed, images)
            missing = next((it for it, bit in zones.bit.items() if bit & unanswered), None)
            require(not missing, line_number, f"there is no reply to {missing}")
            zone |= zones.exact()  # One more stone would spoil the symmetry.
        self._wins[step.number] = Win(own, other, zone)

    def check_start(self, start: Position, case: Case) -> None:
        """Check that the start leads to a win."""
        own, other = (
            self._zones.bits_of(start.marks(it)) for it in (self._player, self._player.other)
        )
        is_due = start.turn is self._player
        require(bool(case.reply) == is_due, case.line_number, "the wrong side moves first")
        self._zone_of(case, own, self._zones.areas_of(own), other, 0)

    def _zone_of(self, case: Case, own: int, safe: int, other: int, moves: int) -> int:
        """Check that a case wins after each of some moves, and return its zone before them."""
        zones, line_number = self._zones, case.line_number
        require(case.paired is None, line_number, "pairs and weights can't win")
        require(case.reply or not moves, line_number, "a reply is missing")
        reply = self._cells(line_number, [case.reply]) if case.reply else 0
        require(not reply & (own | other | moves), line_number, f"{case.reply} is taken")
        if case.step is None:
            is_line = any(not line & ~(own | reply) for line in zones.lines_through.get(reply, ()))
            require(is_line, line_number, "the reply makes no line")
            win = zones.complete
        else:
            require(case.step in self._wins, line_number, f"step {case.step} is not above")
            win = self._wins[case.step]
        require(not win.own & ~(own | reply), line_number, f"step {case.step} has more stones")
        zone = zones.before_move(zones.before_reply(win, safe, other, reply), moves & ~win.other)
        require(not zone & zones.level, line_number, "the opponent has a stone too many for this")
        return zone

    def _cells(self, line_number: int, names: list[str]) -> int:
        cells = set(names)
        require(cells <= self._zones.bit.keys(), line_number, "that is no cell of the board")
        return self._zones.bits_of(cells)
