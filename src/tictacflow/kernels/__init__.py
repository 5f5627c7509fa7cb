"""Kernels: the hot loops of the solver and the engine, written in Python and run as machine code.

1. When the package is built, `lowering` has Numba turn them into LLVM IR that suits any processor.
2. On first use, `native` finishes that IR for this processor, and caches the machine code.
   For the page, the site's build finishes it as WebAssembly, which `wasm` links.
3. `loading` checks that the IR was made from the source as it is now, and makes it again if not.

`vectors` lets a kernel work on a whole row of numbers at once.

So playing needs neither Numba nor NumPy. `docs/kernels.md` says what a kernel may contain.
"""

from tictacflow.kernels.intrinsics import (
    Question,
    ask,
    count_bits,
    int64,
    lowest_bit,
    prefetch_word,
    words_at,
)
from tictacflow.kernels.loading import entry, inlined, kernel, load
from tictacflow.kernels.memory import (
    Array,
    address_of,
    allocate,
    allocate_array,
    fill,
    record,
    size_of,
)
