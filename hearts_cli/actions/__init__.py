"""Each change to a game: lock, judge, write, return what changed."""
