"""Typed rules to Python functions."""
