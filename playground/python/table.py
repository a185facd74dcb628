"""What the page's table calls. Each public function takes and returns JSON data."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from attrs import asdict, evolve

import shedding
from shedding import Card, Event, Game, Move, Rules, SaveError, SheddingError, View
from shedding.bots.search import LEVELS
from shedding.compiler.program import MoveRule
from shedding.engine.fitting import fitting_house_rules
from shedding.engine.restoring import FaultInReplay, Replay
from shedding.engine.sightings import HOST, Sighting
from shedding.engine.values import exported
from shedding.language.library import Library
from shedding.language.linker import split_header
from shedding.language.types import Type

Data = dict[str, Any]
YOU = 0
_MOST_NAMED = 8  # Of more cards than this, the log tells only the count.
# Straight after these verbs, a card would read as the target.
_DONE_WITH = frozenset(["attack", "beat", "defend", "knock", "open", "restart"])
_ABOUT_TYPING = ("bad-arguments", "not-a-move")  # These refusals mean nothing to one who clicks.
_CHOICES = {"game": str, "text": str, "use": list, "options": dict, "players": int, "level": str, "seed": str}


def form(choices: Data) -> Data:
    """What can be chosen next. `choices` names a bundled `game`, or has the `text` of a rule file."""
    rules = _rules(choices)
    offered = {*choices["use"], *_fitting(choices["game"], choices["text"], tuple(choices["use"]))}
    return {
        "games": [{"name": name, "title": _title(name)} for name in shedding.variants()],
        "about": rules.about,
        "players": list(rules.players),
        "levels": list(LEVELS),
        "options": [asdict(option) for option in rules.options.values()],
        "house_rules": [{"name": name, "about": _title(name)} for name in sorted(offered)],
    }


def rule_file(choices: Data) -> str:
    """The choices as a file to edit."""
    game = choices["game"]
    lines = [choices["text"].rstrip() or f'game "My {_title(game)}" extends {game}']
    lines += [f"use {name}" for name in choices["use"]]
    lines += [f"set {name} = {_word(value)}" for name, value in choices["options"].items()]
    return "\n".join(lines) + "\n"


def start(choices: Data) -> Data:
    rules = _rules(choices)
    players = min(max(choices["players"], rules.players[0]), rules.players[-1])
    return _table.sit(rules.new_game(players, choices["seed"] or None), choices | {"players": players})


def resume(stored: str) -> Data:
    """Carry on from the `stored` of an earlier scene."""
    try:
        data = json.loads(stored)
        choices, save = data["choices"], data["save"]
        sound = all(type(choices[key]) is kind for key, kind in _CHOICES.items()) and choices["level"] in LEVELS
    except (ValueError, KeyError, TypeError, RecursionError):
        sound = False
    if not sound:
        raise SaveError("It is damaged.")
    _rules(choices)
    return _table.sit(shedding.restore(save), choices)


def select(cards: list[str]) -> Data:
    return _offer(_table.game.view(YOU), cards)


def play(move: str) -> Data:
    _table.game.play(move, seat=YOU)
    return _table.scene()


def advance() -> Data:
    """One move by the machine, if it is to move."""
    game = _table.game
    if game.to_move not in (YOU, None):
        game.play(_best_move(game, _table.choices["level"]))
    return _table.scene()


def hint() -> Data:
    if _table.game.to_move != YOU:
        raise SheddingError("It is not your move.")
    move = _best_move(_table.game, "normal")
    return _button(move, _table.game.rules) | {"cards": [[key, str(card)] for key, card in _sources(move)]}


def undo() -> Data:
    """Take back your last move, and the machine's moves since."""
    game = _table.game.copy()
    game.undo()
    while game.to_move != YOU:
        game.undo()
    return _table.sit(game, _table.choices)


def next_round() -> Data:
    return _table.sit(_table.game.next_round(), _table.choices)


def current() -> Data:
    return _table.scene()


def open_save(text: str) -> Data:
    _table.review = _Review(text)
    return _table.review.scene(0)


def show_step(step: int) -> Data:
    return _table.review.scene(step)


def _rules(choices: Data) -> Rules:
    return _loaded(json.dumps([choices[key] for key in ("game", "text", "use", "options")]))


@lru_cache(maxsize=8)
def _loaded(recipe: str) -> Rules:
    game, text, use, options = json.loads(recipe)
    return shedding.loads(text, use, options) if text else shedding.load(game, use, options, files=False)


@lru_cache(maxsize=64)
def _fitting(game: str, text: str, use: tuple[str, ...]) -> list[str]:
    rules = _rules({"game": game, "text": text, "use": use, "options": {}})
    return [name for name in fitting_house_rules(rules) if name not in rules._recipe.library.sources]


@cache
def _title(name: str) -> str:
    return split_header(Library(files=False).open(name))[0].title


def _best_move(game: Game, level: str) -> Move:
    # Seeded by the place in the match, so that a reload or an undo meets the same answer.
    seed = f"{game._setup.seed}:{game.round}:{game.ply}"
    return shedding.bot("search", seed, level=level).choose(game.view(game.to_move))


class _Table:
    game: Game
    choices: Data
    review: "_Review"

    def sit(self, game: Game, choices: Data) -> Data:
        log = _Log(game.rules, YOU)
        scene = _playing(game, choices, log)  # The rules may fail here, and then the old game stays.
        self.game, self.choices, self._log = game, choices, log
        return scene

    def scene(self) -> Data:
        return _playing(self.game, self.choices, self._log)


_table = _Table()


def _playing(game: Game, choices: Data, log: "_Log") -> Data:
    view = game.view(YOU)
    return _scene(game, view, log) | {
        "offer": _offer(view, []),
        "can_undo": any(line["seat"] == YOU for line in log.lines),
        "choices": choices,
        "stored": json.dumps({"choices": choices, "save": game.save()}),
    }


class _Review:
    """A save, to step through with every card showing."""

    def __init__(self, text: str) -> None:
        self._replay, self._fault = Replay(text), ""
        self._games: list[Game] = []
        try:
            for game in self._replay.steps():
                self._games.append(game.copy())
        except FaultInReplay as fault:
            if not self._games:
                raise
            self._fault = str(fault)
        self._step, self._log = 0, _Log(self._replay.rules, None)

    def scene(self, step: int) -> Data:
        last = len(self._games) - 1
        step = min(max(step, 0), last)
        game = self._games[step]
        if step < self._step or game.round != self._games[self._step].round:
            self._log = _Log(game.rules, None)
        self._step = step
        view = View(game.rules, None, Sighting(None, [], game._state), game.ply, None)
        review = {"step": step, "last": last, "note": self._replay.note or "", "fault": self._fault * (step == last)}
        return _scene(game, view, self._log) | {"review": review}


# What is on the table


def _scene(game: Game, view: View, log: "_Log") -> Data:
    log.catch_up(game)
    rules, zones, notes = view.rules, list(_zones(view)), _notes(view)
    deck = rules._program.game.deck
    return {
        "title": rules.name,
        "about": rules.about,
        "suits": list(zip(deck.suits, deck.suit_names, strict=True)),
        "faces": {str(card): [card.rank, card.suit] for card in rules.deck},
        "round": view.round,
        "you": view.seat,
        "to_move": view.to_move,
        "asked": view.ask is not None,
        "prompts": view.prompts if view.seat in (None, view.to_move) else [],
        "scored": rules._program.game.score is not None,
        "seats": [
            {
                "seat": seat,
                "name": _who(seat, view.seat),
                "zones": [zone for zone in zones if zone["owner"] == seat],
                "notes": ["out"] * (seat in view.players_out) + notes[seat],
                "total": view.totals[seat],
                "says": log.phrases.get(seat),
            }
            for seat in range(view.players)
        ],
        "shared": [zone for zone in zones if zone["owner"] is None],
        "notes": notes[None],
        "says": log.phrases.get(None),
        "log": log.lines,
        "result": _result(game, view.seat),
    }


def _zones(view: View) -> Iterator[Data]:
    program, readings = view.rules._program, view.readings
    declared = {zone.name: zone for zone in program.game.zones}
    sources = {choice.zone for menu in (program.turn, *program.asks) for rule in menu.rules for choice in rule.choices}
    for key, cards in view.zones.items():
        name, index = _zone_parts(key)
        zone, reading = declared[name], readings.get(key)
        owner = index if zone.per_player else None
        if not cards and zone.visibility == "hidden" and owner is None:
            continue  # Often it served only for the deal, and a phone has no room to spare.
        faces = reading.faces if reading else cards
        yield {
            "key": key,
            "label": f"pile {index}" if zone.piles else _spoken(name),
            "owner": owner,
            "cards": [card and str(card) for card in cards],
            "stands_for": [None if face == card else str(face) for card, face in zip(cards, faces, strict=True)],
            "shaped": zone.holds is not None,
            "pile": index if zone.piles else None,
            "selectable": view.seat is not None and zone in sources and owner in (None, view.seat),
        }


def _notes(view: View) -> dict[int | None, list[str]]:
    """By seat, with None for the table: the variables that name a seat or have changed."""
    program, values = view.rules._program, view.variables
    notes: dict[int | None, list[str]] = {seat: [] for seat in (None, *range(view.players))}
    for variable in program.variables:
        if variable.name not in values or view.result:
            continue
        first, name = exported(variable.initial, variable.type, program.names), _spoken(variable.name)
        by_seat = dict(enumerate(values[variable.name])) if variable.per_player else {None: values[variable.name]}
        for seat, value in by_seat.items():
            if variable.type.kind == "player" and seat is None:
                notes[value] += [name] * (value is not None)
            elif value != first and (variable.visibility == "public" or seat == view.seat):
                notes[seat].append(name if value is True else f"{name}: {_value(value, variable.type, view)}")
    return notes


def _value(value: Any, kind: Type, view: View) -> str:
    if kind.item is not None:
        return " ".join(_value(item, kind.item, view) for item in value or ()) or "none"
    if value is None:
        return "none"
    if kind.kind == "player":
        return _who(value, view.seat).lower()
    return _suit_name(view.rules, value) if kind.kind == "suit" else _word(value)


def _result(game: Game, you: int | None) -> Data | None:
    if (result := game.result) is None:
        return None
    lines = [_victory(result.winners, game.players, you, "round")]
    if game.match_over:
        best = (min if game.rules._program.game.lowest_wins else max)(game.totals)
        leaders = [seat for seat, total in enumerate(game.totals) if total == best]
        lines.append(_victory(leaders, game.players, you, "match"))
    return {
        "headline": " ".join(lines),
        "reason": result.reason,
        "places": result.places,
        "scores": result.scores,
        "match_over": game.match_over,
    }


def _victory(seats: Sequence[int], players: int, you: int | None, prize: str) -> str:
    if len(seats) == players > 1:
        return f"The {prize} is drawn."
    if len(seats) == 1:
        return f"{_does(seats[0], you, 'win')} the {prize}."
    return f"{' and '.join(_who(seat, you) for seat in seats).capitalize()} win the {prize}."


# What the player may do


def _offer(view: View, cards: list[str]) -> Data:
    """The cards that could join a selection, the moves that it makes, and the reason if it makes none."""
    if view.to_move != YOU:
        return {"marked": [], "moves": [], "plain": [], "takes_cards": False, "refusal": None}
    rules, menu = view.rules, view.rules._program.menu(view._state).rules
    exact = view.moves_with(cards) if cards else ()
    plain = []
    for rule in menu:
        if not any(choice.zone for choice in rule.choices):
            legal = [_button(move, rules) for move in view.legal_moves if move.name == rule.name]
            # A move that is closed keeps its button, so that pressing it gives the reason.
            closed = {"text": rule.name, "label": _verb(rule.name).capitalize(), "about": _about(rule)}
            plain += legal or [closed | {"legal": False}] * (not rule.choices)
    return {
        "marked": _marked(view, cards),
        "moves": [_button(move, rules) for move in exact],
        "plain": plain,
        "takes_cards": any(choice.zone for rule in menu for choice in rule.choices),
        "refusal": _refusal(view, menu, cards) if cards and not exact else None,
    }


def _marked(view: View, selected: list[str]) -> list[tuple[str, str]]:
    any_suits, faces = view.rules._program.any_suits, {str(card): card for card in view.rules.deck}

    def kind(card: Card) -> str:
        return card.rank if any_suits else str(card)

    chosen, wanted = Counter(kind(faces[card]) for card in selected), set()
    for move in view.moves_with(selected, partial=True) if selected else view.legal_moves:
        missing = Counter(map(kind, move.cards)) - chosen
        wanted |= {(key, kind(card)) for key, card in _sources(move) if kind(card) in missing}
    held = ((key, card) for key, cards in view.zones.items() for card in cards if card)
    return [(key, str(card)) for key, card in held if (key, kind(card)) in wanted]


def _sources(move: Move) -> Iterator[tuple[str, Card]]:
    """Each card of your move, with the key of its zone."""
    for choice, value in zip(move._rule.choices, move.args, strict=True):
        if choice.zone is not None and isinstance(value, Card | tuple):
            key = choice.zone.name + f"[{YOU}]" * choice.zone.per_player
            yield from ((key, card) for card in (value if isinstance(value, tuple) else (value,)))


def _refusal(view: View, menu: Sequence[MoveRule], cards: list[str]) -> str:
    """A move that also takes a pile or a word is tried with one, so that its requirements get to speak."""
    texts = [" ".join(cards)]
    for rule in menu:
        if sum(choice.zone is not None for choice in rule.choices) == 1 < len(rule.choices):
            words = [rule.name]
            for choice in rule.choices:
                values = choice.among(view._state.copy(), YOU)[:1]
                words += cards if choice.zone else [choice.words[n] if choice.words else str(n) for n in values]
            texts.append(" ".join(words))
    refusals = [each for each in map(_table.game.why_not, texts) if each and each.code not in _ABOUT_TYPING]
    refusals.sort(key=lambda refusal: refusal.code != "requirement")
    return refusals[0].message if refusals else f"No move takes {_counted(len(cards))} now."


def _button(move: Move, rules: Rules) -> Data:
    name, *words = str(move).split()
    pile = None
    for choice, value in zip(move._rule.choices, move.args, strict=True):
        pile = value if choice.kind == "pile" else pile
    label = " ".join([_verb(name).capitalize(), *_arguments(move._rule, words, len(move.cards), rules)])
    return {"text": str(move), "label": label, "about": _about(move._rule), "legal": True, "pile": pile}


def _about(rule: MoveRule) -> str:
    return rule.checked.description if rule.checked else "Do none of these."


def _arguments(rule: MoveRule, words: list[str], card_count: int, rules: Rules) -> Iterator[str]:
    """The words of a move, with its suits, piles and seats spelt out."""
    group = card_count - sum(choice.zone is not None and choice.shape is None for choice in rule.choices)
    for choice in rule.choices:
        size = group if choice.shape else 1
        own, words = " ".join(words[:size]), words[size:]
        if choice.kind == "suit":
            yield _suit_name(rules, own)
        elif choice.zone and "??" in own:
            yield _counted(size)
        else:
            yield {"pile": "on pile ", "player": "seat "}.get(choice.kind, "") + own
    yield from map(_spoken, words)


# The log


class _Log:
    """A line for each move of a round, and the latest phrase, until its speaker moves again."""

    def __init__(self, rules: Rules, you: int | None) -> None:
        program = rules._program
        self._rules, self._you, self._told = rules, you, 0
        self._zones = {zone.name: zone for zone in program.game.zones}
        self._moves = {rule.name: rule for menu in (program.turn, *program.asks) for rule in menu.rules}
        self.lines: list[Data] = []
        self.phrases: dict[int | None, str] = {}

    def catch_up(self, game: Game) -> None:
        events = game._events(HOST if self._you is None else self._you, self._told)
        self._told += len(events)
        steps: list[list[Event]] = []
        for event in events:
            if event.kind == "move":
                self.phrases = {seat: text for seat, text in self.phrases.items() if seat not in (event.seat, None)}
            elif event.kind == "say":
                self.phrases = {event.seat: event.text}
            last = steps[-1][-1] if steps else None
            if last is None or event.kind == "move":
                steps.append([event])
            elif event.kind == last.kind == "cards" and (event.source, event.target) == (last.source, last.target):
                steps[-1][-1] = evolve(last, cards=last.cards + event.cards)
            else:
                steps[-1].append(event)
        for first, *rest in steps:
            moved = first.kind == "move"
            if text := " ".join(filter(None, self._move(first, rest) if moved else self._opening([first, *rest]))):
                self.lines.append({"seat": first.seat if moved else None, "text": text})

    def _opening(self, events: list[Event]) -> list[str]:
        pack = next(iter(self._zones))
        dealing = ("deal", "shuffle", "cards")
        told = [each for each in events if not (each.kind in dealing and (each.source or each.zone) == pack)]
        return ["The cards are dealt." * (events[0].kind == "deal"), *map(self._effect, told)]

    def _move(self, move: Event, effects: list[Event]) -> list[str]:
        assert move.seat is not None
        name, *words = move.text.split()
        verb, arguments = _verb(name), list(_arguments(self._moves[name], words, len(move.cards), self._rules))
        played = (each for each in effects if each.kind == "cards" and len(each.cards) == len(move.cards))
        own = next((each for each in played if self._owner(each.source) == move.seat), None)
        if own and self._owner(own.target) in (None, move.seat):
            # Neither the played cards nor those that make way for them need a sentence of their own.
            at = effects.index(own)
            earlier = [each for each in effects[:at] if each.source != own.target or each.seat is not None]
            effects = earlier + effects[at + 1 :]
        effects = [each for each in effects if not self._only_rearranges(each, move)]
        told, start = list(map(self._effect, effects)), _does(move.seat, self._you, verb)
        if not (move.cards or not words) or not any(text.startswith(f"{start} ") for text in told):
            link = ["with"] * (bool(move.cards) and verb in _DONE_WITH)
            told.insert(0, " ".join([start, *link, *arguments]) + ".")
        subject = f"{_who(move.seat, self._you)} "
        if len(told) > 1 and told[0].startswith(subject) and told[1].startswith(subject):
            told[:2] = [f"{told[0].removesuffix('.')} and {told[1].removeprefix(subject)}"]
        return told

    def _only_rearranges(self, event: Event, move: Event) -> bool:
        """Whether cards that the move names go from one of the mover's zones to another."""
        own = self._owner(event.source) == self._owner(event.target) == move.seat
        return own and set(event.cards) <= set(move.cards)

    def _effect(self, event: Event) -> str:
        if event.kind == "cards":
            return self._transfer(event)
        if event.kind == "say":
            return ("" if event.seat is None else f"{_does(event.seat, self._you, 'say')}, ") + f"“{event.text}”"
        if event.kind == "cut" and event.seat is not None:
            return f"{_does(event.seat, self._you, 'cut')} {_cards(event.cards)}."
        if event.kind == "out" and event.seat is not None:
            return f"{_does(event.seat, self._you, 'out')}."
        if event.kind == "reveal" and event.cards:
            return f"{' '.join(map(str, event.cards))} {'is' if len(event.cards) == 1 else 'are'} shown."
        return "" if event.kind == "end" else event.text

    def _transfer(self, event: Event) -> str:
        assert event.source is not None and event.target is not None
        giver, taker, cards = self._owner(event.source), self._owner(event.target), _cards(event.cards)
        if giver is None and taker is not None:
            if event.source == next(iter(self._zones)):
                return f"{_does(taker, self._you, 'draw')} {cards}."
            return f"{_does(taker, self._you, 'take')} {cards} from {self._place(event.source)}."
        if giver is not None and taker not in (None, giver):
            return f"{_does(giver, self._you, 'give')} {cards} to {_who(taker, self._you).lower()}."
        verb = "goes" if len(event.cards) == 1 else "go"
        source = "" if giver is None else f" from {self._place(event.source)}"
        return f"{cards} {verb}{source} to {self._place(event.target)}."

    def _owner(self, key: str | None) -> int | None:
        name, index = _zone_parts(key or "")
        return index if name in self._zones and self._zones[name].per_player else None

    def _place(self, key: str) -> str:
        name, index = _zone_parts(key)
        if (owner := self._owner(key)) is not None:
            return f"your {_spoken(name)}" if owner == self._you else f"seat {owner}'s {_spoken(name)}"
        return f"the {_spoken(name)}" if index is None else f"pile {index}"


# Wording


def _zone_parts(key: str) -> tuple[str, int | None]:
    name, _, index = key.removesuffix("]").partition("[")
    return name, int(index) if index else None


def _spoken(name: str) -> str:
    return name.rpartition(".")[2].replace("_", " ")


def _verb(name: str) -> str:
    return re.sub(r"(?<=\w{3})(off|out|down)$", r" \1", _spoken(name))


def _word(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _suit_name(rules: Rules, suit: str) -> str:
    deck = rules._program.game.deck
    return dict(zip(deck.suits, deck.suit_names, strict=True)).get(suit, suit)


def _counted(count: int) -> str:
    return f"{count} card{'s' * (count != 1)}"


def _cards(cards: Sequence[Card | None]) -> str:
    return _counted(len(cards)) if None in cards or len(cards) > _MOST_NAMED else " ".join(map(str, cards))


def _who(seat: int | None, you: int | None) -> str:
    return "You" if seat == you else f"Seat {seat}"


def _does(seat: int, you: int | None, verb: str) -> str:
    """A subject with its verb, as in "You pass" and "Seat 1 passes"."""
    if verb in ("ready", "done", "finished", "out"):
        return f"{_who(seat, you)} {'are' if seat == you else 'is'} {verb}"
    first, space, rest = verb.partition(" ")
    if seat != you and first.endswith("y") and first[-2:-1] not in "aeiou":
        first = first[:-1] + "ies"
    elif seat != you:
        first += "es" if first.endswith(("s", "sh", "ch", "x", "z", "o")) else "s"
    return f"{_who(seat, you)} {first}{space}{rest}"
