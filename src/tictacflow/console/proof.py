"""What `solve --proof` does once the value is known."""

from contextlib import suppress
from pathlib import Path

from tictacflow.console.output import remarks
from tictacflow.console.solution import progress
from tictacflow.core import Position
from tictacflow.proofs.writer import proof_lines
from tictacflow.solver import Value
from tictacflow.support.deadline import Deadline, OutOfTimeError
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.files import check_replaceable, write_atomically, writing
from tictacflow.support.text import counted, quoted


def require_free(path: Path) -> None:
    """Fail now, and not after the work, unless the path is free or holds an earlier proof."""
    check_replaceable(path, _is_position, "a proof")


def save_proof(path: Path, position: Position, value: Value, deadline: Deadline) -> bool:
    """Write the proof of a value, and say so. Return whether the time sufficed."""
    lines = []
    with progress() as deadline.report, suppress(OutOfTimeError):
        lines = proof_lines(position, value, deadline) if value != "unknown" else []
    if not lines:
        remarks().print(f"No proof was found in time for {quoted(path, 200)}.", soft_wrap=True)
        return False
    with writing(path):
        write_atomically(path, "".join(f"{line}\n" for line in lines).encode())
    size = counted(len(lines), "line")
    remarks().print(f"Saved a proof of {size} in {quoted(path, 200)}.", soft_wrap=True)
    return True


def _is_position(line: str) -> bool:
    try:
        Position.parse(line)
    except TicTacFlowError:
        return False
    return True
