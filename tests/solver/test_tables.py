"""Tables on disk, on several cores, and in a second process."""

import json
import subprocess
import sys

import numba
import numpy as np
import pytest
from commands import run

from tictacflow import Rules, solve
from tictacflow.solver import prepare, solve_moves_quickly
from tictacflow._deadline import Deadline
from tictacflow.solver.tables import cache, induction, store, table
from tictacflow.solver.tables.score import WIN

SLOW = Rules.parse("4x3k3-vanish4")  # Just slow enough to be saved.


@pytest.fixture
def forget(tmp_path, monkeypatch):
    """Give the test an empty cache, and a way to start afresh as a new process would."""
    monkeypatch.setenv("TICTACFLOW_HOME", str(tmp_path))
    monkeypatch.setattr(store, "_in_memory", {})
    return store._in_memory.clear


def test_a_slow_table_is_saved_and_then_used(forget, monkeypatch):
    solution = solve(SLOW.start())
    assert [path.name for path in cache.path_of(SLOW).parent.iterdir()] == [f"{SLOW}.v1.table"]
    forget()
    monkeypatch.setattr(table, "build", None)
    assert solve(SLOW.start()) == solution
    forget()
    prepare(SLOW)
    assert solve_moves_quickly(SLOW.start(), 1)[solution.best] == solution


def test_a_damaged_table_is_rebuilt(forget):
    solution = solve(SLOW.start())
    path = cache.path_of(SLOW)
    sound = path.read_bytes()
    flipped = sound[:4000] + bytes([sound[4000] ^ 1]) + sound[4001:]
    for damaged in (b"", sound[:-1], sound[:1000], sound + b"\0", flipped, bytes(len(sound))):
        path.write_bytes(damaged)
        assert cache.load(SLOW, Deadline()) is None
    path.write_bytes(flipped)
    forget()
    assert solve(SLOW.start()) == solution
    assert path.read_bytes() == sound


def test_a_table_of_another_game_or_format_is_not_believed(forget, monkeypatch):
    solve(SLOW.start())
    sound, other = cache.path_of(SLOW).read_bytes(), Rules.parse("4x3k3-flow4")
    cache.path_of(other).write_bytes(sound)
    assert cache.load(other, Deadline()) is None
    monkeypatch.setattr(cache, "_FORMAT", 2)
    cache.path_of(SLOW).write_bytes(sound)
    assert cache.load(SLOW, Deadline()) is None


def test_a_cache_that_cannot_be_written_costs_only_time(forget, tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert solve(SLOW.start()).value != "unknown"


def test_quick_tables_are_not_saved(forget, tmp_path):
    solve(Rules.parse("flow").start())
    assert not list(tmp_path.iterdir())


def test_threads_build_the_same_table_as_one_does():
    rules = Rules.parse("5x4k4-flow3")
    alone, together = (table.build(rules, Deadline(), cores).entries for cores in (1, 4))
    assert np.array_equal(alone, together)
    assert alone.any()


def test_an_entry_holds_very_long_games():
    round_trip = numba.njit(lambda *parts: induction._unpack(induction._pack(*parts)))
    for parts in [(WIN - 257, 70_000 - WIN, 675), (300 - WIN, 2 - WIN, 1), (WIN - 1, -WIN, 9)]:
        assert round_trip(*parts) == parts


def test_a_second_process_reloads_the_compiled_code():
    games = ["flow", "4x3k3"]
    here = [solve(Rules.parse(game).start()).plies for game in games]
    script = f"""
from tictacflow import Rules, solve
from tictacflow.solver.proofs.search import advance
from tictacflow.solver.tables.induction import look_up, open_layer, sweep
print([solve(Rules.parse(game).start()).plies for game in {games}])
print([len(code.stats.cache_misses) for code in (advance, look_up, open_layer, sweep)])
"""
    there = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert list(map(json.loads, there.stdout.splitlines())) == [here, [0, 0, 0, 0]]


def test_a_slow_solve_says_first_what_to_expect(tmp_path):
    finished = run("solve", SLOW, TICTACFLOW_HOME=str(tmp_path))
    assert "positions: expect roughly" in finished.stderr
    assert "MB of memory" in finished.stderr
    assert "expect" not in run("solve", SLOW, TICTACFLOW_HOME=str(tmp_path)).stderr
