"""The typed rules, and what each built-in operation means."""
