"""Backward induction over a table, in compiled code.

Once all marks are down, a move drops the first cell of the row and adds one at the end. Positions
that differ only in that first cell share a *stem*, the rest of the row, and their moves lead to
the same places. They differ only in which move the oldest mark is in the way of. So one entry, the
stem's best move with the best and second best scores, stands for all of those positions.

Stems that differ only in their last cell lie side by side, in a *block*. A block holds all that is
needed to score the stems one move earlier. Every score starts as a draw, and blocks that have
changed are visited until none does. A score only ever moves from a draw to a true win or loss, and
from there to a shorter one, so the order of the visits is free and threads need no locks.
"""

from typing import Annotated

from tictacflow.kernels import Array, entry, inlined, kernel, lowest_bit, record
from tictacflow.solver.retrograde.layout import (
    MAX_ROW,
    Layout,
    index_symmetries,
    least_symmetries,
    number_of,
    spell_out,
)
from tictacflow.solver.score import WIN, backed_up
from tictacflow.solver.symmetry import MAX_CELLS

Entries = Annotated[Array, "i8"]
Flags = Annotated[Array, "u1"]


@record
class Scratch:
    """One thread's working space."""

    row: Annotated[Array, "i8", MAX_ROW]
    owner: Annotated[Array, "i1", MAX_CELLS]
    # For each move of the block in hand: its cell, its usual score, and its score when the
    # opponent's oldest mark stands on their best reply.
    move: Annotated[Array, "i8", MAX_CELLS]
    usual: Annotated[Array, "i8", MAX_CELLS]
    reply: Annotated[Array, "i8", MAX_CELLS]
    hindered: Annotated[Array, "i8", MAX_CELLS]


_EMPTY, _MOVER, _OPPONENT = range(3)
_FRONT, _SECOND = range(2)  # Places in the row.
_NO_THREAT, _MANY_THREATS, _LINE = -1, -2, -3
_WIN_NOW, _LOSS_NEXT = WIN - 1, 2 - WIN
_LEAD_BITS, _MOVE_BITS = 24, 16


@entry
def complete_layout(layout: Layout) -> None:
    """Work out the parts of a layout that Python would be slow at."""
    index_symmetries(layout)


@entry
def sweep(
    layout: Layout,
    scratch: Scratch,
    entries: Entries,
    due: Flags,
    changed: Flags,
    start: int,
    stop: int,
) -> int:
    """Visit and count the blocks of a range that are `due`. Flag those that this has `changed`."""
    visits = 0
    stems = layout.layer_start[layout.stem]
    width = layout.cells - layout.stem + 1
    for block in range(start, stop):
        if not due[block] or not _set_out(layout, scratch, _SECOND, layout.stem, block):
            continue
        visits += 1
        first, moves = stems + block * width, 0
        for cell in range(layout.cells):
            if scratch.owner[cell] == _EMPTY:
                _note_move(layout, scratch, moves, cell, entries[first + moves])
                moves += 1

        for index in range(width):
            scratch.row[0] = scratch.move[index]
            best, second, move = _score_stem(layout, scratch, width)
            # Where a block is its own mirror image, the stem has an entry on each side.
            turns = least_symmetries(layout, scratch.row, _FRONT, layout.stem - 1)
            while turns:
                symmetry = lowest_bit(turns)
                turns &= turns - 1
                number = number_of(layout, scratch.row, _FRONT, layout.stem, symmetry)
                scored = _pack(best, second, layout.image[symmetry, move])
                if entries[stems + number] != scored:
                    entries[stems + number] = scored
                    changed[number // width] = True
    return visits


@entry
def open_layer(
    layout: Layout, scratch: Scratch, entries: Entries, length: int, start: int, stop: int
) -> None:
    """Score a range of the rows too short for anything to vanish, from the layer after them."""
    for number in range(start, stop):
        if not _set_out(layout, scratch, _FRONT, length, number):
            continue
        best = -WIN
        for cell in range(layout.cells):
            if scratch.owner[cell] == _EMPTY:
                scratch.row[length] = cell
                slot, _ = _find(layout, scratch, _FRONT, length + 1)
                score = backed_up(_unpack(entries[slot])[0])
                if _threat(layout, scratch, cell, _MOVER) == _LINE:
                    score = _WIN_NOW
                if score > best:
                    best = score
        entries[layout.layer_start[length] + number] = _pack(best, best, best)


@entry
def look_up(layout: Layout, scratch: Scratch, entries: Entries, length: int) -> int:
    """Return the score of the unfinished position whose row is in `scratch`."""
    full = length > layout.stem
    best, second, move = entry_of(layout, scratch, entries, _SECOND if full else _FRONT, length)
    if not full:
        return best
    _mark_owners(layout, scratch, _FRONT, length)
    if layout.oldest_counts and _threat(layout, scratch, scratch.row[0], _MOVER) != _NO_THREAT:
        return _WIN_NOW
    return second if move == scratch.row[0] else best


@inlined
def entry_of(
    layout: Layout, scratch: Scratch, entries: Entries, start: int, stop: int
) -> tuple[int, int, int]:
    """Return the two best scores of a part of the row, and the best move if they differ."""
    slot, symmetry = _find(layout, scratch, start, stop)
    best, second, image = _unpack(entries[slot])
    move = 0
    while layout.image[symmetry, move] != image:
        move += 1
    return best, second, move


@inlined
def _note_move(layout: Layout, scratch: Scratch, index: int, cell: int, after: int) -> None:
    best, second, reply = _unpack(after)
    wins = _threat(layout, scratch, cell, _MOVER) == _LINE
    scratch.move[index] = cell
    scratch.usual[index] = _WIN_NOW if wins else backed_up(best)
    scratch.hindered[index] = _WIN_NOW if wins else backed_up(second)
    scratch.reply[index] = reply


@inlined
def _score_stem(layout: Layout, scratch: Scratch, moves: int) -> tuple[int, int, int]:
    """Return the two best scores and the best move, with the opponent's oldest mark at row[0]."""
    oldest = scratch.row[0]
    threat = _threat(layout, scratch, oldest, _OPPONENT) if layout.oldest_counts else _NO_THREAT
    best, second, best_move = -WIN, -WIN, 0
    for index in range(moves):
        move = scratch.move[index]
        score = scratch.hindered[index] if scratch.reply[index] == oldest else scratch.usual[index]
        if threat != _NO_THREAT and threat != move and score != _WIN_NOW:
            score = _LOSS_NEXT
        if move == oldest:
            continue
        if score > best:
            best, second, best_move = score, best, move
        elif score > second:
            second = score
    return best, best if layout.oldest_is_free else second, best_move


@kernel
def _threat(layout: Layout, scratch: Scratch, cell: int, player: int) -> int:
    """With a mark at `cell`, return the one empty cell that would give a line through it.

    Otherwise there is no threat, there are many, or the mark has made the line already.
    """
    found = _NO_THREAT
    for line in range(layout.line_count[cell]):
        missing, gap = 0, 0
        for place in range(layout.k):
            other = layout.lines[cell, line, 0] + place * layout.lines[cell, line, 1]
            if other != cell and scratch.owner[other] != player:
                missing, gap = missing + 1, other
        if missing == 0:
            return _LINE
        if missing == 1 and scratch.owner[gap] == _EMPTY and gap != found:
            found = gap if found == _NO_THREAT else _MANY_THREATS
    return found


@kernel
def _set_out(layout: Layout, scratch: Scratch, start: int, stop: int, number: int) -> bool:
    """Put a numbered row in `scratch`. Return whether it is in use, not an image of a lesser."""
    spell_out(layout, scratch.row, start, stop, number)
    _mark_owners(layout, scratch, start, stop)
    return least_symmetries(layout, scratch.row, start, stop) & 1 == 1


@kernel
def _mark_owners(layout: Layout, scratch: Scratch, start: int, stop: int) -> None:
    for cell in range(layout.cells):
        scratch.owner[cell] = _EMPTY
    for place in range(start, stop):
        scratch.owner[scratch.row[place]] = _OPPONENT if (stop - place) & 1 else _MOVER


@kernel
def _find(layout: Layout, scratch: Scratch, start: int, stop: int) -> tuple[int, int]:
    """Return where a row's entry is, and the symmetry by which it is stored."""
    symmetry = lowest_bit(least_symmetries(layout, scratch.row, start, stop))
    number = number_of(layout, scratch.row, start, stop, symmetry)
    return layout.layer_start[stop - start] + number, symmetry


@inlined
def _pack(best: int, second: int, move: int) -> int:
    """Make an entry, in one word so that no thread can see half of it. Zero is a draw.

    From the top: the best score, signed; its lead over the second best; the move, if it leads.
    """
    lead = best - second
    return (best << _LEAD_BITS | lead) << _MOVE_BITS | (move if lead else 0)


@inlined
def _unpack(packed: int) -> tuple[int, int, int]:
    best = packed >> (_LEAD_BITS + _MOVE_BITS)
    lead = (packed >> _MOVE_BITS) & ((1 << _LEAD_BITS) - 1)
    return best, best - lead, packed & ((1 << _MOVE_BITS) - 1)
