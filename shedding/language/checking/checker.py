"""Checking a linked game, part by part."""

import re
from collections.abc import Sequence
from typing import Literal

from shedding.ir import operations, typed, types
from shedding.ir.typed import DECLINE, MOMENTS, Expr, Local, Visibility
from shedding.ir.types import CARD, CARDS, FLAG, NOTHING, NUMBER, PLAYER, RANK, SUIT
from shedding.ir.values import fitting
from shedding.ir.walking import statements_run, uses_me
from shedding.language.checking.blame import at_their_causes
from shedding.language.checking.constants import value_of
from shedding.language.checking.conversions import applied, const, mismatch
from shedding.language.checking.cycles import check_cycles
from shedding.language.checking.decks import checked_deck, checked_points
from shedding.language.checking.expressions import a_list, check, infer
from shedding.language.checking.options import checked_option, number_value, option_type
from shedding.language.checking.scope import Declarations, Scope, Symbol
from shedding.language.checking.shapes import declared_shape, shape_at
from shedding.language.checking.statements import (
    block,
    effects,
    enter_move,
    located,
    needs_me,
    place,
    putting,
    requirements,
    statements,
)
from shedding.language.linking.linker import Linked
from shedding.language.syntax import tree
from shedding.language.syntax.literals import is_number
from shedding.model import limits
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.text import quoted, suggestion

_VISIBILITIES: dict[str, Visibility] = {
    "public": "public",
    "hidden": "hidden",
    "seen by owner": "owner",
    "top card only": "top",
}
_ZONE_TRAITS = (*_VISIBILITIES, "per player", "piles", "sorted", "holds", "refilled from")
_VARIABLE_TRAITS = ("public", "hidden", "seen by owner", "per player", "reset each turn", "reset each match")
_MODES: dict[str, Literal["from", "in", "given"]] = {"from": "from", "in": "in", "typed": "in", "given": "given"}
_EXAMPLES = {"players": "players 2 to 4", "deck": "deck { ranks 7 8 9 10 J Q K A; suits C D H S }"}


def check_game(linked: Linked) -> Declarations:
    """The typed game, with the names that further expressions may use. Raises every independent mistake."""
    declared = _Checker(linked).run()
    if not declared.errors:
        check_cycles(declared)
    if declared.errors:
        raise RulesError(*at_their_causes(declared.errors.values(), linked))
    return declared


def _visibility(
    node: tree.ZoneDeclaration | tree.Var, allowed: Sequence[str], default: Visibility | None
) -> Visibility:
    words = [trait.word for trait in node.traits]
    for trait in node.traits:
        if trait.word not in allowed or (trait.condition and isinstance(node, tree.Var)):
            message = f"A {'var' if isinstance(node, tree.Var) else 'zone'} cannot be {quoted(trait.span.text)}."
            raise rules_error("bad-trait", message, trait.span, f"It can be: {', '.join(allowed)}.")
    seen = [trait for trait in node.traits if trait.word in _VISIBILITIES and trait.condition is None]
    for exclusive in (seen, [trait for trait in node.traits if trait.word.startswith("reset")]):
        if len(exclusive) > 1:
            message = f"`{node.name}` cannot be both `{exclusive[0].word}` and `{exclusive[1].word}`."
            raise rules_error("bad-trait", message, exclusive[1].span)
    visibility = _VISIBILITIES[seen[0].word] if seen else default
    if visibility is None:
        help = "Add `public`, `hidden`, `seen by owner` or `top card only`."
        raise rules_error("bad-trait", f"`{node.name}` does not say who sees it.", node.span, help)
    if visibility == "owner" and "per player" not in words:
        raise rules_error("bad-trait", f"`{node.name}` has no owner.", seen[0].span, "Add `per player`.")
    return visibility


def _word_in(span: Span, word: str) -> Span:
    found = re.search(rf"(?<=\s){re.escape(word)}\b", span.text, re.IGNORECASE)
    return Span(span.source, span.start + found.start(), span.start + found.end()) if found else span


def _forbid_play(body: typed.Body) -> None:
    for statement in statements_run(body):
        if isinstance(statement, typed.RaiseAsk | typed.Redeal):
            verb = "ask" if isinstance(statement, typed.RaiseAsk) else "redeal"
            message = f"The round is over by the time `on round end` runs, so it cannot {verb}."
            help = "Do this before the round ends, or in the next round's `on deal`."
            raise rules_error("misplaced", message, statement.span, help)


class _Checker:
    def __init__(self, linked: Linked) -> None:
        self._linked = linked
        self._values = {name: part for (space, name), part in linked.parts.items() if space == "value"}
        players, deck = self._needed("players"), self._needed("deck")
        assert isinstance(players, tree.Players) and isinstance(deck, tree.DeckDeclaration)
        if players.most > limits.PLAYERS:
            raise rules_error("limit", f"At most {limits.PLAYERS} can play, which is the limit.", players.span)
        if not 1 <= players.fewest <= players.most:
            raise rules_error("bad-value", "Give the fewest players, at least 1, and then the most.", players.span)
        seats = range(players.fewest, players.most + 1)
        self._game = typed.CheckedGame(
            linked.header.title, linked.header.span, seats, checked_deck(deck, self._amount), linked.old
        )
        self._declared = Declarations(self._game, self._values, self._symbol, shape_at)

    def _needed(self, name: str) -> tree.Part:
        if ("rule", name) not in self._linked.parts:
            help = f"Add a line such as `{_EXAMPLES[name]}`."
            raise rules_error("missing-part", f"This game has no `{name}` line.", self._linked.header.span, help)
        return self._linked.parts["rule", name]

    def _amount(self, literal: tree.Literal) -> int:
        """A number or a number option. These come before the deck, which other values depend on."""
        if is_number(literal.text):
            return fitting(int(literal.text), literal.span)
        numbers = {
            n: p for n, p in self._values.items() if isinstance(p, tree.OptionDeclaration) and option_type(p) == NUMBER
        }
        if (name := literal.text.lower()) in numbers:
            return number_value(numbers[name], self._linked.settings.get(name, numbers[name].default))
        message = f"{quoted(literal.text)} is neither a number nor a number option."
        raise rules_error("unknown-name", message, literal.span, suggestion(literal.text, [*numbers, "face"]))

    def _scope(self, no_me: str = "") -> Scope:
        return Scope(self._declared, no_me)

    def run(self) -> Declarations:
        game, declared, parts = self._game, self._declared, self._linked.parts
        if isinstance(points := parts.get(("rule", "points")), tree.Points):
            game.points = checked_points(points, game.deck, self._amount)
        moves = {
            typed.CheckedMove(part.name, part.kinds, part.asked, part.description, part.span): part
            for part in parts.values()
            if isinstance(part, tree.MoveDeclaration)
        }
        game.moves = list(moves)
        for move, node in moves.items():
            declared.signatures[move] = None
            with declared.reporting():
                declared.signatures[move] = move.parameters = self._signature(node)
        for name, part in self._values.items():
            with declared.reporting():
                self._list(declared.symbol(name, part.span), part)
        for part in parts.values():
            with declared.reporting():
                self._rule(part)
        for move, node in moves.items():
            if declared.signatures[move] is not None:
                self._move(move, node)
        game.options = {name: game.options[name] for name in self._values if name in game.options}
        with declared.reporting():
            self._check_first_zone()
        return declared

    def _check_first_zone(self) -> None:
        first = next((part for part in self._values.values() if isinstance(part, tree.ZoneDeclaration)), None)
        if first is None or any(trait.word in ("per player", "piles", "holds") for trait in first.traits):
            message = "The deck starts in the first zone, so the game needs a plain shared zone there."
            raise rules_error(
                "missing-part", message, (first or self._linked.header).span, "Put `zone stock: hidden` first."
            )

    def _symbol(self, part: tree.Part) -> Symbol:
        match part:
            case tree.OptionDeclaration():
                value, self._game.options[part.name] = checked_option(
                    part, self._linked.settings.get(part.name), self._game.deck
                )
                return value
            case tree.Var():
                return self._variable(part)
            case tree.ZoneDeclaration():
                return self._zone(part)
            case tree.ShapeDeclaration():
                return declared_shape(part, self._scope("a shape"))
        assert isinstance(part, tree.Define | tree.Action)
        scope = self._scope()
        inputs = tuple(self._bind(scope, each, types.named_type(each.type, each.span)) for each in part.parameters)
        if isinstance(part, tree.Define):
            result = infer(part.value, scope)
            return typed.Definition(part.name, inputs, result, uses_me(result), part.span)
        body = statements(part.body, scope)
        return typed.Routine(part.name, inputs, body, needs_me(body), part.span)

    def _list(self, symbol: Symbol, part: tree.Part) -> None:
        if isinstance(symbol, typed.Variable):
            self._game.variables.append(symbol)
        elif isinstance(symbol, typed.Definition):
            self._game.defines.append(symbol)
        elif isinstance(symbol, typed.Routine):
            self._game.actions.append(symbol)
        elif isinstance(symbol, typed.CheckedZone) and isinstance(part, tree.ZoneDeclaration):
            self._game.zones.append(symbol)
            self._zone_rules(symbol, part)

    def _bind(self, scope: Scope, node: tree.Parameter, kind: types.Type) -> Local:
        if node.name in scope.locals:
            raise rules_error("duplicate-name", f"Two parameters are called `{node.name}`.", node.span)
        return scope.bind(node.name, kind)

    def _variable(self, node: tree.Var) -> typed.Variable:
        scope, words = self._scope("a variable's first value"), [trait.word for trait in node.traits]
        visibility = _visibility(node, _VARIABLE_TRAITS, "public")
        initial = (
            check(node.initial, scope, types.named_type(node.type, node.span))
            if node.type
            else infer(node.initial, scope)
        )
        if {initial.type, initial.type.item} & {NOTHING, types.TEXT} or (initial.type.item and initial.type.item.item):
            message = f"The type of `{node.name}` is not clear from its value."
            raise rules_error("wrong-type", message, initial.span, f"Name it, as in `var {node.name}: suit = none`.")
        lasts: typed.Lifetime = (
            "turn" if "reset each turn" in words else "match" if "reset each match" in words else "round"
        )
        value = value_of(initial, "A variable's first value", scope.deck)
        return typed.Variable(node.name, initial.type, value, "per player" in words, lasts, visibility, node.span)

    def _zone(self, node: tree.ZoneDeclaration) -> typed.CheckedZone:
        words = [trait.word for trait in node.traits]
        visibility = _visibility(node, _ZONE_TRAITS, None)
        for first, second in (
            ("piles", "per player"),
            ("piles", "refilled from"),
            ("sorted", "top card only"),
            ("sorted", "holds"),
        ):
            if first in words and second in words:
                raise rules_error("bad-trait", f"A zone cannot be both `{first}` and `{second}`.", node.span)
        if "holds" in words and visibility != "public":
            raise rules_error(
                "bad-trait", "A zone that `holds` a shape shows its reading, so it must be `public`.", node.span
            )
        ordered = visibility == "owner" or "sorted" in words
        return typed.CheckedZone(node.name, visibility, "per player" in words, "piles" in words, ordered, node.span)

    def _zone_rules(self, zone: typed.CheckedZone, node: tree.ZoneDeclaration) -> None:
        scope = self._scope("" if zone.per_player else "a shared zone")
        for trait in node.traits:
            span = trait.span
            condition = check(trait.condition, scope, FLAG) if trait.condition else const(FLAG, True, span)
            if trait.word == "holds" and trait.value:
                zone.holds = shape_at(trait.value, scope)
            elif trait.word == "refilled from" and trait.value:
                cards = check(trait.value, scope, CARDS)
                here = typed.ZoneCards(zone, scope.me(span) if zone.per_player else None, type=CARDS, span=span)
                steps = (putting(cards, located(cards), here, False, span), typed.Shuffle(here, span=span))
                zone.refill = (typed.Branch(condition, steps, (), span=span),)
            elif trait.condition and zone.shown_when:
                zone.shown_when = typed.Or((zone.shown_when, condition), type=FLAG, span=span)
            elif trait.condition:
                zone.shown_when = condition

    def _signature(self, node: tree.MoveDeclaration) -> tuple[typed.CheckedParameter, ...]:
        if {node.name, *node.kinds} & {DECLINE, "deal", "out"} or node.name == "move":
            raise rules_error("duplicate-name", "`decline`, `deal`, `out` and `move` cannot name a move.", node.span)
        if len(node.parameters) > limits.LOOP_NESTING:
            raise rules_error(
                "limit", f"A move has at most {limits.LOOP_NESTING} parameters, which is the limit.", node.span
            )
        names = self._scope()
        found: list[typed.CheckedParameter] = []
        for each in node.parameters:
            if each.mode == "given" and not node.asked:
                raise rules_error("misplaced", "Only an `asked move` can be given a value.", each.span)
            kind, source, shape = self._parameter(each, self._scope())
            if shape and any(other.shape for other in found):
                message = "A move can take only one group of cards, since its text could not show where that ends."
                raise rules_error("wrong-arguments", message, each.span, "Ask for the second group with another move.")
            local = self._bind(names, each, kind)
            local.has_reading, local.shape = shape is not None, shape
            found.append(typed.CheckedParameter(local, _MODES[each.mode], source, shape, each.span))
        return tuple(found)

    def _parameter(
        self, node: tree.Parameter, scope: Scope
    ) -> tuple[types.Type, Expr | None, typed.CheckedShape | None]:
        if node.source is None:
            kind = types.named_type(node.type, node.span)
            if node.mode == "given":
                return kind, None, None
            if kind not in (RANK, SUIT, PLAYER):
                help = f"Write `{node.name} in [1 to 3]`, `{node.name} from hand` or `{node.name}: SHAPE from hand`."
                raise rules_error(
                    "wrong-type", f"This does not say what `{node.name}` is chosen from.", node.span, help
                )
            size = len(scope.deck.ranks if kind == RANK else scope.deck.suits)
            listed = types.list_of(kind)
            return (
                kind,
                applied(operations.EVERYONE, node.span)
                if kind == PLAYER
                else const(listed, tuple(range(size)), node.span),
                None,
            )
        if node.mode == "in":
            items, kind = a_list(node.source, scope)
            if kind not in (NUMBER, RANK, SUIT, PLAYER) and kind.kind not in ("pile", "choice"):
                raise mismatch(items, "numbers, ranks, suits, players or piles", "Take cards with `from`.")
            return kind, items, None
        source = place(node.source, scope)
        if not isinstance(source, typed.ZoneCards):
            raise mismatch(source, "a zone without piles")
        return (CARDS, source, shape_at(node.shape, scope)) if node.shape else (CARD, source, None)

    def _rule(self, part: tree.Part) -> None:
        game = self._game
        match part:
            case tree.About(_, text):
                game.about = text
            case tree.Trigger(_, events):
                for event in events:
                    if event not in MOMENTS:
                        self._declared.moves(event, _word_in(part.span, event))
                        continue
                    scope = self._scope(f"`on {event}`" if event in ("deal", "round end") else "")
                    game.triggers.setdefault(event, []).append(trigger := self._trigger(part, scope))
                    if event == "round end":
                        _forbid_play(trigger.body)
            case tree.Condition(name, kind, value, reason):
                if reason and kind != "end when":
                    raise rules_error("misplaced", "Only `end when` takes a reason.", part.span)
                test = check(value, self._scope("`end when`" if kind == "end when" else ""), FLAG)
                conditions = {"out when": game.outs, "end when": game.endings, "sit out when": game.sit_outs}[kind]
                conditions.append(typed.CheckedCondition(name, test, part.span, reason or "finished"))
            case tree.Prompt(name, text, condition):
                test = check(condition, self._scope(), FLAG) if condition else const(FLAG, True, part.span)
                prompt = typed.CheckedCondition(name, test, part.span, text=infer(text, self._scope()))
                game.prompts.append(prompt)
            case tree.Score(_, value, winner):
                game.score, game.lowest_wins = check(value, self._scope(), NUMBER), winner != "highest wins"
                game.places_by_score = not self._linked.places_by_order_out
                if game.places_by_score and not winner:
                    help = "End the line with `, lowest wins` or `, highest wins`."
                    raise rules_error("missing-part", "This does not say which score is best.", part.span, help)
            case tree.MatchTarget(_, value):
                target = check(value, self._scope("`match to`"), NUMBER)
                game.target = value_of(target, "The match's target", game.deck)

    def _trigger(self, node: tree.Trigger, scope: Scope) -> typed.CheckedTrigger:
        if node.condition is None:
            return typed.CheckedTrigger(node.name, block(node.body, scope, certain=True), node.span)
        guarded = tree.If(node.condition, node.body, (), span=node.span)
        return typed.CheckedTrigger(node.name, statements((guarded,), scope), node.span)

    def _move(self, move: typed.CheckedMove, node: tree.MoveDeclaration) -> None:
        names = {"move", move.name, *move.kinds}
        blocks = [node.body, *(each.body for each in self._linked.amendments if each.name in names)]
        self._declared.step(node.span, (len(self._linked.amendments) + len(self._linked.parts)) // 50)
        scope = enter_move(move.parameters, self._scope())
        scope.move = move
        move.requirements = tuple(each for nodes in blocks for each in requirements(nodes, scope))
        move.body = tuple(each for nodes in blocks for each in block(effects(nodes), scope, certain=True))
        triggers = [part for part in self._linked.parts.values() if isinstance(part, tree.Trigger)]
        move.triggers = tuple(self._trigger(each, scope) for each in triggers if not names.isdisjoint(each.events))
