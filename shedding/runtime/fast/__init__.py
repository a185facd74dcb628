"""Table-driven shortcuts, which only compiled rules use."""
