"""Typed questions to a game, answered as data by the judge and the replay."""
