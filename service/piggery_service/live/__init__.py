"""Following a match or a player as it changes, by long poll or by stream."""
