"""Lowering, loading and caching machine code."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec

import pytest
from commands import run

pytestmark = pytest.mark.slow
needs_numba = pytest.mark.skipif(not find_spec("numba"), reason="lowering needs Numba")

HINT = ("hint", "gomoku", "h8 a1 i8 a3 j8 a5", "--json")
# This uses all that lowering relies on in Numba: records, arrays, recursion and each intrinsic.
UNIT = """
from typing import Annotated
from sizes import LENGTH, STEP
from tictacflow.kernels import *
from tictacflow.kernels.vectors import *

@record
class Rows:
    flag: Annotated[Array, "u1", 1]
    scale: float
    rows: Annotated[Array, "i2", 2, LENGTH]

@kernel
def triangle(n: int) -> int:
    if n == 0:
        return 0
    return triangle(n - 1) + n * STEP

@entry
def total(r: Rows, words: Annotated[Array, "i8"], address: int, question: int) -> int:
    row = read(r.rows[1], 0, LENGTH)
    row += minimum(maximum(row * 3 - row, 0) & -2, row)
    write(r.rows[0], 0, row - (largest(row) + equal_lanes(row, 10_000) - 10_008))
    r.rows[0][3] += added_up(paired_products(row, row)) // 10_000 - 10_000
    r.rows[0][3] += largest(saturated_sum(row * 3, row)) - 32_767
    prefetch_word(address, 1)
    bits = count_bits(words_at(address)[1]) + 10 * lowest_bit(words[1])
    return int64(r.scale * triangle(len(words))) + 100 * bits + r.rows[0][3] + ask(question)
"""
CALL = """
from tictacflow.kernels import *
import unit
words, question = allocate_array("i8", 3), Question(lambda: True)
words[1] = 0b1100
for function in (unit.total, unit.total.__wrapped__):
    r = allocate(unit.Rows)
    r.scale, r.rows[1][3] = 0.5, 5000
    print(function(r, words, address_of(words), question.address))
"""


def python(script, folder=None):
    command = [sys.executable, "-B", "-c", script]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@needs_numba
def test_a_kernel_does_what_its_python_does_and_is_never_stale(tmp_path):
    (tmp_path / "unit.py").write_text(UNIT)
    (tmp_path / "sizes.py").write_text("LENGTH, STEP = 16, 1")
    assert python(CALL, tmp_path).stdout.split() == ["12204"] * 2
    (tmp_path / "sizes.py").write_text("LENGTH, STEP = 16, 2")  # A file with no kernel in it.
    assert python(CALL, tmp_path).stdout.split() == ["12207"] * 2
    (tmp_path / "unit.py").write_text(UNIT.replace("n * STEP", "(1, 2, 3)[n]"))
    assert "a kernel can't raise" in python(CALL, tmp_path).stderr


def test_playing_loads_neither_numba_nor_numpy_and_easy_no_kernel():
    script = """
import sys
from tictacflow import Computer, Rules, solve
for name in ("classic", "flow", "renju"):
    Computer("easy")(Rules.parse(name).start())
solve(Rules.parse("classic").start())
print("llvmlite" in sys.modules)
for name in ("flow", "5x5k4", "gomoku"):
    Computer("best", 0.01)(Rules.parse(name).start())
print("llvmlite" in sys.modules, "numba" in sys.modules, "numpy" in sys.modules)
"""
    assert python(script).stdout.split() == ["False", "True", "False", "False"]


@pytest.mark.windows
def test_cached_code_is_reused_and_made_again_in_silence_if_damaged(tmp_path):
    def hint():
        done = run(*HINT, TICTACFLOW_HOME=str(tmp_path))
        assert (json.loads(done.stdout)["value"], done.stderr) == ("win", "")

    hint()
    (path,) = (tmp_path / "cache" / "kernels").iterdir()
    sound = path.read_bytes()
    os.utime(path, (1e9, 1e9))
    hint()
    assert path.stat().st_mtime == 1e9
    for damaged in (b"", sound[:-99] + bytes(99)):
        path.write_bytes(damaged)
        hint()
        assert path.read_bytes() == sound


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "cache").write_text("a file where the folder should be")
    assert json.loads(run(*HINT, TICTACFLOW_HOME=str(tmp_path)).stdout)["value"] == "win"


@pytest.mark.parametrize(
    "triple", ["aarch64-apple-darwin", "aarch64-pc-windows-msvc", "aarch64-unknown-linux-gnu"]
)
def test_the_code_can_be_finished_for_other_processors(triple):
    from llvmlite import binding as llvm

    from tictacflow.kernels import loading, native

    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(triple).create_target_machine(opt=0)
    for unit in loading.UNITS:
        code = native.emit(loading.current_ir(unit), machine)
        assert all(each.__name__.encode() in code for each in loading.entries_of(unit))


def test_code_for_one_processor_is_not_used_on_another(monkeypatch):
    from tictacflow.kernels import loading, native

    ir = loading.current_ir(loading.UNITS[0])
    assert native.is_cached(ir)
    monkeypatch.setattr(native.llvm, "get_host_cpu_name", lambda: "another")
    assert not native.is_cached(ir)
