"""Who plays in the arena."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Student:
    """Who handed in a piece of work. Only a download gives an `id`, and only Canvas's `late`."""

    name: str
    id: str = ""
    late: bool | None = None


@dataclass(frozen=True, slots=True)
class Bot:
    """A player in the arena. Its `source` is a built-in's name, or else an absolute path.

    A `student` who handed in nothing that can run still has a bot, with only a `problem`. One who
    has a `folder` has it to themselves: a file that lies among other people's has none.
    """

    name: str
    kind: Literal["built in", "file", "engine"]
    source: str
    student: Student | None = None
    problem: str = ""
    folder: str = ""
