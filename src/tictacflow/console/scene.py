"""What a dialogue shows and offers, as data that the screen and the plain lines both draw."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tictacflow.core import Cell, Labels, Mark, Position

# Rich and prompt_toolkit both read these. Middling tones show on a light or a dark background.
COLOURS = {Mark.X: "bold #d75f5f", Mark.O: "bold #0087d7"}
GOOD, WARNING = "bold #008700", "#af5f00"


class Span(NamedTuple):
    """Some text in one style. A click on it gives `answer`, as if that had been typed."""

    text: str
    style: str = ""
    answer: str | None = None


Line = list[Span]
Part = str | tuple[str, str] | Span


def line(*parts: Part, style: str = "") -> Line:
    """Return a line from its parts. `style` is for those that have none of their own."""
    return [Span(part, style) if isinstance(part, str) else Span(*part) for part in parts]


@dataclass(frozen=True, slots=True)
class Scene:
    """A board and its `notes`. The `title`, the lines `above` and the graph need the screen.

    `marked` cells stand out, each with a sign for if it is empty. `chances` are X's after each
    move where known, and `ply` is the place among them of the move on show.
    """

    position: Position
    labels: Labels
    last: Cell | None = None
    notes: Sequence[Line] = ()
    title: str = ""
    above: Sequence[Line] = ()
    marked: Mapping[Cell, str] = field(default_factory=dict)
    chances: Sequence[float | None] = ()
    ply: int = 0


class Key(NamedTuple):
    """A key that stands for an answer. With no `name`, it is a word to type or to click on."""

    name: str
    answer: str
    title: str = ""


@dataclass(slots=True)
class Menu:
    """Games in rows and opponents in columns, each with its sentence, and which are chosen."""

    games: Mapping[str, str]
    opponents: Mapping[str, str]
    row: int = 0
    column: int = 0

    @property
    def game(self) -> str:
        """The game that is chosen."""
        return list(self.games)[self.row]

    @property
    def opponent(self) -> str:
        """The opponent that is chosen."""
        return list(self.opponents)[self.column]


STEPS = (
    Key("left", "back", "Back"),
    Key("right", "next", "On"),
    Key("home", "start"),
    Key("end", "end"),
)


class Controls(NamedTuple):
    """The ways in which the screen lets a question be answered."""

    keys: Sequence[Key] = ()
    takes_cell: bool = False
    menu: Menu | None = None
    takes_text: bool = True


def words_to_type(*words: str) -> list[Key]:
    """Return the keys that only offer some words."""
    return [Key("", word, word) for word in words]


def step_to(answer: str, ply: int, last: int) -> int | None:
    """Return the move that one of the `STEPS`, or `go N`, asks for. It may be out of range."""
    word, _, number = answer.partition(" ")
    if word == "go" and number.isdecimal():
        return int(number)
    return {"back": ply - 1, "next": ply + 1, "start": 0, "end": last}.get(answer)
