"""Writing a game's words for players."""

from tests.generated.values import filled
from tests.generated.world import Sight, Spot, World

_TEXTS = [
    '"{$player} {has|have} {$number} {card|cards}."',
    '"{$cards} {is|are} {$flag}, and {$card} is {$player}\'s."',
    '"Plain."',
]


def words(world: World) -> list[str]:
    dice, public = world.dice, Spot(world, may_use_can=False)

    def line(start: str, spot: Spot, endings: tuple[str, ...] = ("",)) -> str:
        condition = " if $flag" if dice.chance(40) else ""
        return filled(f"{start} {dice.pick(_TEXTS)}{dice.pick(endings)}{condition}", spot)

    move, zone, other = dice.pick(world.moves), dice.pick(world.zones).name, dice.pick(world.zones).name
    chosen = [f"{{{name.text}}}" for name in move.before if name.type in ("card", "cards")]
    variable = dice.pick([each.text for each in world.variables if each.sight != Sight.ALL] or [None])
    every = [
        f'label rank {world.ranks[0]} "least"',
        f'label zone {zone} "heap"',
        *([f'label var {variable} "tally"'] if variable else []),
        *(['label cards "{rank} in {suit}"'] if world.suits else []),
        line(f"tell {move.name}", public, ("", " quietly")),
        f'tell {move.name} "{{me}} {{plays|play}} {" and ".join(chosen)}."',
        f'tell {zone} to {other} "{{giver}} {{moves|move}} {{cards}}, ending in {{cards.top}}, to {{taker}}."',
        line("tell the score", public),
        line("question", public.seeing(Sight.OWN)),
        line(f"question {move.name}", public.seeing(Sight.OWN)),
        f"show {zone} at round end",
        f'describe {move.name} "How to make it."',
    ]
    return [each for each in every if dice.chance(40)]
