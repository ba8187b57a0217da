"""Players that work for any game, and the running of a bot's turn."""
