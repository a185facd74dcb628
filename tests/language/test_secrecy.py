import pytest

import shedding
from shedding.analysis.secrecy import check_secrecy
from shedding.engine.internals import declarations_of
from tests.language.support import GAME, only_error

SECRETS = """
var secret = 0, hidden
var own = 0, per player, seen by owner
zone heap: top card only
define peek = stock.top.rank
define worth = points(hand)
action tell(c: card) { say "{c}" }
asked move accept(given k: number) { n = k }
"""


@pytest.mark.parametrize(
    "rule",
    [
        "move x { require a: stock.top.rank == A }",
        "move x { require a: peek == A }",
        "move x { require a: AS in next player.hand }",
        "move x { require a: next player.worth > 3 }",
        "move x { require a: all(p.own == 0 for p in players) }",
        "move x { require a: first(heap) == AS }",
        "move x { require a: heap.under.top == AS }",
        "move x { require a: reveal(secret) == 1 }",
        "move x { require a: count(stock where it.rank == A) > 0 }",
        "move x { require a: count(distinct(stock.ranks)) > 1 }",
        "move x { require a: count(stock - [AS]) > 1 }",
        "move x { require a: count([1 to secret]) > 1 }",
        "move x { require a: count(last(table, secret)) > 1 }",
        'move x { require a: no else "{stock.top}" }',
        "move x(r in stock.ranks) { bump }",
        "move x(c from stock) { require a: c.rank == A }",
        'move x { say "{hand}" }',
        'move x(c from hand) { say "{c}" }',
        'move x(c from hand) { put c in next player.hand; say "{c}" }',
        'move x(c from hand) { if n == 0 { put c in table }; say "{c}" }',
        'move x(c: pair from hand) { put c in heap; say "{c}" }',
        "move x { tell(stock.top) }",
        "move x { n = secret }",
        "move x { let a = worth; n = a }",
        "move x { own = secret }",
        "move x { next player.own = worth }",
        "move x { if secret == 1 { n = 1 } }",
        "move x { if AS in hand { bump } }",
        "move x { if can(lay) { skip } }",
        "move x { for c in hand where it.rank == A { n += 1 } }",
        "move x { repeat 3 times while secret > n { n += 1 } }",
        "move x { deal secret from stock to hand }",
        "move x { turn to seat(secret) }",
        "move x { ask next player to accept(worth) }",
        "move x { ask next player to lay while secret == 1 }",
        "move x { let a = worth; ask next player to lay { require b: a > 1 } }",
        'move x { end round "{stock.top}" }',
        'prompt "{hand}"',
        "end when secret == 1",
        "zone z: hidden, public when secret == 1",
        # How long a list is, when it is made from secrets.
        'move x { say "{count([first(p.hand where it.rank == A) for p in players])}" }',
        'move x { say "{count([first(hand where it.rank == A)])}" }',
        'move x { let c = first(hand where it.rank == A); say "{c.cards.count}" }',
        'move x { say "{count(first([hand where it.rank == A]))}" }',
        'move x { for group in [hand where it.rank == A] { say "{group.count}" } }',
        'move x { say "{count(split(hand, pair))}" }',
        'move x { say "{count(table - hand)}" }',
        'move x { say "{at(table, own).cards is empty}" }',
        # How many cards move.
        "zone blind: hidden\nmove x { put (hand[next player] where it.rank == blind.top.rank) in stock }",
        "move x { put (stock where it.rank == A) in hand }",
        "move x { put unmatched(stock, pair) in hand }",
        "move x { put distinct(heap) in hand }",
        "move x { put first(stock where it.rank == A) in hand }",
        "move x { put (stock - hand) in table }",
        "move x { put (table where it.rank in hand.ranks) in stock }",
        "move x { put (if AS in hand then table else []) from table in stock }",
        "move x { put at(table, worth) in stock }",
        "move x { put last(stock, worth) in table }",
        "move x { put (next player.hand where it.rank in hand.ranks) in stock }",
        "move x { put (after(holder).hand where it.rank in before(holder).hand.ranks) in stock }",
        "move x(c: pair from hand) { put c in stock; put (c where it.rank == A) in table }",
        "move x { let best = highest(stock); deal 1 from stock to hand; put stock - best in table }",
        "move x { let best = highest(stock); repeat 2 times { put stock - best in hand } }",
        "action take(who: player, k: number) { put last(who.hand, k) from who.hand in stock }\n"
        "move x { take(next player, worth) }",
        "zone z: hidden, refilled from (table where it.rank == stock.top.rank)",
        # The same, by way of variables.
        "move x { put last(hand, secret) in stock }\non pass { secret = points(stock) }",
        "move x { put last(hand, secret) in stock }\non pass { if AS in stock { secret = 1 } }",
        "move x { put last(hand, secret) in stock }\non pass { secret = worth }",
        "move x { put last(table, own) in stock }\non pass { own = worth }",
        "move x { put last(next player.hand, own) in stock }\non pass { own = worth }",
        "move x { put last(table, secret) in stock }\non pass { secret = own; own = worth }",
        # Showing a move's cards shows no others.
        'move x(c from hand) { let rest = hand - c; put c in table; say "{rest}" }',
        'move x(c: pair from hand) { let one = first(c); put one in table; say "{c}" }',
        'move x(c from hand, d from hand) { let both = c + d; put c in table; say "{both}" }',
        "move x(c from hand) { put (table where it.rank == c.rank) in hand; put c from hand in stock }",
        "move x(c from hand) { put (table where it.rank == c.rank) in stock; if n == 0 { put c in table } }",
        # `me` is somebody else.
        "define holds(p: player) = AS in p.hand\ndefine mine = holds(me)\nmove x { require a: next player.mine }",
        "define able = can(lay)\nmove x { require a: next player.able }",
        "move x { let p = me; ask next player to lay { require a: AS in p.hand } }",
    ],
)
def test_a_rule_that_would_leak_is_refused(rule):
    assert only_error(GAME + SECRETS + rule).code == "secret-leak"


@pytest.mark.parametrize(
    "rule",
    [
        'move x { require a: AS in hand and own == 0 and worth > 3 else "{hand}" }',
        "move x { require a: stock.count > next player.hand.count and heap.top == AS and heap is not empty }",
        "move x { n = reveal(secret); own = worth; secret = worth + own }",
        "move x { if reveal(AS in hand) { bump } }",
        "move x { if AS in hand { own = 1 } }",
        'move x(c from hand) { put c in table; say "{c}" }',
        'move x(c from hand) { reveal c; say "{c}" }',
        "move x(c from hand) { put c in heap }\non x if c.rank == A { skip }",
        'move x(c: pair from hand) { say "{c.count}" }',
        "move x(slot in [1 to next player.hand.count]) { put at(next player.hand, slot - 1) in hand }",
        "move x { for c in hand { n += 1 } }",
        "on play if card.rank == 8 { skip }",
        "action place_it(c: card) { put c from hand in table }\nmove x(c from hand) { place_it(c); tell(c) }",
        "score points(hand), lowest wins",
        "define holds(p: player) = AS in p.hand\nmove x { require a: holds(me) }",
        "move x(c from hand) { put (table where it.rank == c.rank) in hand; put c from hand in table }",
        "on pass { ask next player to lay { put (table where it.rank == card.rank) in stock } }",
        "move x(c: pair from hand) { let rest = c - first(c where it.suit == H); put c in table\n"
        "put rest from table in stock }",
        "move x { put highest(stock) in hand; put stock.top in table; put last(stock, n) in hand }",
        "move x { for c in stock { put c in hand } }",
        "move x { let best = highest(stock); put stock - best in hand }",
        "move x { let c = stock.top; deal 1 from stock to table; put c from table in hand }",
        "move x { put reveal(stock where it.rank == A) in hand }",
        "move x { put last(table, secret) in stock }\non pass { secret += n }",
        "var laid: cards = [], hidden\nmove x(c: pair from hand) { put c in stock; laid = c }\n"
        "on pass { put laid from stock in hand; laid = [] }",
    ],
)
def test_an_honest_rule_is_accepted(rule):
    assert shedding.loads(GAME + SECRETS + rule).name == "Small"


@pytest.mark.parametrize(
    "rule",
    [
        "move x { put (hand where it.rank == A) in stock }",
        "move x(r: rank) { put (next player.hand where it.rank == r) in hand }",
        "move x { let held = hand; deal 1 from stock to hand; put hand - held in stock }",
        "move x { put last(hand, own) in stock }\non pass { own = worth }",
        "move x { for p in players { put last(p.hand, p.own) in stock } }\non pass { own = worth }",
        "action give(who: player, c: cards) { put c from who.hand in stock }\n"
        "move x { give(next player, next player.hand where it.rank == A) }",
    ],
)
def test_a_rule_may_take_a_players_cards_by_what_that_player_sees(rule):
    (counted,) = check_secrecy(declarations_of(shedding.loads(GAME + SECRETS + rule)))
    assert "put " in counted.source.text.splitlines()[counted.line - 1]
