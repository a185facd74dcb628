"""Finding rule files: bundled ones, ones on disk, and ones stored in a save."""

import os
import re
from functools import cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

from shedding.language.syntax import tree
from shedding.language.syntax.source import decoded, file_error, source
from shedding.model import limits
from shedding.model.diagnostics import Source, Span
from shedding.model.errors import RulesError, rules_error
from shedding.model.old_behaviours import OldBehaviours
from shedding.model.text import listing, quoted, suggestion

SUFFIX = ".shed"
Reference = str | os.PathLike[str]
_TESTS = "always|normally|intended|example"
_FIRST_TEST = re.compile(rf"^(?:{_TESTS}) ", re.MULTILINE)
_FIRST_WORDS = re.compile(rf"^(?:label|tell|question|show|describe|{_TESTS}) ", re.MULTILINE)


def bundled_folder() -> Traversable:
    """It may be in a zip file. An editable install leaves it beside the package."""
    inside = resources.files("shedding") / "variants"
    return inside if inside.is_dir() else Path(__file__).parents[3] / "variants"


@cache
def bundled(folder: str) -> dict[str, Traversable]:
    """The bundled files of one folder, by name: "" for games, "families" or "house-rules"."""
    files = (bundled_folder() / folder if folder else bundled_folder()).iterdir()
    return dict(sorted((file.name.removesuffix(SUFFIX), file) for file in files if file.name.endswith(SUFFIX)))


if hasattr(os, "register_at_fork"):  # Forked processes would share their place in an open zip file.
    os.register_at_fork(after_in_child=bundled.cache_clear)


def all_bundled() -> dict[str, Traversable]:
    return bundled("") | bundled("families") | bundled("house-rules")


@cache
def _bundled_source(name: str) -> Source:
    return source(name, name + SUFFIX, all_bundled()[name].read_text(encoding="utf-8"))


def end_of_rules(file: Source) -> int:
    """Where a bundled game's or family's words and tests begin. They are most of its text, so are parsed on demand."""
    return _start_of(_FIRST_WORDS, file)


def end_of_words(file: Source) -> int:
    return _start_of(_FIRST_TEST, file)


def _start_of(line: re.Pattern[str], file: Source) -> int:
    is_base = file.key in bundled("") or file.key in bundled("families")
    found = line.search(file.text) if is_base and file == _bundled_source(file.key) else None
    return found.start() if found else len(file.text)


def is_file(reference: Reference) -> bool:
    return not isinstance(reference, str) or reference.lower().endswith(SUFFIX)


def scope_of(file: Source) -> str:
    """The prefix of the names that a house rule declares: its file's name, made fit to be written in a rule."""
    stem = re.sub(r"-(?![a-z])|[^a-z0-9_-]", "_", file.key.rpartition("/")[2].lower().removesuffix(SUFFIX))
    return stem if stem[:1].isalpha() else "_" + stem


def game_name(file: Source) -> str:
    """As a message or an `intended` line spells it. Unlike a prefix, a bundled name may end in a number."""
    return scope_of(file) if is_file(file.key) else file.key


class Library:
    """Fetches the files of one game and remembers them, so that the game can be built again without the disk.

    A bundled file's key is its name. Any other key ends in `.shed`, and holds no part of the file's folder.
    """

    def __init__(self, files: bool, old: OldBehaviours = frozenset()) -> None:
        self.files = files
        self.old = old  # how the files of a stored match are to be read and played
        self.sources: dict[str, Source] = {}
        self.links: dict[tuple[str, str], str] = {}  # (key of the file that refers, quoted path) to key
        self.paths: dict[str, Path] = {}

    def copy(self) -> "Library":
        twin = Library(self.files, self.old)
        twin.sources, twin.links, twin.paths = dict(self.sources), dict(self.links), dict(self.paths)
        return twin

    def open(self, reference: Reference) -> Source:
        if not isinstance(reference, str | os.PathLike):
            raise rules_error(
                "unknown-file", f"A game or house rule is a name or a path, not {quoted(reference)}.", None
            )
        return self._read(Path(reference), None) if is_file(reference) else self._bundled(str(reference), None)

    def fetch(self, reference: tree.Literal) -> Source:
        if not reference.quoted:
            return self._bundled(reference.text, reference.span)
        origin, path = reference.span.source.key, reference.text.replace("\\", "/")
        if (origin, path) not in self.links:
            if not path.lower().endswith(SUFFIX):
                help = "A bundled name goes without quotes." if path in all_bundled() else ""
                message = f"{quoted(path)} is not a rule file: its name must end in {SUFFIX}."
                raise rules_error("unknown-file", message, reference.span, help)
            if origin not in self.paths:
                raise _files_refused(reference.span)
            self.links[origin, path] = self._read(self.paths[origin].parent / path, reference.span).key
        return self.sources[self.links[origin, path]]

    def add(self, file: Source, span: Span | None = None) -> Source:
        self.sources[file.key] = file
        if len(self.sources) > limits.FILES:
            raise rules_error("limit", f"This game has more than {limits.FILES} files, which is the limit.", span)
        if sum(len(each.text.encode(errors="replace")) for each in self.sources.values()) > limits.TOTAL_BYTES:
            raise rules_error("limit", "This game's files hold more than 1 MiB together, which is the limit.", span)
        return file

    def _bundled(self, name: str, span: Span | None) -> Source:
        given, name = name, name.lower()
        if name in self.sources:
            return self.sources[name]
        if name not in all_bundled():
            help = _bundled_like(name) or f"`shedding list` names them. A file's name ends in {SUFFIX}."
            # Only for a name that the user gave: a stranger's `use` must not learn what is on the disk.
            if self.files and span is None and os.path.isfile(given + SUFFIX):
                help = f"To use the file of that name, write {quoted(given + SUFFIX)}."
            raise rules_error("unknown-file", f"No bundled game or house rule is called {quoted(name)}.", span, help)
        return self.add(_bundled_source(name), span)

    def _read(self, path: Path, span: Span | None) -> Source:
        if not self.files:
            raise _files_refused(span)
        try:
            real = path.resolve()
            for key, known in self.paths.items():
                if known.resolve() == real:
                    return self.sources[key]
            if not path.exists():
                raise FileNotFoundError(0, "There is no such file")
            # A link could otherwise lead a stranger's `use` to any file at all.
            if not real.is_file() or (span is not None and real.suffix.lower() != SUFFIX):
                raise OSError(0, "It is not a rule file")
            with real.open("rb") as file:
                data = file.read(limits.FILE_BYTES + 1)
        except (OSError, ValueError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or "It is not a usable path"
            message = f"Cannot read {quoted(path if len(str(path)) <= 40 else path.name)}. {cause}."
            if span is None:
                raise file_error(str(path), "unknown-file", message, line=0) from None
            raise rules_error("unknown-file", message, span) from None
        key = path.stem + SUFFIX
        if key in self.sources:
            key = f"{len(self.sources)}/{key}"
        self.paths[key] = path
        return self.add(source(key, str(path), decoded(data, str(path))), span)


def _files_refused(span: Span | None) -> RulesError:
    return rules_error("files-refused", "Only bundled games and house rules can be named here, not files.", span)


def _bundled_like(name: str) -> str:
    """People call a game by a part of its name, which is not near it in spelling."""
    words = set(re.split(r"[-_ ]+", name))
    longer = [f"`{each}`" for each in all_bundled() if words <= set(each.split("-"))]
    return f"Did you mean {listing(longer, most=4)}?" if longer else suggestion(name, all_bundled())
