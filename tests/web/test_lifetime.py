"""Starting, stopping, being killed, and what is left afterwards."""

import json
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from commands import run
from web.harness import ENDLESS_THOUGHT, Seat, eventually

pytestmark = pytest.mark.slow


def descendants(server):
    return psutil.Process(server.process.pid).children(recursive=True)


def all_gone(processes):
    def alive(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    return eventually(lambda: not any(map(alive, processes)))


def refusal(*options):
    result = run("web", "--no-browser", *options, timeout=60)
    assert (result.returncode, result.stdout) == (2, "")
    assert "Traceback" not in result.stderr
    return result.stderr


@pytest.mark.windows
def test_killing_the_server_loses_no_move_seat_score_or_offer(own_server):
    server = own_server()
    ann, ben = server.friends("flow", "a1 a2 b1 b2 c1")
    before = ben.play("rematch b2 draw")
    server.kill()
    server.start()
    assert ben.state == before
    assert ann.play("decline a1")["moves"] == ["b2", "a1"]


@pytest.mark.windows
def test_the_computer_dies_with_the_server_and_answers_after_a_restart(own_server):
    server = own_server(prelude=ENDLESS_THOUGHT)
    seat = server.create("gomoku", opponent="computer", level="best")
    seat.play("h8")
    computer = eventually(lambda: descendants(server))
    assert seat.state["thinking"]
    server.kill()
    assert all_gone(computer)
    seat.server = own_server()
    assert len(seat.await_computer()["moves"]) == 2


@pytest.mark.windows
def test_a_computer_that_dies_is_replaced(own_server):
    server = own_server()
    seat = server.create(opponent="computer", level="easy")
    seat.play("b2")
    free = seat.await_computer()["legal"][0]
    max(descendants(server), key=lambda child: child.memory_info().rss).kill()
    seat.play(free)
    assert len(seat.await_computer()["moves"]) == 4


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C can't be sent to one process")
def test_ctrl_c_ends_it_quietly_with_a_socket_open_and_the_computer_busy(own_server):
    server = own_server(prelude=ENDLESS_THOUGHT)
    seat = server.create("gomoku", opponent="computer", level="best")
    with seat.socket():
        seat.play("h8")
        computer = eventually(lambda: descendants(server))
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 130
    assert all_gone(computer)
    assert server.log.read_text().strip() == ""


def test_a_move_that_cannot_be_stored_is_refused_and_not_shown(own_server):
    server = own_server(limits={"DATABASE_BYTES": 3 * 4096})  # One page for all the matches.
    seat = server.side_by_side("26x26k26")
    while server.http.post("/api/matches", json={"game": "flow"}).status_code == 201:
        pass
    before = seat.state
    while (answer := seat.attempt(before["legal"][0])).status_code == 200:
        before = seat.state
    assert answer.status_code == 503
    assert re.match("nothing was changed.*matches.sqlite3: .*full", answer.json()["detail"])
    assert seat.state == before


@pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of files")
def test_a_disk_that_takes_no_writes_is_named_with_its_cause(tmp_path):
    program = (
        "import resource as r; from tictacflow.cli import main; "
        "r.setrlimit(r.RLIMIT_FSIZE, (0, 0)); main()"
    )
    options = ["web", "--no-browser", "--port", "0", "--db", tmp_path / "db"]
    done = subprocess.run(
        [sys.executable, "-Bc", program, *options], capture_output=True, text=True
    )
    assert f"{tmp_path / 'db'}: file too large" in done.stderr


@pytest.mark.windows
def test_a_database_of_the_first_release_opens_though_it_has_no_log(own_server, tmp_path):
    released = Path(__file__).parents[1] / "service" / "released"
    (tmp_path / "matches.sqlite3").write_bytes((released / "web.sqlite3").read_bytes())
    server, stored = own_server(), json.loads((released / "seats.json").read_text())
    for then in stored:
        now = Seat(server, then["id"], then["token"]).state
        assert all(now[key] == then["state"][key] for key in ("seat", "moves", "results", "offer"))


def test_a_match_that_has_left_memory_is_read_again(own_server):
    server = own_server(limits={"IDLE_MATCHES_IN_MEMORY": 1})
    watched, idle = server.side_by_side(steps="a1"), server.side_by_side(steps="b2")
    with watched.socket() as socket:
        socket.recv(30)
        for _ in range(3):
            server.create()
        assert idle.play("c3")["moves"] == ["b2", "c3"]
        watched.play("a2")
        assert '"moves":["a1","a2"]' in socket.recv(30)


@pytest.mark.windows
def test_a_busy_port_or_database_is_named(server, tmp_path):
    unused = tmp_path / "unused"
    assert f"port {server.port}: it is in use" in refusal("--port", server.port, "--db", unused)
    assert not unused.exists()
    assert "another server is using it" in refusal("--port", 0, "--db", server.database)
    assert "it is a folder" in refusal("--port", 0, "--db", tmp_path)


def test_a_file_that_is_not_a_sound_database_of_ours_is_left_alone(own_server, tmp_path):
    server = own_server()
    damaged, sound = server.create(), server.create()
    server.kill()
    with closing(sqlite3.connect(server.database, isolation_level=None)) as database:
        database.execute("UPDATE matches SET sitting = '{' WHERE id = ?", (damaged.id,))
    ours = server.database.read_bytes()
    for number, (contents, cause) in enumerate(
        [
            (b"Shopping: milk, eggs\n", "isn't a database"),
            (ours[:5000], "damaged"),
            (ours[:4096] + b"\xff" * 64 + ours[4160:], "damaged"),
            (ours[:60] + (2).to_bytes(4) + ours[64:], "another version"),
            (ours[:68] + b"else" + ours[72:], "another program"),
        ]
    ):
        path = tmp_path / f"odd name #{number}%.db"
        path.write_bytes(contents)
        assert cause in refusal("--port", 0, "--db", path)
        assert path.read_bytes() == contents

    server.start()  # One bad row spoils only its own match.
    assert "damaged" in damaged.state["detail"]
    assert sound.state["moves"] == []
