"""What `solve --proof` does once the value is known."""

import os
from contextlib import suppress
from pathlib import Path

from tictacflow._deadline import Deadline, OutOfTimeError
from tictacflow._errors import TicTacFlowError
from tictacflow._files import cause_of, write_atomically
from tictacflow._text import counted, quoted
from tictacflow.console.output import remarks
from tictacflow.console.solution import progress
from tictacflow.position import Position
from tictacflow.solver.solution import Value
from tictacflow.solver.strategies.writer import proof_lines


def require_free(path: Path) -> None:
    """Fail now, and not after the work, unless the path is free or holds an earlier proof."""
    try:
        if path.exists() and path.stat().st_size:
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                Position.parse(file.readline(5000))
        elif not os.access(path.parent, os.W_OK):
            raise OSError("its folder is missing or read-only")
    except OSError as error:
        raise _unwritable(path, error) from None
    except TicTacFlowError:
        raise TicTacFlowError(
            f"{quoted(path, 200)} already holds something other than a proof: "
            "choose another name, or delete it first"
        ) from None


def save_proof(path: Path, position: Position, value: Value, deadline: Deadline) -> bool:
    """Write the proof of a value, and say so. Return whether the time sufficed."""
    lines = []
    with progress() as deadline.report, suppress(OutOfTimeError):
        lines = proof_lines(position, value, deadline) if value != "unknown" else []
    if not lines:
        remarks().print(f"No proof was found in time for {quoted(path, 200)}.", soft_wrap=True)
        return False
    try:
        write_atomically(path, "".join(f"{line}\n" for line in lines).encode())
    except OSError as error:
        raise _unwritable(path, error) from None
    size = counted(len(lines), "line")
    remarks().print(f"Saved a proof of {size} in {quoted(path, 200)}.", soft_wrap=True)
    return True


def _unwritable(path: Path, error: OSError) -> TicTacFlowError:
    return TicTacFlowError(f"{quoted(path, 200)} can't be written: {cause_of(error)}")
