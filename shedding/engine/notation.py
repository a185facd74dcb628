"""From the text of a move to the move, or to the reason that it is refused."""

from functools import reduce

from shedding.engine import refusals as says
from shedding.engine.arguments import ArgumentReader
from shedding.engine.card_words import in_notation, split_words
from shedding.engine.refusals import as_typed
from shedding.model import limits
from shedding.model.cards import NONE, Deck
from shedding.model.moves import Move, Refusal
from shedding.model.sentences import Sentence
from shedding.model.text import nearest, quoted
from shedding.runtime.program import MoveRule, Program
from shedding.runtime.state import ASKS, DECIDER, FUEL, State

ROUND_OVER = Refusal("round-over", says.ROUND_OVER())
# How far a move got before it was refused. With no name given, the furthest is the best guess at what was meant.
_PROGRESS = ("bad-arguments", "not-a-choice", "not-held", "wrong-shape", "requirement")
_UNDERSTOOD = ("requirement", "ambiguous")
_UNREADABLE = ("not-a-move", "bad-arguments")


def resolve(program: Program, state: State, text: object, among: tuple[MoveRule, ...] = ()) -> Move | Refusal:
    """It reads only what the deciding seat sees. By default it looks among the moves of the decision in hand."""
    if state[DECIDER] == NONE:
        return ROUND_OVER
    if not isinstance(text, str | Move):
        return Refusal("not-a-move", says.NOT_TEXT(literal=type(text).__name__))
    if len(str(text)) > limits.MOVE_TEXT:
        return Refusal("not-a-move", says.TOO_LONG(literal=f"{limits.MOVE_TEXT:,}"))
    state = state.copy()
    words, rules = split_words(str(text)), among or program.menu(state).rules
    name = program.move_names.get(words[0].lower()) if words else None
    if name is not None:
        words, rules = words[1:], tuple(rule for rule in rules if rule.name == name)
        if not rules:
            return _not_now(program, state, name)
    else:
        rules = tuple(rule for rule in rules if rule.choices and words)
    # The words are taken one by one first, since `5 H` may be a card and then a suit.
    found = _read(program, state, rules, words, name is not None)
    if isinstance(found, Move) or found.code in _UNDERSTOOD:
        return found
    if (joined := in_notation(words, program.game.deck)) == words or not joined:
        return found
    other = _read(program, state, rules, joined, name is not None)
    worse = isinstance(other, Refusal) and other.code in _UNREADABLE and found.code not in _UNREADABLE
    return found if worse else other


def _read(program: Program, state: State, rules: tuple[MoveRule, ...], words: list[str], named: bool) -> Move | Refusal:
    state[FUEL] = limits.LIST_STEPS
    outcomes = {rule: ArgumentReader(program, state, rule).outcome(words) for rule in rules}
    fits = [fit for outcome in outcomes.values() if isinstance(outcome, list) for fit in outcome]
    if len(fits) == 1:
        return fits[0].move
    if fits:
        return Refusal("ambiguous", says.AMBIGUOUS(moves=as_typed(f"`{fit.move}`" for fit in fits)))
    refusals = {rule: outcome for rule, outcome in outcomes.items() if isinstance(outcome, Refusal)}
    return refusals[rules[0]] if named else _best_guess(program, state, words, refusals)


def _not_now(program: Program, state: State, name: str) -> Refusal:
    if state[ASKS]:
        answers = as_typed(f"`{rule.name}`" for rule in program.menu(state).rules)
        return Refusal("not-now", says.ANSWER_FIRST(moves=answers))
    return Refusal("not-now", says.ONLY_WHEN_ASKED(literal=name))


def _best_guess(program: Program, state: State, words: list[str], refusals: dict[MoveRule, Refusal]) -> Refusal:
    def progress(rule: MoveRule) -> tuple[int, bool]:
        return _PROGRESS.index(refusals[rule].code), rule.open_to(state, state[DECIDER])

    best = max(map(progress, refusals), default=(0, False))
    if best[0] == 0 and not (refusals and _looks_like_a_card(words[0], program.game.deck)):
        names = [rule.name for rule in program.menu(state).rules]
        near = nearest(words[0], names) if words else None
        help = says.DID_YOU_MEAN(literal=near) if near else says.THE_MOVES(moves=as_typed(names))
        opening = says.NOT_A_MOVE if words else says.NOTHING_TYPED
        return Refusal("not-a-move", opening(typed=quoted(" ".join(words)), help=help))
    likely = {refusals[rule].message: rule for rule in reversed(refusals) if progress(rule) == best}
    first, *others = sorted(likely.values(), key=list(refusals).index)
    if not others or best[0] < len(_PROGRESS) - 1:
        return refusals[first]
    reasons = [says.OF_A_MOVE(move=rule.name, reason=refusals[rule].message) for rule in (first, *others)]
    whole = reduce(lambda first, second: says.ONE_AFTER_ANOTHER(first=first, second=second), reasons)
    text = " ".join(f"{rule.name.capitalize()}: {refusals[rule].message}" for rule in (first, *others))
    message = Sentence(text, whole.id, whole.args)
    return Refusal("requirement", message, refusals[first].rule, refusals[first].file, refusals[first].line)


def _looks_like_a_card(word: str, deck: Deck) -> bool:
    return " of " in word.lower() or deck.find_face(word.partition("=")[0]) is not None
