"""Nothing that a later release adds to a family, a game or the language breaks or changes a stored file."""

import hashlib
import json
import re
from functools import cache
from pathlib import Path

import pytest

import shedding
from shedding.engine.loading import Recipe
from shedding.ir import operations as ops
from shedding.language.linking.library import Library, all_bundled, bundled_folder
from shedding.language.syntax import automaton, builder, parse_tables, tree
from shedding.language.syntax.source import source
from tests.language.playing import assert_plays_like, course
from tests.language.support import parsed

STORED = Path(__file__).parents[1] / "fixtures" / "release-1" / "rules"
# Each declares a part and makes use of it, to no effect. If the family's use reached a stored part, it would have one.
HOOKS = {
    "define": "define {0} = no\nnew_{0}: end when {0}",
    "function": "define {0}(x: cards) = no\nnew_{0}: on turn end if {0}(stock) {{ reverse }}",
    "action": "action {0} {{ }}\nnew_{0}: on turn end {{ {0} }}",
    "var": "var {0} = 0, per player\nnew_{0}: on turn end {{ me.{0} += 1; if {0}[me] < 1 {{ reverse }} }}",
    "zone": "zone {0}: public\nnew_{0}: end when {0} is not empty",
    "option": "option {0} = 1\nset {0} = 2\nnew_{0}: end when {0} != 2",
    "shape": "shape {0} = 99 cards\nnew_{0}: end when stock.count < 0 and reveal(stock is {0})",
    "move": "move {0} {{ require never: no }}\namend {0} {{ reverse }}\nnew_{0}: on {0} {{ reverse }}",
    "kind": "asked move new_{0} is {0} {{ }}\namend {0} {{ require never: no }}\nnew_{0}: on {0} {{ reverse }}",
    "trigger": "{0}: on turn end if no {{ reverse }}",
}
UNNAMED = (
    "on deal { }\non play { }\non out { }\non turn start { }\non turn end { }\non round end { }\n"
    'end when no\nout when no\nsit out when no\nprompt "Never." if no\n'
    "amend play { require fair: yes; require last_play: yes }"
)
GAME = """game "Stored" extends president
option size = 2 in 1 to 3
set size = 1
option mode: calm or stormy = stormy
var tricks = 0, per player
zone aside: public
shape twin = 2 of a rank
define chop(cards: cards) = cards is twin and cards.rank == 5
action tally { tricks += size }
move park(card from hand) is trade { require once: aside.count < 2; put card in aside }
amend trade { tally }
amend play { require fair: cards.count < 3 }
bonus: on trade if stormy == mode and stormy in [mode] { tally }
on play { tricks += 1 }
on turn start { tricks += 2 }
wrap on_play { base; tally }
amend on_deal { say "Dealt." }
wrap overrules(a, b) = base or chop(a)
prompt "Tricks: {tricks}." if tricks > 3
"""
HOUSE_RULE = """house rule "Stored."
needs chop
define extra = 1
wrap extra = base + 1
action cheer { say "Cheer {extra}." }
amend cheer { tally }
move shout { require rarely: tricks mod 3 == 0 }
amend shout { cheer }
wrap shout.rarely = base and aside is not empty
on out { cheer }
wrap on_out { base; base }
wrap chop(cards) = base or cards.rank == 6
wrap play.fair = base and cards.rank != 9
amend tally { tricks += 1 }
amend bonus { cheer }
amend park { keep turn }
set size = 3
on pass if twin_held { cheer }
define twin_held = tricks > 5 and not reveal(can(trade))
"""


def text_of(name):
    return all_bundled()[name].read_text(encoding="utf-8").partition("\nexample ")[0]


def family_of(text):
    base = re.search(r"extends ([\w-]+)", text)
    return base and (base[1] if text_of(base[1]).startswith("family") else family_of(text_of(base[1])))


def declared_in(*texts):
    nodes = [node for text in texts for node in tree.walk(parsed(text))]
    parts = [node for node in nodes if isinstance(node, tree.Part)]
    names = {part.name for part in parts} | {word for part in parts for word in tree.choice_words(part)}
    return names | {kind for part in parts if isinstance(part, tree.MoveDeclaration) for kind in part.kinds}


def loaded(game, house_rules=(), grown=None, copies=False):
    """The stored texts, in a release whose bundled files have grown by some lines, or beside copies that have."""
    library, grown = Library(files=False), grown or {}

    def add(key, text):
        base = re.search(r"extends ([\w-]+)", text)
        if base:
            name = base[1] + ".shed" if copies else base[1]
            add(name, f"{text_of(base[1])}\n{grown.get(base[1], '')}")
            library.links[key, name] = name
            text = text.replace(base[0], f'extends "{name}"') if copies else text
        return library.add(source(key, key, text)).key

    uses = [library.open(rule).key if rule in all_bundled() else add("rule.shed", rule) for rule in house_rules]
    return shedding.Rules(Recipe(library, add("stored.shed", game), tuple(uses)))


CASES = {"every kind of part": (GAME, (HOUSE_RULE, "no-two-finish"))}
CASES |= {path.stem: (path.read_text(encoding="utf-8"), ()) for path in sorted(STORED.glob("*.shed"))}
CASES |= {name: (text_of(name), ()) for name in ("ill-be-back", "uno-style", "rummy-classic")}


@cache
def before(case):
    return loaded(*CASES[case])


def hooks(case, kinds, base):
    _, house_rules = CASES[case]
    lineage = [file.text for file in before(case)._linked.lineage]
    stop = 1 + next(n for n, file in enumerate(before(case)._linked.lineage) if file.key == base)
    names = declared_in(*lineage[stop:], *(rule for rule in house_rules if "\n" in rule)) - declared_in(*lineage[:stop])
    names = sorted(names - {"", "players", "deck", "points", "score", "places", "match"})
    return "\n".join(HOOKS[kinds[n % len(kinds)]].format(name) for n, name in enumerate(names))


@pytest.mark.slow
@pytest.mark.parametrize("copies", [False, True], ids=["bundled", "copy"])
@pytest.mark.parametrize("kind", HOOKS)
def test_a_family_gains_each_name_of_a_stored_game_and_house_rule(kind, copies):
    case = "every kind of part"
    grown = {"climbing": hooks(case, [kind], "climbing")}
    assert_plays_like(loaded(*CASES[case], grown, copies), before(case))


@pytest.mark.slow
@pytest.mark.parametrize("copies", [False, True], ids=["bundled", "copy"])
@pytest.mark.parametrize("case", CASES)
def test_each_family_gains_hooks_of_every_kind(case, copies):
    family, kinds = family_of(CASES[case][0]), list(HOOKS)
    grown = {family: f"{hooks(case, kinds[::-1] if copies else kinds, family)}\n{UNNAMED}"}
    assert_plays_like(loaded(*CASES[case], grown, copies), before(case))


@pytest.mark.slow
@pytest.mark.parametrize("copies", [False, True], ids=["bundled", "copy"])
def test_a_game_gains_hooks(copies):
    case = "every kind of part"
    grown = {"president": f"{hooks(case, [kind for kind in HOOKS if kind != 'kind'], 'president')}\n{UNNAMED}"}
    assert_plays_like(loaded(*CASES[case], grown, copies), before(case))


ON_CLIMBING = (STORED / "climbing-hooks.shed").read_text(encoding="utf-8")
ON_PRESIDENT = 'game "Stored" extends president\n'
ADDITIONS = {
    "a score": (ON_CLIMBING, "score 0, lowest wins"),
    "a built-in's name": (ON_PRESIDENT + 'on play { say "{round} {me.total}" }', "var round = 7\nvar total = 7"),
    "a function's name": (ON_PRESIDENT + 'on play { say "{first(cards)}" }', "define first(x: cards) = 7"),
    "a suit's name": (ON_PRESIDENT + "on play if cards.suit == hearts { skip }", "var hearts: suit = none"),
    "a rank's name": (ON_PRESIDENT + "on play { let r = K; if cards.rank == r { skip } }", "define k = 3"),
    "a local": (
        ON_PRESIDENT + 'var chop = 1\namend clear_table { say "{chop}" }',
        "amend clear_table { let chop = 2 }",
    ),
    "a parameter": (
        ON_PRESIDENT + "var chop = 1\non play { chop += 1 }",
        "asked move interrupt(cards: group from hand, chop in [1 to 2]) is play { }",
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("copies", [False, True], ids=["bundled", "copy"])
@pytest.mark.parametrize("addition", ADDITIONS)
def test_a_family_gains(addition, copies):
    game, lines = ADDITIONS[addition]
    assert_plays_like(loaded(game, (), {"climbing": lines}, copies), loaded(game))


def test_a_numbered_name_keeps_its_number():
    """The first release gave this name to the second of these triggers."""
    game = ON_PRESIDENT + 'on deal { }\non deal { say "Again." }\nwrap stored.on_deal_44 { base; base }'
    assert_plays_like(loaded(game, (), {"climbing": "define unrelated = 1\non out { }"}), loaded(game))


@pytest.mark.slow
def test_a_stored_family_still_refers_forward_to_its_games_part(rule_file):
    def load(lines):
        rule_file(f"{text_of('climbing')}\n{lines}", "climbing.shed")
        rule_file('family "Mine" extends "climbing.shed"\non play { say "{chop}" }', "middle.shed")
        return shedding.load(rule_file(ON_CLIMBING.replace("climbing\n", '"middle.shed"\ndefine chop = 3\n', 1)))

    assert_plays_like(load("define chop = no"), load(""))


def test_a_bundled_house_rule_gets_the_familys_new_hook_and_a_stored_one_the_games():
    library = Library(files=False)
    family = f'{text_of("climbing")}\ndefine chop = 1\non pass {{ say "family {{chop}}" }}'
    library.add(source("climbing", "climbing.shed", family))
    library.add(source("bombs", "bombs.shed", f"{text_of('bombs')}\nneeds chop\nwrap chop = base + 10"))
    library.add(source("rule.shed", "rule.shed", 'house rule "Stored."\nneeds chop\nwrap chop = base + 100'))
    library.add(source("g.shed", "g.shed", ON_PRESIDENT + 'define chop = 2\non pass { say "game {chop}" }'))
    game = shedding.Rules(Recipe(library, "g.shed", ("bombs", "rule.shed"))).new_game(seed=1)
    game.play(game.legal_moves()[0])
    game.play("pass")
    assert [event.text for event in game.events(None) if event.kind == "say"] == ["family 11", "game 102"]


def test_a_new_file_can_change_a_new_hook_and_join_a_new_kind():
    family = 'define chop = 1\nasked move cut_in is interrupt { }\non interrupt { say "{chop}" }'
    game = ON_PRESIDENT + "wrap chop = base + 1\nneeds interrupt\nmove butt_in is interrupt { }"
    game = loaded(game, (), {"climbing": family}).new_game(seed=1)
    game.play("butt_in")
    assert [event.text for event in game.events(None) if event.kind == "say"] == ["2"]


def test_the_record_of_released_names_only_grows():
    """A newly bundled file's entry goes at the end."""
    entries = list(json.loads((bundled_folder() / "released-names.json").read_bytes()).items())
    assert hashlib.sha256(json.dumps(entries[:50]).encode()).hexdigest()[:16] == "d3de7a3099275d8d"


def add_builtin(monkeypatch, word):
    """As a name, a function, an attribute and a state at once."""
    monkeypatch.setitem(ops.NAMES, word, [ops.ROUND])
    monkeypatch.setitem(ops.FUNCTIONS, word, [ops.COUNT, ops.TOTAL])
    monkeypatch.setitem(ops.ATTRIBUTES, word, [ops.TOTAL])
    monkeypatch.setitem(ops.STATES, word, [ops.IS_EMPTY])


@pytest.mark.slow
@pytest.mark.parametrize("case", ["every kind of part", "likely-names"])
def test_new_builtins_give_way_to_a_stored_games_and_house_rules_names(case, monkeypatch):
    expected = course(before(case))
    game, house_rules = CASES[case]
    for word in declared_in(game, *house_rules[:1]) - {""}:
        add_builtin(monkeypatch, word)
    assert course(loaded(game, house_rules)) == expected


def test_a_new_builtin_gives_way_only_where_a_stored_file_has_the_name(monkeypatch):
    game = ON_PRESIDENT + "var level = 7, per player\ndefine strength(x: cards) = 8"
    rule = 'house rule "Stored."\non play { say "{level} {me.level} {strength(cards)} {fresh} {h == hearts}" }'
    family = 'on play { say "{level} {me.level} {strength(cards)}" }'
    for word in ("level", "strength", "fresh", "hearts"):
        add_builtin(monkeypatch, word)
    game = loaded(game, (rule,), {"climbing": family}).position(
        3, {f"hand[{n}]": f"4{'CDH'[n]} {n + 5}S" for n in range(3)}
    )
    game.play("open 4C")
    assert [event.text for event in game.events(None) if event.kind == "say"] == ["1 0 1", "7 7 8 1 yes"]


@pytest.mark.slow
def test_a_new_keyword_gives_way_to_a_stored_files_name(tmp_path, monkeypatch):
    stored = (STORED / "likely-names.shed").read_text(encoding="utf-8")
    expected = course(shedding.loads(stored))
    grammar = Path(parse_tables.__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    grammar = grammar.replace("!verb:", '!verb: "eliminate" |')
    (tmp_path / "grammar.lark").write_text(grammar.replace("!bare_verb:", '!bare_verb: "finish" |'), encoding="utf-8")
    monkeypatch.setattr(parse_tables, "_GRAMMAR", tmp_path / "grammar.lark")
    monkeypatch.setattr(automaton, "_lark", cache(automaton._lark.__wrapped__))
    (action,) = builder.parse(source("new.shed", "new.shed", "action a { eliminate me }")).declarations
    assert action.body[0].verb == "eliminate"
    assert course(shedding.loads(f"{stored}# Not the text that has been parsed before.")) == expected
