"""Checks a proof that `solve --proof` wrote. `docs/proofs.md` describes the format.

This shares no code with the solver, and searches for nothing. To trust a result, read this file
and the rules in `position.py` and `outcome.py`. The *player* is whoever follows a strategy, and the
*opponent* may do anything. Each step of a strategy is checked by itself.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from tictacflow.core import Mark, Position, Rules
from tictacflow.support.errors import TicTacFlowError

Line = frozenset[str]  # The empty cells that would complete a line.

FORMAT = 1  # A proof that states none has the first.
MAX_STEPS = 200_000

_CELL = "[a-z][0-9]{1,2}"
_HEADING = re.compile(r"([xo]) (wins|draws):")
_STEP = re.compile(r"([0-9]{1,9})\. (.+)")
_CASE = re.compile(
    rf"(?P<moves>start|{_CELL}(?: {_CELL})*):(?: (?P<reply>{_CELL}),?)?"
    rf"(?: then (?P<step>[0-9]{{1,9}})| (?P<holds>weights|pairs(?: {_CELL}-{_CELL})+))?"
)
_ONE_START = "a strategy begins with one line for the start"


class ProofError(Exception):
    """A proof doesn't hold. The message says where and why."""


@dataclass(frozen=True, slots=True)
class Case:
    """The player's reply to some moves, and why that is enough."""

    line_number: int
    moves: list[str]
    reply: str | None
    step: int | None
    pairs: list[Line] | None


@dataclass(slots=True)
class Step:
    """A position with the opponent to move, and the cases for their moves."""

    line_number: int
    position: Position
    cases: list[Case] = field(default_factory=list)


@dataclass(slots=True)
class Strategy:
    """How a player wins, or else at least draws. Step 0 is the start."""

    player: Mark
    must_win: bool
    steps: dict[int, Step]


def check(
    start: Position, lines: Iterable[tuple[int, str]], on_step: Callable[[], object] = lambda: None
) -> Mark | None:
    """Return who is proven to win, or None for a draw, from the numbered lines after the first."""
    strategies = _read(start, lines)
    claims = {(strategy.player, strategy.must_win) for strategy in strategies}
    winners = [player for player, must_win in claims if must_win]
    if not winners and len(claims) < 2:
        raise ProofError("it needs a strategy that wins, or one for each side that draws")
    for strategy in strategies:
        _check_start(strategy, start)
        for number, step in strategy.steps.items():
            if number:
                _check_step(strategy, number, step)
                on_step()
    return winners[0] if winners else None


def _read(start: Position, lines: Iterable[tuple[int, str]]) -> list[Strategy]:
    strategies: list[Strategy] = []
    step, listed = None, set[str]()
    for line_number, line in lines:
        text = " ".join(line.lower().split())
        if not step and text.startswith("format:"):
            if text != f"format: {FORMAT}":
                raise TicTacFlowError(f"this version checks only proofs of format {FORMAT}")
        elif heading := _HEADING.fullmatch(text):
            _require(len(strategies) < len(Mark), line_number, "each side has only one strategy")
            step, listed = Step(line_number, start), set()
            strategies.append(Strategy(Mark(heading[1]), heading[2] == "wins", {0: step}))
        elif step and (found := _STEP.fullmatch(text)):
            steps = strategies[-1].steps
            _require(int(found[1]) not in steps, line_number, "its number is taken")
            _require(len(steps) <= MAX_STEPS, line_number, f"there are over {MAX_STEPS:,} steps")
            step, listed = Step(line_number, _parse(found[2], line_number)), set()
            steps[int(found[1])] = step
        elif step and (found := _CASE.fullmatch(text)):
            moves, holds = found["moves"].split(), found["holds"]
            is_start = step is strategies[-1].steps[0]
            _require((moves == ["start"]) == is_start, line_number, _ONE_START)
            _require(listed.isdisjoint(moves), line_number, "a move is answered twice")
            listed.update(moves)
            then = int(found["step"]) if found["step"] else None
            pairs = [Line(pair.split("-")) for pair in holds.split()[1:]] if holds else None
            step.cases.append(Case(line_number, moves, found["reply"], then, pairs))
        elif text == "end":
            return strategies
        else:
            _require(not text, line_number, "this is no heading, step or case")
    raise ProofError('it stops before the line "End", so it has been cut short')


def _check_start(strategy: Strategy, start: Position) -> None:
    first = strategy.steps[0]
    _require(bool(first.cases), first.line_number, _ONE_START)
    _check_case(strategy, 0, start, first.cases[0])


def _check_step(strategy: Strategy, number: int, step: Step) -> None:
    """Check that every move of the opponent's is answered, or needs no answer."""
    position = step.position
    is_open = position.turn is not strategy.player and not position.outcome
    _require(is_open, step.line_number, "the opponent must be to move")
    listed = {move for case in step.cases for move in case.moves}
    missing = next(_unanswered(strategy, position, listed), None)
    _require(missing is None, step.line_number, f"there is no reply to {missing}")
    for case in step.cases:
        for move in case.moves:
            _check_case(strategy, number, _play(position, move, case), case)


def _check_case(strategy: Strategy, number: int, position: Position, case: Case) -> None:
    """Check that the player's reply leads to the result, or to a step that does."""
    if position.turn is strategy.player and not position.outcome:
        _require(case.reply is not None, case.line_number, "a reply is missing")
        position = _play(position, case.reply or "", case)
    if position.outcome:
        _require(_is_success(strategy, position), case.line_number, "the game ends too badly")
    elif case.step is not None:
        target = strategy.steps.get(case.step) if case.step else None
        is_same = target is not None and _is_image(position, target.position)
        _require(is_same, case.line_number, f"this doesn't lead to the position of {case.step}")
        # A winner must make progress, or the game could go round for ever.
        is_onward = case.step > number or not strategy.must_win
        _require(is_onward, case.line_number, "a win may not go back to an earlier step")
    elif case.pairs is not None:
        _require(not strategy.must_win, case.line_number, "pairs and weights can't win")
        _check_defence(position, case.pairs, case.line_number)
    else:
        _check_step(strategy, number, Step(case.line_number, position))


def _unanswered(strategy: Strategy, position: Position, listed: set[str]) -> Iterator[str]:
    """Yield the opponent's moves that a step may not leave out, but does."""
    # A mirror image of a move is answered by the mirror image of its reply.
    images = [image for image in _symmetries(position.rules) if _maps(image, position, position)]
    covered = {image.get(move, move) for image in images for move in listed}
    missing = [move for move in position.legal_moves if move not in covered]
    if not _is_plain(position.rules):
        yield from (move for move in missing if not _ends_at_once(strategy, position.play(move)))
        return

    # The same test, but from the lines, which is far quicker on a big board.
    own, theirs = _lines(position, strategy.player), _lines(position, position.turn)
    for move in missing:
        if Line([move]) in theirs or len(position.legal_moves) == 1:  # It ends the game.
            is_harmless = _is_success(strategy, position.play(move))
        else:
            loses_at_once = any(len(line) == 1 and move not in line for line in own)
            # A move does no more than another that is on all of its lines, of either side.
            rivals = covered.intersection(*(line for line in own + theirs if move in line))
            is_harmless = loses_at_once or bool(rivals)
        if not is_harmless:
            yield move


def _ends_at_once(strategy: Strategy, position: Position) -> bool:
    """Tell whether the player has the result already, or can win on the spot."""
    if position.outcome:
        return _is_success(strategy, position)
    endings = (position.play(move).outcome for move in position.legal_moves)
    return any(ending and ending.winner is strategy.player for ending in endings)


def _is_success(strategy: Strategy, position: Position) -> bool:
    winner = position.outcome.winner if position.outcome else None
    return winner is strategy.player or (winner is None and not strategy.must_win)


def _check_defence(position: Position, pairs: list[Line], line_number: int) -> None:
    """Check that the opponent, who is to move, can be kept from every line.

    The player answers either cell of a pair with the other. That stops each line that holds a
    whole pair. In the other lines, the paired cells count as the opponent's.

    A line that then needs n cells weighs 1/2**n. A move of the opponent's doubles the weight of the
    lines through its cell. The player takes the heaviest cell, which removes at least as much as
    the next move can add. So a total that is under 1 after this move stays under 1, whereas a
    complete line would weigh 1. (Erdős and Selfridge, 1973.)
    """
    _require(_is_plain(position.rules), line_number, "pairs and weights don't hold in this game")
    paired = Line().union(*pairs)
    is_pairing = len(paired) == 2 * len(pairs) and paired <= set(position.legal_moves)
    _require(is_pairing, line_number, "pairs must be of empty cells, each used once")

    whole = 2**position.rules.k  # Weights are in parts of this, so that nothing is rounded.
    total, of_cell = 0, Counter[str]()
    for line in _lines(position, position.turn):
        if not any(pair <= line for pair in pairs):
            needed = line - paired
            total += whole >> len(needed)
            for cell in needed:
                of_cell[cell] += whole >> len(needed)
    _require(
        total + max(of_cell.values(), default=0) < whole, line_number, "some line is not stopped"
    )


def _is_plain(rules: Rules) -> bool:
    """Tell whether marks stay, and any line of k marks wins."""
    return rules == Rules(rules.width, rules.height, rules.k)


def _lines(position: Position, mark: Mark) -> list[Line]:
    """Return what each line that a side can still complete needs.

    A line that needs all that another needs is left out, as it can't be completed first.
    """
    own, blocked = position.marks(mark), position.marks(mark.other)
    live = {line.difference(own) for line in _all_lines(position.rules) if line.isdisjoint(blocked)}
    kept: list[Line] = []
    for line in sorted(live, key=len):
        if not any(map(line.issuperset, kept)):
            kept.append(line)
    return kept


@cache
def _all_lines(rules: Rules) -> list[Line]:
    at = {(cell.row, cell.column): cell for cell in rules.cells}
    runs = (
        [(row + down * step, column + across * step) for step in range(rules.k)]
        for row, column in at
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
    )
    return [Line(at[place] for place in run) for run in runs if run[-1] in at]


@cache
def _symmetries(rules: Rules) -> list[dict[str, str]]:
    """Return where each turn or reflection of the board takes each cell."""
    at = {(cell.row, cell.column): cell for cell in rules.cells}
    images: list[dict[str, str]] = []
    for rows in (range(rules.height), range(rules.height)[::-1]):
        for columns in (range(rules.width), range(rules.width)[::-1]):
            images.append({cell: at[rows[row], columns[col]] for (row, col), cell in at.items()})
            if rules.width == rules.height:
                images.append({cell: at[columns[c], rows[r]] for (r, c), cell in at.items()})
    return images


def _is_image(one: Position, other: Position) -> bool:
    """Tell whether two positions are the same but for a turn or reflection of the board."""
    if (one.rules, one.turn) != (other.rules, other.turn):
        return False
    return any(_maps(image, one, other) for image in _symmetries(one.rules))


def _maps(image: dict[str, str], one: Position, other: Position) -> bool:
    arranged: Callable[[Iterable[str]], object] = tuple if one.rules.style else set  # Ages count.
    return all(
        arranged(image[cell] for cell in one.marks(mark)) == arranged(other.marks(mark))
        for mark in Mark
    )


def _parse(text: str, line_number: int) -> Position:
    try:
        return Position.parse(text)
    except TicTacFlowError as error:
        raise ProofError(f"line {line_number}: {error}") from None


def _play(position: Position, move: str, case: Case) -> Position:
    try:
        return position.play(move)
    except TicTacFlowError as error:
        raise ProofError(f"line {case.line_number}: {error}") from None


def _require(holds: bool, line_number: int, otherwise: str) -> None:
    if not holds:
        raise ProofError(f"line {line_number}: {otherwise}")
