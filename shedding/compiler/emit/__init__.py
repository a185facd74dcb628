"""Live rules and plans to Python."""
