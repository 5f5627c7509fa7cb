"""The two facts by which the kernels tell the ways of vanishing apart."""

from tictacflow.core.rules import RuleSet
from tictacflow.support.errors import RulesError

_OLDEST_MARK = {
    None: (True, False),
    "flow": (True, False),
    "vanish": (False, False),
    "reuse": (False, True),
}


def oldest_mark(rules: RuleSet) -> tuple[bool, bool]:
    """Tell whether the mark that goes next still counts in a line, and whether its cell is free."""
    if rules.style not in _OLDEST_MARK:
        raise RulesError(f"the solver and the engine don't know how marks vanish in {rules}")
    return _OLDEST_MARK[rules.style]
