"""Each published limit is refused by name, in a process whose memory and processor time are capped."""

import subprocess
import sys

import pytest

from tests.platforms import posix_only

MEMORY, SECONDS = 1024 * 1024 * 1024, 20
PRELUDE = """
import json, pathlib, shedding

def rules(body="move wait { }", deck="ranks 2 3 4 5 6 7 8 9 10 J Q K A; suits C D H S", players="2"):
    zones = "zone stock: hidden; zone hand: per player, seen by owner; var n = 0"
    return shedding.loads(f'game "Big"; players {players}; deck {{ {deck} }}; {zones}\\n{body}')

def loops(depth, body):
    return "".join(f"for x{i} in stock {{ " for i in range(depth)) + body + " }" * depth

def files(count, padding):
    for i in range(count):
        pathlib.Path(f"{i}.shed").write_text(f'house rule "{i}"\\n#' + "x" * padding)
    shedding.load("rummy", use=[f"{i}.shed" for i in range(count)])

def leaves_the_game_alone(game, move):
    before = game.save()
    try:
        game.play(move)
    finally:
        assert game.save() == before

def restore(game, moves, rounds=1, **budget):
    data = json.loads(game.save())
    data |= {"note": "", "rounds": [{"moves": moves, "forfeit": 0, "digest": None}] * rounds}
    shedding.restore(json.dumps(data), **budget)

def endless(body):
    return rules(body).new_game(move_limit=None)
"""
CASES = {
    "file": ('rules("#" * 256 * 1024)', "RulesError", "256 KiB"),
    "huge file": ('open("a.shed", "wb").truncate(2**32); shedding.load("a.shed")', "RulesError", "256 KiB"),
    "all files": ("files(5, 250_000)", "RulesError", "1 MiB"),
    "file count": ("files(257, 0)", "RulesError", "256 files"),
    "brackets": ('rules("define d = " + "(" * 50_000 + "1" + ")" * 50_000)', "RulesError", "50"),
    "negations": ('rules("define d = " + "not " * 50_000 + "yes")', "RulesError", "50"),
    "blocks": ('rules("move m { " + "if yes { " * 60 + "}" * 61)', "RulesError", "50"),
    "loops": ('rules("move m { " + loops(13, "n += 1") + " }")', "RulesError", "12"),
    "deck": ('rules(deck="ranks 2 3; suits C; copies 1000000000000")', "RulesError", "512"),
    "players": ('rules(players="2 to 1000000000000")', "RulesError", "16"),
    "number written": ('rules("define d = " + "9" * 100_000)', "RulesError", "64"),
    "number reached": (
        'leaves_the_game_alone(endless("move m { n = 2; repeat 99 times { n = n * n } }"), "m")',
        "RulesError",
        "64",
    ),
    "legal moves": (
        'endless("on deal { deal 26 from stock to each hand }; move m(c: 10 cards from hand) { if c.suit == C { } }")',
        "RulesError",
        "200,000",
    ),
    "steps to play": (
        'leaves_the_game_alone(endless("move m { " + loops(8, "n += 1") + " }"), "m")',
        "RulesError",
        "1,000,000",
    ),
    "steps to list": (
        """endless("move m { require r: " + "all(" * 8 + "n < 1"
        + "".join(f" and x{i} != none for x{i} in hand)" for i in range(8))
        + " }; on deal { deal 26 from stock to each hand }")""",
        "RulesError",
        "10,000,000",
    ),
    "steps to load": (
        'rules("move m { n += 1 }\\n" + "wrap m { base; base; base; base }\\n" * 20)',
        "RulesError",
        "10,000,000",
    ),
    "save size": ('shedding.restore(" " * 2**24 + "{}")', "SaveError", "16 MiB"),
    "save size in bytes": ('shedding.restore("\\u4e00" * 2**23)', "SaveError", "16 MiB"),
    "costly moves in a save": (
        'restore(endless("move m { " + loops(3, "n += 1") + " }"), ["m"] * 100, max_steps=10**6)',
        "SaveError",
        "1,000,000 steps",
    ),
    "many moves in a save": ('restore(endless("move m { }"), ["m"] * 3 * 10**6)', "SaveError", "steps"),
    "many rounds in a save": ('restore(endless("move m { }"), [], 300_000)', "SaveError", "steps"),
    "large states in a save": (
        'restore(endless("move m { }" + "".join(f"; var v{i} = 0, per player" for i in range(2000))), ["m"] * 10**5)',
        "SaveError",
        "steps",
    ),
    "many moves of a bundled game": (
        'restore(shedding.load("ill-be-back").new_game(move_limit=None), "pass\\n" * 10**7 + "pass")',
        "SaveError",
        "steps",
    ),
    "many rounds of a bundled game": ('restore(shedding.load("durak").new_game(), [], 100_000)', "SaveError", "steps"),
    "small values in a long save": (
        """shedding.restore('{"moves": "", "rounds": [' + "{}," * 10**7 + "{}]}")""",
        "SaveError",
        "16 MiB",
    ),
    "many shuffles in a save": (
        'shedding.restore(json.dumps(json.loads(endless("move m { }").save()) | {"shuffles": [""] * 3 * 10**6}))',
        "SaveError",
        "steps",
    ),
    "move text": ('endless("move m { }").play("m " * 10**7)', "IllegalMove", "10,000"),
}


def cap():
    import resource

    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize(("code", "error", "figure"), CASES.values(), ids=CASES)
def test_past_a_limit_the_refusal_names_it(code, error, figure, tmp_path):
    script = f"{PRELUDE}\ntry:\n    {code}\nexcept shedding.{error} as error:\n    print(error)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, preexec_fn=cap, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-500:]
    assert any(figure in line and "limit" in line for line in done.stdout.splitlines()), done.stdout[:500]


@pytest.mark.slow
@posix_only
def test_a_file_with_many_shaped_moves_plays_without_tabulating_the_pack_for_each(tmp_path):
    move = 'f"; move m{i}(c: 1 to {9 + i} of a rank from hand) {{ require r: C in c.suits }}"'
    moves = f'"".join({move} for i in range(150))'
    deck = '"ranks " + " ".join(f"R{i}X" for i in range(64)) + "; suits C D H S; copies 2"'
    game = f'rules("on deal {{ deal 8 from stock to each hand }}" + {moves}, {deck}).new_game(seed=1)'
    script = f"{PRELUDE}\nprint(len({game}.legal_moves()))"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, preexec_fn=cap, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-500:]
    assert int(done.stdout) >= 150


@pytest.mark.slow
@pytest.mark.parametrize(("defines", "depth"), [(48, 8), (9, 45)])
def test_a_long_chain_of_deep_defines_loads_and_plays(defines, depth, tmp_path):
    chain = [f"define d{n + 1} = {'(' * depth}d{n}{' + round)' * depth}" for n in range(defines)]
    text = "; ".join(["define d0 = stock.count", *chain, f"move m {{ n = d{defines} }}"])
    script = f"{PRELUDE}\ngame = rules({text!r}).new_game(); game.play('m'); print(game.view(0).to_dict()['variables'])"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.strip() == str({"n": 52 + defines * depth}), done.stderr[-500:]
