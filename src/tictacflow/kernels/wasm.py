"""The kernels as WebAssembly: written when the site is built, and linked under Pyodide.

A module shares Pyodide's memory and table of functions, so Python's records and callbacks work in
it just as they do in native code. It needs no linker, because kernels have no static data.
"""

import re
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path

from tictacflow.kernels.loading import UNITS, current_ir, entries_of
from tictacflow.kernels.memory import Array, address_of, allocate_array

_TRIPLE = "wasm32-unknown-unknown"
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,-reference-types,-multivalue"
# The page makes no long solves, and LLVM can't give WebAssembly that unit's masks of 64 lanes.
_PAGE_UNITS = [unit for unit in UNITS if "blocking" not in unit]
_STACK_BYTES = 1 << 20

_stacks: list[Array] = []


def write_modules(folder: Path) -> None:
    """Write a `.wasm` file for each unit. Under Pyodide they must lie beside this file."""
    from llvmlite import binding as llvm

    from tictacflow.kernels.native import emit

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


def link(unit: str, arguments: Mapping[str, int]) -> dict[str, Callable[..., float]]:
    """Return the entries of a unit as functions. This runs only under Pyodide."""
    js, to_js = import_module("js"), import_module("pyodide.ffi").to_js
    runtime = import_module("pyodide_js")._module

    def as_object(**members: object) -> object:
        return to_js(members, dict_converter=js.Object.fromEntries)

    _stacks.append(stack := allocate_array("u1", _STACK_BYTES))
    top = js.WebAssembly.Global.new(
        as_object(value="i32", mutable=True), address_of(stack) + _STACK_BYTES
    )
    imports = as_object(
        __linear_memory=runtime.memory,
        __indirect_function_table=runtime.wasmTable,
        __stack_pointer=top,
    )
    code = Path(__file__).with_name(f"{unit}.wasm").read_bytes()
    module = js.WebAssembly.Module.new(to_js(code))
    exports = js.WebAssembly.Instance.new(module, as_object(env=imports)).exports
    return {name: getattr(exports, name) for name in arguments}
