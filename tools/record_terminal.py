"""Plays a match of flow in a pseudo-terminal, and saves it as the README's animated picture.

Usage: python tools/record_terminal.py docs/terminal.svg
"""

import sys
import tempfile
from html import escape
from itertools import chain, groupby
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from pseudo_terminal import DOWN, ENTER, LEFT, RIGHT, UP, PseudoTerminal

COLUMNS, ROWS, WIDTH, HEIGHT = 80, 24, 9, 18
PAPER, INK, SECONDS_A_FRAME = "1c1c1c", "d0d0d0", 0.6
# The keys, the text that shows that they have had their effect, and for how many frames it stays.
STEPS = [
    ("", "Which game?", 4),
    (f"{ENTER}Ann{ENTER}Ben{ENTER}", "Ann is X", 2),
    (ENTER, "Ann played 1 1", 1),
    (UP + LEFT, "", 1),
    (ENTER, "Ben played 0 0", 1),
    (RIGHT, "", 1),
    (ENTER, "Ann played 0 1", 1),
    (DOWN * 2, "", 1),
    (ENTER, "Ben played 2 1", 1),
    (LEFT, "", 1),
    (ENTER, "Ann played 2 0", 2),
    (UP * 2 + RIGHT * 2, "", 1),
    (ENTER, "Ben played 0 2", 3),
    (DOWN * 2, "", 1),
    (ENTER, "vanished", 3),
    (UP + LEFT, "", 1),
    (ENTER, "Ben played 1 1", 3),
    (LEFT, "", 1),
    (ENTER, "Ann played 1 0", 2),
    (RIGHT * 2, "", 1),
    (ENTER, "Ben played 1 2", 2),
    (UP + LEFT * 2, "", 1),
    (ENTER, "Ann played 0 0", 8),
]
# Fonts leave gaps between blocks, so those are drawn: from how far down, how high, and how solid.
BLOCKS = {"█": (0, 1, 1), "▀": (0, 0.5, 1), "▄": (0.5, 0.5, 1), "░": (0, 1, 0.25)}


def picture_of(row: list) -> str:
    """Return the SVG for a row of pyte's characters."""
    parts, x = [], 0
    for (block, colour, is_bold, is_reversed), run in groupby(
        row, lambda it: (BLOCKS.get(it.data), it.fg, it.bold, it.reverse)
    ):
        letters = [it.data for it in run]
        ink, width = INK if colour == "default" else colour, len(letters) * WIDTH
        if is_reversed:
            parts.append(f'<rect x="{x}" width="{width}" height="{HEIGHT}" fill="#{ink}"/>')
            ink = PAPER
        if block:
            size = f'y="{block[0] * HEIGHT}" width="{width}" height="{block[1] * HEIGHT}"'
            parts.append(f'<rect x="{x}" {size} fill="#{ink}" opacity="{block[2]}"/>')
        elif shown := {x + at * WIDTH: it for at, it in enumerate(letters) if it.strip()}:
            places, text = " ".join(map(str, shown)), escape("".join(shown.values()))
            weight = ' font-weight="bold"' * is_bold
            parts.append(f'<text x="{places}" y="14" fill="#{ink}"{weight}>{text}</text>')
        x += width
    return "".join(parts)


def record() -> list[list[str]]:
    """Return the rows of each frame."""
    frames = []
    with tempfile.TemporaryDirectory() as home, PseudoTerminal(TICTACFLOW_HOME=home) as terminal:
        for keys, text, count in STEPS:
            terminal.press(keys, text)
            for _ in range(3):
                terminal.read(0.1)
            cells = terminal.screen.buffer
            rows = [picture_of([cells[y][x] for x in range(COLUMNS)]) for y in range(ROWS)]
            frames += [rows] * count
    return frames


def animated(frames: list[list[str]]) -> str:
    """Return an SVG in which a strip of the frames moves past, each row being stated only once."""
    numbers = {row: n for n, row in enumerate(dict.fromkeys(chain(*frames)))}
    rows = "\n".join(f'<g id="r{number}">{row}</g>' for row, number in numbers.items())
    uses = "".join(
        f'<use href="#r{numbers[row]}" y="{(index * ROWS + y) * HEIGHT}"/>'
        for index, frame in enumerate(frames)
        for y, row in enumerate(frame)
        if row
    )
    count, height = len(frames), ROWS * HEIGHT
    return f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {COLUMNS * WIDTH} {height}"
font-family="DejaVu Sans Mono, Menlo, Consolas, monospace"
font-size="15" shape-rendering="crispEdges">
<style>#strip {{ animation: play {count * SECONDS_A_FRAME:.1f}s steps({count}) infinite }}
@keyframes play {{ to {{ transform: translateY(-{count * height}px) }} }}</style>
<defs>{rows}</defs>
<rect width="100%" height="100%" fill="#{PAPER}"/>
<g id="strip">{uses}</g>
</svg>
"""


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(animated(record()), encoding="utf-8")
