"""Puzzles, as the page asks for them."""

import pytest

WIN_IN_TWO = "classic XO1/1X1/2O X"


@pytest.fixture
def puzzle(client):
    return {"link": client.post("analysis/board", start=WIN_IN_TWO)["link"], "moves": 2}


def test_a_puzzle_is_solved_move_by_move(client, puzzle):
    first = client.post("puzzles/answer", **puzzle, cell="a2")
    rest = {"link": first["rest"]["link"], "moves": first["rest"]["moves"]}
    last = client.post("puzzles/answer", **rest, cell=client.post("puzzles/hint", **rest)["cell"])
    assert (first["right"], last["right"], last["rest"]) == (True, True, None)
    assert last["position"]["outcome"]["winner"] == "X"


def test_a_wrong_move_is_answered_by_its_refutation(client, puzzle):
    answer = client.post("puzzles/answer", **puzzle, cell="c2")
    assert (answer["right"], answer["reply"], answer["rest"]) == (False, "a2", None)
    assert client.send("POST", "puzzles/answer", {**puzzle, "cell": "b2"})[0] == 422


@pytest.mark.parametrize(("moves", "cause"), [(1, "no win in 1"), (0, "from 1 to")])
def test_a_link_that_promises_too_much_is_refused(client, puzzle, moves, cause):
    assert cause in client.send("POST", "puzzles/open", {**puzzle, "moves": moves})[1]["detail"]


@pytest.mark.slow
def test_a_sheet_repeats_with_its_seed_and_each_answer_wins(client):
    sheet = client.post("puzzles/sheet", game="flow", seed=1)
    assert client.post("puzzles/sheet", game="flow", seed=1) == sheet
    assert len({puzzle["key"] for puzzle in sheet["puzzles"]}) == 12
    for puzzle in sheet["puzzles"]:
        start = client.post("analysis/game", link=puzzle["link"])["start"]
        end = client.post("analysis/board", start=start, moves=puzzle["solution"].split())
        assert end["outcome"]["winner"] == puzzle["position"]["turn"]
