"""Hints, values, reviews and the analysis board."""

import pytest


def review(seat):
    return seat.post("games/0/review", explain=True)[1]


def test_nothing_is_taught_during_a_game_with_a_friend(client):
    ann, ben = client.friends(moves="b2 b1")

    def statuses():
        answers = [ann.get("record"), ann.post("games/0/review")]
        answers += [ann.post(f"games/0/1/{advice}") for advice in ("hint", "values")]
        return {status for status, _ in answers}

    assert (statuses(), ann.get("games/0/1")[0], ann.view["link"]) == ({403}, 403, None)
    ben.play("resign")
    assert statuses() == {200}
    assert client.send("POST", f"{ann.path}/games/0/1/hint")[0] == 401
    ben.play("rematch")
    assert statuses() == {403}


def test_hints_values_and_reviews_are_exact_on_a_small_board(client):
    seat = client.side_by_side(steps="a1 b1 b2 c3 a2")
    assert seat.post("games/0/3/hint")[1]["cell"] == "c3"
    assert seat.post("games/0/4/values")[1]["a2"] == {"value": "win", "moves": 2, "score": 1}
    values = seat.post("games/0/4/values", explain=True)[1]
    assert "for X" in values["legend"]
    best = {cell: it["long"] for cell, it in values["cells"].items() if it["best"]}
    assert best == {"a2": "Win in 2", "a3": "Win in 2"}
    assert seat.post("games/0/review")[1] == [{"ply": 2, "proven": True, "better": "b2"}]


def test_a_review_tells_a_losing_move_from_a_missed_win(client):
    found = review(client.side_by_side(steps="a1 b1 b2 c3 c2"))
    losing, missed = (mistake["sentence"] for mistake in found["mistakes"])
    assert losing.startswith("b1 loses the game: b2 was better. X wins with ")
    assert missed.startswith("c2 missed a win")
    assert "Move 5, X at c2, is where the game turned" in found["summary"]
    assert found["scores"] == [0, 0, 1, 1, 1, 0]


def test_a_game_that_was_lost_from_the_start_says_so(client):
    summary = review(client.side_by_side("flow", "b2 a1 b1 resign"))["summary"]
    assert summary.startswith("Ben was lost from the first move: after b2, Ann could force a win")


def test_advice_counts_the_games_history(client):
    moves = "c1 b2 c2 c3 a1 b1 b3 a2 " * 2 + "c1 b2 c2 c3 a1"
    seat = client.side_by_side("flow", moves)
    assert seat.post("games/0/21/values")[1]["b1"]["value"] == "draw"
    assert review(client.upload("Game: classic\nMaxMoves: 2\nb2 a2"))["mistakes"] == []


def test_advice_names_cells_as_the_board_does(client):
    seat = client.side_by_side(steps="a1 a2 b1 b2", rows_from_bottom=True)
    hint = seat.post("games/0/4/hint")[1]
    assert (hint["cell"], hint["sentence"]) == ("c1", "c3 wins now.")


def test_the_analysis_board_opens_a_link_and_gives_whole_lines(client):
    game = client.post("analysis/game", link=client.side_by_side(steps="a1 b1 resign").view["link"])
    assert (game["moves"], game["players"]) == (["a1", "b1"], "Ann (X) v Ben (O)")
    found = client.post("analysis/lines", start=game["start"], moves=game["moves"])
    assert (len(found["lines"]), len(found["cells"]), found["settled"]) == (3, 7, True)
    for line in found["lines"]:
        end = client.post(
            "analysis/board", start="classic", moves=game["moves"] + line["variation"]
        )
        assert (line["long"], end["headline"]) == ("Win in 3", "X wins")


def test_the_analysis_board_sets_up_a_position_or_says_why_not(client):
    made = client.post("analysis/game", game="flow", x=["b2", "a1"], o=["c1"], turn="O")
    assert made["start"] == "3x3k3-flow3 b2,a1/c1 O"
    status, answer = client.send("POST", "analysis/board", {"start": "flow", "moves": ["b2", "b2"]})
    assert (status, answer["detail"]) == (422, "move 2 is illegal: b2 is taken")


@pytest.mark.slow
def test_a_game_too_big_to_solve_gets_estimates(client):
    found = client.post("analysis/lines", start="9x9k5-flow9", moves=["e5"], milliseconds=100)
    assert {line["value"] for line in found["lines"]} == {"unknown"}
    assert not found["settled"]
    assert "estimates" in found["legend"]


def test_a_token_from_another_match_holds_no_seat(client):
    own, other = client.side_by_side(steps="b2"), client.side_by_side(steps="b2")
    own.token = other.token
    assert own.post("games/0/1/hint")[0] == own.post("moves", cell="a1", revision=1)[0] == 403
