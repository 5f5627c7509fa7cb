"""Finds classes under the names that their modules once had, which users' pickles still hold."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_MOVED = {
    "_errors": "support.errors",
    "_grid": "core.cells",
    "computer": "coach",
    "computer.analysis": "coach",
    "computer.levels": "coach",
    "game": "core",
    "match": "core.match",
    "outcome": "core",
    "position": "core",
    "review": "coach.verdict",
    "rules": "core",
    "swap2": "core",
}
_NEW_NAMES = {f"tictacflow.{old}": f"tictacflow.{new}" for old, new in _MOVED.items()}


class MovedModules:
    """An import hook, which answers for an old name with the module that has its classes now."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """Claim only the old names."""
        return ModuleSpec(name, self) if name in _NEW_NAMES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Let Python make a blank module, which the next step replaces."""

    def exec_module(self, module: ModuleType) -> None:
        """Put the new module in the old one's place."""
        sys.modules[module.__name__] = import_module(_NEW_NAMES[module.__name__])
