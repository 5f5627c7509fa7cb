"""Times a public server, on loopback. It stops by itself, and needs Linux and Caddy.

    crowd   Many matches at once through Caddy over HTTPS, beside the bare relay of `web.py`.
    flood   The same, before and while one address asks for all that it can, as fast as it can.
    soak    The server's memory while players come and go.

Each match comes from an address of its own in 127.0.0.0/8.
"""

import argparse
import asyncio
import gc
import ipaddress
import multiprocessing
import ssl
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from web import (
    Client,
    Table,
    lay_table,
    megabytes,
    missing_after_restart,
    play_all,
    started,
    unfinished_game,
)
from websockets.exceptions import WebSocketException

from tictacflow.web import network

sys.path.append(str(Path(__file__).parents[1] / "tests" / "web"))
from proxy import caddy, free_port

AT_A_TIME = 25
FLOOD_CONNECTIONS = 8  # For each of matches, sockets and thinking.


def source(number: int) -> tuple[str, int]:
    return str(ipaddress.IPv4Address("127.1.0.1") + number), 0


@asynccontextmanager
async def tables_behind_caddy(
    folder: Path, database: Path | None, matches: int, moves: int
) -> AsyncIterator[tuple[int, list[Table]]]:
    port, tables = free_port(), []
    games = [list(unfinished_game(moves, seed).moves) for seed in range(AT_A_TIME)]
    with (
        started(database, "--public", f"https://localhost:{port}") as (own_port, _),
        caddy(folder, port, own_port) as trust,
    ):
        while len(tables) < matches:
            tables += await asyncio.gather(
                *(
                    lay_table(
                        port, game, not database, ssl=trust, local_addr=source(len(tables) + n)
                    )
                    for n, game in enumerate(games)
                )
            )
        gc.freeze()  # The client's own collector would be most of the slowest times.
        yield port, tables


def delays_of(tables: list[Table]) -> list[float]:
    return [1000 * delay for table in tables for delay in table.delays]


async def crowd(folder: Path, matches: int, seconds: int, pace: float) -> None:
    for name, database in (("The bare relay", None), ("`tictacflow web`", folder / "crowd")):
        async with tables_behind_caddy(folder, database, matches, int(seconds / pace)) as (
            _,
            tables,
        ):
            await play_all(tables, pace)
        delays, made = delays_of(tables), sum(len(table.moves) for table in tables)
        lost = (
            made - len(delays) + (await missing_after_restart(database, tables) if database else 0)
        )
        median, slowest = statistics.median(delays), statistics.quantiles(delays, n=100)[-1]
        print(f"| {name} | {median:.2f} ms | {slowest:.1f} ms | {lost} of {made:,} |", flush=True)


async def ask_for_everything(port: int, authority: Path, seconds: float) -> None:
    route = {"ssl": ssl.create_default_context(cafile=authority), "local_addr": source(10**6)}
    seat = await (await Client.open(port, **route)).ask("", {"game": "gomoku", "opponent": "local"})
    sockets: list[Any] = []

    async def keep_asking(what: str) -> None:
        client = await Client.open(port, **route)
        while True:
            with suppress(RuntimeError, WebSocketException):  # A refusal.
                if what == "matches":
                    await client.ask("", {"game": "gomoku"})
                elif what == "sockets":
                    sockets.append(await client.follow(seat["id"], ""))
                    await sockets[-1].recv()
                else:
                    await client.ask(
                        f"/{seat['id']}/games/0/0/hint", {"explain": True}, seat["token"]
                    )

    askers = ["matches", "sockets", "thinking"] * FLOOD_CONNECTIONS
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*map(keep_asking, askers)), seconds)


def run_flood(port: int, authority: Path, seconds: float) -> None:
    asyncio.run(ask_for_everything(port, authority, seconds))


async def flood(folder: Path, matches: int, seconds: int, pace: float) -> None:
    for name in ("Quiet", "Flooded"):
        moves = int(seconds / pace)
        async with tables_behind_caddy(folder, folder / name, matches, moves) as (port, tables):
            authority = folder / "caddy/pki/authorities/local/root.crt"
            flooder = multiprocessing.get_context("spawn").Process(
                target=run_flood, args=(port, authority, seconds + 1 if name == "Flooded" else 0)
            )
            flooder.start()
            await play_all(tables, pace)
            flooder.join()
        print(f"| {name} | {statistics.median(delays_of(tables)):.2f} ms |", flush=True)


async def soak(folder: Path, matches: int, seconds: int, pace: float) -> None:
    """Keep so many matches going. Each has ten moves, and then its players leave."""
    end, numbers, moves = time.monotonic() + seconds, count(), list(unfinished_game(10, 0).moves)

    async def come_and_go(port: int) -> None:
        while time.monotonic() < end:
            table = await lay_table(port, moves, False, local_addr=source(next(numbers)))
            with closing(table.client.writer):
                await play_all([table], pace)
                await asyncio.gather(*(socket.close() for socket in table.sockets))

    with started(folder / "soak", "--public", "https://localhost") as (port, server):
        playing = asyncio.gather(*(come_and_go(port) for _ in range(matches)))
        for sixth in range(1, 7):
            await asyncio.sleep(seconds / 6)
            print(f"After {sixth * seconds / 360:g} minutes: {megabytes([server])}", flush=True)
        await playing
    print(f"{next(numbers):,} matches came and went.")


if __name__ == "__main__":
    stages = {stage.__name__: stage for stage in (crowd, flood, soak)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=stages)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--pace", type=float, default=4, help="seconds from one move to the next")
    options = parser.parse_args()
    network.allow_many_sockets()
    with tempfile.TemporaryDirectory() as scratch:
        arguments = options.matches, options.seconds, options.pace
        asyncio.run(stages[options.stage](Path(scratch), *arguments))
