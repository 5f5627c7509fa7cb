"""Finishes a unit's IR for this processor, and keeps the machine code for the next run."""

import ctypes
import hashlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import llvmlite
from llvmlite import binding as llvm

from tictacflow._files import write_atomically
from tictacflow._folders import cache_folder

_CHECKSUM_BYTES = hashlib.sha256().digest_size

_engines: list[Any] = []  # Each owns the memory that its code runs in.


def link(ir: str, arguments: Mapping[str, int]) -> dict[str, Callable[..., float]]:
    """Return the entries of some IR as functions, given how many arguments each takes."""
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    triple, processor, features = llvm.get_process_triple(), llvm.get_host_cpu_name(), _features()
    machine = llvm.Target.from_triple(triple).create_target_machine(
        processor, features, opt=2, codemodel="jitdefault", jit=True
    )
    key = f"{llvmlite.__version__} {triple} {processor} {features} {ir}"
    code = _cached(hashlib.sha256(key.encode()).hexdigest()[:24], lambda: emit(ir, machine))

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


def _cached(key: str, make: Callable[[], bytes]) -> bytes:
    """Return the code that is cached under a key. If it is missing or damaged, make it again."""
    path = cache_folder() / "kernels" / f"{key}.bin"
    with suppress(OSError):
        data = path.read_bytes()
        if data[:_CHECKSUM_BYTES] == _checksum(key, data[_CHECKSUM_BYTES:]):
            return data[_CHECKSUM_BYTES:]
    code = make()
    with suppress(OSError):  # Without a cache, each run only takes a moment longer.
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, _checksum(key, code) + code)
    return code


def _checksum(key: str, code: bytes) -> bytes:
    return hashlib.sha256(key.encode() + code).digest()


def _features() -> str:
    try:
        return str(llvm.get_host_cpu_features().flatten())
    except RuntimeError:  # Some systems don't tell, and then the processor's name must do.
        return ""
