"""What comes of a situation, clause by clause. Each has its words, and the step of an example that tests it."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from shedding.engine.internals import is_match_over, prompts_at, resolve, rule_of
from shedding.language.syntax.printer import string
from shedding.model.cards import NONE, Cards, Deck, Seat
from shedding.model.moves import Refusal
from shedding.model.readings import less, written
from shedding.model.text import counted, listing
from shedding.runtime.departures import remaining
from shedding.runtime.program import Program
from shedding.runtime.state import DECIDER, HOLDER, RESULT, SEATS, STILL_IN, TEAMS, State
from shedding.validate.explain.firing import Firing
from shedding.validate.interruptions import without_maker
from shedding.validate.looking import asked, in_sight
from shedding.validate.situations.contrast import Contrast
from shedding.validate.situations.lines import Parting, Side
from shedding.validate.situations.sketches import Spot

_CARDS_SPELT = 6
_GISTS: dict[tuple[str, ...], str] = {
    ("result", "differs"): "the result differs",
    ("result", "ends"): "the round ends",
    ("result", "goes on"): "the round goes on",
    ("turn", "again"): "the player goes again",
    ("turn", "another"): "another player is next",
}


class Clause(NamedTuple):
    gist: str  # for the title
    words: str
    step: str  # of the example


def clauses_of(contrast: Contrast, parting: Parting, firing: Firing | None) -> list[Clause]:
    """`firing` is what held in a near miss."""
    teller = _Teller(contrast, parting, firing)
    return list(teller.tried() if parting.tried else teller.parted() if parting.effects else teller.missed())


def cards_told(deck: Deck, cards: Cards) -> str:
    return f"{len(cards)} cards" if len(cards) > _CARDS_SPELT else written(deck, cards) or "nothing"


class _Teller:
    def __init__(self, contrast: Contrast, parting: Parting, firing: Firing | None) -> None:
        self._contrast, self._program, self._deck = contrast, contrast.ours, contrast.ours.game.deck
        self._parting, self._line, self._firing = parting, parting.line, firing

    def tried(self) -> Iterator[Clause]:
        move, state, after = self._parting.tried, self._line.ours.state, self._parting.after
        assert move is not None
        maker = rule_of(move).by
        who = "the host" if maker == NONE else f"seat {state[DECIDER] if maker is None else maker}"
        if after:
            yield Clause(f"`{move.name}` is allowed", f"{who} may now `{without_maker(str(move))}`", f"play {move}")
            for spot in self._contrast.differences.grown(state, after.state):
                count = len(self._program.zones[spot[0]].cards(after.state, spot[1]))
                yield Clause(
                    "", f"`{self._key(spot)}` then has {count} cards", f"expect {self._key(spot)}.count == {count}"
                )
            gists = {"again": "the player goes again", "another": "the turn jumps", "over": "the round ends"}
            gist = next(
                (gists.get(effect[1], "") for effect in sorted(self._parting.effects) if effect[0] == "then"), ""
            )
            yield self._course(after, gist, "then ")
            return
        refusal = resolve(self._program, state, str(move))
        assert isinstance(refusal, Refusal)
        step, why = f"refuse {move} by {refusal.rule or refusal.code}", f'"{refusal.message}"'
        if self._firing and not self._parting.effects:
            yield Clause(
                f"`{move.name}` is refused all the same",
                f"{self._held()}, but {who} still may not `{move}`: {why}",
                step,
            )
        else:
            yield Clause(f"`{move.name}` is refused", f"{who} may no longer `{move}`: {why}", step)

    def _held(self) -> str:
        assert self._firing is not None
        return f"{self._firing.what} at line {self._firing.span.line}"

    def missed(self) -> Iterator[Clause]:
        assert self._firing is not None
        why = (
            "the move ends the round, so the trigger does not run"
            if self._firing.was_dropped
            else "all goes as it would without the rule"
        )
        yield Clause("nothing comes of it", f"{self._held()}, but {why}", "")
        yield self._course(self._line.ours)

    def _course(self, side: Side, gist: str = "", then: str = "") -> Clause:
        state = side.state
        if result := state[RESULT]:
            step = f"expect over and scores == {list(result.scores)} and places == {list(result.places)}"
            return Clause(gist, f"{then}{self._outcome(state)}", step)
        names = asked(self._program, state)
        step = f"expect to_move == {state[DECIDER]}" + (
            f" and asked == [{', '.join(map(_text, names))}]" if names else ""
        )
        return Clause(gist, f"{then}{self._outcome(state)}", step)

    def _outcome(self, state: State, program: Program | None = None) -> str:
        if result := state[RESULT]:
            places = "" if result.places == result.scores else f"scores {_numbers(result.scores)} and "
            return f"the round ends ({result.reason}) with {places}places {_numbers(result.places)}"
        names = asked(program or self._program, state)
        return f"seat {state[DECIDER]} " + (
            f"is asked to {listing(f'`{name}`' for name in names)}" if names else "is next"
        )

    def parted(self) -> Iterator[Clause]:
        line, aspects = self._line, {effect[0]: effect for effect in sorted(self._parting.effects)}
        ours, theirs = line.ours.state, line.theirs.state
        if answers := list(dict.fromkeys(step.move.name for step in line.answers)):
            first = line.answers[0]
            ask, names = self._program.menu(first.before).ask, asked(self._program, first.before)
            verb = f"seat {first.seat} {'offered' if ask and ask.offer else 'asked to'}"
            gist = f"the answer is {listing((f'`{name}`' for name in answers), 'then')}"
            yield Clause(gist, f"only with the rule is {verb} {listing(f'`{name}`' for name in names)}", "")
        if "says" in aspects:
            said = listing((f'"{each}"' for each in line.ours.said), "and") or "nothing"
            last = line.ours.said[len(line.ours.said) - line.ours.just_said :]
            yield Clause("the words differ", f"{said} is said", f"expect said == [{', '.join(map(_text, last))}]")
        yield from self._moved() if "cards" in aspects else ()
        if "out" in aspects:
            for seat in sorted(set(ours[STILL_IN]) ^ set(theirs[STILL_IN])):
                words = "is not out" if seat in ours[STILL_IN] else "is out"
                yield Clause(
                    "somebody stays in" if seat in ours[STILL_IN] else "somebody goes out",
                    f"seat {seat} {words}",
                    f"expect seat({seat}) {words}",
                )
        yield from self._teams() if "teams" in aspects else ()
        yield from self._shown() if "shows" in aspects else ()
        yield from self._prompts() if "prompts" in aspects else ()
        course = aspects.get("result") or aspects.get("question") or aspects.get("turn")
        if course or answers:
            clause = self._course(line.ours, _GISTS.get(course[:2], "the question differs") if course else "")
            other = self._outcome(theirs, self._contrast.theirs)
            if course and other == clause.words:
                clause = clause._replace(
                    words=f"{clause.words}, in seat {ours[HOLDER]}'s turn",
                    step=f"{clause.step} and holder == {ours[HOLDER]}",
                )
            other = other.replace(f"the round ends ({ours[RESULT] and ours[RESULT].reason}) with ", "")
            both_turns = other.endswith(" is next") and clause.words.endswith(" is next")
            contrast = f", not {other.removesuffix(' is next')}" if both_turns else f" (without the rule, {other})"
            yield clause._replace(words=clause.words + contrast) if course else clause
        yield from self._match() if "match" in aspects else ()

    def _teams(self) -> Iterator[Clause]:
        ours, theirs = (
            [[seat for seat, other in enumerate(side.state[TEAMS]) if other == own] for own in side.state[TEAMS]]
            for side in (self._line.ours, self._line.theirs)
        )
        seat = next(seat for seat, team in enumerate(ours) if team != theirs[seat])
        words = (
            f"seats {listing(map(str, ours[seat]), 'and')} are partners" if ours[seat][1:] else f"seat {seat} is alone"
        )
        yield Clause("the teams differ", words, f"expect seat({seat}).team == {ours[seat]}")

    def _match(self) -> Iterator[Clause]:
        """It comes last, since only the next round shows who is still in the match."""
        ours, theirs = self._line.ours.state, self._line.theirs.state
        left, is_over = remaining(ours), is_match_over(self._program, ours)
        for seat in sorted(set(left) ^ set(remaining(theirs))):
            fate = "stays in the match" if seat in left else "is eliminated"
            yield Clause(f"somebody {fate}", f"seat {seat} {fate}", "")
        words = "the match ends" if is_over else "the match goes on"
        gist = "" if is_over == is_match_over(self._contrast.theirs, theirs) else words
        yield Clause(gist, words, f"expect {'' if is_over else 'not '}match_over")
        if not is_over and left != remaining(theirs):
            yield Clause("", "", "next round")
            yield Clause("", "", f"expect players == {list(left)}")

    def _moved(self) -> Iterator[Clause]:
        for spot, (ours, theirs) in list(self._contrast.differences.moved(self._line).items())[:4]:
            key, zone = self._key(spot), self._program.zones.get(spot[0])
            whose = (
                "" if not (zone and zone.per_player) else "the player's " if spot[1] == self._line.actor else "another "
            )
            is_swapped = less(ours, theirs) and less(theirs, ours) and len(ours + theirs) <= _CARDS_SPELT
            if len(ours) != len(theirs) and not is_swapped:
                gist = f"{whose}`{spot[0]}` has {'more' if len(ours) > len(theirs) else 'fewer'} cards"
                words, test = (
                    f"`{key}` has {counted(len(ours), 'card')}, not {len(theirs)}",
                    f"{key}.count == {len(ours)}",
                )
            elif not less(ours, theirs) or (
                len(ours) > _CARDS_SPELT and ours[-1] != theirs[-1] and not (zone and zone.ordered)
            ):
                gist, top = f"{whose}`{spot[0]}` is in another order", self._deck.texts[ours[-1]]
                instead = f", not {self._deck.texts[theirs[-1]]}" if ours[-1] != theirs[-1] else ""
                words, test = f"`{key}` has {top} on top{instead}", f"{key}.top == {top}"
            else:
                gist = f"{whose}`{spot[0]}` has other cards"
                gained, lost = cards_told(self._deck, less(ours, theirs)), cards_told(self._deck, less(theirs, ours))
                words, test = f"`{key}` has {gained}, not {lost}", f"{key} == {self._list(ours)}"
            if any("several" in effect for effect in self._parting.effects):
                gist = f"cards go from one `{spot[0]}` to another"
            yield Clause(gist, words, f"expect {test}" if zone else "")

    def _shown(self) -> Iterator[Clause]:
        (name, index), state = self._contrast.differences.shown(self._line)[0], self._line.ours.state
        zone, other = self._program.zones[name], self._contrast.theirs.zones[name]
        cards = zone.cards(state, index)

        def ours(seat: Seat) -> list[bool]:
            return in_sight(zone, state, index, len(cards), seat)

        def theirs(seat: Seat) -> list[bool]:
            return in_sight(other, self._line.theirs.state, index, len(cards), seat)

        seat = next((seat for seat in state[SEATS] if ours(seat) != theirs(seat)), 0)
        seen = tuple(compress(cards, ours(seat)))
        words = f"seat {seat} now sees {cards_told(self._deck, seen)} in `{zone.key(index)}`"
        yield Clause(
            f"who sees `{name}` differs", words, f"expect seen({zone.key(index)}, {seat}) == {self._list(seen)}"
        )

    def _prompts(self) -> Iterator[Clause]:
        ours, theirs = (
            prompts_at(self._program, self._line.ours.state),
            prompts_at(self._contrast.theirs, self._line.theirs.state),
        )
        for text in less(ours, theirs)[:1]:
            yield Clause("the prompt differs", f'the player is told "{text}"', f"expect {_text(text)} in prompts")
        for text in less(theirs, ours)[:1]:
            yield Clause(
                "the prompt differs", f'the player is not told "{text}"', f"expect {_text(text)} not in prompts"
            )

    def _key(self, spot: Spot) -> str:
        return (self._program.zones.get(spot[0]) or self._contrast.theirs.zones[spot[0]]).key(spot[1])

    def _list(self, cards: Cards) -> str:
        return f"[{', '.join(self._deck.texts[card] for card in cards)}]"


def _numbers(numbers: tuple[int, ...]) -> str:
    return " ".join(map(str, numbers))


def _text(words: str) -> str:
    return string(words).replace("{", "\\{").replace("}", "\\}")
