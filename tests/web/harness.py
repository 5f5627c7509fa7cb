"""A real server in its own process, and a plain HTTP client's view of it."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

PATIENCE_SECONDS = 240  # Only a test that is failing waits this long.
ENDLESS_THOUGHT = "import tictacflow.service.limits as s; s.THINKING_SECONDS = 3600"


class Server:
    """`limits` lowers some of the server's limits, and `prelude` is run before it starts."""

    def __init__(self, folder, *flags, limits=None, prelude="", **environment):
        self.database = folder / "matches.sqlite3"
        self.log = folder / "errors.log"
        self.port = 0
        self._flags = flags
        self._environment = {**os.environ, "PYTHONIOENCODING": "utf-8", **environment}
        self._program = (
            f"{prelude}\nfrom tictacflow.web import limits\nvars(limits).update({limits or {}})\n"
            "from tictacflow.cli import main\nmain()"
        )
        self.start()

    def start(self, **environment):
        """Start, or start again on the same port and database."""
        options = ["--port", str(self.port), "--db", self.database, "--no-browser", *self._flags]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", self._program, "web", *options],
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                env={**self._environment, **environment},
            )
        self.greeting = ""
        while "Ctrl-C" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, self.log.read_text()
            self.greeting += line
        self.url = self.greeting.splitlines()[0].split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE_SECONDS, trust_env=False)

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.http.close()

    def create(self, game="classic", name="Ann", **fields):
        answer = self.http.post("/api/matches", json={"game": game, "name": name, **fields})
        assert answer.status_code == 201, answer.text
        return Seat(self, **answer.json())

    def friends(self, game="classic", moves=""):
        ann = self.create(game)
        ben = Seat(self, ann.id, ann.post("join", name="Ben", token=None).json()["token"])
        for ply, cell in enumerate(moves.split()):
            (ann, ben)[ply % 2].play(cell)
        return ann, ben

    def side_by_side(self, game="classic", steps="", **fields):
        seat = self.create(game, opponent="local", other_name="Ben", **fields)
        seat.play(steps)
        return seat


class Seat:
    def __init__(self, server, id, token):
        self.server, self.id, self.token = server, id, token
        self.path = f"/api/matches/{id}"

    def get(self, path):
        return self.server.http.get(f"{self.path}/{path}", headers=bearer(self.token))

    def post(self, path, **body):
        headers = bearer(body.pop("token", self.token))
        return self.server.http.post(f"{self.path}/{path}", json=body, headers=headers)

    @property
    def state(self):
        return self.server.http.get(self.path, headers=bearer(self.token)).json()

    def attempt(self, step):
        """Send a cell, or an action such as "resign", in answer to the latest revision."""
        revision = self.state["revision"]
        if step.isalpha():
            return self.post("actions", action=step, revision=revision)
        return self.post("moves", cell=step, revision=revision)

    def play(self, steps):
        for step in steps.split():
            answer = self.attempt(step)
            assert answer.status_code == 200, answer.text
        return self.state

    def await_computer(self):
        return eventually(lambda: not self.state["thinking"]) and self.state

    @contextmanager
    def socket(self, **options):
        address = f"ws://127.0.0.1:{self.server.port}{self.path}/socket"
        with connect(address, proxy=None, **options) as socket:
            yield socket


def bearer(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def hear(socket, wanted=lambda state: True):
    while not wanted(state := json.loads(socket.recv(PATIENCE_SECONDS))):
        pass
    return state


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result
