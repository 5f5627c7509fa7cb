"""The routes, as a plain HTTP client meets them."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from web.harness import Seat, hear

pytestmark = pytest.mark.slow

X_WINS = "a1 a2 b1 b2 c1"


def points(state):
    return [player["points"] for player in state["players"]]


def test_the_public_routes_play_a_game_with_only_their_listed_bodies(server):
    made = server.http.post("/api/matches", json={"game": "FLOW", "name": "Ann"})
    assert (made.status_code, set(made.json())) == (201, {"id", "token"})
    ann = Seat(server, **made.json())
    ben = Seat(server, ann.id, ann.post("join", name="Ben", token=None).json()["token"])
    assert ann.post("join", name="Cat", token=None).status_code == 409

    moves = ["a1", "a2", "b1", "b2", "c3", "a3", "c1"]
    state = server.http.get(ann.path).json()
    for ply, cell in enumerate(moves):
        state = (ann, ben)[ply % 2].post("moves", cell=cell, revision=state["revision"]).json()
        assert state["moves"] == moves[: ply + 1]
    assert state["outcome"] == {"winner": "X", "reason": "line", "line": ["a1", "b1", "c1"]}
    assert points(state) == [2, 0]


def test_the_description_lists_just_the_public_routes_and_has_no_page(server):
    assert set(server.http.get("/openapi.json").json()["paths"]) == {
        "/api/matches",
        *(f"/api/matches/{{match_id}}{rest}" for rest in ("", "/join", "/moves")),
    }
    assert {server.http.get(path).status_code for path in ("/docs", "/redoc")} == {404}


def test_a_move_needs_the_movers_token_the_latest_revision_and_a_free_cell(server):
    ann, ben = server.friends(moves="b2")
    stranger = server.create().token
    for change, status, cause in [
        ({"token": None}, 401, "token"),
        ({"token": stranger}, 403, "no seat"),
        ({"token": ann.token}, 403, "your turn"),
        ({"revision": 0}, 409, "moved on"),
        ({"revision": 2}, 409, "moved on"),
        ({"revision": True}, 422, "revision"),
        ({"cell": "b2"}, 422, "b2 is taken"),
        ({"cell": "d1"}, 422, "off the board"),
        ({"cell": "a0"}, 422, "off the board"),
        ({"cell": "-1"}, 422, "not the name of a cell"),
    ]:
        answer = ben.post("moves", **{"cell": "a1", "revision": 1, **change})
        assert answer.status_code == status, change
        assert cause in answer.json()["detail"]
    assert (ann.state["moves"], ann.state["revision"]) == (["b2"], 1)


@pytest.mark.parametrize("cells", [["b2"] * 8, ["a1", "a2", "a3", "b1", "b2", "b3", "c1", "c2"]])
def test_of_moves_racing_for_one_revision_exactly_one_counts(server, cells):
    seat = server.side_by_side()
    with ThreadPoolExecutor(len(cells)) as pool:
        answers = list(pool.map(lambda cell: seat.post("moves", cell=cell, revision=0), cells))
    statuses = [answer.status_code for answer in answers]
    assert sorted(statuses) == [200] + [409] * 7
    assert seat.state["moves"] == [cells[statuses.index(200)]]


def test_of_guests_racing_for_the_seat_exactly_one_gets_it(server):
    ann = server.create()
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda name: ann.post("join", name=name, token=None), "BCDEFG")
    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 5


def test_moves_and_presence_arrive_by_socket_and_tokens_never_do(server):
    ann, ben = server.friends()
    with ben.socket() as spectator:
        assert hear(spectator)["moves"] == []
        with ann.socket() as socket:
            socket.send(ann.token)
            hear(spectator, lambda state: state["players"][0]["online"])
            ann.play("b2")
            seen = json.dumps(hear(spectator, lambda state: state["moves"] == ["b2"]))
        hear(spectator, lambda state: not state["players"][0]["online"])
    files = b"".join(path.read_bytes() for path in server.database.parent.iterdir())
    everything = seen + server.http.get(ann.path).text + files.decode("latin-1")
    assert ann.token not in everything
    assert ben.token not in everything


@pytest.mark.windows
def test_the_computer_replies_and_advises(server):
    seat = server.create(opponent="computer", level="best")
    seat.play("b2 undo a1")
    assert seat.await_computer()["moves"] == ["a1", "b2"]
    assert seat.post("games/0/1/hint").json()["cell"] == "b2"


def test_a_downloaded_record_opens_as_the_same_match(server):
    seat = server.side_by_side("flow", f"{X_WINS} rematch b2")
    record = seat.get("record")
    assert "attachment" in record.headers["content-disposition"]
    opened = server.http.post("/api/records", content=record.text.encode("utf-16"))
    assert Seat(server, **opened.json()).get("record").text == record.text


def test_an_invitations_address_leads_to_its_match(server):
    assert server.http.get("/m/abc").headers["location"] == "/#match/abc"
