"""Writing a value of a given type, by filling the holes of a form."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from tests.generated import forms
from tests.generated.dice import Unavailable
from tests.generated.forms import Form
from tests.generated.world import SIGHTS, Name, Routine, Sight, Spot, World, Zone

WORDS = ("low", "high", "either")
LISTABLE = ("card", "number", "rank", "player", "suit")
_HOLE = re.compile(r"\$(\^?)([A-Za-z_]+)(\d?)(?:@(it|x)(?::([a-z]+))?)?")
_TRIES = 20

Writer = Callable[[Spot], str]
HOLES: dict[str, Writer] = {}


def hole(writer: Writer) -> Writer:
    HOLES[writer.__name__] = writer
    return writer


def has_type(world: World, kind: str) -> bool:
    if kind in ("suit", "suits"):
        return world.tells_suits and bool(world.suits)
    return bool(world.shapes) if kind == "shape" else True


def a_type(world: World) -> str:
    kinds = ["number", "number", "flag", "flag", "cards", "cards", "cards", "card", "card", "rank", "player", "suit"]
    kinds += ["numbers", "ranks", "players", "suits", "shape", "word"]
    return world.dice.pick([kind for kind in kinds if has_type(world, kind)])


def written_type(kind: str) -> str:
    return " or ".join(WORDS) if kind == "word" else kind


def _allowed(form: Form, spot: Spot) -> bool:
    world = spot.world
    met = {
        "me": spot.has_me,
        "play": spot.in_play,
        "suits": world.tells_suits,
        "suited": has_type(world, "suit"),
        "points": world.has_points,
        "reveal": world.reveals and not spot.deciding,
        "zero": world.divides,
        "ask": spot.may_ask,
        "teaming": not world.shares,
        "wilds": spot.reads_wilds,
        "compares": True,
    }
    return all(world.dice.chance(world.singling) if need == "singles" else met[need] for need in sorted(form.needs))


def one_of(table: Sequence[Form], spot: Spot, **known: str) -> str:
    """One form of the table, filled in. `known` gives types for T and U, and text for other holes."""
    weights = [form.weight for form in table]
    for _ in range(_TRIES):
        form = spot.world.dice.weighted(table, weights)
        try:
            if not form.needs or _allowed(form, spot):
                return filled(form.text, spot, "compares" in form.needs, **known)
        except Unavailable:
            continue
    raise Unavailable


def filled(text: str, spot: Spot, compares: bool = False, **known: str) -> str:
    world = spot.world
    if "T" not in known and ("$T" in text or "$^T" in text):
        known["T"] = world.dice.pick([kind for kind in ("card", *LISTABLE) if has_type(world, kind)])
    if compares and known["T"] == "card" and not world.tells_suits:
        raise Unavailable
    if "$x" in text:
        known["x"] = known["x1"] = world.fresh("item")

    def fill(found: re.Match[str]) -> str:
        secret, kind, number, bound, item = found.groups()
        if kind in ("T", "U", "Ts"):
            kind = known[kind[0]] + kind[1:]
        elif kind + number in known:
            return known[kind + number]
        here = spot.seeing(Sight.ALL) if secret else spot
        if bound:
            here = here.knowing(Name(known.get(bound, "it"), item or known.get("T", "card"), spot.sight))
        if kind == "each":
            result = filled("[$U@x for $x in $Ts]", here, U=known["U"][:-1])
        elif kind == "call":
            result = _call(known["U"], here)
        else:
            result = HOLES[kind](here) if kind in HOLES else value(kind, here)
        if number:
            known[kind + number] = result
        return result

    return _HOLE.sub(fill, text)


def _table(kind: str) -> list[Form]:
    """The forms of one type. Those that serve several types have T and U replaced."""
    item = kind if kind in LISTABLE else kind[:-1]
    general = forms.ITEM if kind in LISTABLE else forms.LIST if item in LISTABLE else []
    table = list(forms.VALUES[kind])
    for weight, text, needs in (*general, *forms.ANY):
        if item != "card":
            needs -= {"singles"}
        if "compares" in needs:
            needs = frozenset(["suits"] if item == "card" else [])
        if "@it" in text:
            text = text.replace("@it", f"@it:{item}")
        table.append(Form(weight, text.replace("$T", f"${item}").replace("$U", f"${kind}"), needs))
    return table


_TABLES = {kind: _table(kind) for kind in forms.VALUES}


def value(kind: str, spot: Spot) -> str:
    world, dice = spot.world, spot.world.dice
    if not has_type(world, kind):
        raise Unavailable
    if dice.chance(world.prying):
        spot = spot.seeing(dice.pick([Sight.OWN, Sight.ALL]))
    if world.prying and spot.sight and spot.in_play and not spot.deciding and kind in forms.TELLING and dice.chance(35):
        return one_of(forms.TELLING[kind], spot)
    # A flag with no test in it is dull, so flags go one level deeper.
    if (
        dice.chance(85)
        if kind == "flag" and spot.depth >= 0
        else spot.depth > 0 and dice.chance(90 if kind == "groups" else 60)
    ):
        with suppress(Unavailable):
            return one_of(_TABLES[kind], spot._replace(depth=spot.depth - 1), U=kind)
    return _leaf(kind, spot)


def _leaf(kind: str, spot: Spot) -> str:
    world, dice = spot.world, spot.world.dice
    local = [name.text for name in spot.names if name.type == kind and name.sight <= spot.sight]
    if local and dice.chance(65):
        return dice.pick(local[::-1])
    cards = [name.text for name in spot.names if name.type in ("card", "cards") and name.sight <= spot.sight]
    if cards and kind in ("rank", "suit") and dice.chance(60):
        return f"{dice.pick(cards[::-1])}.{kind}"
    stored = [name for name in world.variables if name.type == kind and _readable(name.sight, spot)]
    if stored and spot.in_play and dice.chance(45):
        chosen = dice.pick(stored)
        return owned(chosen.text, chosen.sight, spot) if chosen.per_player else chosen.text
    options = [name.text for name in world.options if name.type == kind]
    if options and dice.chance(15):
        return dice.pick(options)
    if not spot.in_play and kind in ("cards", "card", "number"):
        return {"cards": "cards", "card": "cards.top", "number": dice.pick(["cards.count", "1", "2"])}[kind]
    if kind == "cards":
        return _zone_cards(spot)
    if kind == "card":
        return (
            constant(kind, world)
            if world.tells_suits and world.suits and dice.chance(25)
            else f"{_leaf('cards', spot)}.top"
        )
    if kind == "number" and dice.chance(40):
        return f"{place(spot)}.count"
    if kind == "player" and spot.in_play:
        return dice.pick(["me", "me", "next player", "holder", "seat(0)"] if spot.has_me else ["holder", "seat(1)"])
    if kind in ("flags", "groups"):
        return f"[{_leaf('flag' if kind == 'flags' else 'cards', spot)}]"
    if kind == "players":
        return "players" if spot.in_play else "[nobody]"
    if kind == "word":
        return dice.pick([*local, *options])
    if kind == "rank":
        letters = [rank for rank in world.ranks + world.unsuited if not rank.isdigit()]
        return dice.pick(letters)
    return kind if kind in ("ranks", "suits") else constant(kind, world)


def constant(kind: str, world: World) -> str:
    """A value that is known at load. A rank, a card or a word may need its surroundings to give its type."""
    dice = world.dice
    if kind == "card":
        return dice.pick(world.ranks) + (dice.pick(world.suits) if world.suits else "")
    choices = {
        "number": ["1", "0", "2", "3", "1", "2", "5"],
        "flag": ["no", "yes"],
        "rank": world.ranks + world.unsuited,
        "suit": world.suits,
        "player": ["nobody"],
        "shape": world.shapes,
        "word": WORDS,
        "numbers": ["[1, 2]", "[0 to 2]"],
        "ranks": [f"[{world.ranks[0]} to Q]", "[K, J]", "[]"],
        "suits": [f"[{', '.join(world.suits[:count])}]" for count in (1, 2)],
        "cards": [f"[{', '.join(f'{rank}C' for rank in world.ranks[-count:])}]" for count in (1, 2)],
    }
    return dice.pick(choices[kind])


def _readable(sight: Sight, spot: Spot) -> bool:
    return sight <= spot.sight and (spot.has_me or sight != Sight.OWN or spot.sight == Sight.ALL)


def owned(name: str, sight: Sight, spot: Spot) -> str:
    """Some player's zone or variable: the current player's, if only the owner may be reading it."""
    dice = spot.world.dice
    if spot.has_me and ((sight == Sight.OWN and spot.sight == Sight.OWN) or not dice.chance(45)):
        return name
    owner = value("player", spot._replace(depth=min(spot.depth, 1) - 1 if dice.chance(70) else spot.depth - 1))
    return f"{name}[{owner}]" if dice.chance(60) or owner.startswith("reveal") else f"{owner}.{name}"


def _written(zone: Zone, spot: Spot, sight: Sight = Sight.PUBLIC, whole_row: bool = False) -> str:
    if zone.piles and not whole_row:
        piles = [name.text for name in spot.names if name.type == f"pile of {zone.name}"]
        if piles and spot.world.dice.chance(80):
            return spot.world.dice.pick(piles)
        if zone.per_player:
            return f"at({owned(zone.name, sight, spot)}, {spot.world.dice.below(2)})"
        return f"{zone.name}[{spot.world.dice.pick(['0', '1', f'count({zone.name}) - 1'])}]"
    return owned(zone.name, sight, spot) if zone.per_player else zone.name


def _open_zone(spot: Spot) -> Zone:
    zones = [zone for zone in spot.world.zones if _readable(SIGHTS[zone.seen], spot)]
    secret = [zone for zone in zones if zone.seen != "public"]
    return spot.world.dice.pick(secret if secret and spot.world.dice.chance(50) else zones)


def _zone_cards(spot: Spot) -> str:
    zone = _open_zone(spot)
    text = _written(zone, spot, SIGHTS[zone.seen], whole_row=zone.piles and spot.world.dice.chance(40))
    return f"{text}.cards" if zone.piles else text


def _call(kind: str, spot: Spot) -> str:
    fits = [each for each in spot.world.routines if each.gives == kind and _readable(each.sight, spot)]
    define = spot.world.dice.pick(fits)
    if define.uses_me and not define.takes:
        return owned(define.name, define.sight, spot)
    return invoked(define, spot)


def invoked(routine: Routine, spot: Spot) -> str:
    if routine.uses_me and not spot.has_me:
        raise Unavailable
    return routine.name + arguments(routine.takes, spot)


def arguments(kinds: Sequence[str], spot: Spot) -> str:
    return f"({', '.join(expected(kind, spot) for kind in kinds)})" if kinds else ""


def expected(kind: str, spot: Spot) -> str:
    """A value where its type is expected, so that a bare word or `none` will do."""
    dice = spot.world.dice
    if kind == "word" or (kind == "rank" and dice.chance(15)):
        return constant(kind, spot.world)
    if kind not in ("number", "flag") and dice.chance(8):
        return "[]" if kind.endswith("s") else "none"
    return value("card" if kind == "cards" and dice.chance(15) else kind, spot)


def _index_spot(spot: Spot) -> Spot:
    """Which zone an effect touches is public, whatever else may be read."""
    return spot.seeing(Sight.PUBLIC)


@hole
def place(spot: Spot) -> str:
    zone = spot.world.dice.pick(spot.world.zones)
    return _written(zone, _index_spot(spot))


@hole
def open_place(spot: Spot) -> str:
    """A place whose cards may be tested to pick some of them."""
    zones = [zone for zone in spot.world.zones if zone.seen == "public" or spot.sight == Sight.ALL]
    return _written(spot.world.dice.pick(zones), _index_spot(spot))


@hole
def secret_place(spot: Spot) -> str:
    zones = [zone for zone in spot.world.zones if zone.seen != "public"]
    zone = spot.world.dice.pick(zones[1:2] if spot.sight == Sight.OWN else [*zones[:2], *zones])
    return _written(zone, _index_spot(spot)) if spot.sight == Sight.ALL or not spot.has_me else zone.name


@hole
def stack(spot: Spot) -> str:
    return spot.world.zones[0].name if not spot.world.dice.chance(50) else place(spot)


@hole
def target(spot: Spot) -> str:
    zone = spot.world.dice.pick(spot.world.zones[::-1])
    if zone.piles:
        piles = [name.text for name in spot.names if name.type == f"pile of {zone.name}"]
        return _written(zone, spot, whole_row=not piles and not spot.world.dice.chance(5))
    return _written(zone, _index_spot(spot))


@hole
def sifted(spot: Spot) -> str:
    world = spot.world
    if world.reveals and world.dice.chance(50):
        return filled("reveal($place where $flag@it)", spot)
    return filled("($open_place where $flag@it)", spot)


@hole
def shuffled(spot: Spot) -> str:
    return _written(spot.world.dice.pick([zone for zone in spot.world.zones if zone.shuffles]), _index_spot(spot))


@hole
def personal(spot: Spot) -> str:
    return spot.world.dice.pick(
        [zone.name for zone in spot.world.zones if zone.per_player and not (zone.piles or zone.per_team)]
    )


@hole
def row(spot: Spot) -> str:
    return _written(spot.world.dice.pick([zone for zone in spot.world.zones if zone.piles]), spot, whole_row=True)


@hole
def row_of_anyone(spot: Spot) -> str:
    return row(spot.seeing(Sight.ALL))


@hole
def pile_owner(spot: Spot) -> str:
    rows = [zone for zone in spot.world.zones if zone.piles and zone.per_player]
    return _written(spot.world.dice.pick(rows), spot) + ".owner"


@hole
def pile(spot: Spot) -> str:
    zones = [zone for zone in spot.world.zones if zone.piles and SIGHTS[zone.seen] <= spot.sight]
    return _written(spot.world.dice.pick(zones), spot) + ".cards"


@hole
def shown_top(spot: Spot) -> str:
    zones = [zone for zone in spot.world.zones if zone.seen == "top card only"]
    return _written(spot.world.dice.pick(zones), spot) + ".top"


@hole
def can(spot: Spot) -> str:
    if spot.sight < Sight.OWN or not spot.may_use_can:
        raise Unavailable
    names = [move.name for move in spot.world.moves]
    return (
        f"can({', '.join(spot.world.dice.some(names, spot.world.dice.between(1, 2)) or [spot.world.dice.pick(names)])})"
    )


@hole
def small(spot: Spot) -> str:
    return spot.world.dice.pick(["1", "1", "2", "3"])


@hole
def one_or_two(spot: Spot) -> str:
    return spot.world.dice.pick(["1", "2"])


@hole
def size(spot: Spot) -> str:
    sizes = ["1 or more", "2", "1", "1 to 2", "2 or more", "2 to 3", "1 to 3", "3"]
    return spot.world.dice.pick([*sizes, *(name.text for name in spot.world.options if name.type == "number")])


@hole
def part(spot: Spot) -> str:
    return one_of(forms.PARTS, spot)


@hole
def shape_name(spot: Spot) -> str:
    return spot.world.dice.pick(spot.world.shapes)


@hole
def a_rank(spot: Spot) -> str:
    return constant("rank", spot.world)


@hole
def a_word(spot: Spot) -> str:
    return constant("word", spot.world)


@hole
def a_seat(spot: Spot) -> str:
    return str(spot.world.dice.below(spot.world.most_players))


@hole
def rarely(spot: Spot) -> str:
    return filled("($flag and $place.count == $small)", spot)


@hole
def text(spot: Spot) -> str:
    world = spot.world
    shown = []
    for _ in range(world.dice.pick([1, 0, 1, 2])):
        kind = a_type(world)
        shown.append(f" {{{value('number' if kind == 'word' else kind, spot)}}}")
    return f'"{world.fresh("words")}{"".join(shown)}"'


@hole
def located(spot: Spot) -> str:
    return one_of(forms.VALUES["located"], spot._replace(depth=1))
