"""Who is let in, and what happens at each limit."""

import socket
import sys

import psutil
import pytest
from web.harness import hear
from websockets.exceptions import ConnectionClosed, InvalidStatus

pytestmark = pytest.mark.slow


def assert_listens_on(server, address):
    if sys.platform != "win32":  # Wine can't list sockets.
        connections = psutil.Process(server.process.pid).net_connections()
        assert {it.laddr.ip for it in connections if it.status == psutil.CONN_LISTEN} == {address}


def status_for(server, host):
    return server.http.get("/", headers={"Host": host}).status_code


def refusal(socket):
    with pytest.raises(ConnectionClosed) as closed:
        hear(socket, lambda state: False)
    return closed.value.rcvd


def test_unshared_it_listens_and_answers_on_loopback_only(server):
    assert_listens_on(server, "127.0.0.1")
    for host in ("localhost", "LOCALHOST:80", "[::1]:8303"):
        assert status_for(server, host) == 200
    for host in ("example.test", "localhost.example.test", "192.168.1.9", "localhost; x", ""):
        assert status_for(server, host) == 400
    assert server.create().get("invitation").json()["qr"] is None


@pytest.mark.windows
def test_shared_it_shows_a_code_and_answers_to_numbers_but_not_to_other_names(own_server):
    home = "import tictacflow.web.network as n; n.local_addresses = lambda: ['192.168.1.9']"
    server = own_server("--share", prelude=home)
    address = f"http://192.168.1.9:{server.port}"
    assert_listens_on(server, "0.0.0.0")
    assert address in server.greeting
    assert "█" in server.greeting
    assert (status_for(server, "192.168.1.9"), status_for(server, "example.test")) == (200, 400)
    seat = server.create()
    invitation = seat.get("invitation").json()
    assert invitation["link"] == f"{address}/m/{seat.id}"
    assert invitation["qr"].startswith("data:image/svg+xml")


@pytest.mark.parametrize("origin", ["http://example.test", "null", "http://127.0.0.1:1"])
def test_another_sites_page_can_neither_post_nor_listen(server, origin):
    made = server.http.post("/api/matches", json={"game": "flow"}, headers={"Origin": origin})
    assert made.status_code == 403
    with pytest.raises(InvalidStatus, match="403"), server.create().socket(origin=origin):
        pass


def test_every_answer_carries_the_policy(server):
    for path in ("/", "/m/any", "/static/main.js", "/api/matches/none"):
        headers = server.http.get(path).headers
        assert "default-src 'self'; script-src 'self';" in headers["content-security-policy"]
        assert headers["x-content-type-options"] == "nosniff"


@pytest.mark.parametrize("name", ["..%2Flobby.py", "..%5Clobby.py", "%00", "nothing.js"])
def test_only_the_pages_own_files_are_served(server, name):
    assert server.http.get(f"/static/{name}").status_code == 404


@pytest.mark.parametrize(("path", "kilobytes"), [("/api/matches", 8), ("/api/records", 256)])
def test_a_large_body_is_refused_whether_or_not_it_says_its_length(server, path, kilobytes):
    body = b" " * (kilobytes * 1024 + 1)
    for content in (body, iter([body[:99], body[99:]])):
        answer = server.http.post(path, content=content)
        assert answer.status_code == 413
        assert f"{kilobytes} KB" in answer.json()["detail"]


def test_a_body_that_never_comes_is_not_waited_for(own_server):
    server = own_server(limits={"BODY_SECONDS": 0.1})
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as line:
        line.sendall(b"POST /api/matches HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
        assert line.recv(100).startswith(b"HTTP/1.1 408")


def test_headers_are_not_read_without_end(own_server):
    server = own_server(limits={"HEAD_BYTES": 1000})
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as line:
        line.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\nCookie: " + b"x" * 1000)
        assert line.recv(100).startswith(b"HTTP/1.1 4")


def test_headers_that_arrive_in_one_piece_are_held_to_the_limit_too(server):
    assert server.http.get("/", headers={"Cookie": "x" * 60_000}).status_code == 200
    assert server.http.get("/", headers={"Cookie": "x" * 70_000}).status_code in (400, 431)


def test_matches_games_and_sockets_are_limited(own_server):
    games = "import tictacflow.service.limits as s; s.GAMES_PER_MATCH = 2"
    limits = {"MATCHES": 2, "SOCKETS": 3, "SOCKETS_PER_MATCH": 2}
    server = own_server(limits=limits, prelude=games)
    one, two = server.side_by_side(steps="resign rematch resign"), server.create()
    full = server.http.post("/api/matches", json={"game": "flow"})
    assert (full.status_code, "at most 2 matches" in full.text) == (503, True)
    assert "at most 2 games" in one.attempt("rematch").json()["detail"]
    with one.socket() as first, one.socket(), one.socket() as third:
        assert refusal(third).reason == "a match takes at most 2 sockets"
        with two.socket(), two.socket() as fourth:
            assert refusal(fourth).reason == "the server takes at most 3 sockets"
        first.send("x" * 257)
        assert refusal(first).code == 1009
