"""Seats, moves, offers and endings, and the words in which each is told."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from service.client import Client, Seat

X_WINS = "a1 a2 b1 b2 c1"
KEY = "k" * 20


def points(view):
    return [player["points"] for player in view["players"]]


def test_no_move_follows_the_end(client):
    for seat in client.friends(moves=X_WINS):
        assert seat.attempt("c3")[0] == 422


def test_the_host_may_move_first_and_never_takes_the_second_seat(client):
    ann = client.create(mark="O")
    assert ann.view["empty"]
    assert ann.play("b2")["headline"] == "Friend\N{RIGHT SINGLE QUOTATION MARK}s turn"
    assert ann.post("join", name="Ann") == (200, {"token": ann.token})
    client.post(f"{ann.path}/join", name="ann")
    view = ann.view
    assert (view["marks"], view["empty"]) == ({"X": [], "O": ["b2"]}, False)
    assert (view["news"], view["players"][1]["headline"]) == ("ann (2) has joined.", "Your turn")


def test_a_request_whose_answer_was_lost_can_be_sent_again(client):
    made = client.post("matches", game="flow", key=KEY)
    assert client.post("matches", game="flow", key=KEY) == made
    ann, join = Seat(client, **made), f"matches/{made['id']}/join"
    assert client.post(join, key="j" * 20) == client.post(join, key="j" * 20) == {"token": "j" * 20}
    assert client.send("POST", join, {"key": "x" * 20})[0] == 409
    ann.play("b2", key="first")
    Seat(client, ann.id, "j" * 20).play("a1", key="first")
    status, view = ann.attempt("b2", revision=0, key="first")
    assert (status, view["moves"], len(client.values)) == (200, ["b2", "a1"], 1)
    assert ann.attempt("c3", revision=0, key="second")[0] == 409


@pytest.mark.parametrize(("game", "first", "x_holder"), [("classic", "O", 0), ("flow", "X", 1)])
def test_the_other_player_starts_the_rematch(client, game, first, x_holder):
    ann, ben = client.friends(game, X_WINS)
    view = ann.play("rematch")
    assert (view["turn"], view["holders"]["X"]) == (first, x_holder)
    assert ann.attempt("b2")[0] == 403
    ben.play("b2 draw")
    view = ann.play("accept finish")
    assert (points(view), view["leader"], view["results"]) == ([3, 1], 0, [[2, 0], [1, 1]])
    assert (view["headline"], view["news"]) == ("Ann wins the match", "Ann ended the match.")
    assert ben.attempt("rematch")[0] == 409
    assert ben.play("reopen rematch")["game"] == 2


def test_two_who_ask_for_a_rematch_at_once_get_one(client):
    ann, ben = client.friends(moves=X_WINS)
    answers = [seat.attempt("rematch", revision=5) for seat in (ann, ben)]
    assert [(status, view["game"]) for status, view in answers] == [(200, 1), (200, 1)]


def test_a_match_can_be_ended_after_a_rematch_until_a_person_moves(client):
    seat = client.create(opponent="computer", level="easy")
    seat.play("resign rematch")
    assert len(seat.let_computer_play()["moves"]) == 1
    view = seat.play("finish")
    assert (view["finished"], view["game"], points(view)) == (True, 0, [0, 2])
    assert client.side_by_side(steps="resign rematch b2").attempt("finish")[0] == 409


def test_a_friend_who_was_away_learns_how_the_last_game_ended(client):
    ann, ben = client.friends(moves=X_WINS)
    ann.play("rematch")
    assert ben.view["news"] == "Game 1: Ann wins with a1, b1, c1. Ann started a rematch."
    assert ben.get("games/0/5")[1]["headline"] == "Ann wins"
    assert "Game 1: Ann wins" in ben.play("b2")["news"]
    assert ann.play("a1")["news"] == ""


@pytest.mark.parametrize(("moves", "gone"), [("b2 a1 c3", "c3"), ("b2 a1", "a1 and b2")])
def test_a_friend_must_consent_to_undo_which_goes_back_to_the_askers_move(client, moves, gone):
    ann, ben = client.friends(moves=moves)
    texts = [player["offer_text"] for player in ann.play("undo")["players"]]
    assert texts == ["Waiting for Ben to answer…", "Ann asks to take back a move."]
    assert ann.attempt("accept")[0] == 409
    view = ben.play("accept")
    assert view["moves"] == [cell for cell in moves.split() if cell not in gone]
    assert view["news"] == f"Ben agreed, and Ann took back {gone}."


def test_an_offer_can_be_declined_is_not_repeated_and_lapses_with_a_move(client):
    ann, ben = client.friends()
    assert ann.attempt("undo")[0] == 409
    ann.play("draw")
    assert ben.play("decline")["offer_text"] == "Ben declined the draw."
    assert ann.attempt("draw")[0] == 409
    ben.play("draw")
    view = ann.play("b2")
    assert (view["offer"], view["news"]) == (None, "Ben's offer of a draw has lapsed.")
    assert ann.attempt("accept")[0] == 409


def test_a_friend_may_resign_out_of_turn_but_only_for_themselves_and_for_good(client):
    _, ben = client.friends(moves="b2 a1")
    outcome = ben.play("resign", seat=0)["outcome"]
    assert outcome == {"winner": "X", "reason": "resignation", "line": []}
    assert ben.attempt("undo")[0] == 409


@pytest.mark.parametrize("moves", ["", "b2"])
def test_side_by_side_either_may_resign_and_undo_takes_it_back(client, moves):
    seat = client.side_by_side(steps=moves)
    assert seat.play("resign", seat=0)["news"] == "Ann resigned."
    view = seat.play("undo")
    assert (view["moves"], view["outcome"], points(view)) == (moves.split(), None, [0, 0])


def test_side_by_side_undo_takes_back_one_move_even_a_winning_one(client):
    view = client.side_by_side(steps=f"{X_WINS} undo").view
    assert (view["ply"], view["outcome"], view["news"]) == (4, None, "Took back c1.")


@pytest.mark.parametrize(
    ("game", "moves", "told"),
    [
        ("flow", "a1 b2 c3 b1 b3 a3 c2", "Ann played c2. The X at a1 vanished."),
        ("flow", "a1 b2 c3 c2 b1 a3 c1", "Ann played c1."),  # It wins, so nothing goes.
        ("3x3k3-reuse3", "a1 b2 c3 b1 b3 a3 a1", "Ann played a1."),
        ("flow a1,c3,b3/b2,b1,a3 O", "c2", "Ann played c2. The O at b2 vanished."),
    ],
)
def test_a_mark_that_vanishes_is_named(client, game, moves, told):
    assert client.side_by_side(game, moves).view["last_move"] == told


def test_names_can_be_read_and_told_apart(client):
    view = client.side_by_side(name="שרה", other_name="\u200d").view
    assert view["score"] == "Score: \u2068שרה\u2069 0, Player 2 0."


def test_the_computer_replies_and_undo_takes_back_the_players_own_move(client):
    seat = client.create(opponent="computer", level="best")
    assert seat.play("a1")["headline"] == "Computer is thinking"
    assert seat.let_computer_play()["moves"] == ["a1", "b2"]
    assert seat.play("undo")["moves"] == []
    assert client.send("POST", f"{seat.path}/join", {})[0] == 409


def test_a_reply_to_a_move_that_was_taken_back_is_dropped(client):
    seat = client.create(opponent="computer", level="best")
    seat.play("b2")
    late = client.api.computer_job(seat.id)
    seat.play("undo a1")
    assert client.run(late).body["moves"] == ("a1",)


@pytest.mark.parametrize(("moves", "agreed"), [("b2 a1", True), ("b1 b2 b3 a1", False)])
def test_the_computer_takes_a_draw_unless_it_can_win(client, moves, agreed):
    seat = client.upload(f"Game: classic\nComputer: O best\n{moves}")
    seat.play("draw")
    assert (seat.let_computer_play()["outcome"] is not None) == agreed


def test_renju_marks_fouls_and_names_cells_from_the_bottom(client):
    seat = client.side_by_side("renju", "g3 a15 f3 o15 h4 a13 h5 o13")
    view = seat.view
    assert (view["fouls"], view["labels"]["rows"][0]) == (["h3"], "15")
    assert view["last_move"] == "Ben played o3."
    assert seat.attempt("g3")[1]["message"] == "g13 is taken."
    assert seat.play("h3")["detail"] == "By a foul: X's move at h13 made two threes."
    assert "at h3 made" in seat.post("labels", rows_from_bottom=False)[1]["detail"]


def test_two_passes_draw_and_undo_takes_back_the_second(client):
    seat = client.side_by_side("standard", "h8 pass")
    assert seat.view["last_move"] == "Ben passed."
    assert seat.play("pass")["detail"] == "By two passes in a row."
    assert seat.play("undo")["moves"] == ["h8", "pass"]


def test_in_swap2_friends_place_and_choose_in_turn(client):
    ann, ben = client.friends("standard", swap2=True)
    view = ann.play("h8 h9 j10")
    assert view["action_titles"].keys() == {"play_x", "play_o", "place_two"}
    assert [player["may_move"] for player in view["players"]] == [False, False]
    assert (ann.attempt("play_x")[0], ben.attempt("a1")[0]) == (409, 422)
    ben.play("place_two g7 g8")
    view = ann.play("play_o")
    assert (view["holders"], view["mover"], view["swap2"]) == ({"X": 1, "O": 0}, 0, False)
    ann.play("undo")
    assert ben.play("accept")["news"] == "Ben agreed, and Ann took back the choice of O."
    ann.play("play_o resign rematch")
    assert (points(ann.view), ann.view["mover"], ann.view["swap2"]) == ([0, 2], 1, True)


@pytest.mark.slow
def test_the_computer_plays_either_side_of_swap2(client):
    seat = client.create("standard", opponent="computer", level="easy", swap2=True)
    seat.play("h8 a1 h9")
    view = seat.let_computer_play()
    assert (view["holders"]["X"], view["news"]) == (1, "Computer chose to play X.")
    seat.play("resign rematch")
    assert len(seat.let_computer_play()["moves"]) == 3
    seat.play("play_x")
    assert len(seat.let_computer_play()["moves"]) == 4


STEPS = st.from_regex(r"[a-c][1-3]", fullmatch=True) | st.sampled_from(
    "undo draw resign accept decline rematch finish reopen pass play_x play_o place_two".split()  # noqa: SIM905
)


@pytest.mark.slow
@settings(max_examples=15)
@given(
    game=st.sampled_from(["classic", "flow", "2x2k2", "classic X2/3/3 O", "4x3k4-exact"]),
    names=st.tuples(st.text(max_size=40), st.text(max_size=40)),
    steps=st.lists(st.tuples(st.integers(0, 1), STEPS), min_size=8, max_size=20),
)
@example("classic", ("# Ann", "Game: x"), [(0, "resign"), (0, "rematch"), (1, "b2")])
@example("4x3k4-exact", ("Player 2", ""), [(0, "a1"), (0, "resign"), (0, "rematch"), (1, "b2")])
def test_any_step_is_either_stored_or_refused_with_nothing_changed(game, names, steps):
    client = Client()
    ann = client.create(game, name=names[0], swap2="exact" in game)
    ben = Seat(client, ann.id, client.post(f"{ann.path}/join", name=names[1])["token"])
    for seat, step in steps:
        before = ann.view
        status, answer = (ann, ben)[seat].attempt(step)
        assert ann.view == ({**answer, "seat": 0} if status == 200 else before)
        assert [it["name"] for it in ann.view["players"]] == [
            it["name"] for it in before["players"]
        ]


def test_with_stones_the_sides_are_colours_but_a_name_stays_as_it_is(client):
    seat = client.side_by_side("standard", "h8 h9 j8", name="X", other_name="O", swap2=True)
    told = seat.view["with_stones"]
    assert told["detail"].startswith("O chooses Black or White")
    assert told["last_move"] == "X placed Black at j8."
    assert told["action_titles"]["play_o"] == "Play White"
    view = seat.play("play_x")
    assert view["news"] == "O chose to play X."
    assert view["with_stones"]["news"] == "O chose to play Black."
    assert seat.play("undo")["with_stones"]["news"] == "Took back the choice of Black."
    assert seat.play("redo resign")["with_stones"]["headline"] == "O wins"
    assert "with_stones" not in client.side_by_side("classic").view


def test_what_was_undone_can_be_redone_until_something_else_is_played(client):
    seat = client.create(opponent="computer", level="best")
    for cell in ("a1", "b1"):
        seat.play(cell)
        played = seat.let_computer_play()["moves"]
    assert seat.play("undo undo")["moves"] == []
    assert seat.play("redo")["moves"] == played[:2]
    assert seat.play("redo")["moves"] == played
    assert seat.attempt("redo")[0] == 409
    assert "redo" not in seat.play("undo c3")["players"][0]["actions"]


def test_an_offer_can_be_withdrawn_and_an_answer_never_reaches_its_replacement(client):
    ann, ben = client.friends(moves="b2")
    ann.play("draw")
    assert ben.attempt("withdraw")[0] == 409
    view = ann.play("withdraw")
    assert (view["offer"], view["news"]) == (None, "Ann withdrew the offer of a draw.")
    assert ann.play("undo")["action_titles"] == {"accept": "Accept undo"}
    status, answer = ben.attempt("accept", offer="draw")
    assert (status, "replaced" in answer["message"], ben.view["moves"]) == (409, True, ["b2"])
    assert ben.play("accept", offer="undo")["moves"] == []


def test_a_friend_is_told_of_a_pass_and_asked_before_a_second(client):
    ann, ben = client.friends("standard", "h8")
    assert ann.view["pass_question"] is None
    view = ben.play("pass")
    assert (view["news"], "draws the game" in view["pass_question"]) == ("Ben passed.", True)
