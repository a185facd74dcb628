"""Checking a linked game, part by part."""

import re
from functools import partial

from shedding.ir import operations, typed, types
from shedding.ir.typed import MOMENTS, Expr, Local
from shedding.ir.types import CARD, FLAG, NUMBER, PLAYER
from shedding.ir.values import fitting
from shedding.ir.walking import applies, every_statement, expressions_reached, statements_run, uses_me
from shedding.language.checking.blame import at_their_causes
from shedding.language.checking.constants import value_of
from shedding.language.checking.conversions import applied, const
from shedding.language.checking.cycles import check_cycles
from shedding.language.checking.decks import checked_deck, checked_points
from shedding.language.checking.expressions import check, infer
from shedding.language.checking.holders import add_zone_rules, checked_variable, checked_zone
from shedding.language.checking.options import checked_option, number_value, option_type
from shedding.language.checking.parameters import bound, signature
from shedding.language.checking.scope import Declarations, Scope, Symbol, names_of
from shedding.language.checking.shapes import declared_shape, shape_at
from shedding.language.checking.statements import (
    block,
    effects,
    enter_move,
    needs_me,
    requirements,
    statements,
)
from shedding.language.linking.linked import Linked
from shedding.language.syntax import tree
from shedding.language.syntax.literals import is_number
from shedding.model import limits
from shedding.model.cards import NONE
from shedding.model.diagnostics import Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.text import quoted, suggestion

_EXAMPLES = {"players": "players 2 to 4", "deck": "deck { ranks 7 8 9 10 J Q K A; suits C D H S }"}


def check_game(linked: Linked) -> Declarations:
    """The typed game, with the names that further expressions may use. Raises every independent mistake."""
    declared = _Checker(linked).run()
    if not declared.errors:
        check_cycles(declared)
    if declared.errors:
        raise RulesError(*at_their_causes(declared.errors.values(), linked))
    return declared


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


def _forbid_shapes(test: Expr) -> None:
    for each in expressions_reached([test]):
        if isinstance(each, typed.IsShape | typed.SplitInto | typed.CanMove) or applies(each, operations.IS_WILD_NOW):
            message = "Which cards are wild cannot depend on a shape, a move or `is wild`, since those depend on it."
            raise rules_error("cycle", message, each.span)


def _check_teams(game: typed.CheckedGame) -> None:
    holders: list[typed.CheckedZone | typed.Variable] = [*game.zones, *game.variables]
    if shared := next((each for each in holders if each.per_team), None):
        for statement in every_statement(game):
            if isinstance(statement, typed.TeamUp):
                message = f"The teams cannot change in play, since `{shared.name}` is `per team`."
                raise rules_error("misplaced", message, statement.span, "Fix them with `teams of N`.")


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
        conditions = (part for part in linked.parts.values() if isinstance(part, tree.Condition))
        self._declared.wilds_vary = any(each.kind == "wild when" for each in conditions)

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
            if points.wraps:
                declared.worth = partial(self._worth, points)
        moves = {
            typed.CheckedMove(part.name, part.kinds, part.timing, part.description, part.span): part
            for part in parts.values()
            if isinstance(part, tree.MoveDeclaration)
        }
        game.moves = list(moves)
        for move, node in moves.items():
            declared.signatures[move] = None
            with declared.reporting():
                declared.signatures[move] = move.parameters = signature(node, declared)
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
        with declared.reporting():
            _check_teams(game)
        return declared

    def _check_first_zone(self) -> None:
        first = next((part for part in self._values.values() if isinstance(part, tree.ZoneDeclaration)), None)
        if first is None or any(trait.word in ("per player", "per team", "piles", "holds") for trait in first.traits):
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
                return checked_variable(part, self._scope("a variable's first value"))
            case tree.ZoneDeclaration():
                return checked_zone(part)
            case tree.Points():
                return self._wrapped_points(part)
            case tree.ShapeDeclaration():
                return declared_shape(part, self._scope("a shape"))
        assert isinstance(part, tree.Define | tree.Action)
        scope = self._scope()
        inputs = tuple(bound(scope, each, types.named_type(each.type, each.span)) for each in part.parameters)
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
            self._game.variables += [symbol.owners] if symbol.owners else []
            add_zone_rules(symbol, part, self._scope("" if symbol.per_player else "a shared zone"))

    def _worth(self, node: tree.Points, span: Span) -> typed.Definition:
        worth = self._declared.symbol("the points", span, node)
        assert isinstance(worth, typed.Definition)
        return worth

    def _wrapped_points(self, node: tree.Points) -> typed.Definition:
        """Each wrap is a define of its own, so that a chain of them does not double at each `base`."""
        span, nobody = node.span, const(PLAYER, NONE, node.span)
        card = typed.LocalValue(Local("card", CARD), type=CARD, span=span)
        value = applied(operations.POINTS, span, applied(operations.SINGLE, span, card))
        for wrap in node.wraps:
            scope = self._scope("`points`")
            scope.locals |= {"card": card.local, "base": value}
            worth = typed.Definition("points", (card.local,), check(wrap, scope, NUMBER), False, wrap.span)
            card = card.replaced(local=Local("card", CARD))
            value = typed.DefineCall(worth, nobody, (card,), type=NUMBER, span=wrap.span)
        return worth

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
            case tree.Condition():
                self._condition(part)
            case tree.Teams(_, size):
                game.team_size = value_of(check(size, self._scope("`teams of`"), NUMBER), "A team's size", game.deck)
                if not 1 <= game.team_size <= limits.PLAYERS:
                    raise rules_error("bad-value", f"A team has from 1 to {limits.PLAYERS} players.", size.span)
            case tree.Points(wraps=(_, *_)):
                game.worth = self._worth(part, part.span)
            case tree.Prompt(name, text, condition):
                test = check(condition, self._scope(), FLAG) if condition else const(FLAG, True, part.span)
                prompt = typed.CheckedCondition(name, test, part.span, value=infer(text, self._scope()))
                game.prompts.append(prompt)
            case tree.Score(_, value, winner, per_team):
                game.score_per_team = per_team
                game.score, game.lowest_wins = check(value, self._scope(), NUMBER), winner != "highest wins"
                game.places_by_score = not self._linked.places_by_order_out
                if game.places_by_score and not winner:
                    help = "End the line with `, lowest wins` or `, highest wins`."
                    raise rules_error("missing-part", "This does not say which score is best.", part.span, help)
            case tree.MatchTarget(_, value):
                target = check(value, self._scope("`match to`"), NUMBER)
                game.target = value_of(target, "The match's target", game.deck)

    def _condition(self, node: tree.Condition) -> None:
        game, kind, span = self._game, node.kind, node.span
        if node.reason and kind != "end when":
            raise rules_error("misplaced", "Only `end when` takes a reason.", span)
        scope = self._scope(f"`{kind}`" if kind in ("end when", "end match when", "wild when") else "")
        if kind == "turn must end with":
            game.duties += requirements((tree.Require(node.name, node.value, node.message, span=span),), scope)
        elif node.total is not None:
            test, total = check(node.value, scope, FLAG), check(node.total, scope, NUMBER)
            game.new_totals.append(typed.CheckedCondition(node.name, test, span, value=total))
        elif kind == "wild when":
            card = scope.bind("card", CARD)
            game.wild_when.append(typed.Definition(node.name, (card,), check(node.value, scope, FLAG), False, span))
            _forbid_shapes(game.wild_when[-1].value)
        else:
            conditions = {
                "out when": game.outs,
                "end when": game.endings,
                "sit out when": game.sit_outs,
                "end match when": game.match_endings,
                "eliminate when": game.eliminations,
            }
            test = check(node.value, scope, FLAG)
            conditions[kind].append(typed.CheckedCondition(node.name, test, span, node.reason or "finished"))

    def _trigger(self, node: tree.Trigger, scope: Scope) -> typed.CheckedTrigger:
        if node.condition is None:
            return typed.CheckedTrigger(node.name, block(node.body, scope, certain=True), node.span)
        guarded = tree.If(node.condition, node.body, (), span=node.span)
        return typed.CheckedTrigger(node.name, statements((guarded,), scope), node.span)

    def _move(self, move: typed.CheckedMove, node: tree.MoveDeclaration) -> None:
        names = names_of(move)
        blocks = [node.body, *(each.body for each in self._linked.amendments if each.name in names)]
        self._declared.step(node.span, (len(self._linked.amendments) + len(self._linked.parts)) // 50)
        scope = enter_move(move.parameters, self._scope())
        scope.move = move
        move.requirements = tuple(each for nodes in blocks for each in requirements(nodes, scope))
        move.body = tuple(each for nodes in blocks for each in block(effects(nodes), scope, certain=True))
        triggers = [part for part in self._linked.parts.values() if isinstance(part, tree.Trigger)]
        move.triggers = tuple(self._trigger(each, scope) for each in triggers if not names.isdisjoint(each.events))
