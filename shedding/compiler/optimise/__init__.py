"""Passes that choose how rules will run. Each gives nodes or a plan, and none sees any Python."""
