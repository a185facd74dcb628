"""`explain`: the kinds of situation in which a house rule changes play."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import frozen

from shedding.engine.internals import Recipe, linked_of
from shedding.engine.rules import Rules
from shedding.language.linking.declarations import split_header
from shedding.language.linking.library import game_name, scope_of
from shedding.model.diagnostics import Source
from shedding.model.text import listing
from shedding.validate.altering import without
from shedding.validate.examples import shown_by_example
from shedding.validate.explain.study import SAMPLED_MATCHES, Study, ToldSituation, sampled
from shedding.validate.hosts import Hosts, is_house_rule, with_counts
from shedding.validate.playouts.influence import frame_of
from shedding.validate.progress import Progress
from shedding.validate.shelf import Shelf
from shedding.validate.situations.contrast import Contrast
from shedding.validate.situations.search import can_part

_MOST_GAMES, _SIBLING_WORK = 3, 3_000


@frozen
class RuleExplanation:
    """`summary` is the rule's own description."""

    rule: str
    summary: str
    situations: tuple[ToldSituation, ...]
    notes: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        names = ("title", "story", "example", "near_miss", "trace")
        situations = [{name: getattr(each, name) for name in names} for each in self.situations]
        return {"rule": self.rule, "summary": self.summary, "situations": situations, "notes": list(self.notes)}


def explain_recipe(
    recipe: Recipe, players: int | None = None, seed: int = 0, progress: Progress | None = None
) -> RuleExplanation:
    """Of a house rule by itself, or the last that a game is given, or else a game's changes to its base."""
    sources, shelf = recipe.library.sources, Shelf()
    hosts = Hosts(recipe, shelf) if is_house_rule(recipe) else None
    games = hosts.named() if hosts else [shelf.rules(recipe)]
    file = sources[recipe.game if hosts or not recipe.uses else recipe.uses[-1]]
    if players is not None:
        games = [rules for rules, _ in with_counts(games, [players])]
    shown, others = games[:_MOST_GAMES], [*games[_MOST_GAMES:], *(hosts.siblings() if hosts else ())]
    situations, notes = list[ToldSituation](), list[str]()
    for rules in shown:
        study = Study(rules, file, players, seed, len(shown))
        situations += study.situations(progress)
        notes += study.notes
    notes += _elsewhere(others, file, seed)
    return RuleExplanation(scope_of(file), split_header(file)[0].title, tuple(situations), tuple(dict.fromkeys(notes)))


def _elsewhere(games: Sequence[Rules], file: Source, seed: int) -> Iterator[str]:
    idle, acting = list[str](), list[str]()
    for rules in games:
        plain = without(rules, file)
        acts = plain is None or frame_of(plain) != frame_of(rules)
        if plain and not acts:
            samples = sampled(rules, None, seed, SAMPLED_MATCHES // 3)
            parts = can_part(Contrast(rules, plain), file, samples, _SIBLING_WORK)
            acts = parts or shown_by_example(file, rules, plain)
        (acting if acts else idle).append(f"`{game_name(linked_of(rules).lineage[-1])}`")
    if idle:
        yield f"It also loads on {listing(idle, 'and')}, where no difference was found."
    if acting:
        yield f"It also changes {listing(acting, 'and', 20)}. For those, run `shedding explain GAME --use RULE`."
