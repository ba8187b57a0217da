"""Bringing what earlier releases stored up to the current format. No other code knows an earlier release."""
