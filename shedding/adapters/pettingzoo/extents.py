"""How large a variable, or a value that an ask carries, can be: interval arithmetic over all that is assigned to it.

It pays no heed to order or to conditions, so a counter has no limit. Whatever it does not know has none either.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import partial
from math import inf, isfinite
from typing import Any, NamedTuple

from shedding.ir import operations as op
from shedding.ir import typed
from shedding.ir.types import NUMBER, Type
from shedding.ir.walking import every_statement, root_expressions, subexpressions

Named = typed.Variable | typed.Local | typed.Definition
_CHANGES_BEFORE_OPENING = 3
_NARROWINGS = 4
_EXACT = 2**53


class Extent(NamedTuple):
    """The range of a number, or of a list's numbers. A list has at most `length` items.

    It repeats no item more than `sets` times; or, if it is of cards, they could all come from that many packs.
    """

    low: float = -inf
    high: float = inf
    length: float = 1
    sets: float = 1


_NO_VALUE, _ANY_LIST = Extent(inf, -inf, 0, 0), Extent(length=inf, sets=inf)


def _either(extents: Iterable[Extent]) -> Extent:
    lows, highs, lengths, sets = zip(_NO_VALUE, *extents, strict=True)
    return Extent(min(lows), max(highs), max(lengths), max(sets))


def _chained(extents: list[Extent]) -> Extent:
    return _either(extents)._replace(length=sum(e.length for e in extents), sets=sum(e.sets for e in extents))


def _between(low: float, high: float) -> Extent:
    return Extent(low if abs(low) < _EXACT else -inf, high if abs(high) < _EXACT else inf)


def _product(first: Extent, second: Extent) -> Extent:
    corners = [one * other if one and other else 0 for one in first[:2] for other in second[:2]]
    return _between(min(corners), max(corners))


def _total(items: Extent) -> Extent:
    return _product(_or_zero(items), Extent(0, items.length))


def _or_zero(items: Extent) -> Extent:
    return Extent(min(items.low, 0), max(items.high, 0))


def _opened(old: Extent, new: Extent) -> Extent:
    """Without a limit on each side that has grown."""
    highs = (inf if after > before else before for before, after in zip(old[1:], new[1:], strict=True))
    return Extent(-inf if new.low < old.low else old.low, *highs)


def _unknown(kind: Type) -> Extent:
    return _ANY_LIST if kind.item else Extent()


def _constant(value: Any, kind: Type) -> Extent:
    if kind.is_nested or not isinstance(value, tuple | int):
        return _unknown(kind)
    items = value if isinstance(value, tuple) else (value,)
    repeats = max(Counter(items).values(), default=0)
    return Extent(min(items, default=inf), max(items, default=-inf), len(items), repeats)


_ARITHMETIC: dict[object, Callable[..., Extent]] = {
    op.PLUS: lambda a, b: _between(a.low + b.low, a.high + b.high),
    op.MINUS: lambda a, b: _between(a.low - b.high, a.high - b.low),
    op.NEGATIVE: lambda a: Extent(-a.high, -a.low),
    op.TIMES: _product,
    op.DIVIDED: lambda a, b: _or_zero(a) if b.low >= 0 else _product(a, Extent(-1, 1)),
    op.MODULO: lambda _, b: Extent(min(b.low + 1, 0), max(b.high - 1, 0)),
    op.HIGHEST_OF_TWO: lambda a, b: Extent(max(a.low, b.low), max(a.high, b.high)),
    op.LOWEST_OF_TWO: lambda a, b: Extent(min(a.low, b.low), min(a.high, b.high)),
    op.RANGE: lambda a, b: Extent(a.low, b.high, max(0, b.high - a.low + 1)),
    op.PILE_NUMBERED: lambda number: number,
}
_OF_A_LIST: dict[object, Callable[[Extent], Extent]] = {
    op.COUNT: lambda items: Extent(0, items.length),
    op.POSITION: lambda items: Extent(-1, items.length),
    op.SUM: _total,
    **dict.fromkeys((op.HIGHEST_NUMBER, op.LOWEST_NUMBER), _or_zero),
    **dict.fromkeys((op.AT, op.FIRST), _or_zero),
    **dict.fromkeys((op.RANKS_OF, op.SUITS_OF, op.FACES), lambda cards: cards._replace(sets=cards.length)),
    **dict.fromkeys((op.WITHOUT_ITEMS, op.WITHOUT_CARDS, op.LAST, op.UNDER, op.STILL_IN), lambda items: items),
    **dict.fromkeys((op.ONWARD, op.WILDS, op.STANDING_FOR), lambda items: items),
    op.DISTINCT: lambda items: items._replace(sets=1),
    op.SINGLE: lambda _: Extent(),
}
_SOME_SEATS = (op.EVERYONE, op.EVERYONE_STILL_IN, op.OTHERS, op.TEAM, op.PREVIOUS_ORDER)


class Extents:
    def __init__(self, game: typed.CheckedGame, players: int) -> None:
        self._game, self._players = game, players
        self._sources: dict[Named, list[Callable[[], Extent]]] = defaultdict(list)
        self._found: dict[Named, Extent] = {}
        self._largest = 0.0
        self._gather()

    def of(self, named: Named) -> tuple[Extent, float]:
        """Its extent, and the size of the largest bounded number that goes into it."""
        found = self._found = {named: _NO_VALUE}
        changes: Counter[Named] = Counter()
        before = None
        while found != before:
            before = dict(found)
            for each in reversed(before):
                if (new := _either([found[each], self._assigned(each)])) != found[each]:
                    changes[each] += 1
                    found[each] = _opened(found[each], new) if changes[each] > _CHANGES_BEFORE_OPENING else new
        for _ in range(_NARROWINGS):  # A limit such as `lowest(n + 1, 5)` shows only once `n` has been opened.
            self._largest = 0
            for each in reversed(before):
                found[each] = self._assigned(each)
        return found[named], self._largest

    def _gather(self) -> None:
        game = self._game
        for variable in game.variables:
            self._sources[variable].append(partial(self._noted, variable.type, variable.initial))
        for define in game.defines:
            self._assign([define], [define.value])
        for statement in every_statement(game):
            self._gather_from(statement)
        for expr in (each for root in root_expressions(game) for each in subexpressions(root)):
            self._gather_from(expr)
        answers = [answer for ask in game.asks for answer in ask.answers]
        for parameters in (*(move.parameters for move in game.moves), *(answer.parameters for answer in answers)):
            for each in parameters:
                if each.source is not None:
                    is_group = each.mode == "from" and each.local.type.item
                    self._sources[each.local].append(partial(self._value if is_group else self._item, each.source))
        for answer in answers:
            for parameters in (answer.parameters, answer.move.parameters):
                given = (each.local for each in parameters if each.source is None)
                for local, carried in zip(given, answer.given, strict=True):
                    self._sources[local].append(partial(self._named, carried, carried.type))

    def _gather_from(self, node: typed.Statement | typed.Expr) -> None:
        match node:
            case typed.Store():
                self._assign([node.target.variable], [node.value])
            case typed.Bind():
                self._assign([node.local], [node.value])
            case typed.RunAction():
                self._assign(node.action.parameters, node.arguments)
            case typed.DefineCall():
                self._assign(node.define.parameters, node.arguments)
            case typed.RaiseAsk():
                self._assign(node.ask.carried, node.carried)
            case typed.ForEach() | typed.Mapped() | typed.Filtered() | typed.Quantified():
                self._sources[node.local].append(partial(self._item, node.items))
            case typed.Roll():
                self._sources[node.local].append(lambda: _or_zero(self._value(node.count)))

    def _assign(self, names: Iterable[Named], values: Iterable[typed.Expr]) -> None:
        for named, value in zip(names, values, strict=True):
            if not (isinstance(value, typed.LocalValue) and value.local is named):
                self._sources[named].append(partial(self._value, value))

    def _assigned(self, named: Named) -> Extent:
        return _either([source() for source in self._sources[named]] or [_ANY_LIST])

    def _named(self, named: Named, kind: Type) -> Extent:
        return self._found.setdefault(named, _NO_VALUE) if self._sources[named] else _unknown(kind)

    def _item(self, items: typed.Expr) -> Extent:
        return _ANY_LIST if items.type.is_nested else Extent(*self._value(items)[:2])

    def _noted(self, kind: Type, value: Any) -> Extent:
        return self._note(kind, _constant(value, kind))

    def _note(self, kind: Type, extent: Extent) -> Extent:
        if kind.innermost == NUMBER:
            self._largest = max([self._largest, *(abs(end) for end in extent[:2] if isfinite(end))])
        return extent

    def _value(self, expr: typed.Expr) -> Extent:
        return _ANY_LIST if expr.type.is_nested else self._note(expr.type, self._worked_out(expr))

    def _worked_out(self, expr: typed.Expr) -> Extent:
        match expr:
            case typed.Const() | typed.Setting():
                return _constant(expr.value, expr.type)
            case typed.LocalValue():
                return self._named(expr.local, expr.type)
            case typed.VariableValue():
                held = self._named(expr.variable, expr.type)
                return held if expr.owner is None else _either([held, _constant(expr.type.missing, expr.type)])
            case typed.DefineCall():
                return self._named(expr.define, expr.type)
            case typed.ZoneCards() | typed.PileCards() | typed.RowCards():
                return Extent(length=len(self._game.deck.pack))
            case typed.RowPiles():
                return Extent(0, inf, inf)  # An emptied pile keeps its number.
            case typed.IfElse():
                return _either([self._value(expr.then), self._value(expr.otherwise)])
            case typed.ListOf():
                return _chained([self._value(item)._replace(length=1, sets=1) for item in expr.items])
            case typed.Mapped():
                length = self._value(expr.items).length
                return self._value(expr.value)._replace(length=length, sets=length)
            case typed.Filtered():
                return self._value(expr.items)
            case typed.SplitInto(function="unmatched"):
                return self._value(expr.cards)
            case typed.Revealed():
                return self._value(expr.value)
            case typed.Apply():
                return self._applied(expr)
        return _unknown(expr.type)

    def _applied(self, expr: typed.Apply) -> Extent:
        operation, arguments = expr.operation, expr.arguments
        if operation in _ARITHMETIC:
            numbers = list(map(self._value, arguments))
            return _NO_VALUE if any(each.low > each.high for each in numbers) else _ARITHMETIC[operation](*numbers)
        if operation in _OF_A_LIST and not (arguments[0].type.is_nested and expr.type.item):
            found = _OF_A_LIST[operation](self._value(arguments[0]))
            return found._replace(low=min(found.low, -1)) if expr.type.kind == "pile" else found
        if operation in (op.CONCATENATED, op.JOINED):
            return _chained(list(map(self._value, arguments)))
        if operation is op.POINTS:
            return self._points(self._value(arguments[0]))
        if operation in _SOME_SEATS:
            return Extent(length=self._players)
        if operation in (op.PLACE, op.SEAT_NUMBER):
            return Extent(0, self._players) if operation is op.PLACE else Extent(-1, self._players - 1)
        if operation is op.TOTAL:
            self._noted(NUMBER, self._game.target or 0)
        return _unknown(expr.type)

    def _points(self, cards: Extent) -> Extent:
        table, pack = self._game.card_points if self._game.points else (), self._game.deck.pack
        if not table:
            return Extent()
        whole_pack = Extent(sum(min(table[card], 0) for card in pack), sum(max(table[card], 0) for card in pack))
        self._note(NUMBER, whole_pack)
        by_card, by_pack = (
            _total(Extent(min(table), max(table), cards.length)),
            _product(whole_pack, Extent(0, cards.sets)),
        )
        return Extent(max(by_card.low, by_pack.low), min(by_card.high, by_pack.high))
