"""Hold many generated rule sets to every property: `python -m tests.generated.sweep --rule-sets 20000 --jobs 2`."""

import argparse
import gc
import signal
import sys
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from unittest.mock import patch

from attrs import evolve

from shedding import Rules, RulesError
from shedding.analysis.secrecy import check_secrecy
from shedding.engine.internals import declarations_of
from shedding.model import limits
from tests.generated.agreement import check_agreement
from tests.generated.calls import check_calls
from tests.generated.focused import THEMES
from tests.generated.rule_sets import GAME, RuleSet, focused_rule_set, rule_set
from tests.generated.twins import check_twins

# A duty that can seldom be met makes each listing as long as the limits allow.
_SHORT_SIGHTED = patch.multiple(limits, POSITIONS_AHEAD=100, POSITIONS_AHEAD_EACH=5, LIST_STEPS=limits.LIST_STEPS // 50)


@_SHORT_SIGHTED
def _check_calls(written: RuleSet, rules: Rules, brief: bool) -> int:
    return check_calls(rules, written.players, written.seed, brief, _other_rules(written))


@_SHORT_SIGHTED
def _check_secrecy(written: RuleSet, rules: Rules, brief: bool) -> int:
    """Less each `put` whose number of cards is public by design."""
    while counted := check_secrecy(declarations_of(rules)):
        for name in written.files:
            written = written.without(name, *(span.line for span in counted if span.source.key == name))
        assert all(span.source.key in written.files for span in counted), "A bundled rule shows such a number."
        try:
            written, rules = written.pruned()
        except RulesError:
            return 0  # what is left is no game
    return check_twins(rules, written.players, written.seed, brief)


def _other_rules(written: RuleSet) -> Rules | None:
    """For some rule sets, rules under which the match can go on: these without their house rules, or any others."""
    other = {0: evolve(written, files={GAME: written.files[GAME]}), 1: focused_rule_set(written.seed)}.get(
        written.seed % 8
    )
    with suppress(RulesError):
        return other and other.load()
    return None


_MOVES = 16  # in a round of the comparison
# Each is given rules that load, and whether to be brief.
# It raises if the property fails, and returns how many steps it checked.
PROPERTIES: dict[str, Callable[[RuleSet, Rules, bool], int]] = {
    "agreement": lambda written, rules, _: check_agreement(
        rules, written.players, written.seed, _MOVES, hurried=True, hosted=True
    ),
    "calls": _check_calls,
    "secrecy": _check_secrecy,
}
_PATIENCE = 300  # seconds of processor time for one rule set. Most take a fraction of one, and a rare one over 60


class Hang(Exception):
    pass


@contextmanager
def watchdog() -> Iterator[None]:
    """Turn a call that would never return into a failure."""

    def give_up(*_: object) -> None:
        raise Hang

    if not hasattr(signal, "setitimer"):  # Windows
        yield
        return
    before = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, _PATIENCE)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def check(name: str, written: RuleSet) -> int:
    """One property of the rules, less any lines that are refused."""
    with watchdog():
        try:
            loaded = written.pruned()
        except RulesError:
            return 0
        return PROPERTIES[name](*loaded, False)


def _swept(names: list[str], write: Callable[[int], RuleSet], brief: bool, seed: int) -> tuple[Counter[str], list[str]]:
    """What one rule set adds to the counts, and a line for each property that it fails."""
    counts: Counter[str] = Counter()
    failures, written = [], write(seed)

    @contextmanager
    def noting(stage: str) -> Iterator[None]:
        try:
            with watchdog():
                yield
        except Exception as error:
            counts["failures"] += 1
            failures.append(f"seed {seed} fails {stage}: {error!r:.200}")

    with noting("loading"):
        try:
            pruned, rules = written.pruned()
        except RulesError:
            return Counter(refused=1), []
    if not failures:
        counts["loaded" if pruned == written else "loaded, less the lines that are refused"] += 1
        for name in names:
            with noting(name):
                counts[f"steps checked for {name}"] += PROPERTIES[name](pruned, rules, brief)
    return counts, failures


def _failure(name: str, written: RuleSet) -> Exception | None:
    try:
        check(name, written)
    except Exception as error:
        return error
    return None


def _explain(name: str, written: RuleSet) -> None:
    if (first := _failure(name, written)) is not None:

        def fails(smaller: RuleSet) -> bool:
            return type(_failure(name, smaller)) is type(first)

        smallest = written.shrunk(fails)
        print(smallest, *traceback.format_exception(_failure(name, smallest), limit=-4), sep="")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rule-sets", type=int, default=1000)
    parser.add_argument("--start", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--only", choices=PROPERTIES, action="append", help="check this property alone")
    parser.add_argument("--prying", action="store_true", default=None, help="only rules that read secrets freely")
    parser.add_argument("--theme", choices=THEMES, action="append", help="only small games that press on this")
    parser.add_argument("--shrink", type=int, metavar="SEED", help="print the least of a rule set that still fails")
    parser.add_argument("--first-failure", action="store_true", help="stop there; for one job")
    parser.add_argument("--brief", action="store_true", help="play half as much for `secrecy` and `calls`")
    given = parser.parse_args()
    gc.set_threshold(50_000)  # Loading makes many objects that last, so collecting them often is wasted.
    names = given.only or list(PROPERTIES)
    write = partial(focused_rule_set, themes=given.theme) if given.theme else partial(rule_set, prying=given.prying)
    if given.shrink is not None:
        for name in names:
            _explain(name, write(given.shrink))
        return 0
    totals: Counter[str] = Counter(failures=0)
    seeds, swept = range(given.start, given.start + given.rule_sets), partial(_swept, names, write, given.brief)
    with ProcessPoolExecutor(given.jobs) as pool:
        for counts, failures in pool.map(swept, seeds, chunksize=10) if given.jobs > 1 else map(swept, seeds):
            totals.update(counts)
            for failure in failures:
                print(failure, flush=True)
            if failures and given.first_failure:
                break
    for label, count in sorted(totals.items()):
        print(f"{count:>10,} {label}")
    return 1 if totals["failures"] else 0


if __name__ == "__main__":
    sys.exit(main())
