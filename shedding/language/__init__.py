"""Rule text to tree, to linked tree, to typed rules; and back to text."""
