"""`tictacflow convert`: games from one format into another."""

import gc
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from tictacflow.cli.options import Encoding, FileRules
from tictacflow.records import writing
from tictacflow.support.errors import RecordError
from tictacflow.support.text import counted, printable

Source = Annotated[
    Path,
    typer.Argument(
        metavar="FILE", help="A record, SGF, .psq, or a gomoku club's file, such as .lib."
    ),
]
Target = Annotated[
    Path, typer.Argument(metavar="OUT", help="Ends in .sgf or .psq, or else is a record.")
]
Skip = Annotated[
    bool, typer.Option("--skip", help="Leave out, and name, any game that can't be converted.")
]


def convert(
    file: Source,
    out: Target,
    skip: Skip = False,
    rules: FileRules = None,
    encoding: Encoding = None,
) -> None:
    """Rewrite games in the format of OUT's suffix."""
    from tictacflow.console.progress import counting

    gc.set_threshold(100_000)  # Or the collector would walk a big library again and again.
    games: Counter[str] = Counter()
    with counting("Converting", None) as advance:

        def report(problem: RecordError | None) -> None:
            if problem and not skip:
                advice = " (--skip leaves such games out)" if games else ""
                raise RecordError(f"{problem}{advice}")
            if problem:
                print(f"Left out {problem}", file=sys.stderr)
            games["left out" if problem else "written"] += 1
            advance()

        warnings = writing.convert(file, out, report, encoding, rules)
    for warning in warnings:
        print(warning, file=sys.stderr)
    left_out = f", and left out {games['left out']:,}" if games["left out"] else ""
    print(f"Wrote {counted(games['written'], 'game')} to {printable(str(out))}{left_out}.")
