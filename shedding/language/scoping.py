"""Making a house rule's names its own: `rank` in eight-stop.shed becomes `eight-stop.rank`."""

from collections.abc import Iterator

from attrs import evolve

from shedding.language import tree
from shedding.language.tree import Block, Node

_SINGLE = (tree.About, tree.Players, tree.Deck, tree.Points, tree.Score, tree.Places, tree.Match)
_RULES = (tree.Trigger, tree.Condition, tree.Prompt)


def namespace(part: tree.Part) -> str:
    """Moves are named apart from values, since a game may well have both a move and a shape called `meld`."""
    return "move" if isinstance(part, tree.Move) else "rule" if isinstance(part, _SINGLE + _RULES) else "value"


def scoped(declarations: Block, scope: str) -> Block:
    own = [part for part in _added(declarations) if part.name and "." not in part.name]
    values = {part.name for part in own if namespace(part) == "value"}
    moves = {part.name for part in own if namespace(part) == "move"}
    personal = {part.name for part in own if isinstance(part, tree.Var | tree.Zone | tree.Define)}

    def qualified(name: str, names: set[str]) -> str:
        return f"{scope}.{name.lower()}" if name.lower() in names else name

    def renamed(node: Node, free: set[str]) -> Node:
        if isinstance(node, tree.Call) and node.name in ("can", "choices"):
            free = moves
        node = tree.rebuilt(node, lambda child: renamed(child, free))
        match node:
            case tree.Name(name):
                return evolve(node, id=qualified(name, free))
            case tree.Call(name) | tree.ShapeName(name) | tree.Set(name) | tree.Fact(name):
                return evolve(node, name=qualified(name, values))
            case tree.Attribute(_, name):
                return evolve(node, name=qualified(name, personal))
            case tree.Answer(name):
                return evolve(node, move=qualified(name, moves))
            case tree.Trigger(_, events):
                return evolve(node, events=tuple(qualified(event, moves) for event in events))
        return node

    def declared(node: Node) -> Node:
        if isinstance(node, tree.IfHas):
            return tree.rebuilt(node, declared)
        node = renamed(node, values - set(_bound(node)))
        if isinstance(node, tree.Part) and not isinstance(node, _SINGLE) and node.name and "." not in node.name:
            return evolve(node, name=f"{scope}.{node.name}")
        return node

    return tuple(map(declared, declarations))


def _added(declarations: Block) -> Iterator[tree.Part]:
    for node in declarations:
        if isinstance(node, tree.IfHas):
            yield from _added(node.then + node.otherwise)
        elif isinstance(node, tree.Part):
            yield node


def _bound(declaration: Node) -> Iterator[str]:
    for node in tree.walk(declaration):
        match node:
            case tree.Parameter(name) | tree.Let(name) | tree.For(name) | tree.Each(_, name):
                yield name
            case tree.Piece(label=str(name)) | tree.Shape(counter=str(name)):
                yield name
            case tree.Wrap(_, parameters):
                yield from parameters
