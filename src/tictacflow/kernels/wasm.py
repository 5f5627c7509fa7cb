"""Links the kernels as WebAssembly under Pyodide. The site's build writes their modules.

A module shares Pyodide's memory and table of functions, so Python's records and callbacks work in
it just as they do in native code. It needs no linker, because kernels have no static data.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path

from tictacflow.kernels.memory import Array, address_of, allocate_array

_STACK_BYTES = 1 << 20

_stacks: list[Array] = []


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
