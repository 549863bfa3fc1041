"""Compiling the loops over many cases. They release the interpreter's lock, so threads can share a search.

Their indexes are unsigned where it matters, which spares the compiler its check for negative ones.
"""

from typing import Any

import numba
from llvmlite import ir
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

compiled = numba.njit(cache=True, nogil=True, fastmath={"nnan", "nsz"})


def _prefetch(typing_context: Any, address: Any) -> Any:
    """The processor cannot guess which rows come next, and waiting for them triples the time."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        number, pointer = ir.IntType(32), ir.IntType(8).as_pointer()
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        function = get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")  # type: ignore[no-untyped-call]
        builder.call(function, [builder.inttoptr(arguments[0], pointer), number(0), number(3), number(1)])
        return context.get_dummy_value()

    return numba.void(numba.int64), generate


prefetch: Any = intrinsic(_prefetch)
