"""Records the fixtures of the first release: `python -m tests.released.record CHECKOUT`.

CHECKOUT is a clean checkout of the released commit. A fixture stands for what users have stored, so one that exists is
never written again. To pin something more, add a recorder with a new name.
"""

import base64
import json
import lzma
import pickle
import random
import re
import subprocess
import sys
import tempfile
from importlib import import_module
from itertools import islice
from pathlib import Path

from tests.released.faults import FAULTS, MORE_FAULTS, THREE_HANDS
from tests.released.observing import FIXTURES, episode, moment, shown, stepped, table

RELEASED = "16ceb85"
# Between them, these use every bundled house rule.
HOUSE_RULES = {
    "big-two": "bombs suit-lock pass-locks-out",
    "cheat": "open-small-hands",
    "crazy-eights": "ace-reverses queen-skips two-draws stack-draws call-last-card play-several",
    "dou-dizhu": "equal-beats eight-stop",
    "durak": "open-small-hands",
    "gin-rummy": "oklahoma jokers-wild",
    "ill-be-back": "revolution four-clears twos-clear equal-skips must-play",
    "mau-mau": "hands-rotate seven-swaps no-wild-finish",
    "palace": "open-small-hands",
    "president": "jokers-wild runs seven-gives jack-back no-two-finish fallen-champion",
    "rummy": "jokers-wild reclaim-joker first-meld-minimum",
    "rummy-classic": "going-rummy must-discard-last",
    "sevens": "open-small-hands",
    "uno-style": "jump-in draw-until-playable",
}
OPTIONS = {"ill-be-back": {"hand_size": 6, "free_pass": False}, "rummy": {"ace": "around"}}


def course(game, seed, rounds=2):
    """Each step of a match, with the game after it. Moves that use cards are preferred, so that rounds end."""
    chance = random.Random(seed)
    while not (game.is_over and (game.match_over or game.round >= rounds)):
        moves = game.legal_moves()
        step = str(chance.choices(moves, [1 + 4 * len(move.cards) for move in moves])[0]) if moves else None
        game = stepped(game, step)
        yield step, game


def trail(game, seed, most):
    steps = []
    for step, now in islice(course(game, seed, game.round + 1), most):
        steps.append([step, moment(now)])
        game = now
    return steps, game


def stages(rules):
    """A match stopped at each of the places where one may be saved."""
    players = min(max(rules.players[0], 3), rules.players[-1])
    game, found = rules.new_game(players, "first release", move_limit=250), {}
    for _, now in course(game, 1):
        asked = now.view(None).ask
        if asked:
            found.setdefault(f"ask-{asked.moves[0]}-round-{now.round}", now.copy())
        for name in sorted({move.name for move in now.legal_moves()}):
            if f"offering-{name}" not in found:
                found[f"offering-{name}"] = now.copy()
        if now.ply == 9 or now.is_over:
            found[f"{'end' if now.is_over else 'middle'}-of-round-{now.round}"] = now.copy()
    found["forfeit"] = forfeited = found["middle-of-round-1"].copy()
    forfeited.forfeit(1)
    if not forfeited.match_over:
        found["after-a-forfeit"] = trail(forfeited.copy(), 2, 5)[1]
    dealt = rules.new_game(players, 11)
    zones = {key: list(map(str, cards)) for key, cards in dealt.zones().items() if cards}
    found["position"] = trail(rules.position(players, zones, dealt.to_move, seed=5), 3, 4)[1]
    return found


def rule_sets():
    for name in shedding.variants():
        yield name, {"game": name}
        yield f"{name}+house-rules", {"game": name, "use": HOUSE_RULES[name].split(), "options": OPTIONS.get(name)}


def saves():
    assert set(" ".join(HOUSE_RULES.values()).split()) == set(shedding.house_rules())
    found = {}
    for label, recipe in rule_sets():
        for stage, game in stages(shedding.load(**recipe)).items():
            wanted = ("ask", "middle-of-round-2", "end-of-round-1") if "use" in recipe else ""
            if stage.startswith("offering") or not stage.startswith(wanted):
                continue
            seen = shown(game)
            if "open-small-hands" in recipe.get("use", ()):
                del seen["events"]  # They named cards that the views hid.
            found[f"{label}/{stage}"] = {"save": game.save(), "shown": seen, "then": trail(game, 4, 6)[0]}
    return found


def rules_of(fault):
    return shedding.loads(f'game "X" extends {fault.base}\n{fault.rules}\n')


def faults(cases=FAULTS):
    found = {}
    for name, fault in cases.items():
        rules = rules_of(fault)
        game = rules.position(fault.players, fault.zones, seed=1) if fault.zones else rules.new_game(fault.players, 1)
        listed = []
        for move in fault.moves:
            listed = table(game)["legal_moves"]
            game.play(move)
        assert eval(fault.sign, {"game": game, "view": game.view(None), "listed_before": listed}), name
        seen = shown(game)
        assert shown(shedding.restore(game.save())) == seen, name
        if fault.events_were_wrong:
            del seen["events"]
        found[name] = {"save": game.save(), "shown": seen}
    return found


def more_faults():
    return faults(MORE_FAULTS)


def pickles():
    """A game, its rules and a view in one pickle: at each stage of a few matches, and after each fault."""
    games = {name: shedding.restore(each["save"]) for name, each in faults(FAULTS | MORE_FAULTS).items()}
    for name in ("gin-rummy", "president", "uno-style"):
        for stage, game in stages(shedding.load(name, HOUSE_RULES[name].split())).items():
            if not stage.startswith("offering"):
                games[f"{name}/{stage}"] = game
    games["shape-on-the-table"] = shedding.load("president").position(3, THREE_HANDS | {"active": "3C"})
    found = {}
    for name, game in games.items():
        view = game.view(0)
        stored = base64.b64encode(pickle.dumps((game, game.rules, view))).decode()
        found[name] = {"pickle": stored, "table": table(game), "view": view.to_dict()}
    return found


def layouts():
    """What PettingZoo agents were trained on: the bundled games, and users' games that build on them."""
    recipes = dict(rule_sets()) | {"call-last-card": {"game": "uno-style", "use": ["call-last-card", "seven-swaps"]}}
    texts = {f"own-{name}": f'game "X" extends {name}\nvar own = 0' for name in shedding.variants()}
    texts["own-ask"] = texts["own-gin-rummy"] + "\nasked move nod {}\non discard { ask next player to nod }"
    texts |= {path.stem: path.read_text() for path in sorted((FIXTURES / "rules").glob("*.shed"))}
    found = {}
    for name, source in ({name: {"recipe": each} for name, each in recipes.items()} | texts).items():
        source = {"text": source} if isinstance(source, str) else source
        rules = shedding.loads(source["text"]) if "text" in source else shedding.load(**source["recipe"])
        made = import_module("shedding.adapters.pettingzoo").Environment(rules)
        fields = {field: [each.start, each.stop] for field, each in made.fields.items()}
        found[name] = source | {"actions": made.action_names, "fields": fields}
        if name in (*shedding.variants(), "own-ask"):
            found[name]["episode"] = episode(made, len(made.action_names), max(stop for _, stop in fields.values()))
    return found


def views():
    found = {}
    for label, recipe in rule_sets():
        data = {}
        for stage, game in stages(shedding.load(**recipe)).items():
            if stage.startswith(("ask", "offering", "middle", "end-of-round-1")):
                for seat in dict.fromkeys([game.to_move, 1, None]):
                    data[f"{stage}, seat {seat}"] = game.view(seat).to_dict()
        found[label] = {"recipe": recipe, "views": data}
    return found


def naming_everything(recipe):
    """A rule file that names each part of these rules, and wraps each hook with the parameters that it has."""
    from click.testing import CliRunner

    uses = recipe.get("use", ())
    arguments = ["show", recipe["game"], *(word for rule in uses for word in ("--use", rule))]
    text = CliRunner().invoke(import_module("shedding.cli").main, arguments).stdout
    lines, move = [f'game "Every name" extends {recipe["game"]}', *(f"use {rule}" for rule in uses)], None
    for line in text.splitlines():
        if re.match(r"\w+ [\w.-]*base_", line):  # `show` made this name up, for what a change was applied to
            move = None
        elif part := re.match(r"(define|action|option|zone|var|shape|move|asked move) ([\w.-]+)(\(.*?\))?", line):
            kind, name, parameters = part.groups("")
            move = name if kind.endswith("move") else None
            names = ", ".join(re.findall(r"([\w-]+): ", parameters))
            if kind == "define":
                lines.append(f"wrap {name}({names}) = base({names})" if names else f"wrap {name} = base")
            else:
                lines.append(f"wrap {name} {{ base }}" if kind == "action" else f"needs {name}")
        elif part := re.match(r"([\w.-]+): ", line):
            lines.append(f"needs {part[1]}")
            move = None
        elif move and (part := re.match(r"  require ([\w.-]+):", line)):
            owners = [move, "play", "move"]
            lines.append(next(filter(None, (needed(lines, f"{owner}.{part[1]}") for owner in owners))))
    return "\n".join(dict.fromkeys(lines)) + "\n"


def needed(lines, name):
    start = [line for line in lines if line.startswith(("game", "use"))]
    try:
        shedding.loads("\n".join([*start, f"needs {name}"]))
    except shedding.RulesError:
        return None
    return f"needs {name}"


def how_it_played(rules, most):
    steps, game = trail(rules.new_game(seed=6, move_limit=120), 6, most)
    options = {
        name: {key: getattr(each, key) for key in ("kind", "value", "default")}
        | {"choices": dict.fromkeys(each.choices, True)}
        for name, each in rules.options.items()
    }
    bounds = {name: [each.minimum, each.maximum] for name, each in rules.options.items()}
    seen = {key: value for key, value in shown(game).items() if key != "events"}
    return {"steps": steps, "shown": seen, "options": options, "bounds": bounds}


def rule_files():
    found = {}
    for path in sorted((FIXTURES / "rules").glob("*.shed")):
        found[path.stem] = {"file": path.name} | how_it_played(shedding.load(path), 200)
    for family in (checkout / "variants" / "families").glob("*.shed"):
        text = (FIXTURES / "rules" / f"{family.stem}-hooks.shed").read_text()
        for hook in re.findall(r"^(?:define|action|shape) (\w+)", family.read_text(), re.MULTILINE):
            assert re.search(rf"\b{hook}\b", text), hook
    for path in sorted((checkout / "examples" / "house-rules").glob("*.shed")):
        text = path.read_text()
        game = re.search(r'^example ".*" for ([\w-]+)', text, re.MULTILINE)[1]
        found[path.stem] = {"text": text, "game": game} | how_it_played(shedding.load(game, [path]), 60)
    for label, recipe in rule_sets():
        text = naming_everything(recipe)
        found[f"names-of-{label}"] = {"text": text} | how_it_played(shedding.loads(text), 25)
    return found


def program():
    module = import_module("tests.released.program")
    with tempfile.TemporaryDirectory() as folder:
        return {part: module.outputs(part, Path(folder)) for part in module.PARTS}


def playground():
    """What the page keeps in the browser's storage, and a shared link."""
    sitting = import_module("playground.python.table")
    assert Path(sitting.__file__).is_relative_to(checkout)
    choices = {"game": "mau-mau", "text": "", "use": ["queen-skips"], "options": {}, "players": 3, "seed": "7"}
    sitting.start(choices | {"level": "easy"})
    scene = sitting.play("draw")
    text = (FIXTURES / "rules" / "likely-names.shed").read_text() + "# ♠ é\n"
    script = (checkout / "playground" / "src" / "share.js").read_text()
    script += "\nconst FILE_BYTES = 2 ** 18, location = new URL('http://localhost/');"
    script += f"console.log(new URL(await linkTo({json.dumps(text)})).hash);"
    link = subprocess.run(["node", "--input-type=module"], input=script, text=True, capture_output=True, check=True)
    game = shedding.restore(json.loads(scene["stored"])["save"])
    storage = {
        "shedding.table": scene["stored"],
        "shedding.draft.1700000000000.abc": text,
        "shedding.current-draft": "shedding.draft.1700000000000.abc",
    }
    return {"storage": storage, "table": table(game), "link": link.stdout.strip(), "text": text}


RECORDERS = (saves, faults, views, rule_files, program, playground, more_faults, pickles, layouts)

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    checkout = Path(sys.argv[1]).resolve()
    described = subprocess.run(
        ["git", "-C", checkout, "describe", "--always", "--dirty", "--abbrev=7", "--exclude=*"],
        capture_output=True,
        text=True,
    )
    if described.stdout.strip() != RELEASED:
        sys.exit(f"{checkout} is not a clean checkout of {RELEASED}.")
    sys.path.insert(0, str(checkout))
    sys.path.remove(str(Path.cwd()))  # or its `playground` would be merged with the checkout's
    shedding = import_module("shedding")
    assert Path(shedding.__file__).is_relative_to(checkout)
    for recorder in RECORDERS:
        target = FIXTURES / f"{recorder.__name__.replace('_', '-')}.json.xz"
        if target.exists():
            print(f"{target.name} exists, and stays as it is.")
            continue
        packed = lzma.compress(json.dumps(recorder()).encode())
        with target.open("xb") as file:
            file.write(packed)
        print(f"{target.name}: {len(packed):,} bytes")
