"""How compiled code tells an array that remembers other rules from a classic one.

Its type tells, when a function is compiled for it. But Numba may also pass it to code that was
compiled for classic arrays, so each call looks at the Python object too.
"""

# mypy: allow-subclassing-any, allow-untyped-decorators

import struct
from typing import Any

import llvmlite.binding
import numpy as np
from llvmlite import ir
from numba import typeof, types
from numba.core import cgutils
from numba.extending import (
    intrinsic,
    lower_cast,
    models,
    overload_classmethod,
    register_model,
    typeof_impl,
)

from minesweeper._ruled import RuledArray

_CLASS_SYMBOL = "minesweeper_ruled_array"  # linked by name, so that compiled code can be cached
_CLASS_OFFSET = object.__basicsize__ - struct.calcsize("P")  # an object's header ends in its class

llvmlite.binding.add_symbol(_CLASS_SYMBOL, id(RuledArray))

# Numba caches this type by dtype and layout alone, and then takes it for classic arrays too.
RuledArray._numba_type_ = property(lambda array: typeof(np.asarray(array)))  # type: ignore[attr-defined]


class RuledArrayType(types.Array):
    """Numba's type for a `RuledArray`: an array like any other, but our functions refuse it."""

    def __init__(self, plain: Any) -> None:
        name = f"ruled {plain.name}"
        super().__init__(
            plain.dtype, plain.ndim, plain.layout, not plain.mutable, name, plain.aligned
        )

    def copy(self, *args: Any, **changes: Any) -> Any:
        """Numba derives the types of slices and copies from this."""
        return RuledArrayType(super().copy(*args, **changes))

    def can_convert_to(self, context: Any, other: Any) -> Any:
        """Whether a declared signature takes it. The call then looks up the plain type."""
        context.install_possible_conversions([super().copy()], [other])
        return super().can_convert_to(context, other)

    def unify(self, context: Any, other: Any) -> Any:
        """The type of a variable that may hold either."""
        plain = super().unify(context, other)
        return None if plain is None else RuledArrayType(plain)


register_model(RuledArrayType)(models.ArrayModel)


@typeof_impl.register(RuledArray)
def _typeof_ruled(array: RuledArray, context: Any) -> Any:
    return RuledArrayType(typeof_impl(np.asarray(array), context))


@overload_classmethod(RuledArrayType, "_allocate", strict=False)
def _allocate_ruled(cls: Any, size: Any, alignment: Any) -> Any:
    """Numba's array types do not inherit their allocator."""
    return lambda cls, size, alignment: types.Array._allocate(size, alignment)


@lower_cast(RuledArrayType, types.Array)
@lower_cast(types.Array, RuledArrayType)
@lower_cast(RuledArrayType, RuledArrayType)
def _cast_ruled(context: Any, builder: Any, source: Any, target: Any, array: Any) -> Any:
    return array


def lower_is_ruled(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    """Emit the code of `is_ruled`."""
    ruled_class = builder.module.globals.get(_CLASS_SYMBOL)
    if ruled_class is None:
        ruled_class = ir.GlobalVariable(builder.module, ir.IntType(8), _CLASS_SYMBOL)
    parent = context.make_array(kind)(context, builder, array).parent
    parent = builder.bitcast(parent, ruled_class.type)
    # An array made in compiled code has no parent. Any other object will do in its place.
    owner = builder.select(cgutils.is_null(builder, parent), ruled_class, parent)
    field = cgutils.pointer_add(builder, owner, _CLASS_OFFSET, ruled_class.type.as_pointer())
    return builder.icmp_unsigned("==", builder.load(field), ruled_class)


@intrinsic
def is_ruled(typing: Any, array: Any) -> Any:
    """Whether an array is a `RuledArray` that came from Python, or a slice of one."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return lower_is_ruled(context, builder, array, values[0])

    return types.boolean(array), lower
