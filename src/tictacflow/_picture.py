"""A position as plain text, and as SVG for notebooks."""

from __future__ import annotations

from string import ascii_lowercase
from typing import TYPE_CHECKING

from tictacflow._grid import Cell
from tictacflow.rules import Mark

if TYPE_CHECKING:
    from tictacflow.position import Position

_SHAPES = {
    Mark.X: '<path d="M-.25-.25l.5.5M.25-.25l-.5.5" stroke="#c2410c"/>',
    Mark.O: '<circle r=".28" stroke="#0e7490"/>',
}


def as_text(position: Position) -> str:
    """Draw the board in ASCII. A mark that vanishes next is in lower case."""
    rules = position.rules
    fading = {position.vanishing(mark) for mark in Mark}
    margin = len(str(rules.height))

    def symbol(cell: Cell) -> str:
        text = position[cell] or "."
        return text.lower() if cell in fading else text

    lines = [" ".join([" " * margin, *ascii_lowercase[: rules.width]])]
    for row in range(rules.height):
        cells = rules.cells[row * rules.width : (row + 1) * rules.width]
        lines.append(" ".join([f"{row + 1:>{margin}}", *map(symbol, cells)]))
    return "\n".join(lines)


def as_svg(position: Position) -> str:
    """Draw the board one unit to a cell, with the centre of a1 at the origin."""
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
