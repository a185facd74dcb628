"""The promises to hosts, each held over every bundled game."""

import json
import pickle
import random
from collections import Counter
from functools import cache

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import shedding
from shedding.engine.rounds import Opening
from shedding.runtime import state as slots
from shedding.runtime.chance import Chance

MOVE_LIMIT = 90


@cache
def rules_of(name, mixed):
    rules = shedding.load(name)
    return shedding.load(name, use=shedding.house_rules(rules)) if mixed else rules


def playout(rules, players, seed):
    """The game at each decision of two rounds, and at their ends."""
    chance, game = random.Random(seed), rules.new_game(players, seed, MOVE_LIMIT)
    bots = [shedding.bot(name, seed) for name in ("greedy", "greedy", "random")]
    while True:
        yield game
        if not game.is_over:
            game.play(chance.choice(bots).choose(game.view(game.to_move)))
        elif game.round == 2 or game.match_over:
            return
        else:
            game = game.next_round()


def over_every_game(examples):
    """Runs `promise(steps, chance)` on seeded matches of each game, plain and with every house rule that fits."""

    def decorate(promise):
        @pytest.mark.parametrize("mixed", [False, True], ids=["plain", "house rules"])
        @pytest.mark.parametrize("name", shedding.variants())
        def test(name, mixed):
            rules = rules_of(name, mixed)

            @settings(max_examples=examples, deadline=None, derandomize=True, database=None, phases=[Phase.generate])
            @given(st.sampled_from(rules.players[:4]), st.integers(0, 10**6))
            def holds(players, seed):
                promise(playout(rules, players, seed), random.Random(seed))

            holds()

        return test

    return decorate


def any_seat(game, chance):
    return chance.choice([None, game.to_move, *range(game.players)])


def future(game, seed, moves=25):
    """Play on, noting all that the host can see."""
    chance, seen = random.Random(seed), []
    for _ in range(moves):
        if game.is_over and game.match_over:
            break
        game = game.next_round() if game.is_over else game
        game.play(chance.choice(game.legal_moves()))
        seen.append((game.history[-1:], game.zones(), game.to_move, game.result, game.totals))
    return seen


@pytest.mark.sweep
@over_every_game(2)
def test_saving_copying_pickling_and_undoing_never_change_the_future(steps, chance):
    for game in steps:
        if chance.random() < (0.3 if game.view(None).ask else 0.04):
            undone = game.copy()
            if not undone.is_over:
                undone.play(chance.choice(undone.legal_moves()))
                undone.events(0)
                undone.undo()
            twins = [shedding.restore(game.save()), pickle.loads(pickle.dumps(game)), undone]
            expected = future(game.copy(), 1)
            for twin in twins:
                assert (twin.save(), twin.events(0), twin.view(0)) == (game.save(), game.events(0), game.view(0))
                assert future(twin, 1) == expected


@pytest.mark.sweep
@over_every_game(2)
def test_folding_a_seats_events_gives_its_view(steps, chance):
    current = None
    for game in steps:
        if game is not current:
            current, seat, told, folded = game, any_seat(game, chance), 0, {"zones": {}}
        for event in game.events(seat, since=told):
            changes = json.loads(json.dumps(event.to_dict()))["changes"]
            zones = {
                key: cards for key, cards in (folded["zones"] | changes.get("zones", {})).items() if cards is not None
            }
            folded, told = folded | changes | {"zones": zones}, told + 1
        assert folded == game.view(seat).to_dict()


@pytest.mark.sweep
@over_every_game(2)
def test_the_cards_that_events_move_account_for_every_zone(steps, chance):
    for game in steps:
        if game.is_over:
            seat, sizes, public = any_seat(game, chance), Counter(), {}
            for event in game.events(seat):
                if event.kind == "deal":
                    sizes, public = Counter({event.zone: len(game.rules.deck)}), {}
                elif event.source:
                    sizes.update({event.source: -len(event.cards)})
                    sizes.update({event.target: len(event.cards)})
                    public.setdefault(event.source, Counter()).subtract(event.cards)
                    public.setdefault(event.target, Counter()).update(event.cards)
            assert +sizes == +Counter({key: len(cards) for key, cards in game.zones().items()})
            if seat is not None:
                assert +public[f"hand[{seat}]"] == Counter(game.zones()[f"hand[{seat}]"])


@pytest.mark.slow
@over_every_game(3)
def test_a_sample_has_the_view_and_depends_on_it_alone(steps, chance):
    for game in steps:
        if chance.random() < 0.15:
            view = game.view(any_seat(game, chance))
            sample = view.sample(seed=3)
            assert sample.view(view.seat).to_dict() == view.to_dict()
            assert Counter(card for cards in sample.zones().values() for card in cards) == Counter(game.rules.deck)
            sent = shedding.View.from_dict(game.rules, json.loads(json.dumps(view.to_dict())))
            assert sent.sample(seed=3).zones() == sample.zones()
            assert future(pickle.loads(pickle.dumps(sample)), 1, 10) == future(sample, 1, 10)


@pytest.mark.sweep
@over_every_game(3)
def test_what_a_seat_is_said_to_know_is_true(steps, chance):
    for game in steps:
        if chance.random() < 0.3:
            known = game.view(any_seat(game, chance)).to_dict()["known"]
            truth = {key: list(map(str, cards)) for key, cards in game.zones().items()}
            for key, cards in known["stacks"].items():
                assert all(card in (None, real) for card, real in zip(cards, truth[key], strict=True))
            for group in known["cards"]:
                assert Counter(group["cards"]) <= Counter(card for key in group["zones"] for card in truth[key])


@pytest.mark.sweep
@over_every_game(2)
def test_view_data_names_no_card_that_the_seat_has_not_seen(steps, chance):
    for game in steps:
        if chance.random() < 0.1:
            seat = any_seat(game, chance)
            known = game.view(seat).to_dict()["known"]
            named = {card for group in known["cards"] for card in group["cards"]}
            assert named <= set(map(str, cards_seen(game, seat)))


def cards_seen(game, seat):
    seen = {card for event in game.events(seat) for card in event.cards}
    return seen | {card for view in history_of_views(game, seat) for cards in view.zones.values() for card in cards}


def everything_given_to(game, seat, probes):
    view, events = game.view(seat), game.events(seat)
    refusals = [game.why_not(text, seat=seat) for text in probes] if seat is not None else []
    given = [view, events, view.legal_moves, refusals]
    return [
        view.to_dict(),
        [e.to_dict() for e in events[-6:]],
        repr(given),
        repr(game),
        *map(pickle.dumps, given[::2]),
        pickle.dumps(events[-3:]),
    ]


class _Exchanging(Chance):
    """The same shuffles, but with two cards in each other's place."""

    def __init__(self, chance, first, second):
        self._chance, self._swap = chance, {first: second, second: first}

    def shuffle(self, cards, counter):
        return self.swapped(self._chance.shuffle(self.swapped(cards), counter))

    def roll(self, count, counter):
        return self._chance.roll(count, counter)

    def swapped(self, cards):
        return tuple(self._swap.get(card, card) for card in cards)


def with_two_cards_exchanged(game, first, second):
    """The round played again with two cards exchanged throughout, or None if its moves are then not legal."""
    program, state = game.rules._program, list(game._opening.state)
    state[slots.CHANCE] = _Exchanging(state[slots.CHANCE], first, second)
    names = {program.game.deck.texts[a]: program.game.deck.texts[b] for a, b in ((first, second), (second, first))}
    twin = shedding.Game(game.rules, game._setup, Opening(state, "deal", results=game._opening.results))
    for move in game.history:
        text = " ".join(names.get(word, word) for word in str(move).split())
        if twin.why_not(text):
            return None
        twin.play(text)
    return twin


@pytest.mark.slow
@over_every_game(3)
def test_games_that_differ_only_in_unseen_cards_look_the_same(steps, chance):
    compared = 0
    for game in steps:
        if game.is_over or (game.ply > 5 and chance.random() > 0.08):
            continue
        seat, deck = any_seat(game, chance), game.rules._program.game.deck
        seen = cards_seen(game, seat)
        copies = Counter(deck.pack)
        unseen = [card for card in copies if deck.faces[card] not in seen]
        first, second = chance.sample(unseen, 2) if len(unseen) > 1 else (None, None)
        twin = first is not None and copies[first] == copies[second] and with_two_cards_exchanged(game, first, second)
        # Some games openly `reveal` who holds the lowest card, by letting that player start.
        if twin and twin.to_move != game.to_move and "reveal(" in game.rules._linked.text():
            continue
        # A rule may choose by hidden cards, such as the highest; the games then differ in more than these two.
        if twin and exchanged_zones(game, first, second) == exchanged_zones(twin, None, None):
            probes = [
                *map(str, game.legal_moves()[:5]),
                *(f"{name} {deck.texts[first]}" for name in game.rules._program.move_names),
            ]
            assert everything_given_to(twin, seat, probes) == everything_given_to(game, seat, probes)
            compared += 1
    assert compared


def history_of_views(game, seat):
    game = game.copy()
    yield game.view(seat)
    for _ in range(game.ply):
        game.undo()
        yield game.view(seat)


def exchanged_zones(game, first, second):
    swap = {first: second, second: first}
    return {
        key: sorted(swap.get(c, c) for c in cards) for key, cards in game._program.places.contents(game._state).items()
    }
