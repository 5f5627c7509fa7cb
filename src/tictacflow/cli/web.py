"""`tictacflow web`: the game in a browser."""

import threading
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from tictacflow.support.errors import TicTacFlowError
from tictacflow.support.folders import data_folder

# Fixed, because a browser keeps its seats by address: on another port it wouldn't find them.
PORT = 8303


def web(
    port: Annotated[
        int,
        typer.Option("--port", metavar="N", min=0, max=65535, help="The port; 0 takes a free one."),
    ] = PORT,
    db: Annotated[
        Path | None,
        typer.Option("--db", metavar="FILE", help="Keep matches here, not in your data folder."),
    ] = None,
    share: Annotated[
        bool, typer.Option("--share", help="Let other devices on your network join.")
    ] = False,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Don't open the browser.")
    ] = False,
    public: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Serve the internet, behind a proxy that answers at URL."),
    ] = None,
    forget_after: Annotated[
        int | None,
        typer.Option(metavar="DAYS", min=1, help="Delete any match untouched for so many days."),
    ] = None,
) -> None:
    """Play in the browser: side by side, against the computer, or with a friend by link."""
    import logging
    import webbrowser

    from tictacflow.web import network, server
    from tictacflow.web.database import Database
    from tictacflow.web.public_url import PublicUrl

    if public is not None and share:
        raise TicTacFlowError("--public listens only to its proxy, so leave out --share")
    url = None if public is None else PublicUrl.parse(public)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    path = db or data_folder() / "web.sqlite3"
    with network.listen(port, share) as listener, closing(Database(path)) as database:
        port = listener.getsockname()[1]
        own = f"http://{network.LOOPBACK}:{port}"
        shared = [f"http://{host}:{port}" for host in network.local_addresses()] if share else []
        print(f"Tic-Tac-Flow is at {own}")
        if share:
            _show_shared(shared)
        if url:
            print(f"Point a reverse proxy at that. Visitors then come to {url}/")
        print("Press Ctrl-C to stop. Every move is saved.", flush=True)
        if not (no_browser or url):
            # At the address in its invitations, so that the host's browser knows them for its own.
            first = shared[0] if shared else own
            threading.Thread(target=webbrowser.open, args=(first,), daemon=True).start()
        address = str(url) if url else next(iter(shared), None)
        server.serve(listener, database, server.Settings(share, url, address, forget_after))


def _show_shared(addresses: list[str]) -> None:
    import segno
    from rich.text import Text

    from tictacflow.console.output import results

    if not addresses:
        print("This computer isn't on a network, so no other device can join yet.")
        return
    print(f"On your network it is at {addresses[0]}")
    if addresses[1:]:
        print(f"If a device can't reach that, try {' or '.join(addresses[1:])}")
    rows = [list(row) for row in segno.make_qr(addresses[0]).matrix_iter(border=2)]
    console = results()
    if console.options.ascii_only:  # A legacy code page may have no half blocks.
        lines = ["".join("  " if dark else "##" for dark in row) for row in rows]
    else:
        pairs = zip(rows[::2], [*rows[1::2], [1] * len(rows)], strict=True)
        lines = ["".join("█▀▄ "[2 * a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
    console.print(Text("\n".join(lines), style="bright_white on black"))
