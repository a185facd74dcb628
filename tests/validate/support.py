"""The levels of `check` that play no rounds, for tests that need no more."""

import shedding


def errors_before_play(reference):
    return [str(each) for each in shedding.check(reference, examples=True).diagnostics if each.severity == "error"]


def complaints(report):
    return [each for each in report.diagnostics if each.severity != "note"]


def codes(report):
    return [each.code for each in complaints(report)]
