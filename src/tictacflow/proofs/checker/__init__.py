"""Checks a proof that `solve --proof` wrote. `docs/proofs.md` describes the format.

This shares no code with the solver, and searches for nothing. To trust a result, read the three
files here and the rules in `core`. The *player* is whoever follows a strategy, and the *opponent*
may do anything.
"""

from tictacflow.proofs.checker.reading import FORMAT, ProofError
from tictacflow.proofs.checker.steps import MAX_STEPS, check
