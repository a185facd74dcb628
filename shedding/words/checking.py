"""Checking a game's words against its finished rules.

Words give way to rules. Those about a part that a later file has removed or replaced are dropped, since they may no
longer be true; and so a file that builds on a bundled one loads whatever words a later release gives that.
"""

import re
from collections.abc import Mapping
from itertools import groupby

from shedding.analysis.secrecy import secret_in
from shedding.analysis.secrecy_labels import Seen
from shedding.ir import typed
from shedding.ir.properties import Reads
from shedding.ir.typed import Local
from shedding.ir.types import CARDS, FLAG, NUMBER, PLAYER, Type
from shedding.ir.walking import expressions_reached, reads_the_game, subexpressions
from shedding.language.checking.constants import value_of
from shedding.language.checking.expressions import check, infer
from shedding.language.checking.scope import AlreadyReported, Declarations, Scope
from shedding.language.linking.library import is_file
from shedding.language.linking.linked import Linked
from shedding.language.linking.parts import clash
from shedding.language.linking.released import Key
from shedding.language.syntax import tree
from shedding.model.diagnostics import Diagnostic, Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.sentences import Inflection, blanks, marks
from shedding.model.text import quoted
from shedding.words.lines import CheckedWords, Saying
from shedding.words.subjects import Outdated, Subjects

WAITING = "waiting"
_UNNAMED_PROMPT = re.compile(r"(?i)prompt(?!\s*:)\b")
_TRANSFER = {"cards": CARDS, "giver": PLAYER, "taker": PLAYER}


def checked_words(linked: Linked, declared: Declarations) -> CheckedWords:
    """Raises every mistake in the words of a user's file."""
    checker, errors = _WordChecker(linked, declared), list[Diagnostic]()
    ranked = [list(lines) for _, lines in groupby(linked.words, lambda line: linked.standing(line.span))]
    lines = [each for some in reversed(ranked) for line in some for each in _singly(line, linked)]
    for line in sorted(lines, key=lambda line: not isinstance(line, tree.Showing)):  # A score may read what is shown.
        try:
            checker.add(linked.resolved(line))
        except Outdated:
            continue
        except RulesError as error:
            if is_file(line.span.source.key) and not _lost_a_name(line, linked):
                errors += error.diagnostics
    if errors:
        raise RulesError(*errors)
    checker.words.descriptions.sort(key=lambda each: linked.standing(each[1].span))
    return checker.words


def _singly(line: tree.Words, linked: Linked) -> list[tree.Words]:
    """One line for each thing that it is about, since a later file may do away with only some of them."""
    if isinstance(line, tree.Retelling) and line.name == "prompt":
        own = ((name, part) for (_, name), part in linked.parts.items() if part.span.source == line.span.source)
        unnamed = [name for name, part in own if _UNNAMED_PROMPT.match(part.span.text)]
        return [line.replaced(name=name) for name in unnamed] or [line]
    if isinstance(line, tree.Labelling):
        return [line.replaced(entries=(each,)) for each in line.entries]
    return [line.replaced(zones=(each,)) for each in line.zones] if isinstance(line, tree.Showing) else [line]


def _defines_called(expr: typed.Expr) -> set[typed.Definition]:
    found, waiting = set[typed.Definition](), [expr]
    while waiting:
        called = {each.define for each in subexpressions(waiting.pop()) if isinstance(each, typed.DefineCall)}
        waiting += [each.value for each in called - found]
        found |= called
    return found


def _lost_a_name(line: tree.Words, linked: Linked) -> bool:
    gone = {name.rpartition(".")[2] for _, name in linked.discarded_after(line.span)}
    return "deck" in gone or not gone.isdisjoint(re.findall(r"[\w-]+", line.span.text.lower()))


class _WordChecker:
    def __init__(self, linked: Linked, declared: Declarations) -> None:
        self._linked, self._declared, self._subjects = linked, declared, Subjects(linked, declared.game)
        self._labelled: dict[tuple[str, str], tuple[str, Span]] = {}
        self.words = CheckedWords(declared.game)

    def add(self, line: tree.Words) -> None:
        self._declared = self._declared.for_probes({})
        self.words.game = self._declared.game
        try:
            flat = self._added(line)
        except AlreadyReported:
            raise RulesError(*self._declared.errors.values()) from None
        self.words.in_force += [flat] if flat else []

    def _added(self, line: tree.Words) -> tree.Words | None:
        """The line with the names that its subjects have now, or None if another file's has taken its place."""
        words, subjects, span = self.words, self._subjects, line.span
        match line:
            case tree.Labelling():
                return self._label(line)
            case tree.CardPattern(text):
                if set(blanks(text)) != {"rank", "suit"} or any(isinstance(each, Inflection) for each in marks(text)):
                    help = 'Write it as in `label cards "{rank} of {suit}"`.'
                    raise rules_error("bad-words", "A card's name is made of its rank and its suit.", span, help)
                if not self._is_first(("cards", ""), text, span):
                    return None
                words.card_pattern = text
            case tree.Retelling():
                return self._account(line)
            case tree.Reckoning(text, condition):
                subjects.keep({("rule", "score")}, span)
                given = {name: NUMBER for name in ("place", "score") if name not in self._declared.parts}
                words.scores.append(self._saying(line, text, condition, given, shown=frozenset(words.shown_zones)))
            case tree.Question(name, text, condition):
                move_name = name and self._linked.name_for("move", name, span)
                for move in subjects.moves(name, span) if name else [None]:
                    given = (
                        {each.local.name: each.local.type for each in move.parameters if not each.source}
                        if move
                        else {}
                    )
                    given = given if WAITING in self._declared.parts else {WAITING: NUMBER} | given
                    words.questions.append((move, self._saying(line, text, condition, given, Seen.BY_ME)))
                return line.replaced(move=move_name)
            case tree.Showing((name,)):
                words.shown_zones.add(zone := subjects.zone(name, span))
                return line.replaced(zones=(zone.name,))
            case tree.Description(names, text, condition):
                keys: list[Key] = [subjects.part(name, span) for name in names]
                subjects.keep(set(keys), span)
                saying = self._saying(line, text, condition, level=Seen.BY_NOBODY)
                assert saying.text is not None
                for expr in filter(None, (*saying.text.pieces, saying.test)):
                    self._check_settled(expr, span)
                words.descriptions.append((keys[0] if keys else None, saying))
                return line.replaced(subjects=tuple(name for _, name in keys))
        return line

    def _check_settled(self, expr: typed.Expr, line: Span) -> None:
        """Another file may have made a hook depend on the position. The sentence then no longer holds."""
        if not any(map(self._depends_on_play, expressions_reached([expr]))):
            return  # The interpreter can do more with options than loading can, such as go through a list.
        try:
            value_of(expr, "What the rulebook says", self.words.game.deck)
        except RulesError:
            layer, _ = self._linked.standing(line)
            others = (each.span for each in _defines_called(expr) if each.span.source != line.source)
            if any(self._linked.standing(span)[0] >= layer for span in others):
                raise Outdated from None
            raise

    def _depends_on_play(self, expr: typed.Expr) -> bool:
        reads_wilds = isinstance(expr, typed.Apply) and expr.operation.reads is Reads.WILD
        return reads_the_game(expr) or isinstance(expr, typed.Me) or (reads_wilds and bool(self.words.game.wild_when))

    def _label(self, line: tree.Labelling) -> tree.Words | None:
        (entry,), category = line.entries, line.category
        name, written = self._subjects.labelled(category, entry.name, entry.span)
        if line.condition and category != "var":
            raise rules_error("bad-words", "Only a variable's label can have a condition.", line.condition.span)
        if not entry.text.strip() and category != "var":
            raise rules_error("bad-words", "Only a variable's label can be empty.", entry.span)
        shown = self._saying(line, None, line.condition)
        if not self._is_first((category, name), entry.text, entry.span):
            return None
        if entry.text.strip():
            self.words.labels[category, name] = entry.text
            self.words.shown_variables |= {name: shown} if category == "var" else {}
        return line.replaced(entries=(entry.replaced(name=written),))

    def _is_first(self, what: tuple[str, str], text: str, span: Span) -> bool:
        first, there = self._labelled.setdefault(what, (text, span))
        if first != text and self._linked.standing(there) == self._linked.standing(span):
            raise clash(f"label {quoted(what[1] or what[0])} differently", span, there)
        return there == span

    def _account(self, line: tree.Retelling) -> tree.Words:
        words, span = self.words, line.span
        if not (line.text or line.quiet):
            raise rules_error("bad-words", "This does not say how to tell it.", span, "Add a text, or `quietly`.")
        if line.target:
            source, target = (self._subjects.zone(name, span).name for name in (line.name, line.target))
            saying = self._saying(line, line.text, line.condition, _TRANSFER, no_me="a movement of cards")
            words.transfers[source, target].append(saying)
            return line.replaced(name=source, target=target)
        if prompt := self._subjects.prompt(line.name, span):
            if line.text or line.condition:
                help = f"Write `tell {line.name} quietly` to leave it out, or `replace` it."
                raise rules_error("bad-words", "A prompt has its own words.", span, help)
            assert isinstance(prompt.value, typed.Phrase)
            words.quiet_prompts.add(prompt.value.template)
            return line.replaced(name=prompt.name)
        for move in self._subjects.moves(line.name, span):
            given = {each.local.name: each.local.type for each in move.parameters}
            words.moves[move.name].append(self._saying(line, line.text, line.condition, given))
        return line.replaced(name=self._linked.name_for("move", line.name, span))

    def _saying(
        self,
        line: tree.Words,
        text: tree.Text | None,
        condition: tree.Node | None,
        given: Mapping[str, Type] | None = None,
        level: Seen = Seen.BY_ALL,
        shown: frozenset[typed.CheckedZone] = frozenset(),
        no_me: str = "",
    ) -> Saying:
        scope = Scope(self._declared, no_me)
        names: dict[str, Local] = {name: scope.bind(name, kind) for name, kind in (given or {}).items()}
        phrase, test = infer(text, scope) if text else None, check(condition, scope, FLAG) if condition else None
        assert phrase is None or isinstance(phrase, typed.Phrase)
        for expr in filter(None, (phrase, test)):
            if secret := secret_in(self._declared, expr, level, shown):
                who = "the deciding player cannot see" if level is Seen.BY_ME else "not every player can see"
                help = "Words can use only what their reader sees. To make something known, `tell` it in a move."
                if isinstance(line, tree.Reckoning):
                    help = "To let the account of a score read a zone, add a line such as `show hand at round end`."
                message = f"These words would give away `{secret}`, which {who}."
                raise rules_error("secret-leak", message, expr.span, help)
        return Saying(phrase, test, names, line.span, isinstance(line, tree.Retelling) and line.quiet)
