"""Work that needs no request: bots' turns, clocks, expiry, deleted players and webhooks."""
