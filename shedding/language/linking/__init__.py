"""Many files to one flat game."""
