"""Rule sets behind the interfaces of other libraries. Each adapter needs its own extra."""
