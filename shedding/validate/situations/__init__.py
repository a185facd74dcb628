"""Positions made to order, and the search among them for those in which two rule sets part."""
