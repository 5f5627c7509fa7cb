"""Two processor instructions that Numba has no words for. Only compiled code can call them."""

from collections.abc import Callable
from typing import Any, cast

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from tictacflow.engine.state import UNITS, Array


def _addresses(context: Any, builder: Any, signature: Any, rows: Any, element: Any) -> list[Any]:
    arrays = (
        context.make_array(kind)(context, builder, row)
        for kind, row in zip(signature.args, rows, strict=True)
    )
    return [builder.bitcast(array.data, element.as_pointer()) for array in arrays]


def _add_difference(_context: object, out: Any, base: Any, plus: Any, minus: Any) -> object:
    def emit(context: Any, builder: Any, signature: Any, rows: Any) -> object:
        vector = ir.VectorType(ir.IntType(16), 2 * UNITS)
        target, *sources = _addresses(context, builder, signature, rows, vector)
        first, second, third = (builder.load(source, align=2) for source in sources)
        builder.store(builder.add(first, builder.sub(second, third)), target, align=2)
        return context.get_dummy_value()

    return numba.void(out, base, plus, minus), emit


def _fetch_ahead(_context: object, row: Any) -> object:
    def emit(context: Any, builder: Any, signature: Any, rows: Any) -> object:
        (address,) = _addresses(context, builder, signature, rows, ir.IntType(8))
        to_read, into_every_cache, as_data = map(cgutils.int32_t, (0, 3, 1))
        kind = ir.FunctionType(ir.VoidType(), [address.type, *[cgutils.int32_t] * 3])
        instruction = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(instruction, [address, to_read, into_every_cache, as_data])
        return context.get_dummy_value()

    return numba.void(row), emit


# out = base + plus - minus, on whole rows of weights. LLVM won't vectorise the plain loop, since
# for all it knows the rows of one record overlap.
add_difference = cast("Callable[[Array, Array, Array, Array], None]", intrinsic(_add_difference))

# Starts to bring a row from memory, so that it is at hand when it is read.
fetch_ahead = cast("Callable[[Array], None]", intrinsic(_fetch_ahead))
