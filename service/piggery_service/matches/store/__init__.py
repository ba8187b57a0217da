"""How matches, their logs and each player's lists of matches are laid out in Redis."""
