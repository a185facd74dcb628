"""Following `extends`, `use` and `set`, to make one flat game of many files."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from attrs import frozen

from shedding.language.linking.aiming import following_hidings, name_meant, own_or_games, prefers_own
from shedding.language.linking.amendments import marker, with_named_amendments
from shedding.language.linking.library import Library, end_of_rules, end_of_words, is_file, scope_of
from shedding.language.linking.origins import Hiding, Origins
from shedding.language.linking.parts import Author, Parts, clash
from shedding.language.linking.released import Key
from shedding.language.linking.resolving import Resolver, resolver_for
from shedding.language.linking.scoping import scoped
from shedding.language.linking.usage import target
from shedding.language.syntax import tree
from shedding.language.syntax.builder import parse
from shedding.language.syntax.literals import FLAG_WORDS, is_number, list_items
from shedding.language.syntax.printer import printed
from shedding.language.syntax.tree import Block, Node
from shedding.model.diagnostics import Source, Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.old_behaviours import OldBehaviour, OldBehaviours
from shedding.model.text import listing, quoted, suggestion

LANGUAGE = 1
_LISTS = {("ranks",), ("suits",), ("cards",), ("numbers",)}
_Test = tree.Example | tree.Property | tree.Intended  # These speak to `check`, and are no part of the game.
_Kind = TypeVar("_Kind", bound=_Test | tree.Words)


@frozen
class Linked:
    header: tree.Header
    parts: dict[Key, tree.Part]
    amendments: tuple[tree.Amend, ...]
    settings: dict[str, tree.Literal]
    changes: dict[Key, list[Span]]
    _tests: tuple[_Test, ...]
    words_read: tuple[tree.Words, ...]  # all but those that a bundled game or family keeps after its rules
    lineage: tuple[Source, ...]  # the game's file, after those that it extends
    house_rules: tuple[Source, ...]
    old: OldBehaviours
    places_by_order_out: bool
    hidings: tuple[Hiding, ...]
    _resolver: Resolver | None
    _origins: Origins
    _discarders: dict[Key, Span]

    @property
    def examples(self) -> list[tree.Example]:
        return self._tests_of(tree.Example)

    @property
    def properties(self) -> list[tree.Property]:
        return self._tests_of(tree.Property)

    @property
    def intentions(self) -> list[tree.Intended]:
        return self._tests_of(tree.Intended)

    @property
    def words(self) -> list[tree.Words]:
        """From the file whose words give way to all the others, to the one whose words come first."""
        unread = (parse(file, end_of_rules(file), end_of_words(file)) for file in self.lineage)
        found = [node for rest in unread for node in rest.declarations if isinstance(node, tree.Words)]
        return sorted([*found, *self.words_read], key=lambda node: self.standing(node.span))

    def standing(self, line: Span) -> tuple[int, bool]:
        """A file outranks those that it extends, and the house rules that it uses."""
        file = self._origins.of(line)
        return file.layer, not file.is_house_rule

    def name_for(self, space: str, name: str, line: Span) -> str:
        """What the part that a line of words calls by this name is called now."""
        own = f"{scope_of(line.source)}.{name}"
        return own if (space, own) in self.parts else self._origins.meant((space, name), self._origins.of(line))

    def discarded_after(self, line: Span) -> set[Key]:
        """The parts that a later file has removed or replaced, and the requirements that one has wrapped."""
        layer = self._origins.of(line).layer
        return {key for key, change in self._discarders.items() if self._origins.of(change).layer > layer}

    @property
    def files(self) -> tuple[Source, ...]:
        return *self.lineage, *self.house_rules

    @property
    def users_files(self) -> list[Source]:
        """Those that are not bundled."""
        return [file for file in self.files if is_file(file.key)]

    @property
    def own_files(self) -> tuple[Source, ...]:
        """What a game inherits may be a hook that it has no need of, so only these must earn their place."""
        return self.lineage[-1], *self.house_rules

    def _tests_of(self, kind: type[_Kind]) -> list[_Kind]:
        unread = (parse(file, end) for file in self.lineage if (end := end_of_words(file)) < len(file.text))
        found = [node for rest in unread for node in rest.declarations]
        return [node for node in (*found, *self._tests) if isinstance(node, kind)]

    def resolved(self, test: _Kind) -> _Kind:
        """The test as this game spells its names. Tests are kept as written, to be run with other games too."""
        return self._resolver.resolved(test) if self._resolver else test

    def text(self, words: Sequence[tree.Words] = ()) -> str:
        """One valid file that plays the same game, with each part's origin in a comment."""
        chunks = [f"language {LANGUAGE}\n{printed(self.header.replaced(base=None))}"]
        for key, part in self.parts.items():
            notes = [f"changed by {span!r}" for span in self.changes.get(key, ()) if span != part.span]
            if isinstance(part, tree.OptionDeclaration) and part.name in self.settings:
                value = self.settings[part.name]
                notes.append(f"set by {value.span!r}")
                if part.type in _LISTS:
                    value = value.replaced(text=f"[{', '.join(list_items(value.text))}]", quoted=False)
                part = part.replaced(default=value)
            chunks.append(_with_origin(part, notes))
        chunks += [_with_origin(amendment, []) for amendment in self.amendments]
        chunks += [_with_origin(line, []) for line in words]
        return "\n\n".join(chunks) + "\n"


def _with_origin(node: Node, notes: list[str]) -> str:
    origin = ", ".join([repr(node.span), *notes])
    return f"# {''.join(filter(str.isprintable, origin))}\n{printed(node)}"


def bundled_title(name: str) -> str:
    """A game's title or a house rule's description, without loading it."""
    return split_header(Library(files=False).open(name))[0].title


def split_header(file: Source) -> tuple[tree.Header, Block]:
    declarations = parse(file, 0, end_of_rules(file)).declarations
    first = declarations[0] if declarations else None
    if isinstance(first, tree.Language):
        if first.version != LANGUAGE:
            message = f"This file is in language {first.version}, but this release reads only language {LANGUAGE}."
            raise rules_error("language-version", message, first.span, "A newer release of shedding may read it.")
        declarations = declarations[1:]
    if not declarations or not isinstance(declarations[0], tree.Header):
        span = declarations[0].span if declarations else Span(file, 0, 0)
        help = 'Start it with `game "Its name"` or `house rule "What it does."`.'
        raise rules_error("missing-header", "This file does not say what it is.", span, help)
    # This comes before any other error, since a pasted file's parts would clash with the first's.
    if second := next((node for node in declarations[1:] if isinstance(node, tree.Header)), None):
        raise _second_header(second, declarations[0])
    return declarations[0], declarations[1:]


def house_rule_body(file: Source) -> Block:
    return scoped(split_header(file)[1], scope_of(file))


def link(library: Library, game: Source, house_rules: Sequence[Source], settings: Sequence[tree.Set]) -> Linked:
    header, _ = split_header(game)
    if header.kind != "game":
        help = f"Add it to a game: `shedding play GAME --use {game.name if is_file(game.key) else game.key}`."
        if game.name == "<text>":
            help = 'To play it, replace this line with `game "Its name" extends GAME`.'
        help = "Write a game that extends it." if header.kind == "family" else help
        raise rules_error(
            "not-a-game", f"This is a {header.kind}, which cannot be played by itself.", header.span, help
        )
    linker = _Linker(library, header.title)
    linker.game(game, ())
    linker.layer(tuple(settings), house_rules)
    parts = linker.parts
    named, amendments = parts.named, tuple(amendment for amendment, _ in parts.amendments)
    named, amendments = with_named_amendments(named, amendments, linker.origins)
    if resolver := resolver_for(linker.origins, named):
        named = {key: resolver.resolved(part) for key, part in named.items()}
        amendments = tuple(map(resolver.resolved, amendments))
    return Linked(
        header,
        named,
        amendments,
        {name: setting.value for name, (setting, _) in linker.settings.items() if ("value", name) in parts.named},
        parts.changes,
        tuple(linker.tests),
        tuple(linker.words),
        tuple(linker.lineage),
        tuple(linker.house_rules.values()),
        library.old,
        isinstance(parts.named.get(("rule", "places")), tree.Places if linker.origins.hygienic else tree.Part),
        tuple(hiding for hidings in linker.origins.hidings.values() for hiding in hidings),
        resolver,
        linker.origins,
        parts.discarders(),
    )


class _Linker:
    def __init__(self, library: Library, title: str) -> None:
        self._library, self._title = library, title
        self.origins = Origins(hygienic=OldBehaviour.CAPTURED_NAMES not in library.old)
        self.parts = Parts(self.origins)
        self.settings: dict[str, tuple[tree.Set, Author]] = {}
        self.tests: list[_Test] = []
        self.words: list[tree.Words] = []
        self.lineage: list[Source] = []
        self.house_rules: dict[str, Source] = {}
        self._layers = 0
        self._waiting: list[tuple[Node, Author]] = []
        self._disputes: dict[str, tuple[Span, Span]] = {}

    def game(self, file: Source, extending: tuple[Source, ...]) -> None:
        header, declarations = split_header(file)
        if header.base is not None:
            base = self._library.fetch(header.base)
            if base == file or base in extending:
                names = " extends ".join(each.name for each in (*extending, file, base))
                raise rules_error("cycle", f"These files extend each other: {names}.", header.base.span)
            if split_header(base)[0].kind == "house rule":
                help = f"Extend a game, and add the line `use {header.base.span.text}`."
                raise rules_error("not-a-game", "A house rule cannot be extended.", header.base.span, help)
            self.game(base, (*extending, file))
        self.lineage.append(file)
        self.origins.enter(file, header, declarations, self._layers + 1)
        self.layer(declarations, ())

    def layer(self, own: Block, house_rules: Sequence[Source]) -> None:
        """Apply a file and its house rules.

        Its own parts come first, since its house rules may need them. Wraps and amendments come last, so that
        they apply to whatever has replaced their part.
        """
        self._layers += 1
        author = Author(self._layers, False)
        added = [self._add(node, author) for node in own if isinstance(node, tree.Part)]
        later: list[Node] = []
        for node in own:
            if isinstance(node, tree.Replace | tree.Remove) and self.parts.has(target(node)):
                self._apply(node, author)
            elif isinstance(node, tree.Amendment):
                later.append(marker(node))
            elif not isinstance(node, tree.Part | tree.Use):
                later.append(node)
        for node in own:
            if isinstance(node, tree.Use):
                self._apply(node, author)
        for file in house_rules:
            self._use(file, None)
        for key in added:
            if isinstance(self.parts.named.get(key), tree.Trigger):
                self.parts.named[key] = self.parts.named.pop(key)  # The file's own triggers run last.
        for node in self._chosen(tuple(later)):
            self._apply(node, author)
        for node, by in self._waiting:
            self._change(own_or_games(node, self.parts, self.origins), by)
        self._waiting.clear()
        for name, (here, there) in self._disputes.items():
            raise clash(f"set `{name}` differently", here, there)

    def _chosen(self, declarations: Block) -> Iterator[Node]:
        for node in declarations:
            if isinstance(node, tree.IfHas):
                yield from self._chosen(node.then if self._has(node.name, node.span) else node.otherwise)
            else:
                yield node

    def _use(self, file: Source, span: Span | None) -> None:
        header, _ = split_header(file)
        if header.kind != "house rule":
            message = f"{file.name} is a {header.kind}, not a house rule."
            raise rules_error("not-a-house-rule", message, span or header.span, "Build on it with `extends`.")
        if header.base is not None:
            help = "Bring in another house rule with `use`."
            raise rules_error("not-a-game", "A house rule cannot extend anything.", header.base.span, help)
        scope = scope_of(file)
        if scope in self.house_rules:
            if self.house_rules[scope].text != file.text:
                first = split_header(self.house_rules[scope])[0].span
                raise clash(f"are different house rules, both called `{scope}`", span or header.span, first)
            return
        self.house_rules[scope] = file
        author, body = Author(self._layers, True), house_rule_body(file)
        self.origins.enter(file, header, body, self._layers)
        for node in self._chosen(body):
            self._apply(node, author)

    def _add(self, part: tree.Part, author: Author) -> Key:
        key = self.parts.add(part, author)
        if part.name in self.settings:
            for hiding in self.origins.hidings.get(("value", part.name), ()):
                if hiding.by == part.span:
                    self.settings[hiding.new_name] = self.settings.pop(part.name)
        return key

    def _has(self, name: str, span: Span) -> bool:
        meant = name_meant(name, span, self.origins)
        if ("value", meant) in self.parts.named:
            self.origins.of(span).changed.add(("value", name))
        return self.parts.has(meant)

    def _apply(self, node: Node, author: Author) -> None:
        match node := following_hidings(node, self.origins):
            case tree.Part():
                self._add(node, author)
                if isinstance(node, tree.Amendment):
                    self._apply(marker(node), author)
            case tree.Use(rules):
                for reference in rules:
                    self._use(self._library.fetch(reference), reference.span)
            case tree.Needs():
                self._need(node)
            case tree.Set():
                self._set(node, author)
            case tree.Replace(part):
                self.parts.replace(part, author)
            case tree.Remove():
                self.parts.remove(node, author)
            case tree.Example() | tree.Property() | tree.Intended():
                self.tests.append(node)
            case tree.Words():
                self.words.append(node)
            case tree.Amend() if self.parts.amends_moves(node) and not prefers_own(node, self.parts, self.origins):
                self.parts.amend(node, author)
            case tree.Wrap() | tree.Amend() | tree.Extend():
                self._waiting.append((node, author))
            case _:
                raise _second_header(node, split_header(node.span.source)[0])

    def _change(self, node: Node, author: Author) -> None:
        match node:
            case tree.Wrap():
                self.parts.wrap(node, author)
            case tree.Amend():
                self.parts.amend(node, author)
            case tree.Extend(part):
                self.parts.extend(part, author)

    def _need(self, need: tree.Needs) -> None:
        found = [name for name in need.names if self._has(name, need.span)]  # It notes each, so all are tried.
        if not found:
            names = listing(f"`{name}`" for name in need.names)
            what = f"{need.description} ({names})" if need.description else names
            message = (
                f"`{scope_of(need.span.source)}` does not fit {self._title}: it needs {what}, which the game lacks."
            )
            raise rules_error("does-not-fit", message, need.span)

    def _set(self, setting: tree.Set, author: Author) -> None:
        options = [part.name for part in self.parts.named.values() if isinstance(part, tree.OptionDeclaration)]
        if setting.name not in options:
            help = suggestion(setting.name, options) or f"Its options are: {listing(options, 'and') or 'none'}."
            raise rules_error("unknown-name", f"The game has no option `{setting.name}`.", setting.span, help)
        if setting.span.source in self.origins.files:
            self.origins.of(setting.span).changed.add(("value", setting.name))
        earlier, by = self.settings.get(setting.name, (None, author))
        if earlier is not None and _meaning(earlier.value) != _meaning(setting.value):
            if by.house_rule and author.house_rule:
                self._disputes[setting.name] = (setting.span, earlier.span)
            elif by == author:
                raise clash(f"set `{setting.name}` differently", setting.span, earlier.span)
        if not author.house_rule:
            self._disputes.pop(setting.name, None)  # The game's own word settles it.
        self.settings[setting.name] = (setting, author)


def _second_header(line: Node, first: tree.Header) -> RulesError:
    """Usually a whole file that was pasted under another's first line."""
    message = f"This file already starts with a `{first.kind}` line, at line {first.span.line}."
    help = "Delete this line."
    if isinstance(line, tree.Header):
        keep = f"Delete this line to add what follows to {quoted(first.title)}"
        help = f"{keep}, or delete everything above this line to use it by itself."
    return rules_error("syntax", message, line.span, help)


def _meaning(value: tree.Literal) -> str:
    """The same for two ways to write one setting, such as `on` and `yes`."""
    if is_number(value.text):
        return str(int(value.text))
    word = value.text.lower()
    return str(FLAG_WORDS.get(word, word))
