"""What the compiled loops over many cases share: their decorator, and a hint to fetch memory early.

They release the interpreter's lock, so threads can share a search. Their indexes are unsigned where it
matters, which spares the compiler its check for negative ones.
"""

from typing import Any

import numba
from llvmlite import ir
from numba.core.cgutils import get_or_insert_function
from numba.extending import intrinsic

compiled = numba.njit(cache=True, nogil=True, fastmath={"nnan", "nsz"})

# The arguments of LLVM's prefetch, after the address.
_FOR_READING = 0
_KEEP_IN_EVERY_CACHE = 3
_AS_DATA = 1


def _prefetch(typing_context: Any, address: Any) -> Any:
    """In a compiled loop, take a memory address and start loading it into the cache. Return nothing.

    The processor cannot guess which rows come next, and waiting for them triples the time.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        integer = ir.IntType(32)
        pointer = ir.IntType(8).as_pointer()
        function_type = ir.FunctionType(ir.VoidType(), [pointer, integer, integer, integer])
        function = get_or_insert_function(builder.module, function_type, "llvm.prefetch.p0")  # type: ignore[no-untyped-call]
        target = builder.inttoptr(arguments[0], pointer)
        builder.call(
            function, [target, integer(_FOR_READING), integer(_KEEP_IN_EVERY_CACHE), integer(_AS_DATA)]
        )
        return context.get_dummy_value()

    return numba.void(numba.int64), generate


prefetch: Any = intrinsic(_prefetch)
