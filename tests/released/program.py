"""A program written against the first release. Never adapt it to a change. `outputs` gives what it sees."""

import copy
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

from click.testing import CliRunner

import shedding
from shedding.cli import main

HOUSE_RULE = """house rule "No fours."
option rank: rank = 4
amend play { require banned: cards.rank != rank  else "Not a {rank}." }
"""
MISSPELT = 'game "Typo" extends crazy-eights\non play { shuffle stok }\n'
STUCK = 'game "No way out" extends crazy-eights\nremove pass\n'


def members(thing, names):
    return {name: getattr(thing, name) for name in names.split()}


def raised(action):
    try:
        action()
    except shedding.SheddingError as error:
        kinds = (shedding.RulesError, shedding.IllegalMove, shedding.SaveError)
        return [kind.__name__ for kind in kinds if isinstance(error, kind)]
    return "nothing"


def outline(data):
    """Keys and types, for figures that move when a bot gets better."""
    if isinstance(data, dict):
        return {key: outline(value) for key, value in data.items()}
    return "list" if isinstance(data, list) else "value"


def place(diagnostic):
    return {key: diagnostic[key] for key in ("severity", "code", "line", "column")} | {"keys": outline(diagnostic)}


def loading(folder):
    rules = shedding.load(game="ill-be-back", use=["bombs"], options={"hand_size": 6, "free_pass": False}, files=False)
    from_text = shedding.loads(text='game "Mine" extends rummy', use=("jokers-wild",), options={"ace": "either"})
    try:
        shedding.loads(MISSPELT)
    except shedding.RulesError as error:
        fault = error.diagnostics[0]
    return {
        "names": dict.fromkeys([*shedding.__all__, *shedding.variants(), *shedding.house_rules()], True),
        "rules": members(rules, "name about") | {"players": list(rules.players), "deck": list(map(str, rules.deck))},
        "option": members(rules.options["hand_size"], "name kind value default minimum maximum description"),
        "choice": members(from_text.options["ace"], "kind value choices"),
        "pickled": pickle.loads(pickle.dumps(rules)).name,
        "fault": members(fault, "severity code file line column length source_line") | place(fault.to_dict()),
        "refused file": raised(lambda: shedding.load(folder / "stuck.shed", files=False)),
        "too many": raised(lambda: rules.new_game(players=9)),
        "damaged": raised(lambda: shedding.restore("{}")),
    }


def playing(folder):
    rules = shedding.load("president", use=[folder / "no-fours.shed", "jokers-wild"])
    zones = {"hand[0]": "4C 5C 5D BJ", "hand[1]": ["9H", "9S", "10H"], "hand[2]": "KS"}
    game = rules.position(players=3, zones=zones, to_move=0, rest="stock", variables={"leader": 2}, seed=1)
    attempts = ["open 4C", "beat 5C", "open KS", "open 4C 5C", "open", "fly", "give 5C", "open 5C BJ=5", "5c, 5♦"]
    refusals = {text: game.why_not(text) for text in attempts}
    refusals |= {"seat": game.why_not("pass", seat=1), "ply": game.why_not("pass", ply=3)}
    view = game.view(0)
    move = view.parse_move("OPEN 5 bj")
    seen = {
        "refusals": {text: each and members(each, "code rule") for text, each in refusals.items()},
        "requirement": members(refusals["open 4C"], "message line"),
        "move": [str(move), move.name, [[card.rank, card.suit] for card in move.cards], len(move.args)],
        "with": [list(map(str, view.moves_with(cards="5C", partial=partial))) for partial in (False, True)],
        "illegal": raised(lambda: game.play("open 4C")),
        "early": [raised(game.undo), raised(game.next_round)],
        "sample": view.sample(seed=1).view(0).zones == view.zones,
        "sample saved": raised(view.sample(seed=1).save),
    }
    game.play(move, seat=0, ply=0)
    game.play("beat 9 9")
    seen["reading"] = members(game.view(None).readings["active"], "shape rank")
    seen["view"] = game.view(2).to_dict()
    seen["events"] = [event.to_dict() for event in game.events(2, since=1)]
    twins = [game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    twins.append(shedding.restore(text=game.save().encode(), max_steps=10**8))
    game.undo()
    seen["twins"] = [list(map(str, each.history)) for each in (game, *twins)]
    game.forfeit(seat=1)
    seen["result"] = members(game.result, "places scores payoffs winners reason truncated")
    seen["game"] = members(game, "players round ply to_move is_over totals match_over")
    following = game.next_round()
    seen["ask"] = members(following.view(None).ask, "seat moves may_decline")
    return seen


def bots(_):
    rules = shedding.load("crazy-eights")
    game, player = rules.new_game(players=3, seed="table 7", move_limit=40), shedding.bot("random", seed=3)
    while not game.is_over:
        game.play(player.choose(game.view(game.to_move)))
    view = rules.new_game(2, 5).view(0)
    others = [shedding.bot("greedy"), shedding.bot("search", 1, level="easy"), shedding.bot("search", iterations=3)]
    return {
        "random": list(map(str, game.history)),
        "reason": game.result.reason,
        "legal": [each.choose(view) in view.legal_moves for each in others],
        "unknown": raised(lambda: shedding.bot("oracle")),
    }


def measuring(folder):
    calls = []
    report = shedding.check(folder / "typo.shed", use=(), options=None, players=2, seed=0, static=True, prove=False)
    settings = {"players": 2, "seed": 1, "games": 6, "rounds": 1, "bots": "random", "skill": 0, "move_limit": 200}
    with ThreadPoolExecutor(1) as pool:
        one = shedding.simulate("mau-mau", executor=pool, progress=lambda *done: calls.append(done), **settings)
    two = shedding.compare("mau-mau", "mau-mau", use=["queen-skips"], strong="search:40", jobs=1, **settings)
    return {
        "check": [report.ok, [each.code for each in report.diagnostics]],
        "simulate": members(one, "game players seed rounds games games_asked interrupted move_limit skill_games"),
        "simulation": outline(one.to_dict()),
        "progress": calls[-1],
        "compare": members(two, "first second games"),
        "comparison": outline(two.to_dict()),
    }


def command_line(folder):
    def run(line, typed=""):
        words = [str(folder / word[1:]) if word.startswith("@") else word for word in line.split()]
        return CliRunner().invoke(main, words, input=typed, catch_exceptions=False)

    def moves_in(name):
        game = shedding.restore((folder / name).read_bytes())
        return [game.round, list(map(str, game.history))]

    listed = json.loads(run("list --json").stdout)
    games = {each["name"]: each for each in listed["games"]}
    faulty = json.loads(run("check @typo.shed --json").stdout)
    measure = "--players 2 --seed 1 --games 4 --rounds 1 --bots random,greedy --skill 0 --move-limit 99 --jobs 1 --json"
    seen = {
        "games": {
            name: {key: each[key] for key in ("title", "players")} | dict.fromkeys(each["house_rules"], True)
            for name, each in games.items()
        },
        "game keys": outline(games["rummy"]),
        "house rules": {each["name"]: outline(each) for each in listed["house_rules"]},
        "check": [faulty["ok"], list(map(place, faulty["diagnostics"]))],
        "simulate": outline(json.loads(run(f"simulate mau-mau {measure} --strong search:easy").stdout)),
        "compare": outline(json.loads(run(f"compare mau-mau mau-mau --use ace-reverses {measure}").stdout)),
        "show": shedding.loads(run("show rummy --set hand_size=6 --use jokers-wild").stdout).new_game().players,
    }
    lines = {
        "play rummy --players 3 --humans 3 --seed 7 --set hand_size=5 --save @match.json": "\ndraw\n\ndraw\n\nquit\n",
        "play --resume @match.json --humans 1 --bot random --seed 1 --max-steps 9999999 --save @fork.json": "quit\n",
        "play --resume @match.json --humans 3": "\ndraw\n\nquit\n",
        "play mau-mau --humans 0 --bot random --rounds 2 --seed 2 --use queen-skips --save @watched.json": "",
        "play mau-mau --level easy": "help\nmoves\ntable\nundo\nquit\n",
        "play mau-mau --save @match.json": "quit\n",
        "replay @match.json --seat 1 --max-steps 9999999": "",
        "replay @typo.shed": "",
        "check mau-mau --static --players 2 --seed 1": "",
        "check @stuck.shed --players 2 --strict --counterexample @fault.json": "",
        "replay @fault.json": "",
        "show no-such-game": "",
    }
    seen["status"] = {line: run(line, typed).exit_code for line, typed in lines.items()}
    seen["saves"] = [moves_in("match.json"), moves_in("watched.json")]
    seen["flags"] = {
        name: {word.strip(",."): True for word in run(f"{name} --help").stdout.split() if word.startswith("--")}
        for name in ("list", "play", "check", "show", "simulate", "compare", "replay")
    }
    return seen


PARTS = {part.__name__: part for part in (loading, playing, bots, measuring, command_line)}


def outputs(part, folder):
    for name, text in {"no-fours": HOUSE_RULE, "typo": MISSPELT, "stuck": STUCK}.items():
        (folder / f"{name}.shed").write_text(text, encoding="utf-8")
    return json.loads(json.dumps(PARTS[part](folder)))
