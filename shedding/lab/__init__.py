"""Measuring what rules do to play."""
