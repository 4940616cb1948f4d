"""Questions about the game: a grammar that accounts for every word, and the engine's answers in sentences."""
