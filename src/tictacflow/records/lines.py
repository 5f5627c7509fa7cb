"""The numbered lines of a file, so that every complaint can say where its cause is."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain

from tictacflow.support.errors import RecordError, TicTacFlowError
from tictacflow.support.files import MAX_BYTES

Line = tuple[int, str]

_ENOUGH_TO_JUDGE = 200_000


def numbered_lines(chunks: Iterable[str]) -> Iterator[Line]:
    """Yield each line that says more than the padding that a spreadsheet would add."""
    number, unfinished = 0, ""
    for chunk in chain(chunks, "\n"):
        *lines, unfinished = (unfinished + chunk).split("\n")
        for line in lines:
            number += 1
            if line.strip(' \t,;"\xa0') and (stripped := line.strip()):
                yield number, stripped
        if len(unfinished) > MAX_BYTES:
            yield number + 1, unfinished[:_ENOUGH_TO_JUDGE].strip() or "-"  # It may show a cause.
            raise RecordError(f"line {number + 1} is too long to be part of a game")


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Blame a line of the file for any bad input met inside."""
    try:
        yield
    except TicTacFlowError as error:
        raise RecordError(f"line {number}: {error}") from None
