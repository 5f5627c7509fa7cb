"""Proofs as files: `writer` makes one with the solver, and `checker` verifies it without."""
