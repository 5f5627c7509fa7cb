"""The file in which a tournament keeps its games."""

import os
from pathlib import Path

from tictacflow.records import Record, to_text
from tictacflow.support.files import check_replaceable, write_atomically, writing

_TITLE = "# Games from tictacflow arena"


class GamesFile:
    """Records, added as the games end, so that even a killed tournament keeps them."""

    def __init__(self, path: Path, seed: int) -> None:
        check_replaceable(path, lambda line: line == _TITLE, "an arena's games")
        self._path = path
        self._heading: str | None = f"{_TITLE}\n# The seed was {seed}.\n"

    def add(self, record: Record) -> None:
        """Save a game, whole or not at all. The first replaces what the file held."""
        text = f"{self._heading or ''}\n{to_text([record])}".encode()
        with writing(self._path):
            if self._heading:
                write_atomically(self._path, text)
            else:
                self._append(text)
        self._heading = None

    def _append(self, text: bytes) -> None:
        whole = self._path.stat().st_size
        try:
            with self._path.open("ab") as file:
                file.write(text)
        except OSError:
            os.truncate(self._path, whole)
            raise
