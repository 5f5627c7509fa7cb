"""A position as plain text, and as SVG for notebooks."""

from collections.abc import Iterator, Mapping, Sequence, Sized
from string import ascii_lowercase
from typing import Protocol, TypeVar

from tictacflow.core.cells import Cell
from tictacflow.core.outcome import Outcome
from tictacflow.core.rules import Mark, RuleSet

Symbol = TypeVar("Symbol", bound=Sized)

_SHAPES = {
    Mark.X: '<path d="M-.25-.25l.5.5M.25-.25l-.5.5" stroke="#c2410c"/>',
    Mark.O: '<circle r=".28" stroke="#0e7490"/>',
}


class Board(Protocol):
    """What a picture needs to know of a position."""

    @property
    def rules(self) -> RuleSet: ...
    @property
    def outcome(self) -> Outcome | None: ...
    def __getitem__(self, cell: str) -> Mark | None: ...
    def vanishing(self, mark: Mark) -> Cell | None: ...


def as_text(position: Board, rows: Sequence[str] = ()) -> str:
    """Draw the board in ASCII. A mark that vanishes next is in lower case."""
    rules = position.rules
    fading = {position.vanishing(mark) for mark in Mark}
    symbols = {cell: f" {position[cell] or '.'}" for cell in rules.cells}
    symbols |= {cell: symbols[cell].lower() for cell in fading if cell}
    rows = rows or [str(row + 1) for row in range(rules.height)]
    return "".join(lay_out(list(symbols.values()), ascii_lowercase[: rules.width], rows))


def lay_out(
    symbols: Sequence[Symbol], columns: Sequence[str], rows: Sequence[str]
) -> Iterator[Symbol | str]:
    """Yield the pieces of a labelled board in text. Each cell's symbol may be plain or coloured."""
    width, margin = max(map(len, symbols)), max(map(len, rows))
    yield (" " * margin + "".join(column.rjust(width) for column in columns)).rstrip()
    for number, symbol in enumerate(symbols):
        row, column = divmod(number, len(columns))
        start = "" if column else f"\n{rows[row]:>{margin}}"
        yield start + " " * (width - len(symbol))
        yield symbol


def as_svg(position: Board, signs: Mapping[Cell, str] = {}, rows: Sequence[str] = ()) -> str:
    """Draw the board one unit to a cell, with a1 at the origin, and any `signs` in their cells."""
    width, height = position.rules.width, position.rules.height
    numbers = rows or range(1, height + 1)
    pixels = 56 if max(width, height) <= 7 else 28
    across, down = width + 1.2, height + 1.2
    return "".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1.3 -1.3 {across} {down}" '
            f'width="{across * pixels:.0f}" height="{down * pixels:.0f}" role="img">',
            f"<title>{position.rules}</title>",
            f'<rect x="-1.3" y="-1.3" width="{across}" height="{down}" rx=".2" fill="#faf7f0"/>',
            '<g font-family="sans-serif" font-size=".36" text-anchor="middle" fill="#57534e">',
            *(f'<text x="{x}" y="-.7">{ascii_lowercase[x]}</text>' for x in range(width)),
            *(f'<text x="-.85" y="{y + 0.13:.2f}">{row}</text>' for y, row in enumerate(numbers)),
            '</g><g stroke-width=".11" stroke-linecap="round">',
            *(_svg_cell(position, cell) for cell in position.rules.cells),
            '</g><g font-family="sans-serif" font-size=".55" text-anchor="middle" fill="#292524">',
            *(f'<text x="{at.column}" y="{at.row}.2">{sign}</text>' for at, sign in signs.items()),
            "</g></svg>",
        ]
    )


def _svg_cell(position: Board, cell: Cell) -> str:
    winning = position.outcome is not None and cell in position.outcome.line
    fill = "#fde68a" if winning else "#ebe5d8"
    parts = f'<rect x="-.47" y="-.47" width=".94" height=".94" rx=".1" fill="{fill}"/>'
    if mark := position[cell]:
        fading = ' opacity=".5" stroke-dasharray=".02 .16"' * (cell == position.vanishing(mark))
        parts += f'<g fill="none"{fading}>{_SHAPES[mark]}</g>'
    return f'<g transform="translate({cell.column} {cell.row})">{parts}</g>'
