"""Tables on disk, on several cores, and in a second process."""

import math
import shutil

import pytest
from commands import run
from solver.shortcut_kernels import survives_packing

from tictacflow import Rules, solve
from tictacflow.solver import prepare, solve_moves_quickly
from tictacflow.solver.retrograde import store, table
from tictacflow.solver.score import WIN
from tictacflow.support.deadline import Deadline

pytestmark = pytest.mark.slow

SLOW = Rules.parse("4x3k3-vanish4")  # Just slow enough to be saved.


@pytest.fixture
def forget(home, monkeypatch):
    """Give the test an empty cache, and a way to start afresh as a new process would."""
    monkeypatch.setattr(store, "_in_memory", {})
    return store._in_memory.clear


@pytest.mark.windows
def test_a_slow_table_is_saved_and_then_used(forget, home, monkeypatch):
    solution = solve(SLOW.start())
    assert [path.name for path in home.glob("cache/*.*")] == [f"{SLOW}.v1.table"]
    forget()
    monkeypatch.setattr(table, "build", None)
    assert solve(SLOW.start()) == solution
    forget()
    prepare(SLOW)
    assert solve_moves_quickly(SLOW.start(), 1)[solution.best] == solution


@pytest.mark.windows
def test_a_damaged_table_is_rebuilt(forget, home):
    solution = solve(SLOW.start())
    (path,) = home.rglob("*.table")
    sound = path.read_bytes()
    forget()
    flipped = sound[:4000] + bytes([sound[4000] ^ 1]) + sound[4001:]
    for damaged in (b"", sound[:-1], sound[:1000], sound + b"\0", bytes(len(sound)), flipped):
        path.write_bytes(damaged)
        assert store.load(SLOW, Deadline()) is None
    assert solve(SLOW.start()) == solution
    assert path.read_bytes() == sound


def test_a_table_of_another_game_or_format_is_not_believed(forget, home, monkeypatch):
    solve(SLOW.start())
    forget()
    (path,), other = home.rglob("*.table"), Rules.parse("4x3k3-flow4")
    for name in (f"{other}.v1.table", f"{SLOW}.v2.table"):
        path.with_name(name).write_bytes(path.read_bytes())
    assert store.load(other, Deadline()) is None
    monkeypatch.setattr(store, "_FORMAT", 2)
    assert store.load(SLOW, Deadline()) is None


def test_a_cache_that_cannot_be_written_costs_only_time(forget, home):
    shutil.rmtree(home / "cache")
    (home / "cache").write_text("a file where the folder should be")
    assert solve(SLOW.start()).value != "unknown"


def test_quick_tables_are_not_saved(forget, tmp_path):
    solve(Rules.parse("flow").start())
    assert not list(tmp_path.rglob("*.table"))


@pytest.mark.windows
def test_threads_build_the_same_table_as_one_does():
    rules = Rules.parse("5x4k4-flow3")
    alone, together = (
        table.build(table.blank(rules), Deadline(), cores).entries for cores in (1, 4)
    )
    assert bytes(alone) == bytes(together)
    assert any(alone)


def test_an_entry_holds_very_long_games():
    for parts in [(WIN - 257, 70_000 - WIN, 675), (300 - WIN, 2 - WIN, 1), (WIN - 1, -WIN, 9)]:
        assert survives_packing(*parts)


def test_a_slow_solve_says_first_what_to_expect(home):
    finished = run("solve", SLOW)
    assert "positions: expect roughly" in finished.stderr
    assert "MB of memory" in finished.stderr
    assert "expect" not in run("solve", SLOW).stderr


def test_a_stopped_table_goes_on_from_where_it_was(forget, home, monkeypatch):
    def build(most_steps):
        steps = []

        def watch(step):
            steps.append(step)
            if len(steps) > most_steps:
                raise KeyboardInterrupt

        return store.get(SLOW, Deadline(report=watch), cores=1), len(steps)

    monkeypatch.setattr(store, "_SECONDS_WORTH_RESUMING", 0)
    whole, steps = build(math.inf)
    forget()
    next(home.rglob("*.table")).unlink()
    with pytest.raises(KeyboardInterrupt):
        build(steps * 2 // 3)
    resumed, more_steps = build(math.inf)
    assert more_steps < steps
    assert bytes(resumed.entries) == bytes(whole.entries)
    assert not list(home.rglob("*.unfinished"))
