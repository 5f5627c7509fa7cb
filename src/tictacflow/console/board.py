"""Draws a board, at any of several scales. Colour adds to it, but all can be read without."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from tictacflow.console.scene import COLOURS, WARNING, Line, Scene, Span, line
from tictacflow.core import Cell, Game, Labels, Mark, Position, Rules
from tictacflow.service.catalog import allows_stones


class Scale(NamedTuple):
    """The characters that a cell takes, and whether lines are ruled between cells."""

    width: int
    height: int
    is_ruled: bool

    @property
    def margin(self) -> int:
        """The columns before the first cell."""
        return 5 if self.is_ruled else 2

    def room_for(self, width: int, height: int) -> tuple[int, int]:
        """Return how many columns and rows of cells fit in so many characters."""
        across = width - self.margin - (self.width == _TIGHTEST)
        down = height - 1 - self.is_ruled
        return across // (self.width + self.is_ruled), down // (self.height + self.is_ruled)


_TIGHTEST = 2  # A cell this narrow shares the room for its signs with its neighbours.
_WIDE, _NARROW, _UNRULED = Scale(5, 1, True), Scale(3, 1, True), Scale(3, 1, False)
_SCALES = Scale(11, 5, True), Scale(7, 3, True), _WIDE, _NARROW, _UNRULED, Scale(2, 1, False)
_MOST_RULED_ROWS, _MOST_RULED_COLUMNS, _MOST_WIDE_COLUMNS = 8, 12, 5

_PICTURES = {
    (Mark.X, 3): ("▀▄ ▄▀", "  █  ", "▄▀ ▀▄"),
    (Mark.O, 3): ("▄▀▀▀▄", "█   █", "▀▄▄▄▀"),
    (Mark.X, 5): ("▄▄     ▄▄", " ▀█▄ ▄█▀ ", "   ███   ", " ▄█▀ ▀█▄ ", "▀▀     ▀▀"),
    (Mark.O, 5): ("  ▄▄▄▄▄  ", "▄█▀   ▀█▄", "██     ██", "▀█▄   ▄█▀", "  ▀▀▀▀▀  "),
}
_JOINTS = "╭┬╮", "├┼┤", "╰┴╯"
_TO_ASCII = str.maketrans("╭┬╮├┼┤╰┴╯─│╔╗╚╝═║·", "+++++++++-|######.")
_WOOD, _STONE_INKS = "bg:#d7af5f #875f00", {Mark.X: "#000000", Mark.O: "#ffffff"}


@dataclass(frozen=True, slots=True)
class Look:
    """What a terminal can show, and whether it is to show stones where a game has them."""

    ascii_only: bool
    has_colour: bool = False
    stones: bool = False

    def stone(self, rules: Rules, mark: Mark) -> Span | None:
        """Return a side's stone. Without colour, a filled one is X and a hollow one is O."""
        if not self.stones or self.ascii_only or not allows_stones(rules):
            return None
        if self.has_colour:
            return Span("●", f"{_WOOD} {_STONE_INKS[mark]}")
        return Span("●" if mark is Mark.X else "○")


def for_printing(scene: Scene, ascii_only: bool) -> list[Line]:
    """Return the whole board, ruled if it is small, and within 80 columns."""
    rules = scene.position.rules
    scale = _WIDE if rules.width <= _MOST_WIDE_COLUMNS else _NARROW
    if rules.height > _MOST_RULED_ROWS or rules.width > _MOST_RULED_COLUMNS:
        scale = _UNRULED
    return Drawing(scene, scale, Look(ascii_only), range(rules.height), range(rules.width)).lines()


def scale_for(labels: Labels, width: int, height: int) -> Scale:
    """Return the largest scale at which a board fits, or else the smallest."""
    rules = labels.rules
    scales = [it for it in _SCALES if not (it.is_ruled and allows_stones(rules))]
    if labels.counting == "zero":  # Its columns' numbers need the room.
        scales.pop()
    for scale in scales:
        columns, rows = scale.room_for(width, height)
        if columns >= rules.width and rows >= rules.height:
            break
    return scale


def last_move(game: Game) -> Cell | None:
    """Return the move that stands out on a game's board."""
    return game.moves[-1] if game.moves else None


def warnings(position: Position, labels: Labels) -> list[Line]:
    """Say which marks go next, the mover's first, or which cells are fouls."""
    if position.fouls:
        fouls = ", ".join(map(labels.name, position.fouls))
        return [line(f"A foul for X, marked !: {fouls}.", style="dim")]
    going = [
        f"({mark.lower()}) at {labels.name(cell)}"
        for mark in (position.turn, position.turn.other)
        if (cell := position.vanishing(mark))
    ]
    return [line(f"Next to vanish: {', then '.join(going)}.", style="dim")] if going else []


class Drawing:
    """Some rows and columns of a board, with their labels, painted a character at a time."""

    def __init__(self, scene: Scene, scale: Scale, look: Look, rows: range, columns: range) -> None:
        self._scene, self._scale, self._look = scene, scale, look
        self._rows, self._columns = rows, columns
        self._across, self._down = scale.width + scale.is_ruled, scale.height + scale.is_ruled
        width = scale.margin + len(columns) * self._across + (scale.width == _TIGHTEST)
        height = 1 + scale.is_ruled + len(rows) * self._down
        self._canvas = [[Span(" ")] * width for _ in range(height)]
        self._fouls = scene.position.fouls
        has_wood = look.has_colour and look.stone(scene.position.rules, Mark.X)
        self._ground = _WOOD if has_wood else ""

    def lines(self, cursor: Cell | None = None) -> list[Line]:
        """Return the picture. A click on a cell answers with its name."""
        self._label()
        if self._scale.is_ruled:
            self._rule()
        cells = [Cell.at(row, column) for row in self._rows for column in self._columns]
        # Where neighbours share a character, the one with a sign to show is painted last.
        for cell in sorted(cells, key=lambda it: (it == cursor, self._signs(it) != "  ")):
            self._paint(cell, has_cursor=cell == cursor)
        return self._canvas

    def _put(self, y: int, x: int, text: str, style: str, answer: str | None = None) -> None:
        text = text.translate(_TO_ASCII) if self._look.ascii_only else text
        self._canvas[y][x : x + len(text)] = [Span(it, style, answer) for it in text]

    def _corner(self, row: int, column: int) -> tuple[int, int]:
        y = 1 + self._scale.is_ruled + (row - self._rows.start) * self._down
        return y, self._scale.margin + (column - self._columns.start) * self._across

    def _label(self) -> None:
        scale, labels = self._scale, self._scene.labels
        for column in self._columns:
            name, x = labels.column(column), self._corner(0, column)[1]
            self._put(0, x + scale.width // 2 + 1 - len(name), name, "")
        for row in self._rows:
            y = self._corner(row, 0)[0] + scale.height // 2
            self._put(y, 0, labels.row(row).rjust(3 if scale.is_ruled else 2), "")

    def _rule(self) -> None:
        count, last = len(self._columns), len(self._canvas) - 1
        for y in range(1, last + 1):
            left, joint, right = tuple(_JOINTS[0 if y == 1 else 2 if y == last else 1])
            ruled = left + joint.join(["─" * self._scale.width] * count) + right
            upright = (" " * self._scale.width).join("│" * (count + 1))
            self._put(y, self._scale.margin - 1, upright if (y - 1) % self._down else ruled, "dim")

    def _signs(self, cell: Cell) -> str:
        """Return what stands to the left and the right of a mark."""
        position, mark = self._scene.position, self._scene.position[cell]
        if mark is None:
            return "  "
        if position.outcome and cell in position.outcome.line:
            return "**"
        if cell in self._scene.marked:
            return "{}"
        if cell == position.vanishing(mark):
            return "()"
        return "[]" if cell == self._scene.last else "  "

    def _picture(self, cell: Cell, signs: str) -> tuple[tuple[str, ...], str]:
        """Return the rows of what stands in a cell, and their style."""
        position, ground = self._scene.position, self._ground
        mark = position[cell]
        if mark is None:
            if sign := self._scene.marked.get(cell, "!" * (cell in self._fouls)):
                return (sign,), f"{ground} bold {'#af0000' if ground else WARNING}"
            return (" " if self._scale.is_ruled else "·",), ground or "dim"
        if stone := self._look.stone(position.rules, mark):
            lit = {"**": "bg:#5faf5f", "{}": "bg:#d75f5f", "[]": "bg:#af8700"}.get(signs, "")
            return (stone.text,), f"{stone.style} {lit}" if ground else "reverse" * (signs == "**")
        rows = _PICTURES.get((mark, self._scale.height), (str(mark),))
        if cell == position.vanishing(mark):
            faint = "." if self._look.ascii_only else "░"
            rows = tuple(re.sub("[▀▄█]", faint, row).lower() for row in rows)
            return rows, COLOURS[mark].removeprefix("bold ")
        if self._look.ascii_only:
            rows = tuple(re.sub("[▀▄█]", mark, row) for row in rows)
        return rows, COLOURS[mark] + " reverse" * (signs == "**")

    def _paint(self, cell: Cell, has_cursor: bool) -> None:
        scale, name, signs = self._scale, self._scene.labels.name(cell), self._signs(cell)
        rows, style = self._picture(cell, signs)
        top, left = self._corner(cell.row, cell.column)
        if has_cursor and not scale.is_ruled:
            style += " bg:#5fafd7" if self._ground else " nodim reverse"
            signs = signs.strip() or "><"
        width, blanks = max(scale.width, 3), [""] * ((scale.height - len(rows)) // 2)
        for index, row in enumerate([*blanks, *rows, *blanks]):
            if index == scale.height // 2:
                row = signs[0] + row.center(width - 2 if scale.height > 1 else 1) + signs[1]
            self._put(top + index, left, row.center(width), style, name)
        if has_cursor and scale.is_ruled:
            self._put(top - 1, left - 1, f"╔{'═' * width}╗", "bold")
            self._put(top + scale.height, left - 1, f"╚{'═' * width}╝", "bold")
            for y in range(top, top + scale.height):
                self._put(y, left - 1, "║", "bold")
                self._put(y, left + width, "║", "bold")
