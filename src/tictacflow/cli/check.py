"""`tictacflow check`: whether a proof holds."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from tictacflow.core import Position
from tictacflow.records.lines import numbered_lines
from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.files import check_size, encoding_of, opened, text_chunks
from tictacflow.support.text import quoted

_MAX_BYTES = 200_000_000


def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A proof from solve --proof.")],
) -> None:
    """Check a proof without the solver, and say what it proves."""
    from tictacflow.console.progress import counting
    from tictacflow.proofs import checker

    try:
        with opened(file) as data:
            check_size(data.seek(0, os.SEEK_END), _MAX_BYTES)
            lines = numbered_lines(text_chunks(data, encoding_of(data)))
            start = Position.parse(next(lines, (1, ""))[1])
            with counting("Checking steps", None) as advance:
                winner = checker.check(start, lines, advance)
    except TicTacFlowError as error:
        raise TicTacFlowError(f"{quoted(file, 200)} is no proof: {error}") from None
    except checker.ProofError as error:
        print(f"The proof doesn't hold: {error}.", file=sys.stderr)
        raise typer.Exit(1) from None
    result = f"{winner} wins" if winner else "it is a draw"
    print(f"The proof holds: from {start.notation}, {result} with best play.")
