"""Moves spelt out as words, each of which is one action."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from shedding.adapters.pettingzoo.first_release import first_released, in_order_of
from shedding.adapters.pettingzoo.kinds import face_kinds, pack_kinds
from shedding.engine.internals import outline_of, program_of, rule_of
from shedding.engine.rules import Rules
from shedding.model import limits
from shedding.model.cards import Seat
from shedding.model.moves import Move
from shedding.model.readings import Reading
from shedding.runtime.caches import Memo
from shedding.runtime.program import Choice, MoveRule, Values

Spelling = tuple[int, ...]
_REMEMBERED_SPELLINGS = 8_000
_MOST_DIGITS = len(str(limits.LARGEST_NUMBER))


class Draft(NamedTuple):
    """A move partly spelt. `candidates` are the spellings of the legal moves that start with `spelt`."""

    spelt: Spelling
    candidates: list[Spelling]

    def allowed(self) -> list[int]:
        return sorted({spelling[len(self.spelt)] for spelling in self.candidates})

    def after(self, action: int) -> list[Spelling]:
        """The candidates that an action leaves: none if it is not allowed, and one if it completes a move."""
        at = len(self.spelt)
        return [spelling for spelling in self.candidates if spelling[at] == action]


def begun(candidates: list[Spelling]) -> Draft:
    """The words that all the candidates share are filled in, except that a lone move still takes one action."""
    shared = 0
    first, last = min(candidates), max(candidates)
    if first != last:
        while first[shared] == last[shared]:
            shared += 1
    return Draft(first[:shared], candidates)


class Vocabulary:
    """Every word that a rule set's moves can have. No move's spelling is the start of another's."""

    def __init__(self, rules: Rules, players: int) -> None:
        program = program_of(rules)
        self._rules, self._players = rules, players
        self._cards, self._faces = pack_kinds(program), face_kinds(program)
        self._shapes, self._wilds = program.names.words("shape"), program.game.possible_wilds
        moves = [rule for menu in (program.turn, *program.asks) for rule in menu.rules]
        most = Counter({f"move {rule.name}": 1 for rule in moves})
        for rule in moves:
            most |= sum((Counter(dict(self._possible(choice))) for choice in rule.choices), Counter())
        first, words = first_released(rules), tuple(most)
        first_words = words if first is None or first == rules else Vocabulary(first, players).words
        self.words: tuple[str, ...] = tuple(words[at] for at in in_order_of(first_words, words))
        self.most_of_each = tuple(most[word] for word in self.words)
        self.added = len(set(words) - set(first_words))  # how many, at the end, a corrected bundled file has brought
        self._actions = actions = {word: action for action, word in enumerate(self.words)}
        names = self._cards.names
        # A word that no move has is never looked up.
        self._card_words = {card: actions.get(f"card {names[kind]}", 0) for card, kind in self._cards.index.items()}
        names_seats = any(choice.kind == "player" for rule in moves for choice in rule.choices)
        memos = [Memo(partial(self._spelling, seat), _REMEMBERED_SPELLINGS) for seat in range(players)]
        self._known: list[Callable[[tuple[MoveRule, Values]], Spelling]] = [
            memos[seat if names_seats else 0].__getitem__ for seat in range(players)
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        return Vocabulary, (self._rules, self._players)

    def __deepcopy__(self, _: object) -> "Vocabulary":
        return self

    def spellings(self, moves: Sequence[Move], seat: Seat) -> list[Spelling]:
        """They are kept by the move's own rule, so moves from another copy of the rules are spelt as well."""
        return list(map(self._known[seat], zip(map(rule_of, moves), map(outline_of, moves))))  # noqa: B905

    def named(self, actions: Sequence[int]) -> tuple[str, ...]:
        return tuple(self.words[action] for action in actions)

    def _possible(self, choice: Choice) -> Iterator[tuple[str, int]]:
        """Each word for a choice, and how often it can occur there."""
        if choice.zone is not None:
            for name, copies in zip(self._cards.names, self._cards.copies, strict=True):
                yield f"card {name}", copies if choice.shape else 1
            if choice.shape is not None:
                wilds = sum(card in self._wilds for card in program_of(self._rules).game.deck.pack)
                yield from ((f"standing for {name}", max(wilds, 1)) for name in self._faces.names if self._wilds)
                yield "end", 1
                leaves = choice.shape.leaves
                yield from ((f"shape {self._shapes[leaf]}", 1) for leaf in sorted(leaves) if len(leaves) > 1)
        elif choice.words:
            yield from ((f"{choice.kind} {word}", 1) for word in choice.words)
        elif choice.kind == "player":
            yield from ((f"seat +{step}", 1) for step in range(self._players))
        else:
            yield from ((f"digit {digit}", _MOST_DIGITS) for digit in "0123456789")
            yield from (("digit -", 1), ("end", 1))

    def _spelling(self, seat: Seat, move: tuple[MoveRule, Values]) -> Spelling:
        (rule, values), actions = move, self._actions
        spelt = [actions[f"move {rule.name}"]]
        for choice, value in zip(rule.choices, values, strict=True):
            if choice.shape is not None:
                spelt += self._group(value)
                spelt.append(actions["end"])
                if len(choice.shape.leaves) > 1:
                    spelt.append(actions[f"shape {self._shapes[value.shape]}"])
            elif choice.zone is not None:
                spelt.append(self._card_words[value])
            elif choice.words:
                spelt.append(actions[f"{choice.kind} {choice.words[value]}"])
            elif choice.kind == "player":
                spelt.append(actions[f"seat +{(value - seat) % self._players}"])
            else:
                spelt += [*(actions[f"digit {digit}"] for digit in str(int(value))), actions["end"]]
        return tuple(spelt)

    def _group(self, group: Reading) -> list[int]:
        if group.faces == group[:]:
            return list(map(self._card_words.__getitem__, group if group.in_order else sorted(group)))
        cards, faces, spelt = self._cards, self._faces, []
        pairs = [(cards.index[card], faces.index[face]) for card, face in zip(group, group.faces, strict=True)]
        for card, face in pairs if group.in_order else sorted(pairs):
            spelt.append(self._actions[f"card {cards.names[card]}"])
            if faces.names[face] != cards.names[card]:
                spelt.append(self._actions[f"standing for {faces.names[face]}"])
        return spelt
