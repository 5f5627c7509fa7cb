"""Tables on disk, on several cores, and in a second process."""

import pytest
from commands import run
from solver.shortcut_kernels import survives_packing

from tictacflow import Rules, solve
from tictacflow.solver import prepare, solve_moves_quickly
from tictacflow.solver.retrograde import cache, store, table
from tictacflow.solver.retrograde.score import WIN
from tictacflow.support.deadline import Deadline

pytestmark = pytest.mark.slow

SLOW = Rules.parse("4x3k3-vanish4")  # Just slow enough to be saved.


@pytest.fixture
def forget(tmp_path, monkeypatch):
    """Give the test an empty cache, and a way to start afresh as a new process would."""
    monkeypatch.setenv("TICTACFLOW_HOME", str(tmp_path))
    monkeypatch.setattr(store, "_in_memory", {})
    return store._in_memory.clear


@pytest.mark.windows
def test_a_slow_table_is_saved_and_then_used(forget, monkeypatch):
    solution = solve(SLOW.start())
    assert [path.name for path in cache.path_of(SLOW).parent.glob("*.*")] == [f"{SLOW}.v1.table"]
    forget()
    monkeypatch.setattr(table, "build", None)
    assert solve(SLOW.start()) == solution
    forget()
    prepare(SLOW)
    assert solve_moves_quickly(SLOW.start(), 1)[solution.best] == solution


@pytest.mark.windows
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
    assert not list(tmp_path.rglob("*.table"))


@pytest.mark.windows
def test_threads_build_the_same_table_as_one_does():
    rules = Rules.parse("5x4k4-flow3")
    alone, together = (table.build(rules, Deadline(), cores).entries for cores in (1, 4))
    assert bytes(alone) == bytes(together)
    assert any(alone)


def test_an_entry_holds_very_long_games():
    for parts in [(WIN - 257, 70_000 - WIN, 675), (300 - WIN, 2 - WIN, 1), (WIN - 1, -WIN, 9)]:
        assert survives_packing(*parts)


def test_the_draft_of_a_killed_write_is_cleared_by_the_next(forget, tmp_path):
    (tmp_path / "cache").mkdir()
    (draft := tmp_path / "cache" / ".4x4k4-flow4.v1.table.0a1b2c3d.tmp").write_bytes(b"half")
    solve(SLOW.start())
    assert not draft.exists()


def test_a_slow_solve_says_first_what_to_expect(tmp_path):
    finished = run("solve", SLOW, TICTACFLOW_HOME=str(tmp_path))
    assert "positions: expect roughly" in finished.stderr
    assert "MB of memory" in finished.stderr
    assert "expect" not in run("solve", SLOW, TICTACFLOW_HOME=str(tmp_path)).stderr
