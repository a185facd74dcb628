"""Plant authors' mistakes in bundled games, and report the share that `shedding.check` catches.

To measure another checkout's games and checks, put its root on PYTHONPATH.
"""

import argparse
import re
import tomllib
from collections import Counter
from functools import cache
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import frozen

import shedding
from shedding.language.linking.library import all_bundled
from shedding.language.syntax.parser import parse_tree
from shedding.language.syntax.source import source
from shedding.validate.mutation.mutants import without_words

EXTENDS = re.compile(r'^((?:game|family) ".*" extends )([\w-]+)', re.MULTILINE)
TESTS = ("property", "example")
MODES = {"with examples": TESTS, "without examples": ("property",), "without properties either": ()}


@frozen
class Mistake:
    game: str
    file: str
    old: str
    new: str
    effect: str

    def planted_in(self, rules: str) -> str:
        if (count := rules.count(self.old)) != 1:
            raise ValueError(f"{self.file}.shed has {self.old!r} {count} times, not once.")
        return rules.replace(self.old, self.new)


def mistakes_in(name: str) -> list[Mistake]:
    return [Mistake(**each) for each in tomllib.loads(Path(__file__).with_name(name).read_text())["mistake"]]


MISTAKES, BLIND = mistakes_in("mistakes.toml"), mistakes_in("mistakes-blind.toml")


@cache
def rules_and_tests(name: str) -> tuple[str, dict[str, str]]:
    """Without the words for players, which would give away a mistake that removes a part that they name."""
    text = without_words(source(name, name, all_bundled()[name].read_text(encoding="utf-8"))).text
    tree = parse_tree(source(name, name, text), 0, len(text), "file")
    spans = {kind: sorted((node.meta.start_pos, node.meta.end_pos) for node in tree.find_data(kind)) for kind in TESTS}
    tests = {kind: "".join(f"\n{text[start:end]}\n" for start, end in found) for kind, found in spans.items()}
    for start, end in sorted(chain(*spans.values()), reverse=True):
        text = text[:start] + text[end:]
    return text, tests


def write_game(folder: Path, name: str, mistake: Mistake | None, kept: tuple[str, ...]) -> Path:
    """Copy a game and the files that it extends, so that it is checked as an author's own file is."""
    rules, tests = rules_and_tests(name)
    if mistake and mistake.file == name:
        rules = mistake.planted_in(rules)
    if header := EXTENDS.search(rules):
        write_game(folder, header[2], mistake, kept)
        rules = EXTENDS.sub(r'\1"\2.shed"', rules)
    path = folder / f"{name}.shed"
    path.write_text(rules + "".join(tests[kind] for kind in kept), encoding="utf-8")
    return path


@cache
def findings(game: str, mistake: Mistake | None, kept: tuple[str, ...]) -> Counter[str]:
    """How many errors and warnings the default check gives, by code. Lines and messages shift with any edit."""
    with TemporaryDirectory() as folder:
        found = shedding.check(write_game(Path(folder), game, mistake, kept)).diagnostics
    return Counter(each.code for each in found if each.severity in ("error", "warning"))


def caught_by(mistake: Mistake, kept: tuple[str, ...]) -> list[str]:
    return sorted(findings(mistake.game, mistake, kept) - findings(mistake.game, None, kept))


def main(arguments: list[str] | None = None) -> None:
    games = sorted({mistake.game for mistake in MISTAKES})
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help="only the mistakes in these games")
    parser.add_argument("--blind", action="store_true", help="the second set, which nothing was tuned to")
    options = parser.parse_args(arguments)
    chosen, planted = options.games or games, BLIND if options.blind else MISTAKES
    if unknown := [game for game in chosen if game not in games]:
        parser.error(f"no mistake is planted in {unknown[0]!r}")
    mistakes, caught = [mistake for mistake in planted if mistake.game in chosen], Counter[str]()
    print(f"| Game | Mistake | {' | '.join(mode.capitalize() for mode in MODES)} |\n|---|---|{'---|' * len(MODES)}")
    for mistake in mistakes:
        codes = {mode: caught_by(mistake, kept) for mode, kept in MODES.items()}
        caught.update(mode for mode in MODES if codes[mode])
        cells = [mistake.game, mistake.effect, *(", ".join(each) or "missed" for each in codes.values())]
        print(f"| {' | '.join(cells)} |", flush=True)
    for mode in MODES:
        print(f"{mode}: {caught[mode]} of {len(mistakes)} caught, {caught[mode] / len(mistakes):.1%}")


if __name__ == "__main__":
    main()
