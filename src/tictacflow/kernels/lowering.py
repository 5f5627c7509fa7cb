"""Turns a unit's Python into LLVM IR that needs nothing from Python, Numba or the system.

With the two files of instructions, this is all that relies on Numba's internals. So
`pyproject.toml` pins Numba to the versions that it was tested with.
"""

import os
import re
import sys
from inspect import get_annotations
from types import FunctionType
from typing import Any

from tictacflow.kernels import loading
from tictacflow.support.files import write_atomically

# The whole unit is optimised once, below, which is quicker than Numba's doing each function.
os.environ.update(NUMBA_OPT="0", NUMBA_CPU_NAME="generic", NUMBA_DISABLE_JIT="0")
os.environ.update(NUMBA_BOUNDSCHECK="0")
try:
    import numba
    import numba.cpython.slicing
    import numpy as np
except ImportError:
    sys.exit("that needs Numba, which the `test` extra installs")
from llvmlite import binding as llvm
from llvmlite import ir

from tictacflow.kernels.instructions import INSTRUCTIONS
from tictacflow.kernels.vector_instructions import VECTOR_INSTRUCTIONS

_DOUBLE, _WORD = ir.DoubleType(), ir.IntType(64)
# Loops are vectorised as for this processor. LLVM fits such vectors to any other.
_MODEL = "x86_64-unknown-linux-gnu", "x86-64-v3"
# Hints that the older LLVM of Intel Macs can't read.
_NEWER_SYNTAX = re.compile(
    r" (captures|initializes)\((?:[^()]|\([^()]*\))*\)| (samesign|nocreateundeforpoison)\b"
    r"|, (errnomem|target_mem\d): \w+|.*@llvm\.lifetime\..*"
)


def write_ir(unit: str) -> None:
    """Write a unit's IR, with its fingerprint. The unit's modules are of no use afterwards."""
    fingerprint = loading.fingerprint(unit)
    # No index counts from the end, so none need be tested for its sign.
    numba.cpython.slicing.fix_index = lambda _builder, index, _size: index
    compilers = _replace_kernels(unit)
    module = llvm.parse_assembly("")
    for function in loading.entries_of(unit):
        module.link_in(_with_c_interface(function, compilers[function]))
    exported = {function.__name__ for function in loading.entries_of(unit)}
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in exported:
            value.linkage = "internal"
    module = _optimised(module)
    _require_self_contained(module)
    text = _NEWER_SYNTAX.sub("", str(module))
    write_atomically(loading.ir_path(unit), f"{fingerprint}\n{text}".encode())


def _replace_kernels(unit: str) -> dict[object, Any]:
    """Make the names that kernels call stand for Numba's versions, and return those."""
    kernels = loading.kernels_of(unit)
    compilers = INSTRUCTIONS | VECTOR_INSTRUCTIONS
    for function in kernels:
        compilers[function] = numba.njit(
            function,
            forceinline=loading.inlines[function],
            error_model="numpy",  # Division raises nothing.
            no_cpython_wrapper=True,
            no_cfunc_wrapper=True,
            _nrt=False,  # No allocation, and no counting of references.
        )
    for function in kernels:
        for name, value in list(loading.globals_of(function)):
            if isinstance(value, FunctionType) and value in compilers:
                function.__globals__[name] = compilers[value]
    return compilers


def _with_c_interface(function: FunctionType, compiler: Any) -> Any:
    """Return a module in which an entry can be called by its own name, with doubles."""
    kinds = tuple(
        _numba_type(hint) for name, hint in get_annotations(function).items() if name != "return"
    )
    compiler.compile(kinds)
    compiled = compiler.overloads[kinds]
    context, result_kind = compiled.target_context, compiled.signature.return_type
    module = context.create_module(function.__name__)
    signature = ir.FunctionType(_DOUBLE, [_DOUBLE] * loading.count_doubles(function))
    wrapper = ir.Function(module, signature, function.__name__)
    builder, doubles = ir.IRBuilder(wrapper.append_basic_block()), iter(wrapper.args)
    arguments = [_argument(context, builder, kind, doubles) for kind in kinds]
    callee = context.declare_function(module, compiled.fndesc)
    _, result = context.call_conv.call_function(builder, callee, result_kind, kinds, arguments)
    if result_kind == numba.none:
        builder.ret(_DOUBLE(0))
    else:
        builder.ret(context.cast(builder, result, result_kind, numba.float64))
    linked = llvm.parse_assembly(compiled.library.get_llvm_str())
    linked.link_in(llvm.parse_assembly(str(module)))
    return linked


def _argument(context: Any, builder: Any, kind: Any, doubles: Any) -> Any:
    if kind == numba.float64:
        return next(doubles)
    word = builder.fptosi(next(doubles), _WORD)
    if kind == numba.int64:
        return word
    if not isinstance(kind, numba.types.Array):
        return builder.inttoptr(word, context.get_value_type(kind))
    array = context.make_array(kind)(context, builder)
    size = _WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
    data, length = builder.inttoptr(word, array.data.type), builder.fptosi(next(doubles), _WORD)
    context.populate_array(
        array, data=data, shape=[length], strides=[size], itemsize=size, meminfo=None
    )
    return array._getvalue()


def _numba_type(hint: Any) -> Any:
    if hasattr(hint, "__metadata__"):
        return numba.types.Array(_numba_type(hint.__metadata__[0]), 1, "C")
    if hasattr(hint, "fields"):
        fields = [(name, code, tuple(shape)) for name, (code, *shape) in hint.fields.items()]
        hint = np.dtype(fields, align=True)  # As C lays them out.
    return numba.from_dtype(np.dtype(hint))


def _optimised(module: Any) -> Any:
    llvm.initialize_all_targets()
    triple, processor = _MODEL
    machine = llvm.Target.from_triple(triple).create_target_machine(processor, opt=3)
    # A jump table would be static data, for which WebAssembly needs a linker.
    text = re.sub(r"(?m)^(define .*?)( !.*)? \{$", r'\1 "no-jump-tables"="true"\2 {', str(module))
    module = llvm.parse_assembly(text)
    module.triple, module.data_layout = triple, str(machine.target_data)
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = True
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return module


def _require_self_contained(module: Any) -> None:
    needs = [variable.name for variable in module.global_variables]
    needs += [f.name for f in module.functions if f.is_declaration and f.name[:5] != "llvm."]
    if needs:
        sys.exit(f"a kernel can't raise, allocate or call a library, but this one needs {needs}")
