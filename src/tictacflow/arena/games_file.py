"""The file in which a tournament keeps its games."""

from pathlib import Path

from tictacflow.records import Record, to_text
from tictacflow.support.files import check_replaceable, writing

_TITLE = "# Games from tictacflow arena"


class GamesFile:
    """Records, added as the games end, so that even a killed tournament keeps them."""

    def __init__(self, path: Path, seed: int) -> None:
        check_replaceable(path, lambda line: line == _TITLE, "an arena's games")
        self._path = path
        self._heading: str | None = f"{_TITLE}\n# The seed was {seed}.\n"

    def add(self, record: Record) -> None:
        """Save a game. The first replaces what the file held."""
        with writing(self._path), self._path.open("wb" if self._heading else "ab") as file:
            file.write(f"{self._heading or ''}\n{to_text([record])}".encode())
        self._heading = None
