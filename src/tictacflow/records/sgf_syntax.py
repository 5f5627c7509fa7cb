"""SGF's syntax: trees of nodes that hold properties, such as `(;SZ[15];B[hh](;W[ig])(;W[ih]))`."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from tictacflow.support.errors import RecordError
from tictacflow.support.files import MAX_BYTES
from tictacflow.support.text import quoted

MAX_DEPTH = 1000
TREE_START = re.compile(r"\(\s*+;")

# In a Chinese file that is read as Windows-1252, a "]" can be the second half of a character.
_HALF_CHARACTER = r"(?<=[^\x00-\x7f])\](?!\s*+(?:[();]|[A-Za-z]*+\s*+(?:\[|\Z)))"
_VALUE = rf"\[((?:[^\\\]]++|\\.|{_HALF_CHARACTER})*+)\]"
_TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z]*+)\s*+{_VALUE})", re.DOTALL)
_ESCAPE = re.compile(r"\\\n|\\(.)")  # An escaped line break is no part of the text.


class Property(NamedTuple):
    """One value of a property, with its line in the file."""

    line: int
    name: str
    value: str


def main_lines(chunks: Iterable[str], wanted: Collection[str]) -> Iterator[list[Property]]:
    """Yield the wanted properties along each tree's main line, without recursion."""
    reader = _Reader(chunks)
    while reader.find_tree():
        properties: list[Property] = []
        depth, name = 1, ""
        on_main_line = True  # The main line takes each first child, so it ends at the first ")".
        while depth:
            sign, spelling, value = reader.next_token().groups()
            depth += (sign == "(") - (sign == ")")
            if depth > MAX_DEPTH:
                raise RecordError(
                    f"line {reader.line}: variations are nested over {MAX_DEPTH} deep"
                )
            on_main_line = on_main_line and sign != ")"
            name = _name(spelling, wanted) if spelling else name  # A bare [value] adds to a list.
            if on_main_line and sign is None and name in wanted:
                properties.append(Property(reader.line, name, _ESCAPE.sub(r"\1", value).strip()))
        yield properties


def escaped(text: str) -> str:
    """Return text as it must stand between a property's brackets."""
    return re.sub(r"[\\\]]", r"\\\g<0>", text)


def _name(spelling: str, wanted: Collection[str]) -> str:
    """Return a property's name. Old files spell names out, and only the capitals count: SiZe."""
    return spelling.upper() if spelling.upper() in wanted else re.sub("[a-z]", "", spelling)


class _Reader:
    """A place in a text of which only a piece is held at a time."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self.line = 1
        self._chunks = iter(chunks)
        self._text, self._offset = "", 0

    def find_tree(self) -> bool:
        """Move into the next tree, if there is one."""
        while not (start := TREE_START.search(self._text, self._offset)):
            if not self._read_more():
                self._refuse_moves(len(self._text))
                return False
        self._refuse_moves(start.start())
        self._move_to(start.end())
        return True

    def next_token(self) -> re.Match[str]:
        """Return a bracket, a semicolon, or a property's name and one value."""
        while not (token := _TOKEN.match(self._text, self._offset)):
            if not self._read_more():
                rest = self._text[self._offset :].strip()
                problem = f"{quoted(rest)} is not SGF" if rest else "the file ends too soon"
                raise RecordError(f"line {self.line}: {problem}: is a bracket missing?")
        self._move_to(token.end())
        return token

    def _refuse_moves(self, end: int) -> None:
        """Text between trees is ignored, but moves there mean that a bracket is misplaced."""
        if move := re.compile(r";\s*+[BW]\[", re.I).search(self._text, self._offset, end):
            self._move_to(move.start())
            raise RecordError(f"line {self.line}: a move stands outside the brackets of any game")

    def _move_to(self, offset: int) -> None:
        self.line += self._text.count("\n", self._offset, offset)
        self._offset = offset

    def _read_more(self) -> bool:
        chunk = next(self._chunks, None)
        if chunk is None:
            return False
        self._text, self._offset = self._text[self._offset :] + chunk, 0
        if len(self._text) > 2 * MAX_BYTES:
            raise RecordError(f"line {self.line}: what follows is not SGF: is a bracket missing?")
        return True
