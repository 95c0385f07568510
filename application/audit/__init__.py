"""The audit log: queries, replay, proofs, exports and erasure, straight from the events."""
