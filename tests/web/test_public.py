"""The server behind a proxy. Each test plays the proxy's part itself, on loopback."""

import json
import socket
import sqlite3
from contextlib import closing

import pytest
from commands import run
from web.harness import Seat, eventually, hear
from websockets.exceptions import ConnectionClosed

from tictacflow.web.quotas import address_of

pytestmark = pytest.mark.slow

URL = "https://games.example.org/play"


def coming_from(address):
    return {"X-Forwarded-For": address}


def test_host_origin_and_invitations_follow_the_public_address(own_server):
    server = own_server("--public", "HTTPS://Games.Example.org:443/play/")
    http, seat = server.http, server.create()
    http.headers.update({"Host": "games.example.org", "Origin": "https://games.example.org"})
    for prefix in ("/play", ""):
        assert http.get(f"{prefix}{seat.path}/invitation").json()["link"] == f"{URL}/m/{seat.id}"
        assert http.get(f"{prefix}/m/abc").headers["location"] == "/play/#match/abc"
        assert (
            "wss://games.example.org;" in http.get(f"{prefix}/").headers["content-security-policy"]
        )
    assert http.get("/play").headers["location"] == "/play/"
    assert http.get("/health").json() == {"status": "ok"}
    assert http.get("/", headers={"Host": "example.org"}).status_code == 400
    assert http.get("/", headers={"Origin": "http://games.example.org"}).status_code == 403


@pytest.mark.parametrize("more", [["games.example.org"], [f"{URL}?x"], [URL, "--share"]])
def test_an_address_that_cannot_be_served_is_refused(more):
    done = run("web", "--port", 0, "--public", *more)
    assert (done.returncode, "Traceback" in done.stderr) == (2, False)


def test_each_address_has_its_own_limits_and_is_told_when_to_come_back(own_server):
    limits = {"NEW_MATCHES_AN_HOUR": 2, "REQUESTS_A_MINUTE": 8, "SOCKETS_AT_ONCE": 1}
    server = own_server("--public", URL, limits=limits | {"SECONDS_A_REQUEST": 60})

    def create(address):
        return server.http.post("/api/matches", json={"game": "flow"}, headers=coming_from(address))

    # Only the last address is the proxy's word. The others are whatever the visitor sent.
    made = [create(f"198.51.100.{n}, 2001:db8::{n}") for n in (1, 2, 3)]
    assert [answer.status_code for answer in made] == [201, 201, 429]
    assert 1700 < int(made[2].headers["retry-after"]) <= 1800
    assert "too many new matches: try again in" in made[2].json()["message"]
    assert create("2001:db8:0:1::1").status_code == 201
    asked = [server.http.get("/health", headers=coming_from("192.0.2.1")) for _ in range(20)]
    assert {answer.status_code for answer in asked[:8]} == {200}
    assert asked[-1].status_code == 429 or asked[-2].status_code == 429

    seat = Seat(server, **made[0].json())
    with seat.socket() as first, seat.socket() as second:
        with pytest.raises(ConnectionClosed) as closed:
            hear(second)
        assert closed.value.rcvd.code == 4429
        hear(first)
        first.send("ping")
        assert first.recv(30) == "pong"
    log = server.log.read_text()
    assert log.count("2001:db8::/64 is refused") == 1
    assert seat.token not in log
    assert seat.id not in log


def test_thinking_is_limited_by_the_time_that_it_took(own_server):
    server = own_server("--public", URL, limits={"THINKING_SECONDS_AN_HOUR": 2})
    body = {"start": "gomoku", "moves": ["h8"], "milliseconds": 1100}

    def think(address):
        return server.http.post("/api/analysis/lines", json=body, headers=coming_from(address))

    first, second = think("192.0.2.1"), think("192.0.2.1")
    assert (first.status_code, second.status_code) == (200, 429)
    assert int(second.headers["retry-after"]) > 60
    body["milliseconds"] = 10
    assert think("192.0.2.2").status_code == 200


def test_a_slow_request_counts_as_many(own_server):
    server = own_server("--public", URL, limits={"REQUESTS_A_MINUTE": 5, "SECONDS_A_REQUEST": 1e-9})
    answers = [server.http.post("/api/matches", json={"game": "flow"}) for _ in range(4)]
    assert (answers[0].status_code, answers[-1].status_code) == (201, 429)


def test_an_address_sends_only_so_many_files_at_once(own_server):
    server = own_server("--public", URL, limits={"UPLOADS_AT_ONCE": 1})
    head = "POST /api/records HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n"

    def is_refused():
        return server.http.post("/api/records", content=b"b2").status_code == 429

    with socket.create_connection(("127.0.0.1", server.http.base_url.port)) as unfinished:
        unfinished.sendall(head.encode())
        server.http.get("/health")
        eventually(is_refused)
    eventually(lambda: not is_refused())


def test_a_server_that_is_not_public_has_no_such_limits(own_server):
    server = own_server(limits={"NEW_MATCHES_AN_HOUR": 1})
    assert server.create().id != server.create().id


def test_an_ipv4_address_is_itself_however_it_is_written():
    assert address_of("::ffff:192.0.2.7") == address_of("192.0.2.7") != address_of("192.0.2.8")


def test_only_old_unplayed_matches_are_cleared_unless_the_owner_asks(own_server):
    server = own_server("--public", URL)
    unplayed, played, recent = server.create(), server.side_by_side(steps="b2"), server.create()
    opened = Seat(server, **server.http.post("/api/records", content="Game: flow\nb2").json())
    with closing(sqlite3.connect(server.database)) as live:  # A backup, while the server runs.
        live.execute("VACUUM INTO ?", [str(backup := server.database.with_name("backup"))])
    played.play("a1")
    server.kill()
    with closing(sqlite3.connect(backup)) as database, database:
        for match_id, stored in database.execute("SELECT * FROM matches").fetchall():
            value = json.loads(stored)
            value["updated"] -= (6 if match_id == recent.id else 400) * 24 * 60 * 60
            database.execute(
                "UPDATE matches SET sitting = ? WHERE id = ?", [json.dumps(value), match_id]
            )

    def kept_with(*flags):
        server.log.write_text("")
        restored = own_server("--public", URL, "--db", backup, *flags)
        eventually(lambda: "Matches kept" in restored.log.read_text())
        kept = [
            it for it in (unplayed, played, recent, opened) if restored.http.get(it.path).is_success
        ]
        restored.kill()
        return kept

    assert kept_with() == [played, recent, opened]
    assert kept_with("--forget-after", "365") == [recent]


def test_studies_count_as_thinking_and_matches_by_message_are_left_to_the_site(own_server):
    server = own_server("--public", URL, limits={"JOBS_AT_ONCE": 0})
    for route in ("studies/open", "studies/save", "records"):
        assert server.http.post(f"/api/{route}", content="{}").status_code == 429
    seat = server.side_by_side()
    assert seat.post("send", second=False).status_code == 409
    assert seat.post("receive", link="2").status_code == 403
