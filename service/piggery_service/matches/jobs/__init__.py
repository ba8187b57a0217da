"""What happens to a match without a request: bots' turns, clocks, packing and expiry."""
