"""What `vectors.py` becomes in a kernel: LLVM's vectors, which it fits to any processor."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from tictacflow.kernels import vectors

_WORD = ir.IntType(64)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, length: int) -> None:
        self.dtype, self.length = dtype, length
        super().__init__(f"Vector({dtype}, {length})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        lane = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.VectorType(lane, kind.length))


def _address(context: Any, builder: Any, signature: Any, values: Any, kind: _VectorType) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    first = builder.gep(array.data, [values[1]], inbounds=True)
    return builder.bitcast(first, context.get_value_type(kind).as_pointer())


def _read(_typing: object, array: Any, _start: object, length: Any) -> object:
    kind = _VectorType(array.dtype, length.literal_value)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> object:
        return builder.load(_address(context, builder, signature, values, kind), align=1)

    return kind(array, types.int64, length), emit


def _write(_typing: object, array: Any, _start: object, kind: Any) -> object:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> object:
        builder.store(values[2], _address(context, builder, signature, values, kind), align=1)
        return context.get_dummy_value()

    return (types.void(array, types.int64, kind), emit) if kind.dtype == array.dtype else None


def _operands(context: Any, builder: Any, signature: Any, values: Any) -> tuple[Any, Any]:
    """Return two vectors, of which the second may be a number spread over all the lanes."""
    (kind, other_kind), (vector, other) = signature.args, values
    if other_kind == kind:
        return vector, other
    number = context.cast(builder, other, other_kind, kind.dtype)
    first = builder.insert_element(vector.type(None), number, cgutils.int32_t(0))
    return vector, builder.shuffle_vector(
        first, first, ir.VectorType(cgutils.int32_t, kind.length)(None)
    )


def _define_operator(functions: list[Any], on_integers: str, on_floats: str) -> None:
    def result(kind: Any, _other: object) -> object:
        return kind if isinstance(kind, _VectorType) else None

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> object:
        name = on_floats if signature.return_type.dtype in types.real_domain else on_integers
        return getattr(builder, name)(*_operands(context, builder, signature, values))

    for function in functions:
        type_callable(function)(lambda _context: result)
        lower_builtin(function, _VectorType, types.Any)(emit)


def _choosing(comparison: str) -> Callable[..., object]:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> object:
        is_float = signature.return_type.dtype in types.real_domain
        compare = builder.fcmp_ordered if is_float else builder.icmp_signed
        vector, other = _operands(context, builder, signature, values)
        return builder.select(compare(comparison, vector, other), vector, other)

    return lambda _typing, kind, other: (kind(kind, other), emit)


def _reducing(operation: str) -> Callable[..., object]:
    def emit(_context: object, builder: Any, _signature: object, values: Any) -> object:
        shape = values[0].type
        name = f"llvm.vector.reduce.{operation}.v{shape.count}{shape.element}"
        reduce = builder.module.declare_intrinsic(
            name, fnty=ir.FunctionType(shape.element, [shape])
        )
        return builder.sext(builder.call(reduce, values), _WORD)

    return lambda _typing, kind: (types.int64(kind), emit)


def _saturated_sum(_typing: object, kind: Any, _other: object) -> object:
    def emit(_context: object, builder: Any, _signature: object, values: Any) -> object:
        shape = values[0].type
        name = f"llvm.sadd.sat.v{shape.count}{shape.element}"
        add = builder.module.declare_intrinsic(name, fnty=ir.FunctionType(shape, [shape, shape]))
        return builder.call(add, values)

    return kind(kind, kind), emit


def _paired_products(_typing: object, kind: Any, _other: object) -> object:
    """Processors have one instruction for this, which LLVM knows by this very form."""

    def emit(_context: object, builder: Any, _signature: object, values: Any) -> object:
        wide, half = (ir.VectorType(cgutils.int32_t, kind.length // parts) for parts in (1, 2))
        products = builder.mul(*(builder.sext(vector, wide) for vector in values))
        lanes = (half(list(range(first, kind.length, 2))) for first in range(2))
        return builder.add(*(builder.shuffle_vector(products, products, it) for it in lanes))

    return _VectorType(types.int32, kind.length // 2)(kind, kind), emit


def _equal_lanes(_typing: object, kind: Any, other: Any) -> object:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> object:
        equal = builder.icmp_signed("==", *_operands(context, builder, signature, values))
        return builder.zext(builder.bitcast(equal, ir.IntType(kind.length)), _WORD)

    return types.int64(kind, other), emit


_define_operator([operator.add, operator.iadd], "add", "fadd")
_define_operator([operator.sub, operator.isub], "sub", "fsub")
_define_operator([operator.mul, operator.imul], "mul", "fmul")
_define_operator([operator.and_, operator.iand], "and_", "and_")

VECTOR_INSTRUCTIONS: dict[object, object] = {
    vectors.read: intrinsic(prefer_literal=True)(_read),
    vectors.write: intrinsic(_write),
    vectors.maximum: intrinsic(_choosing(">")),
    vectors.minimum: intrinsic(_choosing("<")),
    vectors.largest: intrinsic(_reducing("smax")),
    vectors.added_up: intrinsic(_reducing("add")),
    vectors.saturated_sum: intrinsic(_saturated_sum),
    vectors.paired_products: intrinsic(_paired_products),
    vectors.equal_lanes: intrinsic(_equal_lanes),
}
