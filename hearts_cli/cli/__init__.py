"""The commands, their views and the table prompt."""
