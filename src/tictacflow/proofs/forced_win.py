"""Writes the whole proof of a win on a big board, by the engine and the book of gomoku."""

from collections.abc import Iterator
from dataclasses import replace

from tictacflow.core import Mark, Position
from tictacflow.core.geometry import as_bits
from tictacflow.proofs.forcing import Answer, Draft, ForcingWriter, Writing, Written
from tictacflow.solver import Book, Page, place_of
from tictacflow.support.deadline import Deadline

_FIRST = 1  # The first step's number, though it is written last.
_MOST_STEPS_KEPT = 500_000  # Between pages. It bounds the memory of the writer and the checker.


def forced_win_lines(start: Position, winner: Mark, deadline: Deadline) -> Iterator[str]:
    """Yield a strategy that forces a win."""
    writer, place = ForcingWriter(start.rules, winner, deadline), place_of(start)
    writer.last_number = _FIRST
    own, other = (as_bits(start.rules, start.marks(mark)) for mark in (winner, winner.other))
    yield f"{winner} forces:"
    if start.turn is winner:
        reply = as_bits(start.rules, [place.reply]) if place and place.reply else 0
        reply = reply or writer.proven_move(own, other)
        if start.play(writer.names(reply)).outcome:
            yield f"Start: {writer.names(reply)}"
            return
        yield f"Start: {writer.names(reply)}, then {_FIRST}"
        own |= reply
    else:
        yield f"Start: then {_FIRST}"
    draft = writer.draft(own, other, own)
    if place and place.page is not None:
        yield from _BookWriter(writer, place.book).follow(draft, place.page)
    is_mirrored = place and place.page == 0
    yield from writer.write(draft, _FIRST) if is_mirrored else writer.complete(draft, _FIRST)


class _BookWriter:
    """Writes pages as steps. They keep their numbers, and the other steps' come after them."""

    def __init__(self, writer: ForcingWriter, book: Book) -> None:
        self._writer, self._book = writer, book
        self._written: dict[int, Written] = {}
        self._last_page = writer.last_number = _FIRST + len(book)

    def follow(self, draft: Draft, number: int) -> Writing[None]:
        """Answer those of a draft's moves that a page does, in the same way."""
        page = self._book.page(number)
        yield from self._write_later_pages(page)
        yield from self._take_cases(draft, page)

    def _write_later_pages(self, page: Page) -> Writing[None]:
        writer = self._writer
        for number in (case.page for case in page.cases if case.page not in self._written):
            later = self._book.page(number)
            yield from self._write_later_pages(later)
            if writer.last_number > self._last_page + _MOST_STEPS_KEPT:
                writer.forget(self._last_page)
            draft = writer.draft(later.own, later.other, later.own)
            yield from self._take_cases(draft, later)
            self._written[number] = yield from writer.complete(draft, _FIRST + number)
            task = f"Writing the proof: {len(self._written):,} pages of the book"
            writer.progress = replace(writer.progress, task=task)

    def _take_cases(self, draft: Draft, page: Page) -> Writing[None]:
        writer = self._writer
        for moves, reply, number in page.cases:
            if reply & (draft.own | draft.other):
                continue
            writer.take(draft, Answer(reply, self._written[number]), moves)
            # The engine's wins needn't be those that the book was made with, so a zone may be less.
            for move in writer.pending(draft, moves):
                after = writer.draft(draft.own | reply, draft.other | move, reply)
                yield from self._take_cases(after, self._book.page(number))
                writer.take(draft, Answer(reply, (yield from writer.complete(after))), moves)
