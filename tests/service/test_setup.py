"""Choosing a game, and opening a match from a record, a link or an earlier version's store."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from service.client import Client, Seat

X_WINS = "a1 a2 b1 b2 c1"
RELEASED = Path(__file__).parent / "released"  # Written by version 1.0.0.
FORM = {"width": "3", "height": "3", "line": "3"}


def assert_holds(new, old):
    """Every field that was released is still there, with its value."""
    if isinstance(old, dict):
        for key, value in old.items():
            if key != "actions":
                assert_holds(new[key], value)
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == old


def test_matches_stored_by_the_first_release_open_whole_and_go_on(tmp_path):
    (tmp_path / "db").write_bytes((RELEASED / "web.sqlite3").read_bytes())
    with closing(sqlite3.connect(tmp_path / "db")) as database:
        rows = database.execute("SELECT * FROM matches").fetchall()
    client = Client({match_id: json.loads(text) for match_id, text in rows})
    stored = json.loads((RELEASED / "seats.json").read_text())
    seats = [Seat(client, seat["id"], seat["token"]) for seat in stored]
    for seat, then in zip(seats, stored, strict=True):
        assert_holds(seat.view, then["state"])
    assert seats[0].play("accept")["results"] == [[2, 0], [1, 1]]


@pytest.mark.parametrize(
    ("change", "cause"), [({"version": 99}, "newer"), ({"record": 1}, "damaged")]
)
def test_a_stored_match_that_cannot_be_read_says_why(client, change, cause):
    seat = client.create()
    client.values[seat.id] |= change
    status, answer = seat.get("")
    assert (status, cause in answer["detail"]) == (410, True)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"game": "chess"}, "not a game"),
        ({"game": "27x3k3"}, "sides run from 1 to 26"),
        ({"game": "flow", "mark": "O"}, "no mark to choose"),
        ({"game": "flow", "name": "n" * 41}, "at most 40"),
        ({"game": "flow", "opponent": "computer", "level": "god"}, "not a level"),
        ({"game": "flow", "opponent": "cat"}, "not one of friend, computer, local"),
        ({"game": "flow", "swap2": True}, "no mark vanishes"),
        ({"game": "flow", "key": "short"}, "20 to 100"),
        ({"game": "classic XXX/OO1/3 O"}, "the game is over"),
        ({"game": 3}, "game: this must be text"),
        ({"name": "Ann"}, "game: Field required"),
    ],
)
def test_an_impossible_match_is_refused_with_its_cause(client, fields, cause):
    status, answer = client.send("POST", "matches", fields)
    assert (status, client.values) == (422, {})
    assert cause in answer["detail"]


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"width": "5.5"}, "width", "The number of columns must be a whole number, not '5.5'."),
        ({"height": "27"}, "height", "The number of rows must be from 1 to 26."),
        ({"style": "flow", "marks": ""}, "marks", "The number of marks is missing."),
    ],
)
def test_a_custom_games_faults_are_told_by_field(client, typed, field, message):
    _, answer = client.send("GET", "rules", **FORM | typed)
    assert (answer["field"], answer["message"]) == (field, message)


@pytest.mark.parametrize(("marks", "has_note"), [("4", False), ("5", True)])
def test_a_rule_that_never_applies_gets_a_note(client, marks, has_note):
    _, rules = client.send("GET", "rules", **FORM, style="flow", marks=marks)
    assert bool(rules["note"]) == has_note


def test_every_choice_on_the_first_page_makes_a_match(client):
    _, choices = client.send("GET", "choices")
    games = [it["rules"] for preset in choices["presets"] for it in (preset, *preset["variants"])]
    assert len({rules["name"] for rules in games}) == 6
    for rules in games:
        assert client.create(rules["name"], swap2=rules["allows_swap2"]).view["rules"] == rules


def test_a_downloaded_record_opens_as_the_same_match(client):
    seat = client.side_by_side("flow", f"{X_WINS} rematch b2 resign rematch c3")
    copy = client.upload(seat.get("record")[1].replace("\n", "\r\n"))
    unrelated = {"revision": 0, "updated": 0}
    assert copy.view | unrelated == seat.view | unrelated


def test_a_file_of_unrelated_games_is_opened_one_game_at_a_time(client):
    record = f"Game: flow\nX: Ann\nO: Ben\n{X_WINS}\nGame: gomoku\nh8".encode()
    games = client.send("POST", "records", record)[1]["games"]
    assert games == ["Ann v Ben, flow, X won", "X v O, gomoku, unfinished"]
    assert Seat(client, **client.send("POST", "records", record, game="1")[1]).view["ply"] == 1
    assert client.send("POST", "records", record, game="2")[0] == 404


def test_a_game_between_two_computers_opens_side_by_side(client):
    seat = client.upload("Game: flow\nComputer: X easy, O hard\nb2")
    assert seat.play("a1 c3")["opponent"] == "local"


def test_a_record_cannot_bring_in_an_endless_game(client):
    status, answer = client.send("POST", "records", b"Game: flow\nMaxMoves: 1001\nb2")
    assert (status, "at most 1,000" in answer["detail"]) == (422, True)


@pytest.mark.parametrize(
    ("game", "steps"),
    [("flow", "b2 a1 resign"), ("classic X2/3/3 O", "b2"), ("renju", "h8 h9 j9 play_x pass")],
)
def test_a_link_holds_its_game(client, game, steps):
    view = client.side_by_side(game, steps, name="Zoë", swap2=game == "renju").view
    copy = Seat(client, **client.post("links", link=view["link"])).view
    for key in ("moves", "marks", "outcome", "headline", "last_move", "link"):
        assert copy[key] == view[key]


def test_a_link_can_be_played_on_against_the_computer(client):
    link = client.side_by_side(steps="a1 b1 b2 c3").get("games/0/3")[1]["link"]
    seat = Seat(client, **client.post("links", link=link, level="best"))
    seat.play("c1")
    assert seat.let_computer_play()["outcome"]["line"] == ["a1", "b2", "c3"]


def test_a_link_that_was_cut_or_changed_is_refused(client):
    link = client.side_by_side(steps="a1 b1 b2").view["link"]
    spoilt = [link[:length] for length in range(1, len(link))] + [link[:9] + "é" + link[10:]]
    causes = dict.fromkeys(spoilt, "damaged") | {"9" + link[1:]: "newer", link * 99: "too long"}
    for text, cause in causes.items():
        assert cause in client.send("POST", "links", {"link": text})[1]["detail"]


@pytest.mark.slow
def test_the_service_needs_only_the_standard_library():
    program = (
        "import sys; before = set(sys.modules); import tictacflow.service.routes.api; "
        "print(*{name.partition('.')[0] for name in set(sys.modules) - before})"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert loaded - sys.stdlib_module_names == {"tictacflow"}
    assert not loaded & {"sqlite3", "asyncio", "multiprocessing"}
