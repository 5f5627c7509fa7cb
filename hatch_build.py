"""Lowers the kernels whenever the package is built, so that no user waits for Numba."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class LowerKernels(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, str(Path(self.root, "src")))
        from tictacflow.kernels.loading import UNITS, lower_stale

        lower_stale(*UNITS)
