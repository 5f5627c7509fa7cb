"""Finishes a unit's IR for this processor, and keeps the machine code for the next run."""

import ctypes
import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
from llvmlite import binding as llvm

from tictacflow.support.files import write_atomically
from tictacflow.support.folders import cache_folder

_CHECKSUM_BYTES = hashlib.sha256().digest_size

_engines: list[Any] = []  # Each owns the memory that its code runs in.


def link(ir: str, arguments: Mapping[str, int]) -> dict[str, Callable[..., float]]:
    """Return the entries of some IR as functions, given how many arguments each takes."""
    machine, path = _machine(), _cache_path(ir)
    code = _read(path)
    if code is None:
        code = emit(ir, machine)
        with suppress(OSError):  # Without a cache, each run only takes a moment longer.
            path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(path, _checksum(path, code) + code)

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
    return _read(_cache_path(ir)) is not None


def _machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        llvm.get_host_cpu_name(), _features(), opt=2, codemodel="jitdefault", jit=True
    )


def _cache_path(ir: str) -> Path:
    system = llvmlite.__version__, llvm.get_process_triple(), llvm.get_host_cpu_name(), _features()
    key = hashlib.sha256(f"{system} {ir}".encode()).hexdigest()
    return cache_folder() / "kernels" / f"{key[:24]}.bin"


def _read(path: Path) -> bytes | None:
    with suppress(OSError):
        data = path.read_bytes()
        if data[:_CHECKSUM_BYTES] == _checksum(path, data[_CHECKSUM_BYTES:]):
            return data[_CHECKSUM_BYTES:]
    return None


def _checksum(path: Path, code: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + code).digest()


def _features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # Some systems don't tell, and then the processor's name must do.
        return ""
