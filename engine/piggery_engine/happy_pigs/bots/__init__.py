"""The three bots. All plan a turn the same way, and differ in how they judge a farm and pick an action."""
