from pathlib import Path

import pytest
from service.client import Client

from tictacflow.service import limits

STUDY = (
    "Game: classic\nFormat: 3\nX: Ann\nEvent: Cup\nResult: O\nReason: resignation\nb2 {<b>} (a1)\n"
)
FOUL = (Path(__file__).parents[1] / "records" / "gomocalc-renju.txt").read_bytes()


def opened(data, **query):
    return Client().send("POST", "studies/open", data, **query)[1]


def saved(study, format_name, **changes):
    return Client().send("POST", "studies/save", study | {"format": format_name} | changes)


def test_a_study_comes_back_whole_from_a_file_and_from_a_link():
    study = opened(STUDY.encode())["study"]
    assert study["rows"][1:] == [[1, "b2", {"comment": "<b>"}], [1, "a1"]]
    assert saved(study, "txt")[1]["text"] == STUDY
    assert Client().post("analysis/game", link=saved(study, "link")[1]["link"]) == study


def test_labels_are_shown_and_kept_or_named():
    study = opened(b"(;RU[Renju]LB[hh:a\\]b]XY[z];B[hh])")["study"]
    assert study["rows"][0][2]["labels"] == {"h8": "a]b"}
    assert "LB[hh:a\\]b]XY[z]" in saved(study, "sgf")[1]["text"]
    assert "labels" in saved(study, "txt")[1]["warnings"][0]


def test_rules_that_a_file_does_not_state_are_asked_for():
    assert list(opened(FOUL)["rules"]) == ["gomoku", "standard", "renju"]
    client = Client()
    _, seat = client.send("POST", "studies/open", FOUL, rules="renju")
    _, view = client.send("GET", f"matches/{seat['id']}", token=seat["token"])
    assert view["outcome"]["reason"] == "foul"


def test_a_resignation_is_shown_and_play_may_go_on():
    study = opened(STUDY.encode())["study"]
    board = Client().post("analysis/board", **study)
    assert (board["headline"], len(board["legal"])) == ("O wins", 8)
    assert Client().post("analysis/board", **study | {"moves": ["a1"]})["headline"] == "Move 1"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([[0, ""], [2, "a1"]], "rows:"),
        ([7], "rows:"),
        ([[1, "a1"], [2, "a1"]], "a1 is taken"),
        ([[1, "a1", {"comment": "long " * 4000}]], "too big for a link"),
    ],
)
def test_a_bad_study_is_refused(rows, cause):
    assert cause in saved(opened(STUDY.encode())["study"], "link", rows=rows)[1]["detail"]


@pytest.mark.parametrize("text", [b"Game: classic\na1 (a2) (a3) (b1)", b"Game: classic\na1\n" * 4])
def test_too_many_moves_are_refused(text, monkeypatch):
    monkeypatch.setattr(limits, "STUDY_MOVES", 3)
    assert "over the limit of 3 moves" in opened(text)["detail"]
