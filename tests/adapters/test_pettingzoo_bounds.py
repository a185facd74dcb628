"""The bounds of the PettingZoo adapter's spaces."""

import random
from contextlib import suppress

import numpy as np
import pytest

import shedding
from shedding.adapters.pettingzoo import Environment
from shedding.adapters.pettingzoo.extents import Extents
from shedding.engine.internals import program_of, state_of
from shedding.ir.types import NUMBER
from shedding.runtime.state import ASKS
from tests.adapters.test_pettingzoo import allowed, every_game, field, rules_of, started, with_house_rules
from tests.generated.rule_sets import rule_set

TALLY = """game "Tally"
players 3
deck {{ ranks 2 3 4; suits C D; copies 2 }}
option step = 7
zone stock: hidden
zone hand: per player, seen by owner
var x{declared}
on deal {{ deal 2 from stock to each hand }}
define twice(k: number) = 2 * k
action keep(k: number) {{ {kept} }}
move go(n in [-2 to 5]) {{ {body} }}
"""


def tally(body, declared=" = 0", kept='say "{k}"'):
    return shedding.loads(TALLY.format(body=body, declared=declared, kept=kept))


def bounds(made, name):
    space = made.observation_space("player_0")["observation"]
    return space.low[made.fields[name]].tolist(), space.high[made.fields[name]].tolist()


@pytest.mark.sweep
@every_game
@with_house_rules
def test_every_bound_is_fit_for_scaling(name, mixed):
    made = Environment(rules_of(name, mixed))
    for space in (made.observation_space("player_0")["observation"], made.state_space):
        assert np.all(space.low < space.high)
        assert np.all(space.high - space.low <= 20_000)


def test_the_pack_and_the_players_bound_what_they_can():
    made = Environment(tally("x = n"))
    assert bounds(made, "stock.size") == ([0], [12])
    assert bounds(made, "hand[+1].cards")[1] == [4, 4, 4]  # Suits never matter.
    assert bounds(made, "still_in") == ([0] * 3, [1] * 3)
    assert bounds(made, "direction") == ([-1], [1])
    made = Environment(rules_of("dou-dizhu"))
    assert bounds(made, "hand[+0].cards")[1] == [4] * 13 + [1, 1]
    most = dict(zip(made.action_names, bounds(made, "spelt")[1], strict=True))
    assert (most["move pass"], most["card 3"], most["card RJ"], most["end"]) == (1, 4, 1, 1)


@pytest.mark.parametrize(
    ("body", "low", "high"),
    [
        ("x = n", -2, 5),
        ("x = n * step - 1", -15, 34),
        ("x = -twice(n)", -10, 4),
        ("let m = n + 1; x = if m > 2 then m else 20", -1, 20),
        ("for k in [1 to 9] { x = k }", 0, 9),
        ("x = hand.count", 0, 12),
        ("x = count(other players)", 0, 3),
        ("x = sum([n for p in players])", -6, 15),
        ("x = lowest(x + 1, 30)", 0, 30),
        ("x = (x + n) mod 4", 0, 3),
        ("x = random([1 to 6])", 0, 6),
        ("x += 1", 0, 1000),
        ("x -= 1", -1000, 0),
        ("x += n", -1000, 1000),
        ("x = x * x + 2", 0, 1000),
        ("x += (n + 2) * 100", 0, 7000),
        ("x = round", -1000, 1000),
        ('say "{n}"', -1000, 1000),
    ],
)
def test_a_number_is_bounded_by_what_is_assigned_to_it(body, low, high):
    assert bounds(Environment(tally(body)), "var x") == ([low], [high])


def test_a_range_is_followed_through_an_action_and_a_large_start_leaves_room():
    assert bounds(Environment(tally("keep(n)", kept="x = k + 1")), "var x") == ([-1], [6])
    assert bounds(Environment(tally("x += n", " = 5000")), "var x") == ([-50_000], [50_000])


@pytest.mark.parametrize(
    ("declared", "body", "highs"),
    [
        (": players = []", "x = other players", [1] * 3),
        (": players = []", "x = [me, next player]", [2] * 3),
        (": players = []", "x += [me]", [1000] * 3),
        (": cards = []", "x = reveal(hand)", [4] * 3),
        (": cards = []", "x += reveal(hand)", [12] * 3),
        (": numbers = []", "x = [n, 9]", [2] + [9] * 16),
    ],
)
def test_a_list_is_bounded_by_what_is_assigned_to_it(declared, body, highs):
    assert bounds(Environment(tally(body, declared)), "var x")[1] == highs


@pytest.mark.parametrize(
    ("declared", "value", "own", "seen"),
    [
        (" = 0", 1000, None, [1000]),
        (" = 0", 2**62, None, [1000]),
        (" = 0", -(2**62), None, [-1000]),
        (" = 0", 5000, (0, 9000), [5000]),
        (" = 0", 7, (1, 3), [3]),
        (": numbers = []", [5000, 4, -5000], None, [3, 1000, 4, -1000] + [0] * 13),
        (": players = []", [1, 1, 1, 2], (0, 2), [0, 2, 1]),
    ],
)
def test_a_value_beyond_its_bound_is_observed_as_the_bound(declared, value, own, seen):
    game = tally('say "{n}"', declared).position(zones={"hand[0]": "2C"}, variables={"x": value})
    made = started(game, bounds=own and {"var x": own})
    assert field(made, "player_0", "var x") == seen
    assert made.observation_space("player_0").contains(made.observe("player_0"))
    assert made.state_space.contains(made.state())


def test_one_name_gives_bounds_to_every_seats_field():
    made = Environment(rules_of("dou-dizhu"), bounds={"var plays": (0, 20), "var plays[+1]": (0, 5)})
    assert [bounds(made, f"var plays[+{step}]")[1] for step in range(3)] == [[20], [5], [20]]


def held_values(game):
    program, state = program_of(game), state_of(game)
    for variable, slot in program.variables.items():
        if all(variable is not zone.owners for zone in program.game.zones):
            yield from ((variable, state[slot + seat]) for seat in range(game.players if variable.per_player else 1))
    for ask in state[ASKS]:
        yield from zip(program.asks[ask.site].ask.carried, ask.values, strict=True)


def check_bounds(seed):
    """Returns how many values were held to their extents."""
    written, checked = rule_set(seed), 0
    with suppress(shedding.RulesError):
        made = Environment(written.pruned()[1], written.players, 25, piles=2)
        extents, known, chance = Extents(program_of(made.rules).game, written.players), {}, random.Random(seed)
        made.reset(seed)
        while not made.game.is_over:
            assert made.observation_space("player_0").contains(made.last()[0])
            assert made.state_space.contains(made.state())
            for named, value in held_values(made.game):
                extent = known[named] = known.get(named) or extents.of(named)[0]
                items = value if named.type.item else [value]
                assert len(items) <= extent.length, (named.name, written)
                if (named.type.item or named.type) == NUMBER:
                    assert all(extent.low <= each <= extent.high for each in items), (named.name, written)
                    checked += 1
            made.step(chance.choice(allowed(made)))
    return checked


@pytest.mark.slow
def test_generated_rules_stay_within_their_extents_and_spaces():
    assert sum(map(check_bounds, range(12))) > 100
