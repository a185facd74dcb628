"""How to play, as Markdown. It holds facts that are read off the declarations, and the authors' own sentences."""

import re
from collections.abc import Iterable, Iterator

from shedding.analysis.failure import Fallibility
from shedding.compiler.optimise.folding import Folder
from shedding.ir import typed
from shedding.language.linking.declarations import declarations_in, split_header
from shedding.language.linking.library import scope_of
from shedding.language.linking.released import Key
from shedding.language.syntax import tree
from shedding.model.cards import NONE
from shedding.model.diagnostics import Source
from shedding.model.options import Option
from shedding.model.sentences import Sentence, Stock, Value, as_sentence, blanks
from shedding.runtime.chance import Chance
from shedding.runtime.program import MoveRule
from shedding.words.labels import Labels
from shedding.words.match import about_teams, about_the_match
from shedding.words.pack import about_the_pack, card_points, card_values
from shedding.words.speaking import GameWords
from shedding.words.subjects import SECTIONS, owners
from shedding.words.voice import Translations, Voice

_CARDS, _ZONES, _DEAL, _PLAY = Stock("The cards"), Stock("Where the cards lie"), Stock("The deal"), Stock("Play")
_SHAPES, _MOVES, _ANSWERS = Stock("Combinations"), Stock("Moves on your turn"), Stock("Moves when you are asked")
_END, _SCORE, _HOUSE_RULES, _OPTIONS = (
    Stock("The end of a round"),
    Stock("Scoring"),
    Stock("House rules"),
    Stock("Options"),
)
_TEAMS, _LEAVING = Stock("Teams"), Stock("If a player leaves")
_ANY_TIME, _SIGNALS = Stock("Moves at any time"), Stock("What the host may call")
_PLAYERS = Stock("For {number} {player|players}.")
_PLAYER_RANGE = Stock("For {fewest} to {number} players.", fewest="number")
_UNDESCRIBED = Stock("{title} has rules that its author has not described, so this is not the whole of it.")
_SEEN = {
    "public": Stock("Everyone sees these cards."),
    "hidden": Stock("Nobody sees these cards."),
    "owner": Stock("Only their owner sees these cards."),
    "top": Stock("Everyone sees the top card, and nobody sees the rest."),
}
_EACH_HAS_ONE = Stock("{zone}, for each player")
_EACH_TEAM_HAS_ONE = Stock("{zone}, for each team")
_OWNED_PILES = Stock("Each pile belongs to a player."), Stock("Each pile belongs to a team.")
_NUMBERED = Stock("{zone} 0, 1 and so on")
_SHOWN_AT_END = Stock("They are shown when the round ends.")
_REFUSED = Stock('It may be refused with: "{reason}"')
_DUTY = Stock('A move that leaves you no proper way to end your turn is refused with: "{reason}"')
_MAY_DECLINE = Stock("If you are offered a move and do not want it, decline.")
_ENDINGS = Stock("A round can end for these reasons: {list}.")
_CARD_VALUES = Stock("A card is worth:"), Stock("Unless another rule changes its value, a card is worth:")
_BY_PLACE = Stock("Each player's score is their place.")
LOWEST_WINS, HIGHEST_WINS = Stock("A low score is best."), Stock("A high score is best.")
_OVERRULING = Stock("These are in force, and come before anything above that they contradict.")
_SETTING = Stock("It is set to {value}.", value="literal")
_RANGE = Stock("It can be from {fewest} to {number}.", fewest="number")
_CHOICES = Stock("It can be {choices}.", choices="or")
_SOME_OF = Stock("It can have any of {choices}.", choices="and")
_GAP = Value("literal", "...")
_CHANGES_PLAY = (tree.Trigger, tree.Condition, tree.Score, tree.Replace, tree.Remove, tree.Wrap, tree.Extend)
_BY_NAME = dict(zip(SECTIONS, (_DEAL, _END, _SCORE, _SCORE, _TEAMS), strict=True))


def rulebook(words: GameWords, translations: Translations | None) -> str:
    return "\n\n".join(_Rulebook(words, translations).blocks()) + "\n"


def titles(words: GameWords) -> list[str]:
    """Those of the files, which a rulebook may name."""
    return [_title(file) for file in words.linked.files]


def _plain(text: str) -> str:
    """Markdown that shows this very text."""
    text = re.sub(r"[\\`*_\[\]#]", r"\\\g<0>", text.strip().replace("&", "&amp;").replace("<", "&lt;"))
    text = re.sub(r"[~|{]|^[>=]", lambda sign: f"&#{ord(sign[0])};", text)
    return re.sub(r"^(\d+(?=[.)])|(?=[-+]))", r"\1\\", text)


class _Rulebook:
    def __init__(self, words: GameWords, translations: Translations | None) -> None:
        self._words, self._game, self._linked = words, words.program.game, words.linked
        self._voice, self._folder = (
            Voice(Labels(words), translations=translations),
            Folder(self._game, Fallibility(self._game)),
        )
        undealt = words.program.flow.fresh(self._game.players[0], Chance("", 1))
        self._described = [
            (key, saying.span.source, words.first([saying], undealt, NONE, {}).sentence)
            for key, saying in words.checked.descriptions
        ]

    def blocks(self) -> Iterator[str]:
        game, fewest, most = self._game, self._game.players[0], self._game.players[-1]
        yield f"# {self._text(game.title)}"
        yield self._text(game.about, (_PLAYERS if fewest == most else _PLAYER_RANGE)(fewest=fewest, number=most))
        describing = {line.span.source for line in self._linked.words if isinstance(line, tree.Description)}
        silent = (file for file in self._linked.lineage if file not in describing and _needs_words(file))
        yield from (self._text(_UNDESCRIBED(title=_title(file))) for file in silent)
        program = self._words.program
        any_time = {rule.name for rule in program.any_time}
        on_turn = [rule for rule in program.turn.rules if rule.name not in any_time]
        answers = [rule for rule in program.move_rules.values() if rule not in on_turn and rule.name not in any_time]
        sections = {
            _TEAMS: self._paragraph(_TEAMS, *about_teams(game)),
            _CARDS: [self._text(*about_the_pack(self._words), *self._sentences(_CARDS))],
            _ZONES: _listed(map(self._zone, game.zones)),
            _DEAL: self._paragraph(_DEAL),
            _PLAY: _listed(map(self._text, [*self._sentences(_PLAY), *self._undescribed_duties()])),
            _SHAPES: _listed(map(self._text, self._sentences(_SHAPES))),
            _MOVES: self._moves(on_turn),
            _ANSWERS: self._moves(sorted(answers, key=lambda rule: not rule.checked)),
            _ANY_TIME: self._moves(program.any_time),
            _SIGNALS: self._moves(program.signals),
            _END: self._paragraph(_END) or self._endings(),
            _SCORE: self._scoring(),
            _LEAVING: self._paragraph(_LEAVING),
            _HOUSE_RULES: self._house_rules(),
            _OPTIONS: _listed(map(self._option, game.options.values())),
        }
        for heading, blocks in sections.items():
            yield from [f"## {self._text(heading())}", *blocks] if blocks else ()

    def _text(self, *sentences: str) -> str:
        return _plain(" ".join(self._voice.say(each) for each in sentences if each))

    def _name(self, value: Value) -> str:
        return _plain(self._voice.capitalised(self._voice.word(value)))

    def _sentences(self, section: Stock) -> list[Sentence]:
        return [text for key, file, text in self._described if text and self._section(key, file) is section]

    def _paragraph(self, section: Stock, *facts: str) -> list[str]:
        return list(filter(None, [self._text(*facts, *self._sentences(section))]))

    def _section(self, key: Key | None, file: Source) -> Stock | None:
        """None for what stands with a move, a zone or a house rule."""
        part = self._linked.parts.get(key) if key else None
        if key and (key[0] in ("move", "requirement") or isinstance(part, tree.ZoneDeclaration)):
            return None
        if file in self._linked.house_rules:
            return _HOUSE_RULES
        if isinstance(part, tree.Amendment):
            part = self._linked.parts.get(("rule", part.target), part)
        match part:
            case tree.Teams():
                return _TEAMS
            case tree.DeckDeclaration() | tree.Condition(_, "wild when"):
                return _CARDS
            case tree.Trigger(_, ("player leaves", *_)):
                return _LEAVING
            case tree.Condition(_, "end match when" | "total becomes" | "eliminate when"):
                return _SCORE
            case tree.ShapeDeclaration():
                return _SHAPES
            case tree.Trigger(_, ("deal", *_)):
                return _DEAL
            case tree.Trigger(_, ("round end", *_)) | tree.Condition(_, "out when" | "end when"):
                return _END
            case tree.Score() | tree.Points() | tree.Places() | tree.MatchTarget():
                return _SCORE
            case None if key:
                return _BY_NAME[key[1]]
        return _PLAY

    def _about(self, *keys: Key) -> list[Sentence | None]:
        """With None for a description whose condition does not hold."""
        return [text for key, _, text in self._described if key in keys]

    def _zone(self, zone: typed.CheckedZone) -> str:
        each = _EACH_TEAM_HAS_ONE if zone.per_team else _EACH_HAS_ONE
        name = Value("text", each(zone=zone.name)) if zone.per_player else Value("zone", zone.name)
        owned = _OWNED_PILES[zone.per_team]() if zone.owners else ""
        if zone.piles and ("zone", zone.name) in self._words.checked.labels:
            name = Value("text", _NUMBERED(zone=zone.name))
        shown = _SHOWN_AT_END() if zone in self._words.checked.shown_zones else ""
        about = filter(None, self._about(("value", zone.name)))
        return f"**{self._name(name)}**: {self._text(_SEEN[zone.visibility](), owned, shown, *about)}"

    def _undescribed_duties(self) -> Iterator[Sentence]:
        described = {key for key, _, _ in self._described}
        files = {file for _, file, _ in self._described}.intersection(self._linked.house_rules)
        for duty in self._game.duties:
            is_told = ("rule", duty.name) in described or duty.span.source in files
            if not (is_told or isinstance(self._folder.expr(duty.test), typed.Const)):
                yield _DUTY(reason=self._with_gaps(duty.message))

    def _moves(self, rules: Iterable[MoveRule]) -> list[str]:
        return [block for rule in rules for block in self._move(rule)]

    def _move(self, rule: MoveRule) -> list[str]:
        heading, move = f"### {self._name(Value('move', rule.name))} (`{rule.usage}`)", rule.checked
        if move is None:
            return [heading, self._text(_MAY_DECLINE())]
        tests = {each: self._folder.expr(each.test) for each in move.requirements}
        if any(isinstance(test, typed.Const) and not test.value for test in tests.values()):
            return []
        about = self._text(*filter(None, self._about(("move", move.name)))) or self._text(move.description)
        conditions = (self._condition(move, each) for each, test in tests.items() if not isinstance(test, typed.Const))
        return [heading, *filter(None, [about]), *_listed(dict.fromkeys(filter(None, conditions)))]

    def _condition(self, move: typed.CheckedMove, requirement: typed.Requirement) -> str:
        if about := self._about(*(("requirement", f"{owner}.{requirement.name}") for owner in owners(move))):
            return self._text(*filter(None, about))
        return self._text(_REFUSED(reason=self._with_gaps(requirement.message)))

    def _with_gaps(self, message: typed.Expr) -> Sentence:
        """A refusal, with its options filled in and a gap for whatever depends on the position."""
        if not isinstance(message, typed.Phrase):
            assert isinstance(message, typed.Const)
            return as_sentence(message.value)
        names, args = self._words.program.names, {}
        for name, piece in zip(blanks(message.template), map(self._folder.expr, message.pieces), strict=True):
            is_subject = piece.type.kind in ("player", "number") or piece.type.item  # A later word may agree with it.
            gap = Value("list", (_GAP,)) if is_subject else _GAP
            args[name] = names.typed(piece.value, piece.type) if isinstance(piece, typed.Const) else gap
        return Sentence(message.template, message.template, args)

    def _endings(self) -> list[str]:
        reasons = [
            Value("text", as_sentence(reason)) for reason in dict.fromkeys(each.reason for each in self._game.endings)
        ]
        return [self._text(_ENDINGS(list=reasons))] if reasons else []

    def _scoring(self) -> list[str]:
        game, values = self._game, _listed(map(self._text, card_values(self._words)))
        facts = ["" if game.score else _BY_PLACE(), (LOWEST_WINS if game.lowest_wins else HIGHEST_WINS)()]
        facts += about_the_match(game)
        _, values_vary = card_points(self._words)
        return [
            *self._paragraph(_SCORE),
            *([self._text(_CARD_VALUES[values_vary]()), *values] if values else []),
            self._text(*facts),
        ]

    def _house_rules(self) -> list[str]:
        items = []
        for rule in self._linked.house_rules:
            own = (text for key, file, text in self._described if text and file == rule and self._section(key, file))
            items.append(f"`{scope_of(rule)}`: {self._text(*own) or self._text(_title(rule))}")
        return [self._text(_OVERRULING()), *_listed(items)] if items else []

    def _option(self, option: Option) -> str:
        value = self._voice.word(Value("flag", option.value)) if option.kind == "flag" else self._choice(option.value)
        has_range = option.minimum is not None and option.maximum is not None
        allowed = _RANGE(fewest=option.minimum, number=option.maximum) if has_range else ""
        if option.choices and option.choices not in (self._game.deck.ranks, self._game.deck.texts):
            stock = _SOME_OF if option.kind == "list" else _CHOICES
            allowed = stock(choices=[Value("literal", self._choice(each)) for each in option.choices])
        return f"`{option.name}`: {self._text(option.description, _SETTING(value=value), allowed)}"

    def _choice(self, word: object) -> str:
        if isinstance(word, tuple):
            return self._voice.word(Value("list", tuple(Value("literal", self._choice(each)) for each in word)))
        deck = self._game.deck
        kinds = {"rank": deck.ranks, "suit": deck.suits, "card": deck.texts}
        return self._voice.word(Value(next((kind for kind in kinds if word in kinds[kind]), "word"), str(word)))


def _listed(items: Iterable[str]) -> list[str]:
    text = "\n".join(f"- {item}" for item in items)
    return [text] if text else []


def _title(file: Source) -> str:
    return split_header(file)[0].title


def _needs_words(file: Source) -> bool:
    """Whether it changes play in a way that no fact or refusal would show."""
    lines = [
        line.part if isinstance(line, tree.Replace) and isinstance(line.part, tree.About) else line
        for line in declarations_in(file)
    ]
    effects = [
        each
        for line in lines
        if isinstance(line, tree.Amend | tree.Amendment)
        for each in line.body
        if not isinstance(each, tree.Require)
    ]
    return bool(effects) or any(isinstance(line, _CHANGES_PLAY) for line in lines)
