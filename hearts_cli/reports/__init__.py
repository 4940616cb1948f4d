"""Summaries, statistics and export formats."""
