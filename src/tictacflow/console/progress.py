"""A progress bar for work that can be counted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rich.progress import BarColumn, MofNCompleteColumn, Progress, ProgressColumn, TimeElapsedColumn

from tictacflow.console.output import remarks


def bars(*columns: str | ProgressColumn) -> Progress:
    """Return a display of progress, which shows only on a terminal and leaves no trace."""
    console = remarks()
    hidden = not console.is_terminal
    return Progress(*columns, console=console, transient=True, refresh_per_second=4, disable=hidden)


@contextmanager
def counting(activity: str, total: int | None) -> Iterator[Callable[[], None]]:
    """Show a progress bar, and yield the function that advances it."""
    with bars(activity, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()) as progress:
        yield partial(progress.advance, progress.add_task(activity, total=total))
