"""Putting a game before people: the `Narrator`, the `Table`, and the template for translators."""
