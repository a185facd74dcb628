"""Splits against a plain statement of the rule, ties included, and big hands against the step limits."""

import random
from collections import Counter
from functools import cache

import pytest

import shedding
from shedding.model import limits
from shedding.runtime.fast import splitting
from shedding.runtime.forms import find
from shedding.runtime.search import Search
from shedding.runtime.shapes import independent_forms
from shedding.runtime.state import FUEL

SET, RUN = "3 or more of a rank", "3 or more in sequence, one suit"
SHAPES = {
    "melds": f"shape run = {RUN}\nshape set = {SET}\nshape it = run or set",
    "round the corner": f"shape run = {RUN}, within [2 to 7, 2 to 7]\nshape set = {SET}\nshape it = set or run",
    "the whole circle": "shape it = 6 in sequence, within [2 to 7, 2 to 7]",
    "a winding track": "shape it = 2 or more in sequence, one suit, within [4, 2, 3, 4, 7, 2]",
    "short": "shape run = 2 or more in sequence\nshape twins = 2 to 3 of a rank, one suit\nshape it = run or twins",
    "stairs": "shape stair = 2 or more in sequence of 2 of a rank\nshape four = 4 of a rank\nshape it = stair or four",
    "singles": f"shape one = 1 or more of a rank, within [3, 5]\nshape run = {RUN}\nshape it = one or run",
    "one name for two": f"shape it = {SET} or {RUN}",
    "else among sequences": f"shape run = {RUN}\nshape straight = 2 to 4 in sequence\nshape it = run else straight",
    "for": "shape it = n of a rank for n in [3, 2]",
    "a condition": f"shape it = {SET} or {RUN} where count(cards where it is wild) <= 1",
    "a sum": "shape it = 3 of a rank + 2 of a rank",
    "else": "shape run = 3 in sequence\nshape flush = 3 of a suit\nshape it = run else flush",
}
DECKS = [
    "copies 3",
    "copies 2; unsuited BJ RJ; copies 2 of BJ RJ; wild BJ RJ",
    "copies 2; unsuited BJ RJ; copies 3 of BJ RJ; wild 3 BJ",
    "wild 2 7H",
]
POINTS = ["others = 1", "2 = -2, 3 = 20, 4 = -3, 5 = 0, 7 = 2, others = 5", "2 = 0, 3 = -1, others = 3"]


def plain_split(program, hand):
    """Take the lowest card. Leave out its copies, unless a group that starts with it does strictly better."""
    shape, deck, points = program.split_shape, program.game.deck, program.points
    forms = independent_forms(shape._form)
    groups = [each for form in forms for each in find(form, Search(deck, hand, False, shape._span), None)]
    needs = {card: [(each, Counter(each)) for each in groups if min(each) == card] for card in hand}

    @cache
    def best(cards):
        if not cards:
            return (0, 0), ()
        held, answer = Counter(cards), best(tuple(card for card in cards if card != cards[0]))
        for group, need in needs[cards[0]]:
            if need <= held:
                (value, count), others = best(tuple((held - need).elements()))
                score = value + sum(points[card] for card in group), count + len(group)
                if score > answer[0]:
                    answer = score, (group, *others)
        return answer

    chosen = best(hand)[1]
    return chosen, tuple((Counter(hand) - Counter(card for group in chosen for card in group)).elements())


def spelt(split):
    return [(tuple(group), group.faces, group.shape, group.rank) for group in split[0]], split[1]


def split_and_steps(program, hand):
    state = [limits.LIST_STEPS] * (FUEL + 1)
    return spelt(program.split_shape.split(state, hand, program.points)), limits.LIST_STEPS - state[FUEL]


@pytest.mark.sweep
@pytest.mark.parametrize("way", ["as it comes", "always choosing"])
@pytest.mark.parametrize("shape", SHAPES)
def test_a_split_is_the_plain_rule_s_own(tiny, monkeypatch, shape, way):
    if way == "always choosing":
        monkeypatch.setattr(splitting, "_STEPS_TO_TRY_ALL", 0)
        monkeypatch.setattr(splitting, "_MOST_TO_LIST", 0)
    groups = 0
    for deck in DECKS:
        for points in POINTS:
            rules = f"points {points}\n{SHAPES[shape]}\nscore points(unmatched(hand, it)), lowest wins\nmove wait {{ }}"
            program = tiny(rules, f"ranks 2 3 4 5 6 7; suits C D H; {deck}")._program
            pack, wild = program.game.deck.pack, program.game.deck.wild
            chance = random.Random(shape + way + deck + points)
            for size in (4, 7, 9, 10):
                wilds = chance.sample([card for card in pack if card in wild], chance.randint(0, 3) if wild else 0)
                hand = tuple(sorted(wilds + chance.sample([c for c in pack if c not in wild], size - len(wilds))))
                expected = spelt(plain_split(program, hand))
                assert split_and_steps(program, hand)[0] == expected, (deck, points, program.game.deck.text(hand))
                groups += len(expected[0])
    assert groups >= 10


FOUR_JOKERS = "use jokers-wild\namend deck { copies 2; copies 2 of BJ RJ }"
BIG_GAMES = {
    "four jokers": FOUR_JOKERS,
    "round the corner": f"{FOUR_JOKERS}\nset ace = around",
    "wild twos": f"{FOUR_JOKERS}\namend deck {{ wild 2 }}",
}


@cache
def gin(text):
    return shedding.loads(f'game "Big Gin" extends gin-rummy\n{text}\nset max_deadwood = 100')


@pytest.mark.slow
@pytest.mark.parametrize("holder", [0, 1])
@pytest.mark.parametrize("name", BIG_GAMES)
def test_25_cards_with_every_joker_play_to_the_score(name, holder):
    rules = gin(BIG_GAMES[name])
    pack = [str(card) for card in rules.deck]
    dealt = random.Random(name).sample(pack[:-4], 47)
    zones = {f"hand[{holder}]": dealt[:21] + pack[-4:], f"hand[{1 - holder}]": dealt[21:46], "discards": dealt[46:]}
    game, greedy = rules.position(2, zones, seed=1), shedding.bot("greedy", seed=1)
    game.play("take")
    assert {move.name for move in game.legal_moves()} == {"discard", "knock"}
    game.play(greedy.choose(game.view(0)))
    assert game.history[-1].name == "knock"
    while not game.is_over:
        game.play(greedy.choose(game.view(1)))
    assert game.result.reason in ("knock", "gin")
    assert max(game.result.scores) > 0
    assert shedding.restore(game.save()).zones() == game.zones()


def test_a_big_hand_leaves_what_no_meld_can_take():
    # Each high card takes two jokers, so the cheapest is left. The low cards are in sets.
    sets = [rank + suit for rank in "A234" for suit in "CDHSC"]
    program = gin(FOUR_JOKERS + "\namend points K = 12")._program
    deck = program.game.deck
    hand = tuple(sorted(map(deck.find_card, [*sets, "KC", "QD", "9H", "BJ", "BJ", "RJ", "RJ"])))
    (_, left), _ = split_and_steps(program, hand)
    assert deck.text(left) == "9H"


def test_a_split_costs_the_same_when_it_is_remembered():
    program = shedding.loads(f'game "Fresh Gin" extends gin-rummy\n{FOUR_JOKERS}')._program
    pack = program.game.deck.pack
    for hand in (pack[:84:4] + pack[-4:], pack[:104:2]):
        first = split_and_steps(program, hand)
        assert first[1] > 1000
        assert split_and_steps(program, hand) == first


def test_a_split_that_is_too_hard_stops_at_the_limit(tiny):
    text = 'points others = 1\nshape it = 12 of a rank\nmove count_up { say "{reveal(count(unmatched(hand, it)))}" }'
    suits = " ".join("BCDEFGHILMNOPRSUVWXYZ")
    rules = tiny(text, f"ranks 2 3; suits {suits}; unsuited BJ; copies 4 of BJ; wild BJ")
    game = rules.position(2, {"hand[0]": list(rules.deck)}, seed=1)
    with pytest.raises(shedding.RulesError, match="limit of 1,000,000 steps"):
        game.play("count_up")
