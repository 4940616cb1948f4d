"""A question, to a topic, to an answer from the rules and the game."""
