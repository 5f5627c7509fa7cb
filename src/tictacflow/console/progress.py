"""A progress bar for work that can be counted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

from tictacflow.console.output import remarks


@contextmanager
def counting(activity: str, total: int | None) -> Iterator[Callable[[], None]]:
    """Show a progress bar on a terminal, and yield the function that advances it."""
    console = remarks()
    columns = (activity, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    hidden = not console.is_terminal
    with Progress(
        *columns, console=console, transient=True, refresh_per_second=4, disable=hidden
    ) as progress:
        task = progress.add_task(activity, total=total)
        yield lambda: progress.advance(task)
