"""Checks a score for every position of a game where marks vanish. `docs/proofs.md` says why.

This shares no code with the solver. It states the rules for itself, and uses no symmetry.

A position is a *row*: the cells that hold marks, in the order in which they were played. The scores
are listed for the rows of no cells, then of one, and so on, each length in dictionary order.
A score is the plies to the end: positive if the player to move wins, negative if they lose, and 0
for a draw.
"""

from math import perm
from typing import Annotated

from tictacflow import Rules
from tictacflow.kernels import Array, allocate, entry, inlined, record

MAX_CELLS = 63  # A set of cells is the bits of one word.
NO_FAULT = -1
_LONGER_THAN_ANY = 1 << 15

Scores = Annotated[Array, "i2"]


@record
class Game:
    """The rules, and room for one row."""

    cells: int
    full_length: int  # Of a row once all marks are down.
    oldest_counts: int  # In a line made by the move that pushes it out.
    oldest_is_free: int  # For that move to be played on.
    line_count: int
    lines: Annotated[Array, "i8", 4 * MAX_CELLS]
    first_score: Annotated[Array, "i8", MAX_CELLS + 2]  # For each length of row, and then the end.
    row: Annotated[Array, "i8", MAX_CELLS]


def describe(rules: Rules) -> Game:
    """Return a game as the kernels need it. Each thread needs one of its own."""
    width, height, k = rules.width, rules.height, rules.k
    if not rules.marks or not 2 * rules.marks < width * height <= MAX_CELLS:
        raise ValueError(f"marks must vanish, on a board of up to {MAX_CELLS} cells")
    game = allocate(Game)
    game.cells, game.full_length = width * height, 2 * rules.marks
    game.oldest_counts, game.oldest_is_free = rules.style == "flow", rules.style == "reuse"
    for cell in range(game.cells):
        row, column = divmod(cell, width)
        for down, across in (0, 1), (1, 0), (1, 1), (1, -1):
            if row + down * (k - 1) < height and 0 <= column + across * (k - 1) < width:
                step = down * width + across
                game.lines[game.line_count] = sum(1 << cell + step * place for place in range(k))
                game.line_count += 1
    for length in range(game.full_length + 1):
        game.first_score[length + 1] = game.first_score[length] + perm(game.cells, length)
    return game


@entry
def first_fault(game: Game, scores: Scores, length: int, start: int, stop: int) -> int:
    """Return the first of a range of rows whose score isn't that of its best move."""
    for number in range(start, stop):
        spell_out(game, length, number)
        score = scores[game.first_score[length] + number]
        if not is_finished(game, length) and score != _best_score(game, scores, length):
            return number
    return NO_FAULT


@inlined
def _best_score(game: Game, scores: Scores, length: int) -> int:
    mine, theirs = _marks(game, length, length), _marks(game, length, length + 1)
    gone = 1 if length == game.full_length else 0  # How many marks the move pushes out.
    oldest = gone << game.row[0]
    staying = (mine | theirs) & ~oldest
    taken = staying if game.oldest_is_free else mine | theirs
    counting = mine if game.oldest_counts else mine & ~oldest

    # The rows that follow differ only in their last cell, so their scores lie side by side.
    kept = length - gone
    after = game.first_score[kept + 1] + _number(game, gone, length) * (game.cells - kept)
    best = -1
    for cell in range(game.cells):
        if not taken >> cell & 1:
            if _has_line(game, counting | 1 << cell):
                return 1
            score = _one_ply_earlier(scores[after])
            if best == -1 or _worth(score) > _worth(best):  # No move loses in one ply.
                best = score
        if not staying >> cell & 1:
            after += 1
    return best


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
    return _has_line(game, mine) or _has_line(game, theirs)


@inlined
def _has_line(game: Game, marks: int) -> bool:
    found = False
    for index in range(game.line_count):
        found |= marks & game.lines[index] == game.lines[index]
    return found


@inlined
def _marks(game: Game, length: int, turn: int) -> int:
    """Return the cells of whoever plays at one place of the row, and so at every second place."""
    marks = 0
    for place in range(turn % 2, length, 2):
        marks |= 1 << game.row[place]
    return marks


@inlined
def _number(game: Game, start: int, stop: int) -> int:
    """Return the place in dictionary order of a part of the row."""
    number = 0
    for place in range(start, stop):
        rank = game.row[place]  # Among the cells that aren't yet used.
        for earlier in range(start, place):
            rank -= game.row[earlier] < game.row[place]
        number = number * (game.cells - place + start) + rank
    return number


@inlined
def spell_out(game: Game, length: int, number: int) -> None:
    """Make the row the one that has this place in dictionary order."""
    for place in range(length - 1, -1, -1):
        game.row[place] = number % (game.cells - place)
        number //= game.cells - place
        for later in range(place + 1, length):
            game.row[later] += game.row[later] >= game.row[place]
