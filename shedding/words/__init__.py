"""How a game is put to its players: its labels, accounts of moves, questions and rulebook. None of it affects play."""
