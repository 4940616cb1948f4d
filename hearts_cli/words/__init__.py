"""The sentences that front ends share, made from the engine's data."""
