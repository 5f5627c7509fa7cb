"""Proves each of White's replies to h8 that the book lacks, on every core, and adds it to the book.

The book is saved after each reply, so this may be stopped and run again.
"""

import argparse
import os
import time
import zlib
from functools import cache
from multiprocessing import Pool
from pathlib import Path

from gomoku_book.prover import FoundPage, Prover

from tictacflow.core.geometry import members, symmetries
from tictacflow.solver.book import ALL_CELLS, CENTRE, GOMOKU, PATH, Book, Case, Page
from tictacflow.support.cores import usable_cores
from tictacflow.support.files import write_atomically

_prover = cache(Prover)


def different_replies() -> list[int]:
    """Return one of each set of mirror images, the furthest from h8 first."""
    cells = {
        min(image[cell] for image in symmetries(GOMOKU)) for cell in members(ALL_CELLS - CENTRE)
    }
    return [1 << cell for cell in sorted(cells)]


def prove(move: int) -> tuple[int, Case, dict[int, FoundPage]]:
    """Return this process's id, the case for a move, and all the pages that the process has."""
    began, prover = time.process_time(), _prover()
    case = Case(move, *prover.prove(move))
    done = f"{time.process_time() - began:.0f} s, {prover.last_number:,} steps so far"
    print(f"{names(move)}: {names(case.reply)} wins ({done})", flush=True)
    return os.getpid(), case, prover.pages


def add(pages: list[Page], found: dict[int, FoundPage], numbers: dict[int, int], key: int) -> int:
    """Add a page after those that it leads to, unless `numbers` has its key. Return its number."""
    if key not in numbers:
        page = found[key]
        cases = [Case(a, b, add(pages, found, numbers, after)) for a, b, after in page.cases]
        numbers[key] = len(pages)
        pages.append(Page(page.own, page.other, cases))
    return numbers[key]


def names(cells: int) -> str:
    if cells.bit_count() > len(GOMOKU.cells) // 2:
        return "*" + names(ALL_CELLS - cells)
    return " ".join(GOMOKU.cells[cell] for cell in members(cells))


def save(pages: list[Page], path: Path) -> None:
    lines = []
    for number, (own, other, cases) in enumerate(pages):
        texts = (f"{names(moves)},{names(reply)},{number - page}" for moves, reply, page in cases)
        lines.append(";".join([names(own), names(other), *texts]))
    write_atomically(path, zlib.compress("\n".join(lines).encode(), 9))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--book", type=Path, default=PATH)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    pages = [Page(CENTRE, 0, [])]
    if options.book.exists():
        lines = zlib.decompress(options.book.read_bytes()).decode().splitlines()
        pages = list(map(Book(lines, symmetries(GOMOKU)[0]).page, range(len(lines))))
    proven, numbers = sum(case.moves for case in pages[0].cases), {}
    with Pool(options.jobs) as pool:
        lacking = [move for move in different_replies() if not move & proven]
        for worker, case, found in pool.imap_unordered(prove, lacking):
            page = add(pages, found, numbers.setdefault(worker, {}), case.page)
            pages[0].cases.append(case._replace(page=page))
            save(pages, options.book)


if __name__ == "__main__":
    main()
