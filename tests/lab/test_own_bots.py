"""A caller's own bots in the lab. Workers import them from `tests.lab.bots`."""

import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import shedding
from tests.lab.bots import Coin, Counter, NumpyCoin, Wrapper

QUICK = {"seed": 1, "jobs": 1, "skill": 0}
FLIP = shedding.loads("""game "Flip"
players 2
deck { ranks 2 3; suits C }
zone stock: hidden
zone hand: per player, seen by owner
var done = no
move heads { done = yes }
move tails { done = yes }
end when done because "flipped"
""")


class Fixed:
    def __init__(self, answer):
        self.answer = answer

    def choose(self, view):
        return self.answer(view)


def made(found, move):
    return found.figures["moves"][move].value


@pytest.mark.parametrize(
    ("given", "name"),
    [
        (shedding.bot("greedy"), "greedy"),
        (shedding.bot("random", 5), "random"),
        (shedding.bot("search", level="easy"), "search:easy"),
        (shedding.bot("search", iterations=2), "search:2"),
    ],
)
def test_the_packages_bot_is_measured_as_its_name_is(race, given, name):
    call = {"games": 6, "skill": 2, "seed": 1, "jobs": 1}
    named = shedding.simulate(race, bots=name, strong=name, **call)
    assert shedding.simulate(race, bots=given, strong=given, **call) == named
    assert shedding.simulate(race, bots=[given], strong=name, **call) == named


@pytest.mark.parametrize("answer", [lambda view: "tails", lambda view: view.parse_move("tails")])
def test_an_own_bot_makes_the_moves(answer):
    found = shedding.simulate(FLIP, bots=Fixed(answer), games=10, **QUICK)
    assert (found.bots, made(found, "heads"), made(found, "tails")) == (("Fixed",), 0, 1)
    assert (
        shedding.compare(FLIP, FLIP, bots=Fixed(answer), games=4, **QUICK).figures["moves"]["tails"].second.value == 1
    )


def test_each_object_has_a_label_of_its_own(race):
    one, other, impostor = Coin(), Coin(), Coin()
    impostor.name = "greedy"
    call = {"players": 4, "games": 4, "skill": 1, "seed": 1, "jobs": 1}
    found = shedding.simulate(race, bots=[one, other, one, impostor], strong=other, **call)
    assert found.bots == ("Coin", "Coin 2", "Coin", "greedy 2")
    assert list(found.figures["bots"]) == ["Coin", "Coin 2", "greedy 2"]
    assert list(found.figures["skill"]) == ["greedy against random", "Coin 2 against greedy"]


@pytest.mark.parametrize("kind", [Coin, NumpyCoin, Wrapper])
def test_a_bots_own_luck_differs_between_games_and_follows_the_seed(kind):
    found = shedding.simulate(FLIP, bots=kind(), games=200, **QUICK)
    assert 0.35 < made(found, "heads") < 0.65
    assert shedding.simulate(FLIP, bots=kind(), games=200, **QUICK) == found


def test_bots_with_a_memory_give_the_same_results_with_any_workers():
    counter = Counter()
    call = {"game": "ill-be-back", "bots": [counter, Coin()], "strong": Wrapper(), "games": 8, "skill": 2, "seed": 1}
    call["move_limit"] = 30
    alone = shedding.simulate(**call, jobs=1)
    assert shedding.simulate(**call, jobs=3) == alone
    with ThreadPoolExecutor(2) as threads:
        assert shedding.simulate(**call, executor=threads) == alone
    assert counter.asked == 0


def test_a_bot_that_cannot_be_pickled_plays_here_unless_workers_are_asked_for(monkeypatch):
    monkeypatch.setattr("shedding.lab.running._cores", lambda: 2)
    call = {"game": FLIP, "bots": Fixed(lambda view: "heads"), "games": 4, "skill": 0}
    assert made(shedding.simulate(**call), "heads") == 1
    with ProcessPoolExecutor(1) as processes:
        for workers in ({"jobs": 2}, {"executor": processes}):
            with pytest.raises(shedding.SheddingError, match=r"The bot `Fixed` cannot be sent.*`jobs=1`"):
                shedding.simulate(**call, **workers)


def test_a_bot_that_cannot_be_copied_plays_itself_and_is_noted(race):
    counter = Counter()
    counter.lock = threading.Lock()
    found = shedding.simulate(race, bots=counter, games=4, skill=0)
    assert counter.asked == 4 * 5  # The last of a race's five moves is forced.
    assert any("`Counter` cannot be copied" in note for note in found.notes)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda view: None, "returned `None`, which is not a move"),
        (lambda view: "fly", "chose `fly`, which is refused"),
        (lambda view: 1 / 0, "failed with ZeroDivisionError"),
    ],
)
def test_a_bots_fault_names_the_bot_and_the_game(answer, cause):
    with pytest.raises(shedding.SheddingError, match=f"The bot `Fixed` {cause}.*game 1 with seed 1") as raised:
        shedding.simulate(FLIP, bots=Fixed(answer), **QUICK)
    assert isinstance(raised.value.__cause__, ZeroDivisionError) == ("failed" in cause)


@pytest.mark.parametrize("keyword", ["bots", "strong"])
@pytest.mark.parametrize(
    ("given", "cause"),
    [(Coin, "`Coin` is a class"), *((each, r"`choose\(view\)`") for each in (None, 3, len, [None], {0: "greedy"}))],
)
def test_what_is_no_bot_is_refused(keyword, given, cause):
    with pytest.raises(shedding.SheddingError, match=cause):
        shedding.simulate(FLIP, **{keyword: given})
