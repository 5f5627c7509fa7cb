"""SGF's syntax: trees of nodes that hold properties, such as `(;SZ[15];B[hh](;W[ig])(;W[ih]))`."""

import re
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from tictacflow.records.trees import MAX_DEPTH
from tictacflow.support.errors import RecordError
from tictacflow.support.files import MAX_BYTES
from tictacflow.support.text import quoted

TREE_START = re.compile(r"\(\s*+;")

# In a Chinese file that is read as Windows-1252, a "]" can be the second half of a character.
_HALF_CHARACTER = r"(?<=[^\x00-\x7f])\](?!\s*+(?:[();]|[A-Za-z]*+\s*+(?:\[|\Z)))"
# Before Python 3.11.5, a possessive group keeps what its last, failed, choice had matched. So the
# last choice here and in `variations` is `(?!)`, which fails at once.
_VALUE = rf"\[((?:[^\\\]]++|\\.|{_HALF_CHARACTER}|(?!))*+)\]"
_TOKEN = re.compile(rf"\s*+(?:([();])|([A-Za-z]*+)\s*+{_VALUE})", re.DOTALL)
_ESCAPE = re.compile(r"\\\n|\\(.)")  # An escaped line break is no part of the text.
_MOST_VALUES = 1000  # A bigger node is handed on in parts.


class Property(NamedTuple):
    """One value of a property, as it is written, with its line in the file."""

    line: int
    name: str
    written: str

    @property
    def value(self) -> str:
        """The text that it stands for."""
        return unescaped(self.written)


Item = list[Property] | str  # A node, or one of the parentheses around a variation.


def trees(chunks: Iterable[str], known: Collection[str]) -> Iterator[Iterator[Item]]:
    """Yield each tree's items, as they are read. The last is the tree's own ")"."""
    reader = _Reader(chunks)
    while reader.find_tree():
        yield _items(reader, known)
        while reader.depth:  # Whatever of the tree was left unread.
            reader.next_token()


def escaped(text: str) -> str:
    """Return text as it must stand between a property's brackets."""
    return text.replace("\\", "\\\\").replace("]", "\\]")


def unescaped(written: str) -> str:
    """Return the text that stands between a property's brackets."""
    return (_ESCAPE.sub(r"\1", written) if "\\" in written else written).strip()


def sealed(written: str) -> str:
    """Return a value as it was written, but with nothing in it that could end it early."""
    return re.sub(r"(?s)(\\.)|[\\\]]", lambda found: found[1] or f"\\{found[0]}", written)


def _items(reader: "_Reader", known: Collection[str]) -> Iterator[Item]:
    node: list[Property] = []
    name = ""
    while reader.depth:
        sign, spelling, value = reader.next_token().groups()
        if node and (sign or len(node) == _MOST_VALUES):
            yield node
            node = []
        if sign is None:
            name = _name(spelling, known) if spelling else name  # A bare [value] adds to a list.
            node.append(Property(reader.line, name, value))
        elif sign != ";":
            yield sign


def _name(spelling: str, known: Collection[str]) -> str:
    """Return a property's name. Old files spell names out, and only the capitals count: SiZe."""
    name = spelling.upper()
    return name if name in known else re.sub("[a-z]", "", spelling) or name


class _Reader:
    """A place in a text of which only a piece is held at a time."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self.line, self.depth = 1, 0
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
        self.depth = 1
        return True

    def next_token(self) -> re.Match[str]:
        """Return a bracket, a semicolon, or a property's name and one value."""
        if self.depth > MAX_DEPTH:
            raise RecordError(f"line {self.line}: variations are nested over {MAX_DEPTH} deep")
        while not (token := _TOKEN.match(self._text, self._offset)):
            if not self._read_more():
                rest = self._text[self._offset :].strip()
                problem = f"{quoted(rest)} is not SGF" if rest else "the file ends too soon"
                raise RecordError(f"line {self.line}: {problem}: is a bracket missing?")
        self._move_to(token.end())
        self.depth += (token[1] == "(") - (token[1] == ")")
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
