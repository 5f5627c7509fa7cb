"""The routes, as a plain HTTP client meets them."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from web.harness import Seat, hear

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
    for wish, status, cause in [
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
        answer = ben.post("moves", **{"cell": "a1", "revision": 1, **wish})
        assert answer.status_code == status, wish
        assert cause in answer.json()["detail"]
    assert (ann.state["moves"], ann.state["revision"]) == (["b2"], 1)


def test_no_move_follows_the_end(server):
    for seat in server.friends(moves=X_WINS):
        assert seat.attempt("c3").status_code == 422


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


def test_the_host_may_move_first_and_never_takes_the_second_seat(server):
    ann = server.create(mark="O")
    ann.play("b2")
    assert ann.post("join", name="Ann").json() == {"token": ann.token}
    assert ann.state["awaits_friend"]
    ann.post("join", name="ann", token=None)
    assert ann.state["marks"] == {"X": [], "O": ["b2"]}
    assert [player["name"] for player in ann.state["players"]] == ["Ann", "ann (2)"]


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


@pytest.mark.parametrize(("game", "first", "x_holder"), [("classic", "O", 0), ("flow", "X", 1)])
def test_the_other_player_starts_the_rematch(server, game, first, x_holder):
    ann, ben = server.friends(game, X_WINS)
    state = ann.play("rematch")
    assert (state["turn"], state["holders"]["X"]) == (first, x_holder)
    assert ann.attempt("b2").status_code == 403
    ben.play("b2 draw")
    state = ann.play("accept finish")
    assert (points(state), state["leader"], state["results"]) == ([3, 1], 0, [[2, 0], [1, 1]])
    assert ben.attempt("rematch").status_code == 409


@pytest.mark.parametrize(("moves", "left"), [("b2 a1 c3", ["b2", "a1"]), ("b2 a1", [])])
def test_a_friend_must_consent_to_undo_which_goes_back_to_the_askers_move(server, moves, left):
    ann, ben = server.friends(moves=moves)
    assert ann.play("undo")["moves"] == moves.split()
    assert ann.attempt("accept").status_code == 409
    assert ben.play("accept")["moves"] == left


def test_an_offer_can_be_declined_is_not_repeated_and_lapses_with_a_move(server):
    ann, ben = server.friends()
    assert ann.attempt("undo").status_code == 409
    ann.play("draw")
    assert ben.play("decline")["outcome"] is None
    assert ann.attempt("draw").status_code == 409
    ben.play("draw")
    assert ann.play("b2")["offer"] is None
    assert ann.attempt("accept").status_code == 409


def test_a_player_may_resign_out_of_turn_and_that_is_final(server):
    _, ben = server.friends(moves="b2 a1")
    assert ben.play("resign")["outcome"] == {"winner": "X", "reason": "resignation", "line": []}
    assert ben.attempt("undo").status_code == 409


def test_side_by_side_undo_takes_back_one_move_even_a_winning_one(server):
    state = server.side_by_side(steps=f"{X_WINS} undo").state
    assert (state["ply"], state["outcome"], points(state)) == (4, None, [0, 0])


def test_nothing_is_taught_during_a_game_with_a_friend(server):
    ann, ben = server.friends(moves="b2 b1")

    def statuses():
        answers = [ann.get("record"), ann.get("games/0/1"), ann.post("games/0/review")]
        answers += [ann.post(f"games/0/1/{advice}") for advice in ("hint", "values")]
        return {answer.status_code for answer in answers}

    assert statuses() == {403}
    ben.play("resign")
    assert statuses() == {200}
    assert ann.post("games/0/1/hint", token=None).status_code == 401
    ben.play("rematch")
    assert statuses() == {200, 403}


def test_hints_values_and_reviews_are_exact_on_a_small_board(server):
    seat = server.side_by_side(steps="a1 b1 b2 c3 a2")
    assert seat.post("games/0/3/hint").json()["cell"] == "c3"
    values = seat.post("games/0/4/values").json()
    assert (values["a2"]["value"], values["a2"]["moves"]) == ("win", 2)
    assert values["c2"]["value"] == "draw"
    mistakes = seat.post("games/0/review").json()
    assert mistakes == [{"ply": 2, "proven": True, "better": "b2"}]


def test_the_computer_replies_and_undo_takes_back_the_players_own_move(server):
    seat = server.create(opponent="computer", level="best")
    seat.play("a1")
    assert seat.await_computer()["moves"] == ["a1", "b2"]
    assert seat.play("undo")["moves"] == []
    seat.play("resign rematch")
    assert seat.await_computer()["marks"]["O"]
    assert seat.post("join", name="Ben", token=None).status_code == 409


def test_a_reply_to_a_move_that_was_taken_back_is_dropped(server):
    seat = server.create(opponent="computer", level="best")
    seat.play("b2 undo a1")
    assert seat.await_computer()["moves"] == ["a1", "b2"]


@pytest.mark.parametrize(("moves", "agreed"), [("b2 a1", True), ("b1 b2 b3 a1", False)])
def test_the_computer_takes_a_draw_unless_it_can_win(server, moves, agreed):
    record = f"Game: classic\nComputer: O best\n{moves}"
    seat = Seat(server, **server.http.post("/api/records", content=record).json())
    seat.play("draw")
    assert (seat.await_computer()["outcome"] is not None) == agreed


def test_a_downloaded_record_opens_as_the_same_match(server):
    seat = server.side_by_side("flow", f"{X_WINS} rematch b2 resign rematch c3")
    record = seat.get("record")
    assert "attachment" in record.headers["content-disposition"]
    for data in (record.content, record.text.replace("\n", "\r\n").encode("utf-16")):
        copy = Seat(server, **server.http.post("/api/records", content=data).json())
        assert {**copy.state, "revision": 0} == {**seat.state, "revision": 0}


def test_a_file_of_unrelated_games_is_opened_one_game_at_a_time(server):
    record = f"Game: flow\nX: Ann\nO: Ben\n{X_WINS}\nGame: gomoku\nh8"
    games = server.http.post("/api/records", content=record).json()["games"]
    assert games == ["Ann v Ben, flow, X won", "X v O, gomoku, unfinished"]
    second = server.http.post("/api/records?game=1", content=record).json()
    assert Seat(server, **second).state["moves"] == ["h8"]
    assert server.http.post("/api/records?game=2", content=record).status_code == 404


def test_a_game_between_two_computers_opens_side_by_side(server):
    record = "Game: flow\nComputer: X easy, O hard\nb2"
    seat = Seat(server, **server.http.post("/api/records", content=record).json())
    assert seat.play("a1 c3")["opponent"] == "local"


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"game": "chess"}, "not a game"),
        ({"game": "27x3k3"}, "sides run from 1 to 26"),
        ({"game": "3x3k3-vanish2"}, "too few marks"),
        ({"game": "flow", "mark": "O"}, "no mark to choose"),
        ({"game": "flow", "name": "n" * 41}, "at most 40"),
        ({"game": "flow", "opponent": "computer", "level": "god"}, "not a level"),
        ({"name": "Ann"}, "game: Field required"),
    ],
)
def test_an_impossible_match_is_refused_with_its_cause(server, wish, cause):
    answer = server.http.post("/api/matches", json=wish)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
