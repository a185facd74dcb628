"""Small games that each press on one of the compiler's shortcuts.

In a game that has a little of everything, most shortcuts are switched off by something else, and a fault that needs
three things to meet seldom shows. These games have only those three things, in many variations.
"""

import re

from tests.generated.dice import Dice

# `<name>` stands for one of that name's forms.
_FORMS = {
    "small": ["1", "2", "1", "3"],
    "compare": ["==", "!=", "<", "<=", ">", ">="],
    "rank": ["J", "Q", "K"],
    "seat": ["me", "next player", "holder", "seat(0)", "before(me)", "mark"],
    "take": ["card from hand", "card: 1 to 2 of a rank from hand", "card: 1 card from hand", "card: 2 cards from hand"],
    # Singling out cards, with no word of suits.
    "own": ["hand", "hand", "table", "side", "kept", "shown", "last(table, 2)", "(hand where it.rank == <rank>)"],
    "part": ["kept", "shown", "card", "card", "hand", "table.top", "highest(<own>)", "lowest(hand)", "first(<own>)"],
    "difference": ["(<own> - <part>)", "(card.cards - kept)", "(card.cards - shown)", "(kept - <part>)"],
    "singling_test": [
        *["<difference> is empty or stock.count > 3", "count(<difference>) != <small>"],
        *["<difference>.top.rank != <rank>", "table.top.rank != card.rank", "at(table, 1).rank != <rank>"],
        *["not kept is empty or card.rank != <rank>", '"{card}" != "{table.top}"', "not [card.cards] == [kept]"],
    ],
    "picked": ["highest(table)", "lowest(table)", "first(table)", "at(table, 1)", "table.top", "table.under"],
    "singling_effect": [
        *["kept = hand", "kept = last(hand, 2)", "kept += lowest(hand)", "shown = table", "shown = last(table, 1)"],
        *["let held = hand; deal 1 from stock to hand; kept = hand - held", "n = count(table - shown)"],
        *["put <picked> in side", "put <picked> in hand", "put <picked> under table", "deal 1 from table to hand"],
        *["put shown from table in side", "put (table where it.rank == <rank>) in hand", "shuffle table"],
        *["let top = table.top; put <picked> in side; put top from table in stock", "deal 1 from stock to table"],
        *["for c in last(table, 2) { put c in side }", "for c in table { deal 1 from table to side; put c in hand }"],
        *["put side in table", "rotate hand among players", "clear(last(table, <small>))"],
    ],
    "remembering": [
        *["kept = last(hand, 2)", "kept = lowest(hand)", "kept = highest(hand)", "kept += lowest(hand)"],
        *["shown = last(table, 1)", "shown = table", "deal 1 from stock to hand; kept = hand"],
    ],
    "early": ["", "", "", "deal 1 from hand to stock", "put highest(hand) in side", "deal 1 from stock to hand"],
    # Tests that can fail, among tests that settle the matter.
    "zero": ["(hand.count - <small>)", "(table.count - <small>)", "(n - 2)", "(<size> - 2)", "(<size> - 3)"],
    "size": ["count(card)", "count(hand where it.rank == card.rank)", "count([J to card.rank])"],
    "risk": ["6 / <zero>", "6 mod <zero>", "share(<zero>)", "spare(6 / <zero>)", "either(no, 6 / <zero>)"],
    "risky_test": [
        *["<risk> != 9", "<risk> != 9", "(<risk> > 9 and off) or yes", "<risk> < 9 or not off", "any(signs(<zero>))"],
        *["any(6 / (x - table.count) > 0 for x in [3, 2, 1]) or yes", "at([Q], 3) < at([Q], <risk>) or yes"],
    ],
    "guard": ["<zero> != 0", "<zero> != 0", "table.count != <small>", "card.rank != <rank>", "off", "table.count > 0"],
    "requirement": ["<guard>", "<risky_test>", "<guard> and <risky_test>", "<risky_test> and <guard>"],
    "risky_effect": ["n += 1", "for x in [6 / (n - 3)] { }", "idle(6 / (n - 3))", "if 6 / n > 0 and off { skip }"],
    # Moves that are listed from tables.
    "piece": [
        *["1 or more of a rank", "2 of a rank", "1 of a rank", "2 to 3 in sequence", "2 in sequence of 2 of a rank"],
        *["2 of a rank + 1 of a rank", "2 of a rank + 1 card", "3 of a rank + 2 cards", "2 times 1 of a rank"],
        *["2 in sequence + 1 of a rank", "1 card", "3 in sequence, within [3 to K, 3]", "1 of a rank + 1 of a rank"],
    ],
    "narrowed": ["", "", "", " where cards.rank != <rank>", " where cards.count <compare> 2"],
    "union": ["first_form", "first_form <joiner> second_form", "first_form <joiner> second_form or <piece>"],
    "joiner": ["or", "or", "else"],
    "context": ["table.count", "n", "hand.count", "count(side)", "hand[next player].count", "me.seat"],
    "table_test": [
        *["cards.rank <compare> table.rank", "cards.count <compare> <context>", "cards.shape == table.shape"],
        *["cards.shape != first_form", "table.shape == second_form", "table is empty", "not (<table_test>)"],
        *["table.top.rank in cards.ranks", "(<table_test> or <table_test>)", "any(c.rank == K for c in cards)"],
        *["(if <context> > 1 then cards.shape == second_form else cards.count < 3)", "table + cards is form"],
        *["cards.top not in hand - cards.top", "highest(hand) in hand - cards.top"],
    ],
    "suited": ["cards.top.suit != table.top.suit", "C in cards.suits", "highest(cards) > table.top"],
    "landing": ["put table in side; put cards in table", "put cards in table", "put cards in side; put side in table"],
    # Conditions, and the many ways in which what they read can change.
    "out": [
        *["hand.count <= <small>", "own >= 2", "own >= n + 1", "hand[next player].count == <small>", "far"],
        *["seat(0).far", "mark == me and table.count > 1", "own > 0 and holder == me", "spent", "side.count > own + 1"],
    ],
    "end": [
        *["n >= 3", "stock.count <= <small>", "seat(1).far", "count(players still in) <= 1", "holder.spent"],
        *["any(p.own >= 3 for p in players)", "side.count == 2", "table is empty and n > 0", "after(seat(0)) != 1"],
    ],
    "change": [
        *["own += 1", "<seat>.own += 1", "n += 1", "mark = <seat>", "spent = yes", "raise(<seat>)", "raise(me)"],
        *["deal 1 from stock to hand[<seat>]", "deal 1 from hand[<seat>] to side", "put table in side", "reverse"],
        *["rotate hand among players", "deal 2 from stock to side", "for p in players { p.own = 0 }", "<steer>"],
        *["for p in players { p.own = 1 }", "if n == 1 { <change> } else { <change> }", "put hand in side", "<steer>"],
        *["deal 1 from side to hand", "if stock.count > 4 { deal 1 from stock to each hand }"],
    ],
    "steer": [
        *["keep turn", "skip", "turn to <seat>", "end turn", "retire <seat>", "keep turn; turn to <seat>"],
        *["if n == 2 { end round \"early\" }", "if own == 0 { own = 1; take turn }", "if n < 2 { keep turn }"],
        *["ask <seat> to reply", "offer other players to reply { take turn } else { n += 1 }"],
    ],
    "moment": ["play", "wait", "move", "turn start", "turn end", "out", "reply"],
    "when": ["", " if n == <small>", " if table.count > <small>", " if own == 0"],
}  # fmt: skip


def _filled(text: str, dice: Dice) -> str:
    return re.sub(r"<([a-z_]+)>", lambda hole: _filled(dice.pick(_FORMS[hole[1]]), dice), text)


def _some(line: str, dice: Dice, least: int, most: int) -> list[str]:
    """`#` in the line stands for its number."""
    return [line.replace("#", str(number)) for number in range(dice.between(least, most))]


def _singling(dice: Dice) -> list[str]:
    # One way of singling out a card would hide a failure to see another, so some games do nothing but subtract.
    subtracts = dice.chance(30)
    effect = "<remembering>" if subtracts else "<singling_effect>"
    tests = (
        ["require rule: count(<difference>) != <small>"]
        if subtracts
        else _some("require rule: <singling_test>", dice, 0, 1)
    )
    return [
        f"zone table: {dice.pick(['public', 'public', 'public, sorted'])}",
        "zone side: public",
        "var kept: cards = [], per player, seen by owner",
        "var shown: cards = []",
        "action clear(these: cards) { put these from table in side }",
        "on deal { deal 3 from stock to table }",
        "move play(<take>) {",
        *tests,
        "" if subtracts else "<early>",
        "put card in table",
        *_some(effect, dice, 0, 1),
        "}",
        *_some("move grab(card from table) { put card in hand }", dice, 0, 1),
        "move wait {",
        *_some(effect, dice, 1, 2),
        "}",
    ]


def _failing(dice: Dice) -> list[str]:
    return [
        "zone table: public",
        "option off = no",
        "define share(by: number) = 6 / by",
        "define spare(unused: number) = 1",
        "define either(first_one: flag, other: number) = if first_one then other else 1",
        "define signs(by: number) = [x == 0 or 6 / by > 0 for x in [0, 1]]",
        "action idle(unused: number) { }",
        "move play(<take>) {",
        *_some("require rule#: <requirement>", dice, 1, 3),
        "put card in table",
        "}",
        "move wait {",
        *_some("require stuck: not can(play) or n < 9", dice, 0, 1),
        "<risky_effect>",
        "deal 1 from stock to hand",
        "}",
        *_some("on turn end if reveal(can(play)) { n += 1 }", dice, 0, 1),
    ]


def _tabulated(dice: Dice) -> list[str]:
    return [
        "shape first_form = <piece><narrowed>",
        "shape second_form = <piece><narrowed>",
        "shape form = <union>",
        "zone table: public, holds form",
        f"zone side: public{dice.pick(['', ', holds form', ', holds second_form'])}",
        "move play(cards: form from hand) {",
        *_some("require rule#: <table_test> or table is empty", dice, 1, 2),
        *(["require suited: <suited> or cards.count > 1"] if dice.chance(25) else []),
        "<landing>",
        "}",
        "move wait {",
        *_some("require stuck: not can(play) or n > 1", dice, 0, 1),
        "n += 1",
        "put table in stock",
        "deal 2 from stock to hand",
        "}",
    ]


def _settling(dice: Dice) -> list[str]:
    return [
        "zone table: public",
        f"zone side: public{dice.pick(['', ', refilled from table', ', refilled from hand[holder]'])}",
        "var own = 0, per player",
        "var spent = no, per player, reset each turn",
        "var mark: player = 0",
        "define far = own >= 2",
        "action raise(who: player) { who.own += 1 }",
        "move play(card from hand) {",
        "put card in table",
        *_some("<change>", dice, 0, 2),
        "}",
        "move wait { <change> }",
        "asked move reply { <change> }",
        *_some("on <moment><when> { <change> }", dice, 0, 3),
        *_some("out when <out>", dice, 1, 2),
        *_some("end when <end>", dice, 0, 2),
        *(["sit out when own == 1"] if dice.chance(20) else []),
        *(["amend zone hand: public when <out>"] if dice.chance(15) else []),
    ]


def focused_game(dice: Dice) -> tuple[list[str], int]:
    """A game's lines, and a number of players for it."""
    theme = dice.pick([_singling, _failing, _tabulated, _settling])
    players = dice.between(2, 4) if theme is _settling else 2
    suits, copies = dice.pick([("C D H S", 1), ("C D H", 1), ("C D", 2)])
    ranks, hand = ("3 4 J Q K", 7) if theme is _tabulated else ("3 J Q K", 2) if theme is _settling else ("J Q K", 3)
    wild = dice.pick(["", "", "", "; unsuited X; wild X", "; wild 3"]) if theme is _tabulated else ""
    lines = [
        'game "Focused"',
        f"players {players}",
        f"deck {{ ranks {ranks}; suits {suits}; copies {copies}{wild} }}",
        "zone stock: hidden",
        "zone hand: per player, seen by owner",
        "var n = 0",
        f"on deal {{ deal {hand} from stock to each hand }}",
        *theme(dice),
    ]
    return [filled for line in lines if (filled := _filled(line, dice))], players
