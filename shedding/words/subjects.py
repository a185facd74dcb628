"""Finding the part of a game that a line of words is about."""

from collections.abc import Iterable

from shedding.ir import typed
from shedding.language.linking.declarations import declarations_in
from shedding.language.linking.linked import Linked
from shedding.language.linking.released import Key
from shedding.language.syntax import tree
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.text import listing, quoted, short_names, suggestion

CATEGORIES = ("rank", "suit", "card", "zone", "var", "move", "shape", "word")
# A game may describe these without having a part of that name.
SECTIONS = ("on_deal", "ending", "score", "match", "teams")
_NOT_MOVES = {
    "score": 'Write `tell the score "..."`.',
    typed.DECLINE: 'A decline is always quiet. Put the statement `tell "..."` in the ask\'s `else` block.',
}


class Outdated(Exception):
    """A later file has changed what the line is about."""


def owners(move: typed.CheckedMove) -> tuple[str, ...]:
    """The names that a requirement of this move may be written under."""
    return move.name, *move.kinds, *([] if move.timing == "host" else [tree.ANY_MOVE])


class Subjects:
    def __init__(self, linked: Linked, game: typed.CheckedGame) -> None:
        self._linked, self._game = linked, game

    def keep(self, keys: set[Key], line: Span) -> None:
        if not keys.isdisjoint(self._linked.discarded_after(line)):
            raise Outdated

    def zone(self, name: str, line: Span) -> typed.CheckedZone:
        zones = {zone.name: zone for zone in self._game.zones}
        return zones[self._among(zones, "zone", "value", name, line)]

    def moves(self, name: str, line: Span) -> list[typed.CheckedMove]:
        """The move of this name, or those of this kind."""
        known = {each for move in self._game.moves for each in owners(move)}
        if name in _NOT_MOVES and name not in known:
            raise rules_error("bad-words", f"{quoted(name)} is not one of the game's moves.", line, _NOT_MOVES[name])
        meant, gone = self._among(known, "move", "move", name, line), self._linked.discarded_after(line)
        found = [move for move in self._game.moves if move.name == meant]
        found = found or [move for move in self._game.moves if meant in owners(move)]
        if not (kept := [move for move in found if ("move", move.name) not in gone]):
            raise Outdated
        return kept

    def prompt(self, name: str, line: Span) -> typed.CheckedCondition | None:
        part = self._linked.parts.get(("rule", name))
        meant = name if part and part.span.source == line.source else self._linked.name_for("rule", name, line)
        if any(name in owners(move) for move in self._game.moves):
            return None
        self.keep({("rule", meant)}, line)
        return next((each for each in self._game.prompts if each.name == meant), None)

    def part(self, name: str, line: Span) -> Key:
        """Moves come first, since a game may well have both a move and a shape called `meld`."""
        for space in ("move", "rule", "value"):
            if (key := (space, self._linked.name_for(space, name, line))) in self._linked.parts:
                return key
        if name in SECTIONS:
            return "rule", name
        owner, _, own = name.rpartition(".")
        whole = f"{self._linked.name_for('move', owner, line)}.{own}"
        needs = {
            f"{by}.{each.name}": move for move in self._game.moves for by in owners(move) for each in move.requirements
        }
        if own in self._lost_with_amendments(line):
            raise Outdated
        if whole not in needs:
            raise _unknown("part", name, [*(known for _, known in self._linked.parts), *needs], line)
        self.keep({("move", whole.rpartition(".")[0])}, line)
        return "requirement", whole

    def _lost_with_amendments(self, line: Span) -> set[str]:
        """The requirements of the named amendments that a later file has replaced or removed."""
        gone = {name.rpartition(".")[2] for space, name in self._linked.discarded_after(line) if space == "rule"}
        parts = (part for file in self._linked.lineage for part in declarations_in(file)) if gone else ()
        lost = (part for part in parts if isinstance(part, tree.Amendment) and part.name in gone)
        return {each.name for part in lost for each in part.body if isinstance(each, tree.Require)}

    def labelled(self, category: str, name: str, line: Span) -> tuple[str, str]:
        """The name as sentences have it, and as a file writes it."""
        game, deck = self._game, self._game.deck
        if category not in CATEGORIES:
            help = (
                suggestion(category, CATEGORIES) or f"Start with {listing(f'`label {each}`' for each in CATEGORIES)}."
            )
            raise rules_error("bad-words", f"{quoted(category)} is not a thing that has a label.", line, help)
        if find := deck.finder(category):
            self.keep({("rule", "deck")}, line)
            names = {"rank": deck.ranks, "suit": deck.suits, "card": deck.texts}[category]
            if (number := find(name)) is None:
                if category == "card" and deck.find_rank(name) is not None:
                    help = "Write `label rank` for all its cards, or add a suit for one of them."
                    raise rules_error("bad-words", f"{quoted(name.upper())} is a rank, not a card.", line, help)
                raise _unknown(category, line.text[: len(name)], names, line)
            return names[number], names[number]
        known = {
            "zone": [each.name for each in game.zones],
            "var": [each.name for each in game.variables],
            "move": [*(each.name for each in game.moves), typed.DECLINE],
            "shape": [each.name for each in game.shapes],
            "word": [word for part in self._linked.parts.values() for word in tree.choice_words(part)],
        }[category]
        whole = self._among(known, category, "move" if category == "move" else "value", name, line)
        if category == "var" and game.variables[known.index(whole)].visibility == "hidden":
            message = f"`{name}` is hidden, so no player would see its label."
            raise rules_error("bad-words", message, line, "Make it `public` or `seen by owner`, or delete the label.")
        return short_names(known)[known.index(whole)] if category in ("move", "shape") else whole, whole

    def _among(self, known: Iterable[str], what: str, space: str, name: str, line: Span) -> str:
        if (meant := self._linked.name_for(space, name, line)) not in known:
            raise _unknown(what, name, known, line)
        return meant


def _unknown(what: str, name: str, known: Iterable[str], line: Span) -> RulesError:
    return rules_error("unknown-name", f"The game has no {what} {quoted(name)}.", line, suggestion(name, known))
