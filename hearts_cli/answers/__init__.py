"""A question, its topic, and an answer from the rules and the game."""
