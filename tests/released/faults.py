"""Matches played through faults of the first release. Only the recorder reads this; the saves carry their own rules."""

from typing import NamedTuple


class Fault(NamedTuple):
    base: str
    rules: str
    zones: dict | None  # None for a deal
    moves: tuple[str, ...]
    sign: str  # Python over `game` and `view`, true only if the match did go through the fault
    players: int | None = None
    events_were_wrong: bool = False  # events are worked out afresh, so a correction reaches old saves too


def hands(*held, **others):
    return {f"hand[{seat}]": cards for seat, cards in enumerate(held)} | others


ONLY_DRAWN = """var got: cards = [], per player, seen by owner, reset each turn
wrap draw { let held = hand; base; got = hand - held }
amend play { require only_drawn: not drew or (cards - got) is empty }
"""
DRAWS_5S = hands("5C 3D", "9H KD", active="4C", stock="5S")
STAGED = """use jokers-wild, runs
zone staged: public, holds combination
move stage(cards: combination from hand) { put cards in staged; keep turn }
"""
WILD_RUN = hands("5H 6H BJ KC", "5S 6S 7S 9C", "6C 9D")
THREE_HANDS = hands("4C", "5C", "6C")
EIGHTS = hands("KC 4D 9S", "AH 4S 6D", pile="5C")
ACES = "{count([first(p.hand where it.rank == A) for p in players])}"

FAULTS = {
    "captured-place": Fault(
        "president",
        "var place = 0, per player\non play { place += 1 }",
        THREE_HANDS,
        ("open 4C", "beat 5C"),
        "game.result.scores == (2, 0, 0)",
    ),
    "captured-round": Fault(
        "crazy-eights", "define round = 2", None, ("draw",), "game.events(None)[-2].seat == 1", players=3
    ),
    "unpaid-cycle": Fault(
        "crazy-eights",
        "var laps = 0\non turn end if pile.top.rank == K and laps < 500 { laps += 1; take turn }",
        EIGHTS,
        ("play KC",),
        "view.variables['laps'] == 500",
    ),
    "unlisted-move": Fault("ill-be-back", ONLY_DRAWN, DRAWS_5S, ("draw", "beat 5S"), "'beat 5S' not in listed_before"),
    "unlisted-move-ends-stuck": Fault(
        "ill-be-back",
        ONLY_DRAWN + "amend pass { require undrawn: not drew }",
        DRAWS_5S,
        ("draw",),
        "game.result.reason == 'stuck'",
    ),
    "unlisted-move-misleads-can": Fault(
        "ill-be-back",
        ONLY_DRAWN + "amend pass { require must_play: not can(play) }",
        DRAWS_5S,
        ("draw", "pass"),
        "game.to_move == 1",
    ),
    "lost-reading": Fault(
        "president",
        STAGED + "move lead(cards: combination from staged) is play { put cards in active }",
        WILD_RUN,
        ("stage 5H 6H BJ=7H", "lead 5H 6H BJ=7H", "beat 5S 6S 7S"),
        "game.to_move == 2",
    ),
    "lost-reading-on-the-table": Fault(
        "president",
        STAGED + "move lead { require ready: staged is not empty; put staged in active }",
        WILD_RUN,
        ("stage 5H 6H BJ=7H", "lead"),
        "view.readings['active'].rank == '6'",
    ),
    "lost-reading-in-an-ask": Fault(
        "president",
        """use jokers-wild, runs
var heard: rank = none
asked move note(given run: cards) { heard = highest(run.ranks) }
on open { ask next player to note(cards) }
""",
        WILD_RUN,
        ("open 5H 6H BJ=7H", "note"),
        "view.variables['heard'] != '7'",
    ),
    "lost-reading-in-the-terms-of-an-ask": Fault(
        "president",
        """use jokers-wild, runs
var heard: rank = none
asked move note {}
on open { let run = cards; ask next player to note { heard = run.rank } }
""",
        WILD_RUN,
        ("open 5H 6H BJ=7H", "note"),
        "view.variables['heard'] != '7'",
    ),
    "unsettled-deal": Fault(
        "president",
        'on deal { put seat(1).hand in past; end round "instant win" }',
        None,
        (),
        "game.result.places == (1, 1, 1)",
    ),
    "leak-by-counting": Fault(
        "crazy-eights",
        f'on draw {{ say "{ACES} hold an ace" }}',
        EIGHTS,
        ("draw", "play KC"),
        "any(event.kind == 'say' for event in game.events(None))",
    ),
    "leak-by-a-zone-name": Fault(
        "crazy-eights",
        "zone blind: hidden\non draw { put (hand[next player] where it.rank == blind.top.rank) in stock }",
        EIGHTS | {"blind": "AS"},
        ("draw", "play KC"),
        "len(game.zones()['hand[1]']) == 2",
    ),
    "cards-shown-in-passing": Fault(
        "crazy-eights",
        "use open-small-hands, hands-rotate",
        hands("9C 2D 3D 4D 6D 7D", "4H 6H", "2S 3S 4S", pile="5C"),
        ("play 9C",),
        "any(len(event.cards) == 5 and all(event.cards) for event in game.events(2))",
        players=3,
        events_were_wrong=True,
    ),
    "comment-past-a-line-separator": Fault(
        "crazy-eights",
        "# No kings\u2028amend play { require no_kings: cards.rank != K }",
        EIGHTS,
        ("play KC",),
        "game.ply == 1",
    ),
    "comment-past-a-vertical-tab": Fault(
        "crazy-eights",
        "# Our rules,\vas Gran taught them\fin 1970\x85(more or less)",
        EIGHTS,
        ("play KC",),
        "game.ply == 1",
    ),
    "comment-hides-a-scoring-rule": Fault(
        "president",
        "# Double stakes\u2029wrap score = base * 2",
        THREE_HANDS,
        ("open 4C", "beat 5C"),
        "game.result.scores == (2, 1, 0)",
    ),
    "line-breaks-in-text": Fault(
        "crazy-eights",
        'on play { say "one\u2028two # three\vfour" }\nvar\vspaced =\f3',
        EIGHTS,
        ("play KC",),
        "view.variables['spaced'] == 3",
    ),
    "vertical-tab-as-a-space": Fault(
        "crazy-eights", "var spaced = 3\v- 1", EIGHTS, ("play KC",), "view.variables['spaced'] == 2"
    ),
    "skipped-division": Fault(
        "crazy-eights",
        """move share(n in [1 to 3]) {
  require even: n / drawn > 0
  require drew: drawn > 0
}""",
        EIGHTS,
        ("play KC", "draw", "share 2"),
        "game.ply == 3",
    ),
    "skipped-division-on-cards": Fault(
        "president",
        """var stake = 0
move bet(cards: group from hand) {
  require afford: cards.count / stake >= 0
  require staked: stake > 0
  put cards in past
}
on pass { stake += 1 }""",
        hands("4C 9C", "5C 9D", "6C 9H"),
        ("open 4C", "pass", "bet 6C"),
        "game.ply == 3",
    ),
    "challenged-bluff": Fault(
        "uno-style",
        "",
        hands("W4 3R 1G", "2B 7Y", pile="5R"),
        ("play W4", "name G", "challenge"),
        "len(game.zones()['hand[0]']) == 6",
    ),
    "large-gin-hands": Fault(
        "gin-rummy",
        """amend deck { copies 2; unsuited BJ RJ; copies 2 of BJ RJ; wild BJ RJ }
amend points BJ RJ = 15
replace on deal { deal 25 from stock to each hand; deal 1 from stock to discards }""",
        None,
        ("pass",),
        "len(game.zones()['hand[0]']) == 25",
    ),
}

OVERLAPPING = """amend shape combination or 1 to 2 of a rank
amend shape combination or 1 to 3 cards
amend play { require loose: cards.shape != group }
"""
COMPARISONS = {
    "equal": "[[AS, KS]] == [[KS, AS]]",
    "unequal": "not ([[AS, KS]] != [[KS, AS]])",
    "in": "[AS, KS] in [[KS, AS]]",
    "less": "([[AS, KS]] - [[KS, AS]]) is empty",
    "distinct": "count(distinct([[AS, KS], [KS, AS]])) == 1",
    "in-play": "[cards + AS] == [AS + cards]",
}
# Each name starts with the old behaviour that its save needs.
MORE_FAULTS = {
    **{
        f"ordered-groups/{name}": Fault(
            "crazy-eights", f"on play if {test} {{ skip }}", EIGHTS, ("play KC",), "game.to_move == 1"
        )
        for name, test in COMPARISONS.items()
    },
    "merged-shapes/stuck": Fault(
        "ill-be-back",
        OVERLAPPING + "amend pass { require never: no }\namend draw { require never: no }",
        hands("8C 3D", "9C"),
        (),
        "game.result.reason == 'stuck'",
    ),
    "merged-shapes/stuck-later": Fault(
        "ill-be-back",
        OVERLAPPING + "amend pass { require first: me.seat == 0 }\namend draw { require never: no }",
        hands("8C 3D", "9C 4D"),
        ("pass",),
        "game.result.reason == 'stuck'",
    ),
}
