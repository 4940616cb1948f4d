"""A game: the session, the position between hands, and the one replay."""
