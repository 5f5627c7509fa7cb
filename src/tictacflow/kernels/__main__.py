"""Makes the kernels ready ahead of their first use, as `make` does after installing."""

from tictacflow.kernels.loading import UNITS, load, lower_stale

lower_stale(*UNITS)
for unit in UNITS:
    load(unit)
