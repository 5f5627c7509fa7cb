"""Finishes a unit's IR for this processor, and keeps the machine code for the next run."""

import ctypes
import hashlib
from collections.abc import Callable, Mapping
from typing import Any

import llvmlite
from llvmlite import binding as llvm

from tictacflow.support import cache

_engines: list[Any] = []  # Each owns the memory that its code runs in.


def link(ir: str, arguments: Mapping[str, int]) -> dict[str, Callable[..., float]]:
    """Return the entries of some IR as functions, given how many arguments each takes."""
    machine, name = _machine(), _cache_name(ir)
    code = bytes(cache.load(name) or b"")
    if not code:
        code = emit(ir, machine)
        cache.save(name, code)

    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(code))
    engine.finalize_object()
    _engines.append(engine)
    return {
        name: ctypes.CFUNCTYPE(*[ctypes.c_double] * (1 + count))(engine.get_function_address(name))
        for name, count in arguments.items()
    }


def emit(ir: str, machine: Any) -> bytes:
    """Return the object file that some IR makes for an LLVM target machine."""
    module = llvm.parse_assembly(ir)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    return bytes(machine.emit_object(module))


def is_cached(ir: str) -> bool:
    """Tell whether the machine code for some IR is on disk, and sound."""
    return cache.load(_cache_name(ir)) is not None


def _machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        llvm.get_host_cpu_name(), _features(), opt=2, codemodel="jitdefault", jit=True
    )


def _cache_name(ir: str) -> str:
    system = llvmlite.__version__, llvm.get_process_triple(), llvm.get_host_cpu_name(), _features()
    key = hashlib.sha256(f"{system} {ir}".encode()).hexdigest()
    return f"kernels/{key[:24]}.bin"


def _features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # Some systems don't tell, and then the processor's name must do.
        return ""
