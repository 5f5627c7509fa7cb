"""What the site shows before Python has loaded is what the service would have shown."""

import gzip
import json
import subprocess
from pathlib import Path

import pytest

from tictacflow import Rules, solve
from tictacflow.browser import page_api

pytestmark = pytest.mark.slow

UNUSED = {"link", "updated", "leader", "score"}  # The page waits for a link, and reads no other.


def service_view(stored):
    view = json.loads(page_api.handle("id", stored, "GET", "matches/id", "", b""))["body"]
    return {name: value for name, value in view.items() if name not in {*UNUSED, "seat"}}


@pytest.mark.parametrize("game", ["classic", "flow", "vanish"])
def test_random_matches_through_the_graph_and_the_service_are_alike(site, game):
    graph = gzip.decompress(next(site.glob(f"*/graphs/{game}.bin")).read_bytes())
    command = ["node", Path(__file__).with_name("random_matches.js"), game, "15"]
    played = json.loads(
        subprocess.run(command, input=graph, capture_output=True, check=True).stdout
    )
    endings = 0
    for match in played:
        stored = ""
        for entry in match:
            saved = json.loads(page_api.catch_up("id", stored, json.dumps([entry["step"]])))[
                "saved"
            ]
            stored, early = saved["text"], entry["view"]
            view = service_view(stored)
            if early is None:  # The graph leaves this to Python, and nothing else.
                assert view["outcome"]["reason"] == "repetition"
                continue
            assert {name: early[name] for name in early.keys() - UNUSED} == view
            endings += bool(view["outcome"])
            if not view["outcome"] and entry.get("hint"):
                position = Rules.parse(game).start(view["first"]).play(*view["moves"])
                after = solve(position.play(entry["hint"])).value
                assert {solve(position).value, after} in ({"win", "loss"}, {"draw"})
    assert endings > 20


def test_steps_that_another_tab_has_overtaken_are_dropped():
    def catch_up(stored, *steps):
        return json.loads(page_api.catch_up("id", stored, json.dumps(steps)))["saved"]

    create = {"create": {"game": "classic", "opponent": "local"}}
    stored = catch_up("", create, {"revision": 0, "cell": "b2"})["text"]
    assert not catch_up(
        stored, create, {"revision": 0, "cell": "a1"}, {"revision": 1, "cell": "c3"}
    )
