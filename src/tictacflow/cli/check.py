"""`tictacflow check`: whether a proof holds."""

import sys
from pathlib import Path
from typing import Annotated

import typer


def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A proof from solve --proof.")],
) -> None:
    """Check a proof without the solver, and say what it proves."""
    from tictacflow.console.proof import check_proof
    from tictacflow.proofs.checker import ProofError

    try:
        print(f"The proof holds: {check_proof(file)}.")
    except ProofError as error:
        print(f"The proof doesn't hold: {error}.", file=sys.stderr)
        raise typer.Exit(1) from None
