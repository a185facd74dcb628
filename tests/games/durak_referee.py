"""Throw-in durak in plain Python. Cards are text, such as 10H; the stock is drawn from its end."""

RANKS = ["6", "7", "8", "9", "10", "J", "Q", "K", "A"]


def height(card):
    return RANKS.index(card[:-1])


class Referee:
    def __init__(self, hands, stock, trumps, last_fool=None, limit=6, neighbours_only=False):
        self.hands, self.stock, self.trumps = hands, stock, trumps
        self.limit, self.neighbours_only = limit, neighbours_only
        self.playing = list(range(len(hands)))
        self.places = [None] * len(hands)
        held = [(height(card), seat) for seat, hand in enumerate(hands) for card in hand if card[-1] == trumps]
        self.start_bout(min(held, default=(0, 0))[1] if last_fool is None else last_fool + 1)

    def clockwise_from(self, seat):
        return sorted(self.playing, key=lambda other: (other - seat) % len(self.hands))

    def start_bout(self, seat):
        attacker, self.defender, *others = self.clockwise_from(seat)
        self.attackers = [attacker, *others]
        self.most = min(self.limit, len(self.hands[self.defender]))
        self.attacks, self.defences, self.gave_up = [], [], False
        self.waiting = [attacker]

    @property
    def to_move(self):
        return self.waiting[0] if self.waiting else None

    def beats(self, card, attack):
        if card[-1] == attack[-1]:
            return height(card) > height(attack)
        return card[-1] == self.trumps

    def legal(self):
        hand = self.hands[self.to_move]
        if not self.attacks:
            return {f"attack {card}" for card in hand}
        if self.to_move == self.defender:
            return {"take"} | {f"defend {card}" for card in hand if self.beats(card, self.attacks[-1])}
        shown = {height(card) for card in self.attacks + self.defences}
        return {"decline"} | {f"throw_in {card}" for card in hand if height(card) in shown}

    def play(self, text):
        name, _, card = text.partition(" ")
        seat = self.waiting.pop(0)
        if card:
            self.hands[seat].remove(card)
            (self.defences if name == "defend" else self.attacks).append(card)
        self.gave_up |= name == "take"
        if name in ("attack", "throw_in") and not self.gave_up:
            self.waiting = [self.defender]
        elif name != "decline":
            allowed = self.attackers[:2] if self.neighbours_only else self.attackers
            self.waiting = [each for each in allowed if self.hands[each] and len(self.attacks) < self.most]
        if not self.waiting:
            self.end_bout()

    def end_bout(self):
        if self.gave_up:
            self.hands[self.defender] += self.attacks + self.defences
        for seat in [*self.attackers, self.defender]:
            while self.stock and len(self.hands[seat]) < 6:
                self.hands[seat].append(self.stock.pop())
        place = len(self.hands) - len(self.playing) + 1
        for seat in self.playing:
            if not self.hands[seat]:
                self.places[seat] = place
        self.playing = [seat for seat in self.playing if self.hands[seat]]
        if len(self.playing) > 1:
            self.start_bout(self.defender + self.gave_up)
        elif self.playing:
            self.places[self.playing[0]] = len(self.hands)
