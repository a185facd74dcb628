"""Show that the generated rules can find faults: `python -m tests.generated.planted`.

Each fault is planted in a copy of the package, which is swept until a rule set fails.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
SECRECY = "analysis/secrecy.py"


class Fault(NamedTuple):
    title: str
    file: str
    right: str
    wrong: str
    theme: str = ""  # of the focused games that are swept for it, if not all rule sets
    only: str = "agreement"


FAULTS = [
    Fault(
        "Folding `A and no` drops a fault in A",
        "compiler/optimise/folding.py",
        "any(map(self._failure.must_run, tests))",
        "False",
    ),
    Fault(
        "No pack is thought to have two of a card",
        "compiler/optimise/folding.py",
        "not self._deck.has_copies and ",
        "",
    ),
    Fault(
        "A test that can fail is made before the cards are chosen",
        "compiler/optimise/ordering.py",
        "earliest = len(parameters)",
        "pass",
    ),
    Fault(
        "Subtracting cards never makes suits matter",
        "analysis/suits.py",
        "return source is None or not alike(source, whole)",
        "return False",
    ),
    Fault(
        "What an action changes is overlooked",
        "analysis/effects.py",
        "self._once(action, action.body, mine)",
        "pass",
    ),
    Fault(
        "A table misjudges which shapes could pass a `not`",
        "compiler/optimise/tabulation.py",
        "not hopeful if negation else hopeful",
        "hopeful",
    ),
    Fault(
        "`put ... under` is done in line, on top",
        "compiler/optimise/transfers.py",
        "None if statement.under else _leaving(",
        "_leaving(",
    ),
    Fault(
        "A list's length is public though it drops `none`",
        SECRECY,
        "items.size | each.size if loop.type == CARDS else items.size",
        "items.size",
    ),
    Fault("A filter's length is public", SECRECY, "items.size | each.content)", "items.size)"),
    Fault(
        "The test of an `if` value is public", SECRECY, "joined(whole(test.content), *branches)", "joined(*branches)"
    ),
    Fault(
        "All cards put on a `top card only` zone are public",
        SECRECY,
        '(visibility == "top" and single and not put.under)',
        'visibility == "top"',
    ),
    Fault(
        "A table outlives its wild cards", "compiler/emit/lookups.py", "if self._wilds_vary:", "if False:", "varying"
    ),
    Fault(
        "Wild cards never follow the turn",
        "compiler/emit/assembly.py",
        "_STANDING if inputs.standing else ()",
        "()",
        "varying",
    ),
    Fault(
        "No last move can meet a duty",
        "compiler/optimise/settling.py",
        " and effects.holders.isdisjoint(inputs.holders)",
        "",
        "dutiful",
    ),
    Fault("A duty never reads who is out", "compiler/optimise/settling.py", "not inputs.standing and ", "", "dutiful"),
    Fault(
        "No move can keep the turn",
        "compiler/optimise/settling.py",
        "return may_keep_turn(self._set_off_by(move))",
        "return False",
        "dutiful",
    ),
    Fault(
        "A duty looks ahead with unseen cards",
        "runtime/duties.py",
        "redacted(program, list(state), me)",
        "list(state)",
        "dutiful",
        "secrecy",
    ),
    Fault(
        "`finish` unsettles nothing",
        "analysis/effects.py",
        "case typed.Retire() | typed.Finish():",
        "case typed.Finish():\n                pass\n            case typed.Retire():",
        "partnered",
    ),
    Fault(
        "A reset reaches seats that have gone", "compiler/emit/statements.py", "if s[{GONE}]:", "if False:", "partnered"
    ),
    Fault(
        "A view holds another seat's answer",
        "runtime/sight.py",
        "each._replace(values=None)",
        "each",
        "partnered",
        "secrecy",
    ),
]


def planted(fault: Fault) -> str:
    """The text of its file, with the fault."""
    text = (ROOT / "shedding" / fault.file).read_text(encoding="utf-8")
    assert text.count(fault.right) == 1, f"`{fault.right}` must stand once in {fault.file}."
    return text.replace(fault.right, fault.wrong)


def _failing_seed(folder: Path, fault: Fault, start: int, rule_sets: int) -> int | None:
    only = ["secrecy", "--prying"] if fault.file == SECRECY else [fault.only]
    only += ["--theme", fault.theme] if fault.theme else []
    seeds = ["--first-failure", "--start", str(start), "--rule-sets", str(rule_sets)]
    command = [sys.executable, "-m", "tests.generated.sweep", *seeds, "--only", *only]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert not done.stderr, done.stderr
    found = re.search(r"seed (\d+) fails", done.stdout)
    return int(found[1]) if found else None


def first_failing_seed(fault: Fault, start: int, rule_sets: int) -> int | None:
    with tempfile.TemporaryDirectory() as folder:
        for part in ("shedding", "variants", "tests/generated"):
            shutil.copytree(ROOT / part, Path(folder, part), ignore=shutil.ignore_patterns("__pycache__"))
        Path(folder, "shedding", fault.file).write_text(planted(fault), encoding="utf-8")
        seed = _failing_seed(Path(folder), fault, start, rule_sets)
    assert seed is None or _failing_seed(ROOT, fault, seed, 1) is None, f"Seed {seed} fails without the fault."
    return seed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", type=int, nargs="*", help="only these faults, counted from 1")
    parser.add_argument("--rule-sets", type=int, default=2000, help="how many to try for each fault")
    parser.add_argument("--start", type=int, default=0, help="the first seed")
    given = parser.parse_args()
    for number in given.numbers or range(1, len(FAULTS) + 1):
        seed = first_failing_seed(FAULTS[number - 1], given.start, given.rule_sets)
        outcome = "not found" if seed is None else f"found by seed {seed}"
        print(f"{number}. {FAULTS[number - 1].title}: {outcome}", flush=True)
