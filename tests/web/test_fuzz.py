"""Whatever a client sends, the answer is no crash, and a refusal says why."""

import json
from collections import Counter
from urllib.parse import quote

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from web.harness import Seat, bearer

pytestmark = pytest.mark.slow

TEXT = st.text(st.characters(exclude_categories=()), max_size=45)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=3,
)
GAMES = st.from_regex(r"[1-4]x[1-4]k[23](-(flow|vanish|reuse)[1-3])?", fullmatch=True)
CELLS = st.from_regex(r"[a-c][1-3]", fullmatch=True)
ACTIONS = st.sampled_from(["undo", "draw", "resign", "accept", "decline", "rematch", "finish"])
FIELDS = {
    "game": GAMES,
    "name": TEXT,
    "other_name": TEXT,
    "mark": st.sampled_from("XOx0"),
    "opponent": st.sampled_from(["friend", "local"]),
    "level": st.just("easy"),
    "cell": CELLS,
    "action": ACTIONS,
    "revision": st.just(0),
    "key": st.just("k" * 20),
    "seat": st.just(0),
    "swap2": st.just(False),
    "link": TEXT,
    "start": GAMES,
    "moves": st.lists(CELLS, max_size=2),
    "max_moves": st.just(9),
    "x": st.lists(CELLS, max_size=2),
}
SPOILT_BODIES = st.builds(
    lambda sound, spoilt: json.dumps(sound | spoilt).encode(),
    st.fixed_dictionaries(FIELDS),
    st.dictionaries(st.sampled_from(list(FIELDS)), ANYTHING, max_size=2),
)
RECORD_PIECES = [
    *("Game: flow\n", "Game: 2x1k2\n", "X: ", "O: ", "First: O\n", "Result: X\n", "Result: draw\n"),
    *("Reason: agreement\n", "Reason: forfeit\n", "Seed: ", "MaxMoves: ", "9" * 30, "1", "\n"),
    *("a1 ", "b1 ", "b2 ", "(;GM[4]SZ[15]", ";B[hh]", ";W[ii]", ")", "Piskvorky 9x9,", "1,1,0\n"),
]


@pytest.fixture
def check():
    """Check each answer. A test whose requests were all refused has tried nothing but refusing."""
    refused = Counter()

    def check(answer):
        assert answer.status_code < 500, answer.text
        refused[answer.is_error] += 1
        if answer.is_error:
            assert isinstance(answer.json()["detail"], str)

    yield check
    assert min(refused[True], refused[False]) >= 3, refused


@given(
    route=st.sampled_from(
        [
            *(f"matches{rest}" for rest in ("", "/{}/join", "/{}/moves", "/{}/actions")),
            *("links", "analysis/game", "analysis/board"),
        ]
    ),
    body=SPOILT_BODIES | st.binary(max_size=30) | ANYTHING.map(lambda it: json.dumps(it).encode()),
    kind=st.sampled_from(["application/json"] * 5 + ["text/plain", "", "multipart/form-data"]),
)
@example("matches", b'{"game": "\\ud800"}', "application/json")
@example("matches", b'{"game": "flow", "name": "\\ud800", "mark": "\\ud800"}', "application/json")
@example("matches", b'{"game": NaN}', "application/json")
@example("matches", b"[" * 4000, "application/json")
@example("matches/{}/moves", b'{"cell": "a1", "revision": 1e999}', "application/json")
def test_any_body(server, check, route, body, kind):
    seat = server.create()
    headers = {"Content-Type": kind} | ({} if "join" in route else bearer(seat.token))
    check(server.http.post(f"/api/{route.format(seat.id)}", content=body, headers=headers))


@given(
    route=st.sampled_from(
        [
            "/m/{text}",
            "/static/{text}",
            "/api/rules?game={text}",
            "/api/records?game={text}",
            "/api/matches/{text}",
            "/api/matches/{text}/invitation",
            "/api/matches/{id}/games/0/{text}",
            "/api/matches/{id}/games/{text}/0",
            "/api/matches/{id}/games/9/{text}/hint",
        ]
    ),
    text=st.binary(min_size=1) | (GAMES | st.integers().map(str)).map(str.encode),
    method=st.sampled_from(["GET", "GET", "POST", "PUT"]),
    token=st.binary(max_size=9).map(lambda raw: bytes(byte | 0x21 for byte in raw if byte < 0x5E)),
)
@example("/api/rules?game={text}", b"flow", "GET", b"")
@example("/api/matches/{id}/games/0/{text}", b"0", "GET", b"")
@example("/static/{text}", b"main.js", "GET", b"")
def test_any_address_and_token(server, check, route, text, method, token):
    path = route.format(id=server.side_by_side().id, text=quote(text, safe=""))
    check(server.http.request(method, path, headers={"Authorization": b"Bearer \xe9" + token}))


@given(st.lists(st.sampled_from(RECORD_PIECES) | st.text(max_size=3), max_size=12).map("".join))
def test_any_record(server, check, text):
    for content in (text, f"Game: flow\n{text}"):
        answer = server.http.post("/api/records", content=content.encode())
        check(answer)
        if "id" in answer.json():
            check(Seat(server, **answer.json()).get("record"))
