"""The named parts of a game while it is being linked, and the changes that files make to them."""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from attrs import frozen

from shedding.language.linking import changes, vocabulary
from shedding.language.linking.hiding import kinds_to_hide, moves_called, names_to_hide
from shedding.language.linking.library import scope_of
from shedding.language.linking.origins import Hiding, HidingCause, Origins
from shedding.language.linking.released import Key
from shedding.language.linking.scoping import binds, namespace
from shedding.language.linking.usage import default_name
from shedding.language.syntax import tree
from shedding.language.syntax.tree import ANY_MOVE
from shedding.model import limits
from shedding.model.diagnostics import Span, diagnose
from shedding.model.errors import RulesError, rules_error, too_slow_to_load
from shedding.model.text import suggestion

_CATEGORIES = {"move": "move", "trigger": "rule", "ending": "rule", "prompt": "rule", "amendment": "rule"}
_CATEGORIES |= dict.fromkeys(("option", "var", "zone", "shape", "define", "action"), "value")
_WITH_BLOCK = (tree.MoveDeclaration, tree.Action, tree.Trigger, tree.Amendment)


@frozen
class Author:
    """Who makes a change. A game file and the house rules that it uses make up one layer."""

    layer: int
    house_rule: bool


class _Edit(NamedTuple):
    """A line that has declared or changed a part."""

    verb: str  # "add", "replace", "remove", "wrap", "amend", "amend move" or "change requirement"
    span: Span
    author: Author


def clash(what: str, here: Span, there: Span) -> RulesError:
    note = diagnose("clash", "The other change is here.", there, severity="note")
    help = "Use only one of them, or write one rule that does both."
    return RulesError(diagnose("clash", f"{there!r} and {here!r} {what}.", here, help, related=(note,)))


class Parts:
    def __init__(self, origins: Origins) -> None:
        self._origins = origins
        self.named: dict[Key, tree.Part] = {}
        # Amendments to moves stay apart, so that one to a kind also reaches moves that come later.
        self.amendments: list[tuple[tree.Amend, Author]] = []
        self.changes: dict[Key, list[Span]] = {}
        self._edits: dict[Key, list[_Edit]] = {}
        self._discarded: dict[str, Span] = {}  # requirements that went with a move that a house rule changed
        self._steps = 0

    def has(self, name: str) -> bool:
        return bool(self._keys(name)) or self._is_moves(name) or any(self._requirements(name))

    def names(self) -> Iterator[str]:
        for (_, name), part in self.named.items():
            yield from (name, *(part.kinds if isinstance(part, tree.MoveDeclaration) else ()))
        for holder in self._holders():
            yield from (f"{holder.name}.{node.name}" for node in holder.body if isinstance(node, tree.Require))

    def discarders(self) -> dict[Key, Span]:
        """The last change to each part after which earlier words about it may be false."""
        return {
            key: edit.span
            for key, edits in self._edits.items()
            for edit in edits
            if edit.verb in ("replace", "remove") or key[0] == "requirement"
        }

    def add(self, part: tree.Part, author: Author) -> Key:
        for taken, cause in names_to_hide(part, self.named, self._origins):
            self._hide(taken, part.span, cause)
        is_named = bool(part.name)
        if not is_named:
            name = default_name(part)
            if author.house_rule or ("rule", name) in self.named:
                name = self._unused("rule", part.span, name)
            part = part.replaced(name=name)
        key = (namespace(part), part.name)
        if key in self.named:
            first = self.named[key].span
            if author.house_rule and self._edits[key][-1].author.house_rule and first.source != part.span.source:
                raise clash(f"both declare `{part.name}`", part.span, first)
            note = diagnose("duplicate-name", "It is first declared here.", first, severity="note")
            help = "To change it, start this line with `replace`; otherwise pick another name."
            message = f"`{part.name}` is already declared."
            raise RulesError(diagnose("duplicate-name", message, part.span.heading, help, related=(note,)))
        self.named[key] = part
        self._edits[key] = [_Edit("add", part.span, author)]
        self._origins.declare(key, part, is_named)
        return key

    def _hide(self, key: Key, by: Span, cause: HidingCause) -> None:
        """Rename a part or kind where it is declared. The lines that mean it are brought up to date at the end."""
        origins, (space, name) = self._origins, key
        self._spend(10 * (len(self.named) + len(self.amendments)), by)
        hidden = origins.declared[key] if key in self.named else next(self._moves_called(name))
        new_name = name if cause is HidingCause.ONLY_ONE else self._unused(space, hidden.span, name)
        if space == "move":  # A kind is one word; and with a dot, a move would still compete for its short name.
            new_name = new_name.replace(".", "_")
            while self._is_moves(new_name):
                new_name += "_"
        origins.hidings.setdefault(key, []).append(Hiding(key, new_name, hidden.span, by, cause))
        if cause is HidingCause.ONLY_ONE:
            del self.named[key]
            return

        def meant(word: str, node: tree.Node) -> str:
            return origins.meant(("move", word), origins.of(node.span))

        def renamed(each: Key, part: tree.Part) -> tuple[Key, tree.Part]:
            if isinstance(part, tree.MoveDeclaration):
                part = part.replaced(kinds=tuple(meant(kind, part) for kind in part.kinds))
            return ((space, new_name), part.replaced(name=new_name)) if each == key else (each, part)

        self.named = dict(starmap(renamed, self.named.items()))
        origins.declared = dict(starmap(renamed, origins.declared.items()))
        self.amendments = [(each.replaced(name=meant(each.name, each)), author) for each, author in self.amendments]
        if key in self._edits:
            self._edits[space, new_name] = self._edits.pop(key)
        if key in self.changes:
            self.changes[space, new_name] = self.changes.pop(key)

    def replace(self, part: tree.Part | tree.Require, author: Author) -> None:
        if isinstance(part, tree.Require):
            self._change_requirement(part.name, part, author, "replace")
            return
        part = part.replaced(name=part.name or default_name(part))
        key = self._existing(part.name, part.span, namespace(part))
        for kind, cause in kinds_to_hide(part, self.named, self._origins):
            self._hide(kind, part.span, cause)
        self._origins.note_moves(part)
        self._claim(key, "replace", part.span, author)
        self._discard(key, part.span, author)
        self.named[key] = part
        self._drop_amendments(key, author.layer)

    def remove(self, change: tree.Remove, author: Author) -> None:
        if change.category is not None and change.category not in _CATEGORIES:
            message = f"`{change.category}` is not a kind of part."
            raise rules_error("bad-change", message, change.span, suggestion(change.category, _CATEGORIES))
        if not self._keys(change.name) and any(self._requirements(change.name)):
            self._change_requirement(change.name, change, author, "remove")
            return
        space = _CATEGORIES.get(change.category or "")
        if author.house_rule and self._removed_already(change.name, space):
            return
        key = self._existing(change.name, change.span, space)
        self._claim(key, "remove", change.span, author)
        self._discard(key, change.span, author)
        del self.named[key]
        self._drop_amendments(key, author.layer + 1)

    def wrap(self, change: tree.Wrap, author: Author) -> None:
        if not self._keys(change.name) and any(self._requirements(change.name)):
            self._change_requirement(change.name, change, author, "wrap")
            return
        key = self._existing(change.name, change.span, self._likely(change, change.value is None))
        self._claim(key, "wrap", change.span, author)
        old = self.named[key]
        changes.check_message(change, old)
        if self._origins.hygienic:
            if isinstance(old, tree.Define) and change.value is not None and not change.parameters:
                change = change.replaced(parameters=self._parameters_meant(change, old))
            change = changes.apart_from_base(change, old)
        if isinstance(old, tree.Define):
            self._store(changes.wrapped_define(old, change, self._inner_name(change, old)))
        elif isinstance(old, tree.Action) and changes.gives_base_values(change):
            self._store(changes.wrapped_action(old, change, self._inner_name(change, old)))
        else:
            self._store((changes.wrapped(old, change),))

    def _parameters_meant(self, change: tree.Wrap, old: tree.Define) -> tuple[str, ...]:
        """A wrap that names no parameters knows them by their first names, unless it knows who has renamed them."""
        current, first = binds(old), binds(self._origins.declared["value", old.name])
        if current == first or len(current) != len(first):
            return current
        file = self._origins.of(change.span)
        knows = all(file.knows(self._origins.of(each.span)) for each in old.parameters)
        likely, other = (current, first) if knows else (first, current)
        words = {node.id.lower() for node in tree.walk(change) if isinstance(node, tree.Name)}
        unexplained = {word for word in words if ("value", word) not in self.named and not vocabulary.is_name(word)}
        return other if unexplained & (set(other) - set(likely)) else likely

    def is_news(self, name: str, reader: Span) -> bool:
        """Whether a release may have added all that has this name since the reader's line was written."""
        owner = name.rpartition(".")[0]
        found = [(key, self._origins.declared[key].span) for key in self._keys(name)]
        found += [(("move", name), move.span) for move in self._moves_called(name) if move.name != name]
        found += [(("requirement", name), each.span) for each in self._requirements(name)]
        if owner and not found:
            return self.is_news(owner, reader)
        return bool(found) and all(self._origins.is_news(key, span, reader) for key, span in found)

    def amends_moves(self, change: tree.Amend) -> bool:
        if not self._is_moves(change.name):
            return False
        blocks = [
            key
            for key in self._keys(change.name)
            if isinstance(self.named[key], tree.Action | tree.Trigger | tree.Amendment)
        ]
        if not blocks or change.name == ANY_MOVE:
            return True
        candidates = [(True, ("move", change.name), move.span) for move in self._moves_called(change.name)]
        candidates += [(False, key, self._origins.declared[key].span) for key in blocks]
        return any(self._origins.likeliest(candidates, change.span))

    def amend(self, change: tree.Amend, author: Author) -> None:
        if self.amends_moves(change):
            self.amendments.append((change, author))
            if ("move", change.name) in self.named:
                self._edits["move", change.name].append(_Edit("amend move", change.span, author))
            return
        key = self._existing(change.name, change.span, self._likely(change, True))
        old = self.named[key]
        if not isinstance(old, tree.Action | tree.Trigger | tree.Amendment):
            help = "Write `amend zone`, `amend shape`, `amend deck` or `amend points`; or use `wrap` or `replace`."
            raise rules_error("bad-change", f"`{change.name}` has no block to add to.", change.span.heading, help)
        self._claim(key, "amend", change.span, author)
        self._store((old.replaced(body=old.body + change.body),))

    def extend(self, more: tree.Part, author: Author) -> None:
        key = self._existing(more.name, more.span, namespace(more))
        self._claim(key, "amend", more.span, author)
        if isinstance(more, tree.ZoneDeclaration):
            for concern in changes.displacing(more):
                self._claim(("trait", f"{more.name}'s {concern}"), "replace", more.span, author)
        self._store(changes.extended(self.named[key], more, self._inner_name(more, more)))

    def _removed_already(self, name: str, space: str | None) -> bool:
        if any(space in (None, key[0]) for key in self._keys(name)):
            return False
        spaces = (space,) if space else ("value", "move", "rule", "requirement")
        return any(self._edits[each, name][-1].verb == "remove" for each in spaces if (each, name) in self._edits)

    def _discard(self, key: Key, span: Span, author: Author) -> None:
        old = self.named[key]
        if author.house_rule and isinstance(old, tree.MoveDeclaration):
            self._discarded |= {f"{old.name}.{node.name}": span for node in old.body if isinstance(node, tree.Require)}

    def _store(self, parts: tuple[tree.Part, ...]) -> None:
        for part in parts:
            self._measure(part)
            self.named[namespace(part), part.name] = part
            self._edits.setdefault((namespace(part), part.name), [_Edit("add", part.span, Author(0, False))])
            self._origins.declared.setdefault((namespace(part), part.name), part)

    def _measure(self, node: tree.Node) -> None:
        # Each `base` copies a tree, so a chain of wraps can double it again and again.
        for _ in tree.walk(node):
            self._spend(50, node.span)

    def _spend(self, steps: int, span: Span) -> None:
        self._steps += steps
        if self._steps > limits.LOAD_STEPS:
            raise too_slow_to_load(span, "changes")

    def _inner_name(self, change: tree.Node, part: tree.Part) -> str:
        return self._unused("value", change.span, "base_" + part.name.rpartition(".")[2])

    def _unused(self, space: str, span: Span, stem: str) -> str:
        name = f"{scope_of(span.source)}.{stem}"
        if (space, name) not in self.named:
            return name
        # Another file may use the name, so the number leaves out what releases have added.
        number = len(self._edits) - self._origins.gained_parts
        while (space, f"{name}_{number}") in self.named:
            number += 1
        return f"{name}_{number}"

    def _keys(self, name: str) -> list[Key]:
        return [(space, name) for space in ("value", "move", "rule") if (space, name) in self.named]

    def _likely(self, change: tree.Wrap | tree.Amend, has_block: bool) -> str | None:
        keys = [key for key in self._keys(change.name) if isinstance(self.named[key], _WITH_BLOCK) == has_block]
        keys = self._likeliest(keys, change.span)
        return keys[0][0] if len(keys) == 1 else None

    def _likeliest(self, keys: list[Key], change: Span) -> list[Key]:
        return self._origins.likeliest([(key, key, self._origins.declared[key].span) for key in keys], change)

    def _is_moves(self, name: str) -> bool:
        return name == ANY_MOVE or any(self._moves_called(name))

    def _moves_called(self, name: str) -> Iterator[tree.MoveDeclaration]:
        return moves_called(name, self.named)

    def _existing(self, name: str, span: Span, space: str | None) -> Key:
        keys = self._likeliest([key for key in self._keys(name) if space in (None, key[0])], span)
        if len(keys) > 1:
            help = f"Say which, as in `remove move {name}`."
            raise rules_error("bad-change", f"More than one part is called `{name}`.", span.heading, help)
        if keys:
            return keys[0]
        for (_, known), edits in self._edits.items():
            if known == name and edits[-1].verb == "remove":
                raise clash(f"disagree: one removes `{name}`, and the other changes it", span, edits[-1].span)
        if name in self._discarded:
            raise clash(f"disagree: one discards `{name}`, and the other changes it", span, self._discarded[name])
        help = suggestion(name, set(self.names()) - {name})
        raise rules_error("unknown-name", f"The game has no `{name}` to change.", span.heading, help)

    def _claim(self, key: Key, verb: str, span: Span, author: Author) -> None:
        """Record a change, unless it would silently undo another."""
        for earlier_verb, there, earlier in self._edits.get(key, ()) if verb in ("replace", "remove") else ():
            same_layer, house_rules = earlier.layer == author.layer, earlier.house_rule and author.house_rule
            if earlier_verb == "replace" and (house_rules or (same_layer and not earlier.house_rule)):
                raise clash(f"both replace `{key[1]}`" if verb == "replace" else f"disagree on `{key[1]}`", span, there)
            lost = verb == "remove" or earlier_verb != "amend move"
            if earlier_verb not in ("add", "replace") and house_rules and lost:
                raise clash(f"disagree: one changes `{key[1]}`, and the other discards it", span, there)
        self._edits.setdefault(key, []).append(_Edit(verb, span, author))
        self.changes.setdefault(key, []).append(span)
        self._origins.of(span).changed.add(key)

    def _drop_amendments(self, key: Key, before_layer: int) -> None:
        removed = key not in self.named
        if key[0] == "move" and not (removed and self._is_moves(key[1])):
            self.amendments = [
                (amendment, author)
                for amendment, author in self.amendments
                if amendment.name != key[1] or author.layer >= before_layer or (author.house_rule and not removed)
            ]

    def _holders(self) -> list[tree.MoveDeclaration | tree.Amend]:
        moves = [part for part in self.named.values() if isinstance(part, tree.MoveDeclaration)]
        named = (part for part in self.named.values() if isinstance(part, tree.Amendment))
        unnamed = (amendment for amendment, _ in self.amendments)
        return [*moves, *unnamed, *(tree.Amend(part.target, part.body, span=part.span) for part in named)]

    def _requirements(self, name: str) -> Iterator[tree.Require]:
        owner, _, own_name = name.rpartition(".")
        for holder in self._holders() if owner else ():
            if holder.name == owner:
                yield from (node for node in holder.body if isinstance(node, tree.Require) and node.name == own_name)

    def _change_requirement(self, name: str, change: tree.Node, author: Author, verb: str) -> None:
        found = [(each, ("requirement", name), each.span) for each in self._requirements(name)]
        targets = self._origins.likeliest(found, change.span)
        if not targets:
            self._existing(name, change.span, "requirement")
        self._claim(("requirement", name), verb, change.span, author)

        def changed(node: tree.Node) -> tree.Node | tree.Block:
            if not isinstance(node, tree.Require) or not any(node is target for target in targets):
                return node
            if isinstance(change, tree.Wrap):
                wrap = changes.apart_from_base(change, node) if self._origins.hygienic else change
                node = changes.wrapped_requirement(node, wrap)
                self._measure(node)
                return node
            return change.replaced(name=node.name) if isinstance(change, tree.Require) else ()

        owner = name.rpartition(".")[0]
        self.changes.setdefault(("move", owner), []).append(change.span)
        if isinstance(move := self.named.get(("move", owner)), tree.MoveDeclaration):
            self.named["move", owner] = tree.rebuilt(move, changed)
            if verb != "remove" and any(node is target for node in move.body for target in targets):
                self._edits["move", owner].append(_Edit("change requirement", change.span, author))
        for key, part in self.named.items():
            if isinstance(part, tree.Amendment) and part.target == owner:
                self.named[key] = tree.rebuilt(part, changed)
        self.amendments = [
            (tree.rebuilt(amendment, changed) if amendment.name == owner else amendment, by)
            for amendment, by in self.amendments
        ]
