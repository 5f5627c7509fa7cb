"""What each function of `intrinsics.py` becomes in a kernel. Only lowering imports this."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tictacflow.kernels import intrinsics

_WORD = ir.IntType(64)


def _on_words(result: Any, emit: Callable[..., Any]) -> Any:
    """Define an intrinsic of one 64-bit integer."""

    def define(_typing: object, _word: object) -> object:
        return result(types.int64), lambda _, builder, __, values: emit(builder, *values)

    return intrinsic(define)


def _ask(builder: Any, address: Any) -> Any:
    question = builder.inttoptr(address, ir.FunctionType(cgutils.int32_t, []).as_pointer())
    return builder.icmp_signed("!=", builder.call(question, []), cgutils.int32_t(0))


def _prefetch_word(_typing: object, _address: object, _index: object) -> object:
    def emit(context: Any, builder: Any, _signature: object, values: Any) -> object:
        address = builder.add(values[0], builder.mul(values[1], _WORD(8)))
        to_read, into_every_cache, as_data = map(cgutils.int32_t, (0, 3, 1))
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        prefetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        pointer = builder.inttoptr(address, cgutils.voidptr_t)
        builder.call(prefetch, [pointer, to_read, into_every_cache, as_data])
        return context.get_dummy_value()

    return types.void(types.int64, types.int64), emit


INSTRUCTIONS: dict[object, object] = {
    intrinsics.int64: types.int64,
    intrinsics.count_bits: _on_words(types.int64, lambda builder, bits: builder.ctpop(bits)),
    intrinsics.lowest_bit: _on_words(
        types.int64, lambda builder, bits: builder.cttz(bits, cgutils.true_bit)
    ),
    intrinsics.words_at: _on_words(
        types.CPointer(types.int64),
        lambda builder, address: builder.inttoptr(address, _WORD.as_pointer()),
    ),
    intrinsics.ask: _on_words(types.boolean, _ask),
    intrinsics.prefetch_word: intrinsic(_prefetch_word),
}
