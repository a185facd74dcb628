import random
from functools import cache

import pytest

import shedding
from shedding.runtime.pile_order import bound_by_order
from tests.games.canasta_referee import NATURALS, WILDS, Referee, move

RULES = shedding.load("canasta")
# Without the requirements that rule out hopeless melds, the look ahead has to find that out itself.
UNAIDED = "remove meld.in_reach\nremove take_with.in_reach\n"


@cache
def with_minimum(minimum, changes=""):
    return shedding.loads(f'game "Set" extends canasta\nreplace define minimum = {minimum}\n{changes}')


def ranks(game, key):
    return [card.rank for card in game.zones()[key]]


def tables(game):
    """Each side's melds, by rank."""
    found = [{} for _ in range(2 if game.players == 4 else game.players)]
    for number, side in enumerate(game.view(None).variables["melds.owners"]):
        cards = ranks(game, f"melds[{number}]")
        found[side][next(card for card in cards if card not in WILDS)] = sorted(cards)
    return found


def referee_for(game, totals):
    hands, melds = [ranks(game, f"hand[{seat}]") for seat in range(game.players)], tables(game)
    threes = [len(ranks(game, f"threes[{side}]")) for side in range(len(melds))]
    return Referee(hands, ranks(game, "stock"), ranks(game, "discards"), threes, totals, game.to_move, melds)


def listed(game):
    """The legal moves, by what the referee calls them."""
    found, zones = {}, game.zones()
    for each in game.legal_moves():
        cards = [card.rank for card in each.cards]
        meld = [card.rank for card in zones[f"melds[{each.args[1]}]"]] if each.name == "layoff" else cards
        rank = None if each.name == "discard" else next((card for card in meld if card not in WILDS), None)
        found[move(each.name, rank, cards)] = each
    assert len(found) == len(game.legal_moves())
    return found


def step(game, referee, choose):
    moves = listed(game)
    assert (game.to_move, set(moves)) == (referee.to_move, referee.legal()), (referee.hand, referee.table)
    chosen = choose(sorted(moves, key=str))
    game.play(moves[chosen])
    referee.play(chosen)
    assert game.is_over == (referee.to_move is None)
    assert not game.is_over or list(game.result.scores) == referee.scores


def keen(chance, eagerness):
    """It melds and takes the pile more often than a random player, and keeps its wild cards."""

    def weight(each):
        if each[0] == "discard":
            return 0.1 if each[2][0] in WILDS else 1
        return 1 if each[0] in ("draw", "stop") else eagerness / (1 + 3 * sum(card in WILDS for card in each[2]))

    return lambda moves: chance.choices(moves, list(map(weight, moves)))[0]


@pytest.mark.slow
@pytest.mark.parametrize(("players", "seed", "eagerness"), [(4, 0, 30), (4, 1, 3), (3, 2, 10), (2, 3, 10)])
def test_matches_agree_with_the_referee(players, seed, eagerness):
    game, choose = RULES.new_game(players, seed), keen(random.Random(seed), eagerness)
    totals = [0] * players
    while True:
        referee = referee_for(game, totals)
        assert [len(hand) for hand in referee.hands] == [{2: 15, 3: 13, 4: 11}[players]] * players
        assert game.to_move == (game.round - 1) % players
        assert referee.pile[-1] in ["3", *NATURALS] and set(referee.pile[:-1]) <= {"2", "JK", "R3"}
        assert sum(referee.threes) + (referee.stock + referee.pile).count("R3") == 4
        while not game.is_over:
            step(game, referee, choose)
        assert tables(game) == [{rank: sorted(cards) for rank, cards in table.items()} for table in referee.melds]
        totals = [total + score for total, score in zip(totals, referee.scores, strict=True)]
        assert (list(game.totals), game.match_over) == (totals, max(totals) >= 5000)
        if game.match_over:
            break
        game = game.next_round()
    assert list(game.match_winners) == [seat for seat in range(players) if totals[seat] == max(totals)]


def laid_out(rules, players, chance, wanted, variables, rest=None):
    """A position with cards of these ranks in these zones, as far as the pack has them."""
    pack = list(rules.deck)
    chance.shuffle(pack)

    def taken(rank):
        card = next((card for card in pack if card.rank == rank), None)
        return [str(pack.pop(pack.index(card)))] if card else []

    zones = {key: " ".join(card for rank in cards for card in taken(rank)) for key, cards in wanted.items()}
    zones |= {f"hand[{seat}]": str(pack.pop(0 if pack[0].rank != "R3" else -1)) for seat in range(1, players)}
    return rules.position(players, zones, variables=variables, rest=rest)


def play_a_turn(game, referee, chance):
    choose = keen(chance, 30)
    while game.to_move == 0:
        step(game, referee, choose)


@pytest.mark.slow
@pytest.mark.parametrize(("changes", "hands"), [("", 150), (UNAIDED, 25)], ids=["as bundled", "unaided"])
def test_first_melds_are_refused_just_when_no_way_reaches_the_minimum(changes, hands):
    """The hands have many cheap pairs and threes, so that the minimum takes nearly all of them or is just missed."""
    chance, opened = random.Random(1), 0
    for _ in range(hands):
        minimum, total = chance.choice([(15, -5), (50, 1495), (90, 1500), (90, 2995), (120, 3000), (120, 3000)])
        players = chance.choice([4, 4, 2])
        kinds = chance.sample(["3", "4", "5", "6", "7", "8", "A"], chance.randint(2, 5))
        hand = chance.choices(["2", "2", "2", "JK"], k=chance.randint(0, 3))
        hand += chance.choices(kinds, k=(11 if players == 4 else 15) - len(hand))
        pile = [*chance.choices(["K", "2", *kinds], k=chance.randint(0, 2)), chance.choice(kinds)]
        wanted = {"discards": pile, "stock": [chance.choice(kinds)], "hand[0]": hand, "threes[1]": ["R3"] * 4}
        game = laid_out(with_minimum(minimum, changes), players, chance, wanted, {})
        referee = referee_for(game, [total] * players)
        play_a_turn(game, referee, chance)
        opened += bool(referee.melds[0])
    assert hands / 4 < opened < hands


@pytest.mark.slow
def test_the_last_cards_and_the_end_of_the_stock_agree_with_the_referee():
    chance, reasons = random.Random(2), set()
    for _ in range(250):
        players, kinds = chance.choice([4, 4, 2]), chance.sample(NATURALS, 3)
        wanted = {
            f"melds[{number}]": [rank] * chance.randint(3, 6) + ["2"] * chance.randint(0, 3)
            for number, rank in enumerate(kinds[:2])
        }
        wanted["discards"] = chance.choices(["JK", "3", *kinds, *kinds], k=chance.randint(1, 2))
        wanted["hand[0]"] = ["3"] * chance.choice([0, 0, 3]) + chance.choices(["JK", *kinds], k=chance.randint(1, 3))
        wanted["stock"] = chance.choice([[], ["R3"], ["R3", kinds[2]], [kinds[2], "R3"], ["JK", kinds[2]]])
        wanted["threes[0]"] = ["R3"] * (4 - wanted["stock"].count("R3"))
        game = laid_out(RULES, players, chance, wanted, {"melds.owners": [0, 0]}, "hand[3]" if players == 4 else None)
        play_a_turn(game, referee_for(game, [0] * players), chance)
        reasons.add(game.result and game.result.reason)
    assert reasons == {None, "went out", "the stock ran out"}


@pytest.mark.parametrize("partner_has", [[], ["K"], ["4"]])
@pytest.mark.parametrize("source", ["stock", "discards"])
def test_a_whole_hand_in_one_turn_agrees_with_the_referee(partner_has, source):
    chance, gone_out = random.Random(3), 0
    for _ in range(8):
        wanted = {f"melds[{number}]": [rank] * 3 for number, rank in enumerate(partner_has)}
        wanted |= {source: ["5"], "hand[0]": ["5"] * 6 + ["4"] * 3 + [chance.choice(["2", "4"]), "9"]}
        wanted["threes[1]"] = ["R3"] * 4
        game = laid_out(with_minimum(90), 4, chance, wanted, {"melds.owners": [0] * len(partner_has)})
        play_a_turn(game, referee_for(game, [1500] * 4), chance)
        gone_out += game.is_over
    assert gone_out or (source, partner_has) == ("discards", [])


def test_a_hand_of_forty_cards_has_every_meld():
    hand = [*NATURALS * 3, "3", "3", "2", "2", "JK", "JK"]
    game = laid_out(
        with_minimum(120), 2, random.Random(4), {"hand[0]": hand, "stock": ["4", "5"], "threes[1]": ["R3"] * 4}, {}
    )
    play_a_turn(game, referee_for(game, [3000] * 2), random.Random(4))


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(6))
def test_the_rest_play_on_when_a_player_leaves(seed):
    chance = random.Random(seed)
    game, choose = RULES.new_game(4, seed), keen(chance, 10)

    def play_until(done):
        while not (game.is_over or done()):
            moves = listed(game)
            game.play(moves[choose(sorted(moves, key=str))])

    # Half of them leave in the middle of their side's first melds.
    play_until(lambda: game.view(None).variables["laid"] if seed % 2 else game.ply > 10 * seed)
    leaver = game.to_move if seed % 2 else seed % 4
    game.leave(leaver)
    for _ in range(2):
        play_until(lambda: False)
        assert game.result.reason in ("went out", "the stock ran out")
        assert sum(map(len, game.zones().values())) == 108
        referee = Referee(
            [[] if seat == leaver else ranks(game, f"hand[{seat}]") for seat in range(4)],
            *([], [], [len(ranks(game, f"threes[{side}]")) for side in (0, 1)], [0] * 4, 0, tables(game)),
        )
        referee.score()
        for seat in set(range(4)) - {leaver}:
            went_out = any(not referee.hands[each] for each in {seat, (seat + 2) % 4} - {leaver})
            assert game.result.scores[seat] - referee.scores[seat] in ((100, 200) if went_out else (0,))
        if game.match_over:
            break
        game = game.next_round()
        assert [len(ranks(game, f"hand[{seat}]")) for seat in range(4)] == [11 * (seat != leaver) for seat in range(4)]


def test_the_look_ahead_may_take_melds_in_any_order():
    """It is many times slower if a rule that it runs after the draw can tell their order."""
    game = RULES._program.game
    (row,) = (zone for zone in game.zones if zone.piles)
    assert [each.name for each in bound_by_order(game, row)] == ["take", "take_with"]
