"""Three bots play a round of I'll Be Back, shown as a spectator sees it."""

import shedding

# The seed makes this example repeatable. A server should give none.
game = shedding.load("ill-be-back").new_game(players=3, seed=7)
bots = [shedding.bot("greedy", seed=seat) for seat in range(game.players)]
while (seat := game.to_move) is not None:
    game.play(bots[seat].choose(game.view(seat)))

for event in game.events(None):
    print(f"Seat {event.seat}: {event.text}" if event.kind in ("move", "say") else event.text)
assert game.result is not None
for seat, place in enumerate(game.result.places):
    print(f"Seat {seat} takes place {place}.")
