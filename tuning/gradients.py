"""The engine's network in floats and logits, with the gradients of its mistakes on played games.

It works on the engine's own board, so it sees just what a search would. See `engine/evaluation.py`
and `engine/priority.py` for what is added up. Here half 0 of every sum is the mover's.
"""

from typing import Annotated

from rows import add, cut_off, dot, exp, keep_where_active, put

from tictacflow.core.cells import MAX_SIDE
from tictacflow.engine.board import (
    column_of,
    combination_at,
    empty_in_row,
    pattern_at,
    play,
    row_of,
    threats_of,
    undo,
)
from tictacflow.engine.evaluation import loud_patterns, role_of, tension_of
from tictacflow.engine.moves import select_moves
from tictacflow.engine.patterns import FIVES
from tictacflow.engine.priority import distance_between, situation_of
from tictacflow.engine.state import (
    BLOCK,
    CELLS,
    FIRST_UNITS,
    LINE_LANES,
    LINE_UNITS,
    MIXER,
    NO_CELL,
    SECOND_UNITS,
    SQUARE_UNITS,
    SQUARES_PER_CELL,
    STRIDE,
    State,
)
from tictacflow.engine.threats import settled, win_by_fours
from tictacflow.engine.weights import FIELDS
from tictacflow.kernels import Array, entry, inlined, int64, kernel, lowest_bit, record

TOTAL_SCALE = 0.25  # Brings the totals to about the size of the other inputs.
ORDER_SHARE = 0.2  # How much the order of moves counts beside the chances, in the sums.
SAMPLED = 4  # One position in so many is used, as those of one game are much alike.
MOST_EXAMPLES = 1 << 16
_UNLIKELY = 0.002  # A move with less chance isn't worth passing back.
_FOURS_PLIES, _FOURS_NODES = 24, 50
_SIDE = MAX_SIDE // BLOCK + 4
VALUE, SLOPE = range(2)

_LIKE_THE_ENGINES = {name: Annotated[Array, "f4", *State.fields[name][1:]] for name in FIELDS}
Weights = record(type("Weights", (), {"__annotations__": _LIKE_THE_ENGINES}))
Cells, Floats = Annotated[Array, "u2"], Annotated[Array, "f4"]


@record
class Pass:
    """What is worked out for one position. A first index of 2 chooses `VALUE` or `SLOPE`."""

    blocks: Annotated[Array, "f4", 2, _SIDE, _SIDE, 2, SQUARE_UNITS]  # With a border of zeros.
    squares: Annotated[Array, "f4", 2, _SIDE, _SIDE, 2, SQUARE_UNITS]
    contexts: Annotated[Array, "f4", 2, _SIDE, _SIDE, 2, SQUARE_UNITS]  # A block's four squares.
    lines: Annotated[Array, "f4", 2, 6 * MAX_SIDE, 2, LINE_UNITS]
    square_totals: Annotated[Array, "f4", 2, 2, SQUARE_UNITS]
    line_totals: Annotated[Array, "f4", 2, 2, LINE_UNITS]
    first: Annotated[Array, "f4", 2, FIRST_UNITS]
    second: Annotated[Array, "f4", 2, SECOND_UNITS]
    scratch: Annotated[Array, "f4", 8]
    loud: Annotated[Array, "u2", CELLS]  # The cells that add something.
    moves: Annotated[Array, "u2", CELLS]
    odds: Annotated[Array, "f4", CELLS]  # Of each of `moves`.
    loud_count: int
    # Each position is moved by a cell or two at random, so that it meets the squares anew.
    down: int
    across: int
    dice: int
    # For each example so far: the error in its chance, and the chance given to its best move.
    results: Annotated[Array, "f4", MOST_EXAMPLES, 2]
    examples: int


@entry
def learn_from_games(
    s: State,
    p: Pass,
    w: Weights,
    g: Weights,
    starts: Annotated[Array, "i8"],
    moves: Cells,
    bests: Cells,
    chances: Floats,
) -> None:
    """Add to the gradients `g`, for the games whose plies start at `starts`. See `dataset.py`."""
    for game in range(len(starts)):
        index = starts[game]
        while True:
            if chances[index] >= 0 and _roll(p, SAMPLED) == 0 and _is_estimated(s):
                p.down, p.across = _roll(p, BLOCK), _roll(p, BLOCK)
                _add_up(s, p, w)
                p.results[p.examples, 0] = _learn_chance(s, p, w, g, chances[index])
                p.results[p.examples, 1] = _learn_move(s, p, w, g, int64(bests[index]))
                _pass_back(s, p, g)
                p.examples += 1
            if moves[index] == NO_CELL:
                break
            play(s, int64(moves[index]))
            index += 1
        while s.ply:
            undo(s)


@inlined
def _roll(p: Pass, sides: int) -> int:
    p.dice = p.dice * MIXER + 1
    return (p.dice >> 40 & 0xFFFFF) % sides


@kernel
def _is_estimated(s: State) -> bool:
    s.node_limit, s.leaf_fours = s.nodes + _FOURS_NODES, _FOURS_PLIES
    if settled(s) or threats_of(s, s.ply + 1) & FIVES:
        return False
    return win_by_fours(s, s.leaf_fours, int64(NO_CELL)) == 0


@inlined
def _block_of(p: Pass, cell: int) -> tuple[int, int]:
    return (row_of(cell) + p.down) // BLOCK, (column_of(cell) + p.across) // BLOCK


@inlined
def _line_of(s: State, cell: int, direction: int) -> int:
    return (s.groups[cell, SQUARES_PER_CELL + direction] - s.lines_start) // LINE_LANES


@inlined
def _counts(s: State, p: Pass) -> tuple[int, int, int]:
    """Return the rows and the columns of squares, and the lines."""
    rows, columns = _block_of(p, (s.height - 1) * STRIDE + s.width - 1)
    return rows + 2, columns + 2, 3 * (s.width + s.height) - 2


@kernel
def _add_up(s: State, p: Pass, w: Weights) -> None:
    """Work out the cut-off sums and their totals, and clear their slopes."""
    rows, columns, lines = _counts(s, p)
    p.loud_count = 0
    for row in range(s.height):
        pending = empty_in_row(s, row)
        while pending:
            p.loud[p.loud_count] = cell = row * STRIDE + lowest_bit(pending)
            p.loud_count += loud_patterns(s.shapes[cell]) != 0
            pending &= pending - 1
    for half in range(2):
        for row in range(rows + 1):
            for column in range(columns + 1):
                put(p.blocks[VALUE, row, column, half], w.square_biases, 0.0)
                put(p.blocks[SLOPE, row, column, half], w.square_biases, 0.0)
        for line in range(lines):
            put(p.lines[VALUE, line, half], w.line_biases, 1.0)
            put(p.lines[SLOPE, line, half], w.line_biases, 0.0)
        _add_cells(s, p, w, half)
        for which in range(2):
            put(p.square_totals[which, half], w.square_biases, 0.0)
            put(p.line_totals[which, half], w.line_biases, 0.0)
        for line in range(lines):
            cut_off(p.lines[VALUE, line, half])
            add(p.line_totals[VALUE, half], p.lines[VALUE, line, half], 1.0)
        for row in range(rows):
            for column in range(columns):
                square = p.squares[VALUE, row, column, half]
                _gather(square, p.blocks[VALUE], row, column, half)
                add(square, w.square_biases, 1.0)
                cut_off(square)
                add(p.square_totals[VALUE, half], square, 1.0)
        for row in range(rows + 1):
            for column in range(columns + 1):
                _gather(p.contexts[VALUE, row, column, half], p.squares[VALUE], row, column, half)
                put(p.contexts[SLOPE, row, column, half], w.square_biases, 0.0)


@inlined
def _gather(target: Array, grid: Array, row: int, column: int, half: int) -> None:
    put(target, grid[row, column, half], 1.0)
    for corner in range(1, SQUARES_PER_CELL):
        add(target, grid[row + corner // 2, column + corner % 2, half], 1.0)


@kernel
def _add_cells(s: State, p: Pass, w: Weights, half: int) -> None:
    side = (half ^ s.ply) & 1
    for index in range(p.loud_count):
        cell = int64(p.loud[index])
        ours, theirs = combination_at(s, side, cell), combination_at(s, 1 - side, cell)
        row, column = _block_of(p, cell)
        block = p.blocks[VALUE, row + 1, column + 1, half]
        add(block, w.square_weights[ours, 0], 1.0)
        add(block, w.square_weights[theirs, 1], 1.0)
        add(block, w.pair_weights[s.kinds[ours], s.kinds[theirs]], 1.0)
        for direction in range(4):
            weights = w.line_weights[ours, pattern_at(s, side, cell, direction)]
            add(p.lines[VALUE, _line_of(s, cell, direction), half], weights, 1.0)


@kernel
def _pass_back(s: State, p: Pass, g: Weights) -> None:
    """Turn the slopes of the totals, the contexts and the lines into those of the weights."""
    rows, columns, lines = _counts(s, p)
    for half in range(2):
        for line in range(lines):
            slope = p.lines[SLOPE, line, half]
            add(slope, p.line_totals[SLOPE, half], 1.0)
            keep_where_active(slope, p.lines[VALUE, line, half])
            add(g.line_biases, slope, 1.0)
        for row in range(rows):
            for column in range(columns):
                slope = p.squares[SLOPE, row, column, half]
                _gather(slope, p.contexts[SLOPE], row, column, half)
                add(slope, p.square_totals[SLOPE, half], 1.0)
                keep_where_active(slope, p.squares[VALUE, row, column, half])
                add(g.square_biases, slope, 1.0)
        for row in range(rows - 1):
            for column in range(columns - 1):
                _gather(p.blocks[SLOPE, row, column, half], p.squares[SLOPE], row, column, half)
        side = (half ^ s.ply) & 1
        for index in range(p.loud_count):
            cell = int64(p.loud[index])
            ours, theirs = combination_at(s, side, cell), combination_at(s, 1 - side, cell)
            row, column = _block_of(p, cell)
            slope = p.blocks[SLOPE, row, column, half]
            add(g.square_weights[ours, 0], slope, 1.0)
            add(g.square_weights[theirs, 1], slope, 1.0)
            add(g.pair_weights[s.kinds[ours], s.kinds[theirs]], slope, 1.0)
            for direction in range(4):
                weights = g.line_weights[ours, pattern_at(s, side, cell, direction)]
                add(weights, p.lines[SLOPE, _line_of(s, cell, direction), half], 1.0)


@kernel
def _learn_chance(s: State, p: Pass, w: Weights, g: Weights, chance: float) -> float:
    """Work out the hidden layers and pass their slopes back to the totals. Return the error."""
    first, second = p.first[VALUE], p.second[VALUE]
    put(first, first, 0.0)
    for half in range(2):
        side = (half ^ s.ply) & 1
        role = role_of(s, side)
        add(first, w.tension_weights[role, tension_of(threats_of(s, side))], 1.0)
        for unit in range(SQUARE_UNITS + LINE_UNITS):
            add(first, w.first_weights[role, unit], _input(p, half, unit))
    cut_off(first)
    put(second, w.second_biases, 1.0)
    for unit in range(FIRST_UNITS):
        add(second, w.second_weights[unit], first[unit])
    cut_off(second)
    error = 1 / (1 + exp(-dot(second, w.output_weights, p.scratch))) - chance

    add(g.output_weights, second, error)
    put(p.second[SLOPE], w.output_weights, error)
    keep_where_active(p.second[SLOPE], second)
    add(g.second_biases, p.second[SLOPE], 1.0)
    for unit in range(FIRST_UNITS):
        add(g.second_weights[unit], p.second[SLOPE], first[unit])
        p.first[SLOPE, unit] = dot(w.second_weights[unit], p.second[SLOPE], p.scratch)
    keep_where_active(p.first[SLOPE], first)
    for half in range(2):
        side = (half ^ s.ply) & 1
        role = role_of(s, side)
        add(g.tension_weights[role, tension_of(threats_of(s, side))], p.first[SLOPE], 1.0)
        for unit in range(SQUARE_UNITS + LINE_UNITS):
            add(g.first_weights[role, unit], p.first[SLOPE], _input(p, half, unit))
            slope = TOTAL_SCALE * dot(w.first_weights[role, unit], p.first[SLOPE], p.scratch)
            if unit < SQUARE_UNITS:
                p.square_totals[SLOPE, half, unit] = slope
            else:
                p.line_totals[SLOPE, half, unit - SQUARE_UNITS] = slope
    return error


@inlined
def _input(p: Pass, half: int, unit: int) -> float:
    if unit < SQUARE_UNITS:
        return TOTAL_SCALE * p.square_totals[VALUE, half, unit]
    return TOTAL_SCALE * p.line_totals[VALUE, half, unit - SQUARE_UNITS]


@kernel
def _learn_move(s: State, p: Pass, w: Weights, g: Weights, best: int) -> float:
    """Return the chance that the best move is given, or 0 if there is nothing to learn."""
    select_moves(s)
    if best == NO_CELL or not s.rows[row_of(best)] >> column_of(best) & 1:
        return 0.0
    count, total, of_best = 0, 0.0, 0.0
    for row in range(s.height):
        pending = int64(s.rows[row])
        while pending:
            p.moves[count] = cell = row * STRIDE + lowest_bit(pending)
            p.odds[count] = exp(_priority(s, p, w, cell))
            total += p.odds[count]
            count += 1
            pending &= pending - 1
    unlikely = 0.0
    for index in range(count):
        cell, chance = int64(p.moves[index]), p.odds[index] / total
        if cell == best:
            of_best = chance
        elif chance < _UNLIKELY:
            unlikely += chance
        else:
            _pass_priority_back(s, p, w, g, cell, ORDER_SHARE * chance)
    _pass_priority_back(s, p, w, g, best, ORDER_SHARE * (of_best + unlikely - 1))
    return of_best


@inlined
def _priority(s: State, p: Pass, w: Weights, cell: int) -> float:
    side, situation = s.ply & 1, situation_of(threats_of(s, s.ply + 1))
    ours, theirs = combination_at(s, side, cell), combination_at(s, 1 - side, cell)
    row, column = _block_of(p, cell)
    weights = w.square_context[s.kinds[ours], s.kinds[theirs]]
    priority = w.urgency[situation, 0, ours] + w.urgency[situation, 1, theirs]
    priority += w.pair_urgency[situation, s.kinds[ours], s.kinds[theirs]]
    for half in range(2):
        down, across = _distances(cell, int64(s.path[s.ply + half]))
        priority += w.closeness[situation, half, down, across]
        priority += dot(weights[half], p.contexts[VALUE, row, column, half], p.scratch)
        priority += dot(weights[2 + half], p.square_totals[VALUE, half], p.scratch)
        for direction in range(4):
            line = p.lines[VALUE, _line_of(s, cell, direction), half]
            own, other = _patterns(s, cell, direction)
            priority += dot(line, w.line_context[own, other, half * LINE_UNITS :], p.scratch)
    return priority


@kernel
def _pass_priority_back(s: State, p: Pass, w: Weights, g: Weights, cell: int, slope: float) -> None:
    side, situation = s.ply & 1, situation_of(threats_of(s, s.ply + 1))
    ours, theirs = combination_at(s, side, cell), combination_at(s, 1 - side, cell)
    row, column = _block_of(p, cell)
    weights = w.square_context[s.kinds[ours], s.kinds[theirs]]
    gradients = g.square_context[s.kinds[ours], s.kinds[theirs]]
    g.urgency[situation, 0, ours] += slope
    g.urgency[situation, 1, theirs] += slope
    g.pair_urgency[situation, s.kinds[ours], s.kinds[theirs]] += slope
    for half in range(2):
        down, across = _distances(cell, int64(s.path[s.ply + half]))
        g.closeness[situation, half, down, across] += slope
        g.closeness[situation, half, across, down] += slope
        add(gradients[half], p.contexts[VALUE, row, column, half], slope)
        add(p.contexts[SLOPE, row + 1, column + 1, half], weights[half], slope)
        add(gradients[2 + half], p.square_totals[VALUE, half], slope)
        add(p.square_totals[SLOPE, half], weights[2 + half], slope)
        for direction in range(4):
            line = _line_of(s, cell, direction)
            own, other = _patterns(s, cell, direction)
            add(g.line_context[own, other, half * LINE_UNITS :], p.lines[VALUE, line, half], slope)
            add(p.lines[SLOPE, line, half], w.line_context[own, other, half * LINE_UNITS :], slope)


@inlined
def _patterns(s: State, cell: int, direction: int) -> tuple[int, int]:
    side = s.ply & 1
    return pattern_at(s, side, cell, direction), pattern_at(s, 1 - side, cell, direction)


@inlined
def _distances(cell: int, other: int) -> tuple[int, int]:
    down = distance_between(row_of(cell), row_of(other))
    return down, distance_between(column_of(cell), column_of(other))
