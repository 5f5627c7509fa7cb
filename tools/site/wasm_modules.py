"""Finishes the kernels' IR as WebAssembly, for the site."""

import re
from pathlib import Path

from llvmlite import binding as llvm

from tictacflow.kernels.loading import UNITS, current_ir, entries_of
from tictacflow.kernels.native import emit

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,-reference-types,-multivalue"
# The page makes no long solves, and LLVM can't give WebAssembly that unit's masks of 64 lanes.
_PAGE_UNITS = [unit for unit in UNITS if "blocking" not in unit]


def write_modules(folder: Path) -> None:
    """Write a `.wasm` file for each unit. Under Pyodide they must lie beside `kernels/wasm.py`."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine("generic", _FEATURES, opt=3)
    folder.mkdir(parents=True, exist_ok=True)
    for unit in _PAGE_UNITS:
        ir = current_ir(unit)
        for name in (function.__name__ for function in entries_of(unit)):
            heading = rf"(define .* @{name}\(.*) \{{"
            ir = re.sub(heading, rf'\1 "wasm-export-name"="{name}" {{', ir)
        (folder / f"{unit}.wasm").write_bytes(emit(ir, machine))
