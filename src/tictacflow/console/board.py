"""Draws a board. Colour adds to it, but everything can be read without."""

from collections.abc import Iterator

from rich.text import Text

from tictacflow.console.cells import has_digits
from tictacflow.core import Cell, Labels, Mark, Position
from tictacflow.core.picture import lay_out

COLOURS = {Mark.X: "bold red", Mark.O: "bold cyan"}

# The top, middle and bottom rules (left, line, joint, right), and the upright.
_BOX = ("╭─┬╮", "├─┼┤", "╰─┴╯", "│")
_ASCII_BOX = ("+-++", "+-++", "+-++", "|")
_MOST_BOXED_ROWS, _MOST_BOXED_COLUMNS, _MOST_ROOMY_COLUMNS = 8, 12, 5


def draw(position: Position, labels: Labels, last: Cell | None, ascii_only: bool) -> Text:
    """Return the board with its labels: ruled if small, and if not, within 80 columns."""
    rules = position.rules
    boxed = rules.height <= _MOST_BOXED_ROWS and rules.width <= _MOST_BOXED_COLUMNS
    blank = " " if boxed else "." if ascii_only else "·"
    fouls = position.fouls
    symbols = [
        Text(" ! ", "yellow") if cell in fouls else _symbol(position, cell, last, blank)
        for cell in rules.cells
    ]
    rows = [symbols[start : start + rules.width] for start in range(0, len(symbols), rules.width)]
    if boxed:
        lines = list(_boxed(rows, labels, _ASCII_BOX if ascii_only else _BOX))
    else:
        columns, margin = [f"{it} " for it in labels.columns], [it.rjust(2) for it in labels.rows]
        lines = list(Text.assemble(*lay_out(symbols, columns, margin)).split())
    for line in lines:
        line.rstrip()
    return Text("\n").join(lines)


def warning(position: Position, labels: Labels) -> str:
    """Say which marks go next, the mover's first, or which cells are fouls. Empty if none."""
    if position.fouls:
        return f"A foul for X, marked !: {', '.join(map(labels.name, position.fouls))}."
    going = [
        f"({mark.lower()}) at {labels.name(cell)}"
        for mark in (position.turn, position.turn.other)
        if (cell := position.vanishing(mark))
    ]
    return f"Next to vanish: {', then '.join(going)}." if going else ""


def _symbol(position: Position, cell: Cell, last: Cell | None, blank: str) -> Text:
    """Return the three characters of a cell."""
    mark = position[cell]
    if mark is None:
        digit = position.rules.cells.index(cell) + 1 if has_digits(position.rules) else None
        return Text(f" {digit if digit and not position.outcome else blank} ", "dim")
    if position.outcome and cell in position.outcome.line:
        return Text(f"*{mark}*", f"{COLOURS[mark]} reverse")
    if cell == position.vanishing(mark):
        return Text(f"({mark.lower()})", f"{COLOURS[mark]} not bold")
    return Text(f"[{mark}]" if cell == last else f" {mark} ", COLOURS[mark])


def _boxed(rows: list[list[Text]], labels: Labels, box: tuple[str, ...]) -> Iterator[Text]:
    top, middle, bottom, upright = box
    columns = len(rows[0])
    padding = " " if columns <= _MOST_ROOMY_COLUMNS else ""
    width = 3 + 2 * len(padding)

    def rule(parts: str) -> Text:
        left, line, joint, right = tuple(parts)
        return Text(f"    {left}{joint.join([line * width] * columns)}{right}", "dim")

    yield Text(" " * 5 + " ".join(labels.column(c).center(width) for c in range(columns)))
    for index, symbols in enumerate(rows):
        yield rule(middle if index else top)
        line = Text.assemble(f"{labels.row(index):>3} ", (upright, "dim"))
        for symbol in symbols:
            line += Text.assemble(padding, symbol, padding, (upright, "dim"))
        yield line
    yield rule(bottom)
