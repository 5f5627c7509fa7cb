"""The address at which a reverse proxy answers for the server."""

import re
from dataclasses import dataclass

from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.text import quoted

_URL = re.compile(
    r"(https?)://(\[[0-9a-f:.]+\]|[a-z0-9.-]+)(?::([0-9]{1,5}))?((?:/[a-z0-9_~-][a-z0-9._~-]*)*)/?",
    re.IGNORECASE,
)
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True, slots=True)
class PublicUrl:
    """`host` is as a browser sends it. `path` is empty, or else starts with a slash."""

    scheme: str
    host: str
    path: str

    @classmethod
    def parse(cls, text: str) -> "PublicUrl":
        """Read an address such as `https://example.org/games`."""
        if not (parts := _URL.fullmatch(text.strip())):
            raise TicTacFlowError(
                f"{quoted(text, 100)} is not a public address: give one in plain ASCII, such as "
                "https://games.example.org or https://example.org/games"
            )
        scheme, host, port = parts[1].lower(), parts[2].lower(), int(parts[3] or 0)
        return cls(
            scheme, host if port in (0, _USUAL_PORTS[scheme]) else f"{host}:{port}", parts[4]
        )

    @property
    def origin(self) -> str:
        """What a browser calls the pages that come from here."""
        return f"{self.scheme}://{self.host}"

    def __str__(self) -> str:
        return self.origin + self.path
