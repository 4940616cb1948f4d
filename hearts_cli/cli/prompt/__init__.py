"""The table prompt."""
