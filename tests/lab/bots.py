"""Bots as a caller might write them."""

import random

import numpy

import shedding


class Coin:
    def __init__(self):
        self._random = random.Random(0)

    def choose(self, view):
        return self._random.choice(view.legal_moves)


class NumpyCoin:
    def __init__(self):
        self._random = numpy.random.default_rng()

    def choose(self, view):
        return view.legal_moves[self._random.integers(len(view.legal_moves))]


class Wrapper:
    def __init__(self):
        self.choose = shedding.bot("random").choose


class Counter:
    asked = 0

    def choose(self, view):
        self.asked += 1
        return view.legal_moves[self.asked % len(view.legal_moves)]
