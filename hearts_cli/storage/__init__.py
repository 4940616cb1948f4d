"""Session files, the library of games, undo history and locking."""
