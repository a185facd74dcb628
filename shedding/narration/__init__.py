"""A game in plain English, for the terminal and the playground."""
