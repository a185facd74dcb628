"""Facts about typed rules. Each analysis reads nodes and gives plain answers; none changes the rules."""
