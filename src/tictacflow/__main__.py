"""Runs the command line as `python -m tictacflow`."""

from tictacflow.cli import main

if __name__ == "__main__":
    main()
