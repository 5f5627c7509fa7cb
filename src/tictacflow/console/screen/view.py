"""What is on the screen, and how it is laid out in a window of any size."""

from itertools import zip_longest

import wcwidth

from tictacflow.console import board
from tictacflow.console.scene import COLOURS, Controls, Key, Line, Menu, Scene, Span, line
from tictacflow.core import Cell, Mark

_PANEL, _WIDEST_PANEL = 28, 60  # Columns beside the board.
_NARROWEST_BESIDE, _LINES_BELOW = 56, 6  # In a narrower window, the words go below.
_LONGEST_HEADWORD = 14
_GRAPH_ROWS, _BARS, _ASCII_BARS = 3, "░▁▂▃▄▅▆▇█", ".:#"
_KEY_SIGNS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", "enter": "Enter"}
_TO_ASCII = str.maketrans("←→↑↓…−≈’", "<>^v.-~'", "\u2068\u2069")  # noqa: RUF001


class View:
    """The dialogue replaces each field whole, so the screen may be drawn at any moment."""

    def __init__(self, look: board.Look, encoding: str) -> None:
        self._look, self._encoding = look, encoding
        self.scene: Scene | None = None
        self.controls = Controls()
        self.prompt: Line = []
        self.messages: list[Line] = []
        self.cursor = Cell.at(0, 0)
        self.prefers_cursor = False  # Where the arrows could also step through a game.
        self.page = 0
        self._to_reveal: Cell | None = None
        self._top = self._left = 0

    @property
    def can_step(self) -> bool:
        """Whether the question has a use of its own for the arrow keys."""
        return any(key.name == "left" for key in self.controls.keys)

    @property
    def has_cursor(self) -> bool:
        """Whether the arrow keys move a cursor over the board."""
        return self.controls.takes_cell and (self.prefers_cursor or not self.can_step)

    def show(self, scene: Scene) -> None:
        """Change the board. The cursor starts in the middle, and the last move comes into view."""
        rules, before = scene.position.rules, self.scene
        if before is None or before.position.rules != rules:
            self.cursor = self._to_reveal = Cell.at(rules.height // 2, rules.width // 2)
        if scene.last in rules.cells and (before is None or before.last != scene.last):
            self._to_reveal = scene.last
        self.scene = scene

    def move(self, down: int, right: int) -> None:
        """Move through the menu, or move the cursor."""
        if menu := self.controls.menu:
            menu.row = (menu.row + down) % len(menu.games)
            menu.column = (menu.column + right) % len(menu.opponents)
        elif self.scene and self.has_cursor:
            rules = self.scene.position.rules
            row = _within(self.cursor.row + down, range(rules.height))
            column = _within(self.cursor.column + right, range(rules.width))
            self.cursor = self._to_reveal = Cell.at(row, column)

    def lines(self, width: int, height: int) -> list[Line]:
        """Return all that stands above the question."""
        scene, menu, width, height = self.scene, self.controls.menu, width - 1, height - 1
        if menu:
            body = self._menu(menu, width, height)
        elif scene is None:
            body = self._wrapped(self.messages, width)
        elif width < _NARROWEST_BESIDE:
            body = self._board(scene, width, height - _LINES_BELOW)
            body += self._panel(scene, width, height - len(body))
        else:
            drawn = self._board(scene, width - _PANEL - 2, height)
            beside = min(width - len(drawn[0]) - 2, _WIDEST_PANEL)
            panel, gap = [[], *self._panel(scene, beside, height - 1)], line(" " * len(drawn[0]))
            body = [[*(a or gap), Span("  "), *(b or [])] for a, b in zip_longest(drawn, panel)]
        title = scene.title if scene and not menu else "Tic-Tac-Flow"
        return [[Span(" "), *row] for row in [self.legible(line(title, style="bold")), *body]]

    def key_bar(self) -> Line:
        """Return the keys and words that are on offer."""
        keys = [key for key in self.controls.keys if key.title]
        if self.controls.menu:
            keys = [Key("↑↓", "", "Game"), Key("←→", "", "Opponent"), *keys]
        elif self.has_cursor:
            keys = [key for key in keys if key.name not in ("left", "right", "up", "down")]
            keys = [Key("←↑↓→", "", "Move"), Key("enter", "", "Play"), *keys]
        if self.controls.takes_cell and self.can_step:
            keys.insert(2, Key("Tab", "", "Step" if self.has_cursor else "Cursor"))
        spans: Line = []
        for name, answer, title in keys:
            if name:
                spans += [Span(" "), Span(f" {_KEY_SIGNS.get(name, name)} ", "reverse", answer)]
            spans.append(Span(f" {title} ", "" if name else "bold", answer))
        return self.legible(spans)

    def legible(self, spans: Line) -> Line:
        """Return a line as this terminal can show it, so that its width is known."""
        if not self._look.ascii_only:
            return spans
        code = self._encoding
        texts = (it.text.translate(_TO_ASCII).encode(code, "replace").decode(code) for it in spans)
        return [span._replace(text=text) for span, text in zip(spans, texts, strict=True)]

    def _menu(self, menu: Menu, width: int, height: int) -> list[Line]:
        games: list[Line] = []
        for name, meaning in menu.games.items():
            is_chosen = name == menu.game
            style = "bold reverse" if is_chosen else "bold"
            start = Span(f"{'>' if is_chosen else ' '} {name:<9} ", style, name)
            row = [start, Span(meaning, "reverse" if is_chosen else "dim", name)]
            has_room = is_chosen or height > 2 * len(menu.games)
            games += self._wrapped([row], width) if has_room else [self.legible(row)]
        opponents: list[Line] = [line("Against: ")]
        for name in menu.opponents:
            if sum(len(it.text) for it in opponents[-1]) + len(name) + 2 > width:
                opponents.append([])
            chosen = Span(f"[{name}]", "bold reverse", name)
            opponents[-1].append(chosen if name == menu.opponent else Span(f" {name} ", "", name))
        below = self._wrapped([line(menu.opponents[menu.opponent]), [], *self.messages], width)
        rows = [[], *games, [], *opponents, *below]
        return rows if len(rows) <= height else [row for row in rows if row]

    def _board(self, scene: Scene, width: int, height: int) -> list[Line]:
        rules, scale = scene.position.rules, board.scale_for(scene.labels, width, height)
        across, down = scale.room_for(width, height)
        if across < rules.width or down < rules.height:
            down -= 1  # For the line that says where there is more.
        focus = self._to_reveal if self._to_reveal in rules.cells else rules.cells[0]
        assert focus
        rows = _in_view(rules.height, down, self._top, focus.row)
        columns = _in_view(rules.width, across, self._left, focus.column)
        self._top, self._left = rows.start, columns.start
        self.cursor = Cell.at(_within(self.cursor.row, rows), _within(self.cursor.column, columns))
        drawing = board.Drawing(scene, scale, self._look, rows, columns)
        drawn = drawing.lines(self.cursor if self.has_cursor else None)
        hidden = columns.start, rows.start, rules.height - rows.stop, rules.width - columns.stop
        if ways := " ".join(arrow for arrow, count in zip("←↑↓→", hidden, strict=True) if count):
            drawn.append(self.legible(line(f"   More: {ways}".ljust(len(drawn[0])), style="dim")))
        return drawn

    def _panel(self, scene: Scene, width: int, height: int) -> list[Line]:
        """Return the words beside the board. If they don't fit, the newest come first."""
        rules = scene.position.rules
        stones = {mark: self._look.stone(rules, mark) for mark in Mark}
        legend = [it for mark, stone in stones.items() if stone for it in (stone, f" is {mark}  ")]
        above = self._wrapped([*scene.above, *filter(None, [line(*legend)])], width)
        news = self._wrapped(self.messages, width)
        notes = self._wrapped(list(scene.notes), width)
        graph = self._graph(scene, width)
        rows = _spaced(above, notes, graph, news)
        if len(rows) <= height:
            return rows
        rows = [*news, *notes, *above, *graph]
        if len(rows) <= height:
            return [*above, *notes, *graph, *news]
        size = max(height - 1, 1)
        start = self.page % -(-len(rows) // size) * size
        return [*rows[start : start + size], line(("PgDn", "reverse"), " More")]

    def _graph(self, scene: Scene, width: int) -> list[Line]:
        """Return X's chance after each move, as bars. A click on one goes to that move."""
        count, bars = len(scene.chances), _ASCII_BARS if self._look.ascii_only else _BARS
        if count < 2:
            return []
        length, steps = min(width - 2, count * 3), len(bars) - 1
        plies = [round(x * (count - 1) / max(length - 1, 1)) for x in range(length)]
        here = min(range(length), key=lambda x: abs(plies[x] - scene.ply), default=0)
        rows = []
        for level in reversed(range(_GRAPH_ROWS)):
            mark = {0: Mark.O, _GRAPH_ROWS - 1: Mark.X}.get(level)
            row = [Span(f"{mark} ", COLOURS[mark]) if mark else Span("  ")]
            for ply in plies:
                chance = scene.chances[ply]
                filled = round(((chance or 0) * _GRAPH_ROWS - level) * steps)
                bar = " " if chance is None else bars[_within(filled, range(len(bars)))]
                row.append(Span(bar, COLOURS[Mark.X if filled > 0 else Mark.O], f"go {ply}"))
            rows.append(row)
        return [*rows, line(" " * (2 + here), "^", style="bold")]

    def _wrapped(self, lines: list[Line], width: int) -> list[Line]:
        """Break long lines. A short first part, such as a command's name, hangs at the left."""
        rows, width = [], max(width, _LONGEST_HEADWORD + 6)
        for spans in map(self.legible, lines):
            if wcwidth.width("".join(it.text for it in spans)) <= width:
                rows.append(spans)
                continue
            hangs = len(spans) > 1 and len(spans[0].text) <= _LONGEST_HEADWORD
            head, rest = (spans[0], spans[1:]) if hangs else (Span(""), spans)
            indent = wcwidth.width(head.text)
            for text in wcwidth.wrap("".join(it.text for it in rest), width - indent):
                rows.append([head, rest[0]._replace(text=text)])
                head = Span(" " * indent)
        return rows


def _spaced(*blocks: list[Line]) -> list[Line]:
    return [row for block in blocks if block for row in ([], *block)][1:]


def _within(number: int, allowed: range) -> int:
    return min(max(number, allowed.start), allowed.stop - 1)


def _in_view(count: int, room: int, start: int, focus: int) -> range:
    """Return the rows or columns to show: as before, unless `focus` is at their edge or beyond."""
    room = _within(room, range(1, count + 1))
    margin = min(2, (room - 1) // 2)
    start = _within(start, range(focus + margin - room + 1, focus - margin + 1))
    start = _within(start, range(count - room + 1))
    return range(start, start + room)
