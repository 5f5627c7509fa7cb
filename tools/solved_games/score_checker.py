"""Checks a table of scores for a game where marks vanish. `docs/proofs.md` says why that proves it.

This shares no code with the solver. It states the rules, and numbers the positions, for itself.

A *row* lists the cells whose marks will stay through the next move, in the order in which they were
played. So it is the whole position, but for the oldest mark once all marks are down. The table has
an entry for each row: first those of no cells, then of one, and so on, in dictionary order. A row
is listed only if it begins with one of the *first cells*, and any other counts as its mirror image.

A score is the plies to the end: positive if the player to move wins, negative if they lose, and 0
for a draw.
"""

from itertools import product
from math import perm
from typing import Annotated

from tictacflow import Rules
from tictacflow.kernels import Array, allocate, entry, inlined, record

MAX_CELLS = 63  # A set of cells is the bits of one word.
NO_FAULT = -1
# An entry: the score of the row's best move, its cell, and the score of the second best. The last
# two matter only where the oldest mark may be in the way of the best.
BEST, CELL, SECOND = range(3)
ENTRY_SIZE = 3
_LONGER_THAN_ANY = 1 << 15

Scores = Annotated[Array, "i2"]


@record
class Game:
    """The rules, and room for one row."""

    cells: int
    longest: int  # Of the rows.
    oldest_counts: int  # In a line made by the move that pushes it out.
    oldest_is_free: int  # For that move to be played on.
    line_count: int
    lines: Annotated[Array, "i8", 4 * MAX_CELLS]
    first_cells: Annotated[Array, "i8", MAX_CELLS]
    # For the rows that begin with each cell: where their cells are in the mirror image that is
    # listed, and which of the first cells that begins with.
    mirror: Annotated[Array, "i8", MAX_CELLS, MAX_CELLS]
    first_cell_number: Annotated[Array, "i8", MAX_CELLS]
    first_entry: Annotated[Array, "i8", MAX_CELLS + 2]  # For each length of row, and then the end.
    row: Annotated[Array, "i8", MAX_CELLS]


def describe(rules: Rules) -> Game:
    """Return a game as the kernels need it. Each thread needs one of its own."""
    width, height, k = rules.width, rules.height, rules.k
    if not rules.marks or not 2 < 2 * rules.marks < width * height <= MAX_CELLS:
        raise ValueError(f"marks must vanish, on a board of up to {MAX_CELLS} cells")
    game = allocate(Game)
    game.cells, game.longest = width * height, 2 * rules.marks - 1
    game.oldest_counts, game.oldest_is_free = rules.style == "flow", rules.style == "reuse"
    for cell in range(game.cells):
        row, column = divmod(cell, width)
        for down, across in (0, 1), (1, 0), (1, 1), (1, -1):
            if row + down * (k - 1) < height and 0 <= column + across * (k - 1) < width:
                step = down * width + across
                game.lines[game.line_count] = sum(1 << cell + step * place for place in range(k))
                game.line_count += 1
    mirrors, first_cells = _mirrors(width, height), []
    for cell in range(game.cells):
        game.mirror[cell][: game.cells] = mirror = min(mirrors, key=lambda it: it[cell])
        if mirror[cell] == cell:
            first_cells.append(cell)
        game.first_cell_number[cell] = first_cells.index(mirror[cell])
    game.first_cells[: len(first_cells)] = first_cells
    for length in range(game.longest + 1):
        rows = len(first_cells) * perm(game.cells - 1, length - 1) if length else 1
        game.first_entry[length + 1] = game.first_entry[length] + rows
    return game


def _mirrors(width: int, height: int) -> list[list[int]]:
    """Return where each symmetry takes each cell. The first leaves them all in place."""
    rows, columns = range(height), range(width)
    flips = [list(product(*it)) for it in product((rows, rows[::-1]), (columns, columns[::-1]))]
    if width == height:
        flips += [[(column, row) for row, column in flip] for flip in flips]
    return [[row * width + column for row, column in flip] for flip in flips]


@entry
def first_fault(game: Game, scores: Scores, length: int, start: int, stop: int) -> int:
    """Return the first of a range of rows whose entry doesn't follow from those after its moves."""
    for number in range(start, stop):
        spell_out(game, length, number)
        if is_finished(game, length):
            continue
        best, cell, second = _two_best_moves(game, scores, length)
        at = ENTRY_SIZE * (game.first_entry[length] + number)
        if scores[at + BEST] != best:
            return number
        may_be_blocked = length == game.longest and not game.oldest_is_free
        if scores[at + SECOND] != (second if may_be_blocked else best):
            return number
        if scores[at + SECOND] != best and scores[at + CELL] != cell:
            return number
    return NO_FAULT


@inlined
def _two_best_moves(game: Game, scores: Scores, length: int) -> tuple[int, int, int]:
    """Return the row's entry, as it is if the mover's oldest mark neither helps nor hinders."""
    mine, theirs = _marks(game, length, length), _marks(game, length, length + 1)
    my_wins = _completing(game, mine)
    # After a move, the opponent's oldest mark may be the next to vanish, and so not in the row.
    gone = 1 if length == game.longest else 0
    their_wins = _completing(game, theirs) & ~mine if gone and game.oldest_counts else 0
    best, best_cell, second = -1, 0, -1  # No move loses in one ply.
    staying = _number(game, gone, length)
    for cell in range(game.cells):
        if (mine | theirs) >> cell & 1:
            continue
        if my_wins >> cell & 1:
            score = 1
        elif their_wins & ~(1 << cell):
            score = -2
        else:
            score = _one_ply_earlier(_score_after(game, scores, gone, length, staying, cell))
        if _worth(score) > _worth(best):
            best, best_cell, second = score, cell, best
        elif _worth(score) > _worth(second):
            second = score
    return best, best_cell, second


@inlined
def _score_after(game: Game, scores: Scores, start: int, stop: int, number: int, cell: int) -> int:
    """Return the opponent's score when a cell is added to a numbered part of the row."""
    number = _extended(game, start, stop, number, cell)
    at = ENTRY_SIZE * (game.first_entry[stop - start + 1] + number)
    is_blocked = start > 0 and scores[at + CELL] == game.mirror[game.row[start], game.row[0]]
    return int(scores[at + (SECOND if is_blocked else BEST)])


@inlined
def _one_ply_earlier(score: int) -> int:
    return 0 if score == 0 else -score - 1 if score > 0 else -score + 1


@inlined
def _worth(score: int) -> int:
    """Rank a score: a quick win, a slow win, a draw, a slow loss, a quick loss."""
    return 0 if score == 0 else _LONGER_THAN_ANY - score if score > 0 else -_LONGER_THAN_ANY - score


@inlined
def is_finished(game: Game, length: int) -> bool:
    """Tell whether the row holds a line. No move that goes on with the game leads to one."""
    mine, theirs = _marks(game, length, length), _marks(game, length, length + 1)
    found = False
    for index in range(game.line_count):
        found |= (game.lines[index] & ~mine == 0) | (game.lines[index] & ~theirs == 0)
    return found


@inlined
def _completing(game: Game, marks: int) -> int:
    """Return the cells that would make a line with some marks."""
    cells = 0
    for index in range(game.line_count):
        missing = game.lines[index] & ~marks
        cells |= missing if missing & (missing - 1) == 0 else 0
    return cells


@inlined
def _marks(game: Game, length: int, turn: int) -> int:
    """Return the cells of whoever plays at one place of the row, and so at every second place."""
    marks = 0
    for place in range(turn % 2, length, 2):
        marks |= 1 << game.row[place]
    return marks


@inlined
def _number(game: Game, start: int, stop: int) -> int:
    """Return the place in dictionary order of a part of the row, or of its mirror image."""
    number = 0
    for place in range(start, stop):
        number = _extended(game, start, place, number, game.row[place])
    return number


@inlined
def _extended(game: Game, start: int, stop: int, number: int, cell: int) -> int:
    """Turn the number of a part of the row into that of the same part with a cell added."""
    if start == stop:
        return int(game.first_cell_number[cell])
    mirror = game.mirror[game.row[start]]
    rank: int = mirror[cell]  # Among the cells that aren't yet used.
    for place in range(start, stop):
        rank -= mirror[game.row[place]] < mirror[cell]
    return number * (game.cells - stop + start) + rank


@inlined
def spell_out(game: Game, length: int, number: int) -> None:
    """Make the row the one that has this place in dictionary order."""
    for place in range(length - 1, -1, -1):
        game.row[place] = number % (game.cells - place) if place else game.first_cells[number]
        number //= game.cells - place
        for later in range(place + 1, length):
            game.row[later] += game.row[later] >= game.row[place]
