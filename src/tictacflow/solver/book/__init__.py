"""The book of gomoku: the quiet moves of a strategy by which Black, who begins, wins from h8.

A *page* is a position with White to move, and some cases: White's moves, Black's reply to them, and
the page that follows. After any other move the engine soon finds a win. A page also stands for
positions with more stones, so it is found by playing through the book, and not by its position.
`docs/proofs.md` says how the book is made and checked. Sets of cells are bits.
"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tictacflow.core import Cell, Mark, Position, Rules
from tictacflow.core.geometry import as_bits, members, symmetries
from tictacflow.solver.solution import Solution

GOMOKU = Rules.parse("gomoku")
PATH = Path(__file__).with_name("pages.bin")
FIRST_MOVE = Cell("h8")
CENTRE, ALL_CELLS = as_bits(GOMOKU, [FIRST_MOVE]), as_bits(GOMOKU, GOMOKU.cells)

_read: Callable[[], bytes] = PATH.read_bytes


class Case(NamedTuple):
    """Black's reply to some moves, and the number of the page that follows."""

    moves: int
    reply: int
    page: int


class Page(NamedTuple):
    """Black's stones, White's, and the cases."""

    own: int
    other: int
    cases: list[Case]


class Book:
    """The pages, in one of the board's mirror images. Page 0 is h8, and leaves out mirror images.

    The file is compressed by zlib, and has a line for each page: `BLACK;WHITE;CASE;CASE…`. A case
    is `MOVES,REPLY,PAGES BACK`, and a set of cells is their names, or `*` and those that it lacks.
    """

    def __init__(self, lines: Sequence[str], image: Sequence[int]) -> None:
        self._lines = lines
        self._bit = {str(cell): 1 << to for cell, to in zip(GOMOKU.cells, image, strict=True)}

    def __len__(self) -> int:
        return len(self._lines)

    def page(self, number: int) -> Page:
        """Return the page of some number."""
        own, other, *texts = self._lines[number].split(";")
        cases = [
            Case(self._cells(moves), self._cells(reply), number - int(back))
            for moves, reply, back in (text.split(",") for text in texts)
        ]
        return Page(self._cells(own), self._cells(other), cases)

    def _cells(self, text: str) -> int:
        cells = sum(self._bit[name] for name in text.lstrip("*").split())
        return ALL_CELLS - cells if text.startswith("*") else cells


class Place(NamedTuple):
    """Where a position is in a book, and who wins it. With Black to move, `reply` leads to `page`.

    Both are None where the engine must go on.
    """

    book: Book
    winner: Mark
    reply: Cell | None
    page: int | None


def place_of(position: Position) -> Place | None:
    """Return where a position is in the book, if play by the book can have led to it."""
    if position.rules != GOMOKU or position.outcome:
        return None
    mover, other = position.turn, position.turn.other
    lead = len(position.marks(other)) - len(position.marks(mover))
    winner = other if lead else mover
    black, white = (as_bits(GOMOKU, position.marks(mark)) for mark in (winner, winner.other))
    if lead not in (0, 1) or (black and not black & CENTRE):
        return None
    try:
        books = _books()
    except (OSError, zlib.error):  # A browser is offline, or was sent something else.
        return None
    if not black:
        return Place(books[0], winner, FIRST_MOVE, 0)
    places = (
        Place(book, winner, *found)
        for book in books
        for found in _follow(book, 0, black - CENTRE, white, black | white)
    )
    return max(places, key=lambda place: place.page is not None, default=None)


def solution_by_book(position: Position) -> Solution | None:
    """Return the value of a position that is on a page of the book, or leads to one."""
    place = place_of(position)
    if not place or place.page is None:
        return None
    return Solution("win" if place.reply else "loss", None, place.reply)


def read_book_with(read: Callable[[], bytes]) -> None:
    """Get the file from elsewhere when it is first needed, as a browser must."""
    global _read
    _read = read


def _follow(
    book: Book, number: int, black: int, white: int, taken: int
) -> Iterator[tuple[Cell | None, int | None]]:
    """Play the stones that are left, from a page on, in each order that keeps to the book."""
    if not black:
        yield None, None if white else number
    for moves, reply, page in book.page(number).cases if white else ():
        if not black and moves & white and not reply & taken:
            yield GOMOKU.cells[reply.bit_length() - 1], page
        for move in members(moves & white if reply & black else 0):
            yield from _follow(book, page, black - reply, white - (1 << move), taken)


@cache
def _books() -> list[Book]:
    lines = zlib.decompress(_read()).decode().splitlines()
    return [Book(lines, image) for image in symmetries(GOMOKU)]
