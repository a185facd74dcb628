import pytest

import shedding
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
    ],
)
def test_an_honest_rule_is_accepted(rule):
    assert shedding.loads(GAME + SECRETS + rule).name == "Small"
