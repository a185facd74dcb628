"""What a selection of cards offers. All of it is worked out from the seat's view."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import islice
from operator import itemgetter

from shedding.engine.game import Game
from shedding.engine.internals import program_of, rule_of, state_of, values_of, with_stand_ins, with_suits, working_copy
from shedding.engine.view import View
from shedding.ir import typed
from shedding.ir.walking import statements_run
from shedding.model.cards import NONE, Card
from shedding.model.errors import IllegalMove, RulesError
from shedding.model.moves import Move, Refusal
from shedding.model.readings import Reading, less, reading
from shedding.model.sentences import Stock
from shedding.present.data import Offer, Offers
from shedding.present.moves import card_sources, closed_offer, offer_of
from shedding.runtime.program import MoveRule, Values
from shedding.runtime.state import DECIDER, State
from shedding.words.voice import Voice

_ABOUT_TYPING = ("bad-arguments", "not-a-move")  # These refusals mean nothing to one who clicks.
_MOST_ATTEMPTS = 200
_NO_SUCH_MOVE = Stock("No move takes {number} {card|cards} now.")


def offers_for(view: View, cards: Sequence[Card | str], voice: Voice) -> Offers:
    menu = program_of(view).menu(state_of(view)).rules
    longer = view.moves_with(cards, partial=True) if cards else view.legal_moves
    texts = list(map(str, cards))
    whole = [move for move in longer if len(move.cards) == len(cards)] if cards else []
    exact = [[move] for move in _in_the_order_picked(whole, _picked(view, cards))]
    marked = _marked(view, longer, cards)
    for rule in menu if cards else ():
        if found := run_of(view, rule, texts):
            run, following = found
            exact += [run] if len(run) > 1 else []
            marked += _marked(view, following, ())
    return {
        "moves": [offer_of(view, run, voice) for run in exact],
        "plain": [offer for rule in menu if not _takes_cards(rule) for offer in _plain(view, rule, voice)],
        "marked": marked,
        "takes_cards": any(map(_takes_cards, menu)),
        "in_order": any(each.in_order for rule in menu for each in view.rules.moves[rule.name].parameters),
        "refusal": voice.say(_reason(view, menu, texts)) if cards and not exact else None,
    }


def offers_out_of_turn(view: View, cards: Sequence[Card | str], voice: Voice) -> Offers:
    """The any-time moves of a seat that is not deciding."""
    moves, picked = view.any_time_moves, _picked(view, cards)
    if not moves:
        return {"moves": [], "plain": [], "marked": [], "takes_cards": False, "in_order": False, "refusal": None}
    wanted = _kinds(view, picked)
    longer = [move for move in moves if not less(wanted, _kinds(view, move.cards))]
    whole = [move for move in longer if len(move.cards) == len(cards)] if cards else []
    exact = [_with_own_suits(view, move, picked) for move in _in_the_order_picked(whole, picked)]
    return {
        "moves": [offer_of(view, [move], voice) for move in exact],
        "plain": [offer_of(view, [move], voice) for move in moves if not move.cards],
        "marked": _marked(view, longer, cards),
        "takes_cards": any(move.cards for move in moves),
        "in_order": any(map(_is_in_order, moves)),
        "refusal": voice.say(_NO_SUCH_MOVE(number=len(cards))) if cards and not exact else None,
    }


def _with_own_suits(view: View, move: Move, picked: Sequence[Card]) -> Move:
    program = program_of(view)
    state = with_stand_ins(program, state_of(view))
    state[DECIDER] = view.seat
    return with_suits(program, state, move, map(program.game.deck.faces.index, picked))


def _picked(view: View, cards: Sequence[Card | str]) -> list[Card]:
    deck = program_of(view).game.deck
    return [deck.faces[face] for face in (deck.find_face(str(card)) for card in cards) if face is not None]


def _kinds(view: View, cards: Sequence[Card]) -> tuple[Card | str, ...]:
    """What tells cards apart in this game."""
    return tuple([card.rank for card in cards]) if program_of(view).any_suits else tuple(cards)


def _is_in_order(move: Move) -> bool:
    return any(isinstance(value, Reading) and value.in_order for value in values_of(move))


def _in_the_order_picked(moves: Sequence[Move], picked: Sequence[Card]) -> list[Move]:
    """Of a move's orders, only the one picked. If that is not legal, the nearest for each card that can come last."""
    exact = {rule_of(move) for move in moves if list(move.cards) == picked}

    def distance(move: Move) -> list[int]:
        return [picked.index(card) for card in move.cards if card in picked]

    def outcome(move: Move) -> object:
        return rule_of(move), move.cards[-1], *(each for each in move.args if not isinstance(each, tuple))

    ordered = [move for move in moves if _is_in_order(move)]
    nearest = {outcome(move): move for move in sorted(ordered, key=distance, reverse=True)}
    kept = {move for move in ordered if list(move.cards) == picked}
    kept |= {move for move in nearest.values() if rule_of(move) not in exact}
    return [move for move in moves if move in kept or not _is_in_order(move)]


def run_of(view: View, rule: MoveRule, cards: Sequence[str]) -> tuple[list[Move], list[Move]] | None:
    """The moves that would play these cards one after another, and those with which the run could go on.

    It is for a move of one card that keeps the turn, or that is asked for several times.
    """
    takes_one_card = len(rule.choices) == 1 and _takes_cards(rule) and rule.choices[0].shape is None
    body = statements_run(rule.checked.body if rule.checked else ())
    if not (takes_one_card and (view.ask or any(isinstance(each, typed.KeepTurn) for each in body))):
        return None
    trial, run = view.sample(0), list[Move]()
    try:
        for card in cards:
            trial.play(f"{rule.name} {card}", seat=view.seat)
            run.append(trial.history[-1])
    except (IllegalMove, RulesError):  # A rule may fail on a sampled deal alone.
        return None
    return run, _repeats(trial, view, rule)


def _repeats(trial: Game, view: View, rule: MoveRule) -> list[Move]:
    return [move for move in trial.legal_moves() if trial.to_move == view.seat and rule_of(move) is rule]


def _takes_cards(rule: MoveRule) -> bool:
    return any(choice.zone for choice in rule.choices)


def _plain(view: View, rule: MoveRule, voice: Voice) -> list[Offer]:
    """A move that is closed keeps its button, so that pressing it gives the reason."""
    legal = [offer_of(view, [move], voice) for move in view.legal_moves if rule_of(move) is rule]
    return legal if legal or rule.choices else [closed_offer(view, rule, voice)]


def _marked(view: View, moves: Sequence[Move], selected: Sequence[Card | str]) -> list[list[str]]:
    """The cards that these moves need beyond the selection."""
    chosen, wanted = _kinds(view, _picked(view, selected)), set[tuple[str, Card | str]]()
    for move, sources in card_sources(view, moves):
        kinds = _kinds(view, move.cards)
        missing = less(kinds, chosen)
        wanted.update([(key, kind) for (key, _), kind in zip(sources, kinds, strict=True) if kind in missing])
    held = dict.fromkeys((key, card) for key, cards in view.zones.items() for card in cards if card)
    return [[key, str(card)] for key, card in held if (key, *_kinds(view, [card])) in wanted]


def _reason(view: View, menu: Sequence[MoveRule], cards: list[str]) -> str:
    refusals = [each for each in _refusals(view, menu, cards) if each.code not in _ABOUT_TYPING]
    best = min(refusals, key=lambda refusal: refusal.code != "requirement", default=None)
    return best.message if best else _NO_SUCH_MOVE(number=len(cards))


def _refusals(view: View, menu: Sequence[MoveRule], cards: list[str]) -> Iterator[Refusal]:
    """A move that also takes a pile or a word is tried with one, so that its requirements get to speak."""
    texts, state = [" ".join(cards)], working_copy(with_stand_ins(program_of(view), state_of(view)))
    for rule in menu:
        if sum(choice.zone is not None for choice in rule.choices) == 1 < len(rule.choices):
            attempts = list(islice(_attempts(view, rule, state, cards, ()), _MOST_ATTEMPTS))
            texts += [" ".join([rule.name, *words]) for words, _ in nlargest(1, attempts, key=itemgetter(1))]
    for text in texts:
        try:
            view.parse_move(text)
        except IllegalMove as refused:
            yield refused.refusal


def _attempts(
    view: View, rule: MoveRule, state: State, cards: list[str], earlier: Values
) -> Iterator[tuple[list[str], int]]:
    """Words for the choices still to make, and how many of the cards lie where those would take them from."""
    if len(earlier) == len(rule.choices):
        yield [], 0
        return
    choice, deck = rule.choices[len(earlier)], program_of(view).game.deck
    among = choice.among(state, view.seat or 0, *earlier)
    if choice.zone:
        value = reading(among[:1], among[:1], NONE, NONE) if choice.shape else (*among, NONE)[0]
        there = sum(deck.find_face(card) in among for card in cards)
        for words, _ in islice(_attempts(view, rule, state, cards, (*earlier, value)), 1):
            yield [*cards, *words], there
        return
    for value in among:
        for words, there in _attempts(view, rule, state, cards, (*earlier, value)):
            yield [choice.words[value] if choice.words else str(value), *words], there
