"""The verifiable log: envelopes, the Merkle tree and signed checkpoints."""
