"""A flat game to typed rules."""
