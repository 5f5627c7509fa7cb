"""A position as plain text, and as SVG for notebooks."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Sized
from string import ascii_lowercase
from typing import TYPE_CHECKING, TypeVar

from tictacflow.core.cells import Cell
from tictacflow.core.rules import Mark, Rules

if TYPE_CHECKING:
    from tictacflow.core.position import Position

Symbol = TypeVar("Symbol", bound=Sized)

_SHAPES = {
    Mark.X: '<path d="M-.25-.25l.5.5M.25-.25l-.5.5" stroke="#c2410c"/>',
    Mark.O: '<circle r=".28" stroke="#0e7490"/>',
}


def as_text(position: Position) -> str:
    """Draw the board in ASCII. A mark that vanishes next is in lower case."""
    rules = position.rules
    fading = {position.vanishing(mark) for mark in Mark}
    symbols = {cell: f" {position[cell] or '.'}" for cell in rules.cells}
    symbols |= {cell: symbols[cell].lower() for cell in fading if cell}
    return "".join(lay_out(list(symbols.values()), *usual_labels(rules)))


def usual_labels(rules: Rules) -> tuple[list[str], list[str]]:
    """Return the letters of the columns, and the numbers of the rows from the top."""
    return list(ascii_lowercase[: rules.width]), [str(row + 1) for row in range(rules.height)]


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


def as_svg(position: Position, signs: Mapping[Cell, str] = {}) -> str:
    """Draw the board one unit to a cell, with a1 at the origin, and any `signs` in their cells."""
    width, height = position.rules.width, position.rules.height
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
            *(f'<text x="-.85" y="{y + 0.13:.2f}">{y + 1}</text>' for y in range(height)),
            '</g><g stroke-width=".11" stroke-linecap="round">',
            *(_svg_cell(position, cell) for cell in position.rules.cells),
            '</g><g font-family="sans-serif" font-size=".55" text-anchor="middle" fill="#292524">',
            *(f'<text x="{at.column}" y="{at.row}.2">{sign}</text>' for at, sign in signs.items()),
            "</g></svg>",
        ]
    )


def _svg_cell(position: Position, cell: Cell) -> str:
    winning = position.outcome is not None and cell in position.outcome.line
    fill = "#fde68a" if winning else "#ebe5d8"
    parts = f'<rect x="-.47" y="-.47" width=".94" height=".94" rx=".1" fill="{fill}"/>'
    if mark := position[cell]:
        fading = ' opacity=".5" stroke-dasharray=".02 .16"' * (cell == position.vanishing(mark))
        parts += f'<g fill="none"{fading}>{_SHAPES[mark]}</g>'
    return f'<g transform="translate({cell.column} {cell.row})">{parts}</g>'
