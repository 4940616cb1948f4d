"""Reading an entry, finding the possible hands, scoring one, replaying a game."""
