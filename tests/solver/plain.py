"""Slow, obvious solvers that know only the rules: the referees for the fast ones."""

from collections import defaultdict
from functools import cache


def solve_all(*starts):
    """Return (value, plies) for every position that can be reached, finished ones included."""
    parents, unsettled = defaultdict(list), {}
    seen, queue = set(starts), list(starts)
    for position in queue:
        unsettled[position] = len(position.legal_moves)
        for move in position.legal_moves:
            after = position.play(move)
            parents[after].append(position)
            if after not in seen:
                seen.add(after)
                queue.append(after)

    decided = [position for position in queue if position.outcome and position.outcome.winner]
    results = {it: ("win" if it.outcome.winner is it.turn else "loss", 0) for it in decided}
    for position in decided:
        value, plies = results[position]
        for parent in parents[position]:
            unsettled[parent] -= 1
            if parent not in results and (value == "loss" or not unsettled[parent]):
                results[parent] = "win" if value == "loss" else "loss", plies + 1
                decided.append(parent)
    return {position: results.get(position, ("draw", None)) for position in queue}


def of_move(results, position, move):
    """Return (value, plies) of a move for the player who makes it."""
    value, plies = results[position.play(move)]
    return {"win": "loss", "loss": "win", "draw": "draw"}[
        value
    ], None if plies is None else plies + 1


def lines_of(rules):
    """Return every line of the board, as a set of cells."""
    at = {(cell.row, cell.column): cell for cell in rules.cells}
    lines = (
        {at.get((row + down * step, column + across * step)) for step in range(rules.k)}
        for row, column in at
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    )
    return [line for line in lines if None not in line]


class Endgame:
    """Tries every move of a position where nothing vanishes. Sets of empty cells are bit masks."""

    def __init__(self, position):
        self.bits = {cell: 1 << index for index, cell in enumerate(position.legal_moves)}
        self.lines = {
            mark: [
                sum(self.bits.get(cell, 0) for cell in line)
                for line in lines_of(position.rules)
                if all(position[cell] != mark.other for cell in line)
            ]
            for mark in (position.turn, position.turn.other)
        }
        self.turn = position.turn

    def good_moves(self, attacker, within=99, defender_can_win=True):
        """Return the mover's moves that win for an attacker, or hold for a defender."""
        own = self.lines[attacker]
        theirs = self.lines[attacker.other] if defender_can_win else []

        @cache
        def attack_wins(attacks, defences, attacking):
            if any(line & attacks == line for line in own):
                return True
            free = [bit for bit in self.bits.values() if not bit & (attacks | defences)]
            if not free or attacks.bit_count() == within:
                return False
            if any(line & defences == line for line in theirs):
                return False
            if attacking:
                return any(attack_wins(attacks | bit, defences, False) for bit in free)
            return all(attack_wins(attacks, defences | bit, True) for bit in free)

        if attacker is self.turn:
            return {cell for cell, bit in self.bits.items() if attack_wins(bit, 0, False)}
        return {cell for cell, bit in self.bits.items() if not attack_wins(0, bit, True)}


def random_endgame(rules, empty, rng):
    """Fill a board from the outside in, mostly without threats, until few cells are empty."""
    lines, mirror = lines_of(rules), dict(zip(rules.cells, reversed(rules.cells), strict=True))
    while True:
        centre, symmetric, calm = rng.choice(rules.cells), rng.random() < 0.2, rng.random() < 0.8
        distance = {
            cell: abs(cell.row - centre.row) + abs(cell.column - centre.column) + 6 * rng.random()
            for cell in rules.cells
        }
        sides = [set(), set()]
        for cell in sorted(rules.cells, key=distance.get, reverse=True):
            if len(rules.cells) - sum(map(len, sides)) <= empty:
                return rules.position(*sides)
            rng.shuffle(sides)
            added = {cell, mirror[cell]} if symmetric else {cell}
            for mine, theirs in (sides, sides[::-1]):
                live = (line for line in lines if line & added and not line & theirs)
                if not added & theirs and all(len(line - mine - added) > calm for line in live):
                    mine |= added
                    break
