"""A PettingZoo agent that was trained on the first release finds each action and field where it was."""

import pytest

import shedding
from shedding.adapters.pettingzoo import Environment
from tests.released.observing import episode, recorded

LAYOUTS = recorded("layouts")
KNOCKERS_CHOICE = ["move lay", "shape set", "shape run"]


@pytest.mark.slow
@pytest.mark.parametrize("name", LAYOUTS)
def test_the_layout_is_as_it_was_but_for_the_knockers_choice_at_its_end(name):
    old = LAYOUTS[name]
    made = Environment(shedding.loads(old["text"]) if "text" in old else shedding.load(**old["recipe"]))
    fields = {field: [each.start, each.stop] for field, each in made.fields.items()}
    if "gin-rummy" in name or name == "own-ask":
        assert list(made.action_names) == old["actions"] + KNOCKERS_CHOICE
        assert dict(list(fields.items())[:-4]) == old["fields"]
    else:
        assert (list(made.action_names), fields) == (old["actions"], old["fields"])
    if "episode" in old:
        assert episode(made, len(old["actions"]), max(stop for _, stop in old["fields"].values())) == old["episode"]


def test_the_knockers_choice_is_observed_after_the_old_fields():
    made = Environment(shedding.load("gin-rummy"))
    hands = {"hand[0]": "5C 6C 7C 5D 6D 7D 5S 6S 7S 9H KH", "hand[1]": "5H 7H AC JC JD JH JS QC QD QH"}
    made.reset(options={"game": made.rules.position(2, hands, variables={"begun": True, "drew": True})})
    for action in made.actions_for("knock KH"):
        made.step(action)
    seen = made.observe("player_0")["observation"]
    assert [seen[made.fields[name]].tolist() for name in ("ask[0]", "added", "added.last")] == [[1], *[[1, 0, 0]] * 2]
    assert not seen[made.fields["spelt"]].any()
