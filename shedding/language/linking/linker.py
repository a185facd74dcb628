"""Following `extends`, `use` and `set`, to make one flat game of many files."""

from collections.abc import Iterator, Sequence

from shedding.language.linking.aiming import following_hidings, name_meant, own_or_games, prefers_own
from shedding.language.linking.amendments import marker, with_named_amendments
from shedding.language.linking.declarations import house_rule_body, second_header, split_header
from shedding.language.linking.library import Library, is_file, scope_of
from shedding.language.linking.linked import Linked, TestLine
from shedding.language.linking.origins import Origins
from shedding.language.linking.parts import Author, Parts, clash
from shedding.language.linking.released import Key
from shedding.language.linking.resolving import resolver_for
from shedding.language.linking.usage import target
from shedding.language.syntax import tree
from shedding.language.syntax.literals import FLAG_WORDS, is_number
from shedding.language.syntax.tree import Block, Node
from shedding.model.diagnostics import Source, Span
from shedding.model.errors import rules_error
from shedding.model.old_behaviours import OldBehaviour
from shedding.model.text import listing, suggestion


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
    values = {name: each.value for name, (each, _) in linker.settings.items() if ("value", name) in parts.named}
    places = parts.named.get(("rule", "places"))
    return Linked(
        header=header,
        parts=named,
        amendments=amendments,
        settings=values,
        changes=parts.changes,
        tests=tuple(linker.tests),
        words_read=tuple(linker.words),
        lineage=tuple(linker.lineage),
        house_rules=tuple(linker.house_rules.values()),
        old=library.old,
        places_by_order_out=isinstance(places, tree.Places if linker.origins.hygienic else tree.Part),
        hidings=tuple(hiding for hidings in linker.origins.hidings.values() for hiding in hidings),
        resolver=resolver,
        origins=linker.origins,
        discarders=parts.discarders(),
    )


class _Linker:
    def __init__(self, library: Library, title: str) -> None:
        self._library, self._title = library, title
        self.origins = Origins(hygienic=OldBehaviour.CAPTURED_NAMES not in library.old)
        self.parts = Parts(self.origins)
        self.settings: dict[str, tuple[tree.Set, Author]] = {}
        self.tests: list[TestLine] = []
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
                raise second_header(node, split_header(node.span.source)[0])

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


def _meaning(value: tree.Literal) -> str:
    """The same for two ways to write one setting, such as `on` and `yes`."""
    if is_number(value.text):
        return str(int(value.text))
    word = value.text.lower()
    return str(FLAG_WORDS.get(word, word))
