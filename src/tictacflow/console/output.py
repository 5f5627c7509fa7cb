"""Where a command's words go: results to standard output, progress to standard error."""

from rich.console import Console


def results() -> Console:
    """Return a console for results. It reads no markup, so users' text stays text."""
    return Console(markup=False, emoji=False, highlight=False)


def remarks() -> Console:
    """Return a console for progress, notes and errors."""
    return Console(markup=False, emoji=False, highlight=False, stderr=True)
