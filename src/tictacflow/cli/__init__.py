"""The command line. Each command has a module here that parses its arguments and little else.

Commands import what is slow to load only when they run, so that the first prompt comes at once.
"""

import gc
import io
import sys

from tictacflow import TicTacFlowError

_OBJECTS_BEFORE_COLLECTING = 100_000  # Loading modules makes nearly so many, and no garbage.


def main() -> None:
    """Run a command. Bad input ends it with a message and status 2, and Ctrl-C with 130."""
    gc.set_threshold(_OBJECTS_BEFORE_COLLECTING)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A legacy code page lacks most characters.
    sys.exit(_run())


def _run() -> int:
    from tictacflow.cli.app import app_for

    try:
        app_for(sys.argv[1:])(prog_name="tictacflow")
    except TicTacFlowError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except SystemExit as leaving:
        return int(leaving.code or 0)
    return 0
