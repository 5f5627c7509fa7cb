"""Makes the kernels ready ahead of their first use. `make` runs this, perhaps during a game."""

from filelock import FileLock

from tictacflow.kernels import loading

# These come first, as a player may be waiting for them.
_FOR_PLAYING = "tictacflow.engine.search", "tictacflow.solver.retrograde.induction"


def lower_once(unit: str) -> None:
    """Lower a unit, unless another process is doing so: then wait for that one."""
    with FileLock(f"{loading.ir_path(unit)}.lock"):
        if not loading.is_current(unit):
            from tictacflow.kernels import lowering

            lowering.write_ir(unit)


if __name__ == "__main__":
    for units in (_FOR_PLAYING, loading.UNITS):
        loading.lower_stale(*units)
        for each in units:
            loading.load(each)
