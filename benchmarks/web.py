"""Times the web server: passing moves on, and a computer that a class shares.

    python benchmarks/web.py moves [--matches 500] [--seconds 30] [--stored 100000]
    python benchmarks/web.py class [--pupils 30] [--seconds 30]

Everything runs on loopback, and stops by itself. `moves` times each move to the friend's socket,
beside a bare FastAPI relay. Each match is a game of gomoku with both sockets open and a move every
two seconds. A move is lost if it never reaches the friend, or is missing once the server has been
killed and started again. `class` times the computer's answers, for one pupil and then in a crowd.
"""

import argparse
import asyncio
import gc
import json
import random
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any

import psutil
import uvicorn
from fastapi import FastAPI, WebSocket
from pydantic import BaseModel, StrictInt
from websockets.asyncio.client import ClientConnection, connect

from tictacflow import Cell, Computer, Game, Match, Rules
from tictacflow.core import Labels
from tictacflow.service.session.session import Session
from tictacflow.service.session.store import to_json
from tictacflow.web import network
from tictacflow.web.database import Database
from tictacflow.web.server import OBJECTS_BETWEEN_COLLECTIONS

GOMOKU = Rules.parse("gomoku")
SECONDS_A_MOVE = 2
SECONDS_BEFORE_PING = 2  # After so much quiet, the page tests its line.
PATIENCE_SECONDS = 10

Json = dict[str, Any]


class Move(BaseModel):
    cell: str
    revision: StrictInt


def run_relay() -> None:
    """Serve the least that could work: it checks nothing, stores nothing and forwards the cell."""
    app = FastAPI()
    sockets: dict[str, list[WebSocket]] = {}

    @app.post("/api/matches/{match_id}/moves")
    async def move(match_id: str, sent: Move) -> Json:
        news = {"cell": sent.cell, "revision": sent.revision + 1}
        for socket in sockets[match_id]:
            await socket.send_json(news)
        return news

    @app.websocket("/api/matches/{match_id}/socket")
    async def follow(match_id: str, socket: WebSocket) -> None:
        await socket.accept()
        sockets.setdefault(match_id, []).append(socket)
        async for text in socket.iter_text():
            if text == "ping":
                await socket.send_text("pong")

    listener = network.listen(0, shared=False)
    print(f"The relay is at :{listener.getsockname()[1]}", flush=True)
    config = uvicorn.Config(
        app,
        log_level="warning",
        timeout_keep_alive=60,
        http="h11",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
    )
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)  # As ours does, so that the two compare.
    uvicorn.Server(config).run([listener])


@contextmanager
def started(database: Path | None, *flags: str) -> Iterator[tuple[int, psutil.Process]]:
    """Run the server on a database, or else the relay, and kill it without warning afterwards."""
    ours = ["-m", "tictacflow", "web", "--port", "0", "--no-browser", "--db", str(database), *flags]
    command = [sys.executable, *(ours if database else [__file__, "--relay"])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield int(process.stdout.readline().rpartition(":")[2]), psutil.Process(process.pid)
        finally:
            process.kill()


@dataclass
class Client:
    """Just enough HTTP. A full client would take longer than either server, and hide the gap."""

    port: int
    route: dict[str, Any]  # Any `ssl` and `local_addr` for its connections.
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @classmethod
    async def open(cls, port: int, **route: Any) -> "Client":
        route |= {"server_hostname": "localhost"} if "ssl" in route else {}
        return cls(port, route, *await asyncio.open_connection(network.LOOPBACK, port, **route))

    async def ask(self, path: str, body: Json | None = None, token: str = "") -> Json:
        content = json.dumps(body) if body else ""
        self.writer.write(
            f"{'POST' if body else 'GET'} /api/matches{path} HTTP/1.1\r\n"
            f"Host: localhost:{self.port}\r\nAuthorization: Bearer {token}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n"
            f"\r\n{content}".encode()
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        answer = await self.reader.readexactly(int(head.split("content-length:")[1].split()[0]))
        if not head.startswith("http/1.1 2"):
            raise RuntimeError(f"{path} was refused: {answer.decode()}")
        return dict(json.loads(answer))

    async def follow(self, match_id: str, token: str) -> ClientConnection:
        scheme = "wss" if "ssl" in self.route else "ws"
        address = f"{scheme}://localhost:{self.port}/api/matches/{match_id}/socket"
        socket = await connect(
            address, ping_interval=None, proxy=None, host=network.LOOPBACK, **self.route
        )
        await socket.send(token)
        return socket


@dataclass
class Table:
    """One live match: two players, each with a token and a socket."""

    id: str
    client: Client
    tokens: list[str]
    sockets: list[ClientConnection]
    moves: list[Cell]
    delays: list[float] = field(default_factory=list)

    async def play(self, first_at: float, pace: float) -> None:
        for ply, cell in enumerate(self.moves):
            due = first_at + ply * pace
            if ply and pace > SECONDS_BEFORE_PING:
                await asyncio.sleep(due - pace + SECONDS_BEFORE_PING - time.perf_counter())
                for socket in self.sockets:
                    await socket.send("ping")
            await asyncio.sleep(due - time.perf_counter())
            mover = ply % 2
            arrival = asyncio.create_task(heard(self.sockets[1 - mover], ply + 1))
            await asyncio.sleep(0)
            sent = time.perf_counter()
            move = {"cell": cell, "revision": ply}
            await self.client.ask(f"/{self.id}/moves", move, self.tokens[mover])
            with suppress(TimeoutError):
                self.delays.append(await asyncio.wait_for(arrival, PATIENCE_SECONDS) - sent)
                await asyncio.wait_for(heard(self.sockets[mover], ply + 1), PATIENCE_SECONDS)


async def heard(socket: ClientConnection, revision: int) -> float:
    """Return when a socket has been told of a revision."""
    while (text := await socket.recv()) == "pong" or json.loads(text)["revision"] < revision:
        pass
    return time.perf_counter()


def unfinished_game(plies: int, seed: int) -> Game:
    game, chance = Game(GOMOKU), random.Random(seed)
    while len(game.moves) < plies:
        game.play(chance.choice(game.position.legal_moves))
        if game.outcome:
            game.undo()
    return game


async def lay_table(port: int, moves: list[Cell], relayed: bool, **route: Any) -> Table:
    client = await Client.open(port, **route)
    match_id, tokens = secrets.token_hex(6), ["", ""]
    if not relayed:
        made = await client.ask("", {"game": "gomoku", "name": "Ann"})
        joined = await client.ask(f"/{made['id']}/join", {"name": "Ben"})
        match_id, tokens = made["id"], [made["token"], joined["token"]]
    sockets = [await client.follow(match_id, token) for token in tokens]
    return Table(match_id, client, tokens, sockets, moves)


@asynccontextmanager
async def computer_thinking(port: int) -> AsyncIterator[None]:
    """Keep the computer at its best level busy, in one new match after another."""
    client = await Client.open(port)

    async def pose_opening() -> None:
        made = await client.ask("", {"game": "gomoku", "opponent": "computer", "level": "best"})
        async with await client.follow(made["id"], made["token"]) as socket:
            await client.ask(f"/{made['id']}/moves", {"cell": "h8", "revision": 0}, made["token"])
            await heard(socket, 2)

    async def keep_posing() -> None:
        while True:
            await pose_opening()

    await pose_opening()  # Its process has started before the clock starts.
    async with asyncio.TaskGroup() as group:
        posing = group.create_task(keep_posing())
        yield
        posing.cancel()


async def play_all(tables: list[Table], pace: float = SECONDS_A_MOVE) -> None:
    start, chance = time.perf_counter() + 1, random.Random(0)
    await asyncio.gather(*(one.play(start + chance.random() * pace, pace) for one in tables))


def megabytes(processes: list[psutil.Process]) -> str:
    return f"{sum(one.memory_info().rss for one in processes) / 1e6:.0f} MB" if processes else ""


async def missing_after_restart(database: Path, tables: list[Table]) -> int:
    with started(database) as (port, _):
        client = await Client.open(port)
        kept = [len((await client.ask(f"/{table.id}"))["moves"]) for table in tables]
    return sum(len(table.moves) for table in tables) - sum(kept)


async def measure(
    games: list[Game], database: Path | None, thinking: bool = False
) -> tuple[float, str]:
    """Return the median delay, and the rest of a row of the table."""
    with started(database) as (port, server):
        tables = [await lay_table(port, list(game.moves), database is None) for game in games]
        if thinking:
            async with computer_thinking(port):
                await play_all(tables)
        else:
            await play_all(tables)
        memory = f"{megabytes([server])} | {megabytes(server.children())}"
        for table in tables:
            table.client.writer.close()
            await asyncio.gather(*(socket.close() for socket in table.sockets))
    delays = [delay * 1000 for table in tables for delay in table.delays]
    made = sum(len(table.moves) for table in tables)
    lost = made - len(delays) + (await missing_after_restart(database, tables) if database else 0)
    slowest = statistics.quantiles(delays, n=100)[-1]
    return statistics.median(delays), f"{slowest:.1f} ms | {lost} of {made:,} | {memory}"


def fill(database: Path, count: int) -> None:
    match = Match(GOMOKU, "Ann", "Ben")
    for move in unfinished_game(40, seed=0).moves:
        match.game.play(move)
    seats = [secrets.token_hex(32), secrets.token_hex(32)]
    stored = json.dumps(to_json(Session(match, "friend", Labels(GOMOKU), seats)))
    with closing(Database(database)) as store:
        for _ in range(count):
            store.add(secrets.token_hex(6), stored)


async def compare(matches: int, seconds: int, stored: int, folder: Path) -> None:
    games = [unfinished_game(seconds // SECONDS_A_MOVE, seed) for seed in range(matches)]
    fill(folder / "full", stored)
    print(
        "| Server | Median | Times the relay | 99th percentile | Moves lost | Memory | Computer's |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    baseline = None
    for name, database, thinking in (
        ("Bare FastAPI relay", None, False),
        ("`tictacflow web`", folder / "empty", False),
        ("with the computer thinking", folder / "busy", True),
        (f"with {stored:,} stored matches", folder / "full", False),
    ):
        median, rest = await measure(games, database, thinking)
        baseline = baseline or median
        print(f"| {name} | {median:.2f} ms | {median / baseline:.1f} | {rest} |", flush=True)


async def waits_for_computer(port: int, game: str, level: str, until: float) -> list[float]:
    """Be a pupil who answers the computer at once, and return the wait for each of its moves."""
    client, pupil, waits = await Client.open(port), Computer("easy"), []
    with closing(client.writer):
        while time.perf_counter() < until:
            made = await client.ask("", {"game": game, "opponent": "computer", "level": level})
            played = Game(Rules.parse(game))
            async with await client.follow(made["id"], made["token"]) as socket:
                # The first moves only: later the computer often sees a win, and answers at once.
                while len(played.moves) < 6 and not played.outcome and time.perf_counter() < until:
                    move = {"cell": pupil(played.position), "revision": len(played.moves)}
                    played.play(move["cell"])
                    if played.outcome:
                        break
                    sent = time.perf_counter()
                    await client.ask(f"/{made['id']}/moves", move, made["token"])
                    waits.append(await heard(socket, len(played.moves) + 1) - sent)
                    played.play((await client.ask(f"/{made['id']}"))["moves"][-1])
    return waits


async def waits_for_hints(port: int, until: float) -> list[float]:
    client, waits = await Client.open(port), []
    made = await client.ask("", {"game": "flow", "opponent": "local"})
    with closing(client.writer):
        while (sent := time.perf_counter()) < until:
            await client.ask(f"/{made['id']}/games/0/0/hint", {"explain": True}, made["token"])
            waits.append(time.perf_counter() - sent)
            await asyncio.sleep(0.2)
    return waits


async def keep_reviewing(port: int, seed: int) -> None:
    client = await Client.open(port)
    with closing(client.writer):
        made = await client.ask("", {"game": "gomoku", "opponent": "local"})
        for ply, cell in enumerate(unfinished_game(40, seed).moves):
            await client.ask(f"/{made['id']}/moves", {"cell": cell, "revision": ply}, made["token"])
        while True:
            await client.ask(f"/{made['id']}/games/0/review", {"explain": True}, made["token"])


async def measure_class(pupils: int, seconds: int, folder: Path) -> None:
    def later() -> float:
        return time.perf_counter() + seconds

    def show(name: str, waits: list[float]) -> None:
        slow = statistics.quantiles(waits, n=20, method="inclusive")[-1]
        print(f"| {name} | {statistics.median(waits):.2f} s | {slow:.2f} s | {slow / lone:.2f} |")

    print("| Waiting for | Median | 95th percentile | Times the lone median |\n|---|--:|--:|--:|")
    with started(folder / "class") as (port, _):
        await waits_for_hints(port, time.perf_counter() + 1)  # The first works out flow's table.
        alone = await waits_for_computer(port, "gomoku", "best", later())
        lone = statistics.median(alone)
        show("`best` at gomoku, alone", alone)
        playing = [waits_for_computer(port, "gomoku", "best", later()) for _ in range(pupils)]
        show(f"the same, {pupils} at once", [*chain(*await asyncio.gather(*playing))])
        reviews = [asyncio.create_task(keep_reviewing(port, seed)) for seed in range(pupils)]
        await asyncio.sleep(3)
        hints, moves = await asyncio.gather(
            waits_for_hints(port, later()), waits_for_computer(port, "classic", "easy", later())
        )
        assert all(review.cancel() for review in reviews), "a review was refused"
        show(f"a `flow` hint, during {pupils} reviews", hints)
        show(f"an `easy` move, during {pupils} reviews", moves)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the web server.")
    parser.add_argument("what", nargs="?", choices=["moves", "class"], default="moves")
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=30, help="of play, for each row")
    parser.add_argument("--stored", type=int, default=100_000)
    parser.add_argument("--relay", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.relay:
        run_relay()
        return
    network.allow_many_sockets()
    with tempfile.TemporaryDirectory() as folder:
        if options.what == "class":
            asyncio.run(measure_class(options.pupils, options.seconds, Path(folder)))
        else:
            asyncio.run(compare(options.matches, options.seconds, options.stored, Path(folder)))


if __name__ == "__main__":
    main()
