"""The strategy behind a value, written out as a proof. `docs/proofs.md` describes the format."""
