"""The scripts that train the weights use the engine's insides, so they must keep up with it."""

import subprocess
import sys
from pathlib import Path

import pytest

from tictacflow import Rules
from tictacflow.engine import Limits, Request, Searcher

pytestmark = pytest.mark.slow

TRAIN = Path(__file__).parents[2] / "tuning" / "train.py"


def test_training_goes_on_from_where_it_stopped_and_its_weights_play(tmp_path):
    def train(generations):
        options = f"--generations {generations} --positions 1 --minutes 0 --steps 2 --jobs 1"
        subprocess.run([sys.executable, TRAIN, tmp_path, "renju", *options.split()], check=True)
        return {path: path.stat().st_mtime_ns for path in tmp_path.glob("*/*")}

    assert train(1).items() < train(2).items()
    request = Request(Rules.parse("renju").start().play("h8", "h9"), Limits(depth=1, noise=0))
    shipped, trained = (Searcher(it).search(request) for it in (None, tmp_path / "2/weights.bin"))
    assert abs(trained.score - shipped.score) < 100
