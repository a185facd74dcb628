"""Listing a move from a table: the look-up in generated code, and the table that it reads."""

from typing import NamedTuple, cast

from shedding.analysis.live import Candidates
from shedding.compiler.emit.expressions import ExpressionEmitter
from shedding.compiler.optimise.tabulation import TableKind, Tabulated
from shedding.compiler.planning import CompilationPlan
from shedding.ir import typed
from shedding.model import limits
from shedding.runtime.fast.holdings import Holdings, RunningHoldings
from shedding.runtime.fast.outline_verdicts import OutlineTable
from shedding.runtime.fast.shapes import QuickShape
from shedding.runtime.fast.template_verdicts import TemplateTable
from shedding.runtime.fast.verdicts import CardTable, RankTable, UnionTable
from shedding.runtime.forms import is_group
from shedding.runtime.program import MoveRule


class _Lookup(NamedTuple):
    """With the generated names of the table and its two tests."""

    kind: TableKind
    rule: MoveRule
    name: str
    allows: str
    could: str


class LookupEmitter:
    def __init__(self, expressions: ExpressionEmitter, plan: CompilationPlan) -> None:
        self._wilds_vary, self._deck, self._any_suits = bool(plan.live.wild_when), plan.live.game.deck, plan.any_suits
        self._tallied = plan.tallied
        self._expressions, self._writer = expressions, expressions.writer
        self._written: list[_Lookup] = []

    def holdings(self, source: typed.Stack) -> list[str]:
        """Lines that give the bytes of these cards the name `held`."""
        cards, tally = self._expressions.code(source), self._expressions.tally(source.zone)
        return [f"known, held = {tally}_recent[me]", f"if known is not {cards}: held = {tally}.of({cards}, me)"]

    def lines(self, rule: MoveRule, candidates: Candidates, table: Tabulated, has_holdings: bool) -> list[str]:
        """Lines that add the rule's legal moves to the tuple `found`."""
        expressions, writer = self._expressions, self._writer
        (parameter,), name = candidates.parameters, writer.fresh("table")
        names, span = list(map(writer.local, table.names)), parameter.span
        values, keys = list(map(expressions.code, table.context)), list(map(expressions.code, table.key))
        if self._wilds_vary:  # The same cards then make other shapes.
            names, values, keys = [*names, "_"], [*values, "wilds.deck(s)"], [*keys, "wilds.deck(s)"]
        allows = [
            expressions.spend(expressions.costs.of(table.allows), span),
            f"return {expressions.code(table.allows)}",
        ]
        could = [f"return {expressions.code(table.could)}"]
        tests = (
            writer.function("allows", ["s", writer.local(parameter.local), *names], allows, span),
            writer.function("could", ["s", writer.local(table.leaf), *names], could, span),
        )
        self._written.append(_Lookup(table.kind, rule, name, *tests))
        source = cast(typed.Stack, candidates.sources[0])
        cards, key, context = expressions.code(source), f"({', '.join([*keys, ''])})", f"({', '.join([*values, ''])})"
        row = f"{name}_rows[{']['.join(keys or ['()'])}]"
        if table.kind is TableKind.ONE_CARD:
            as_they_lie = source.zone.ordered and not self._any_suits and not self._deck.has_copies
            return [
                f"cards = {cards if as_they_lie else f'one_of_each({cards}, alike_ranks)'}",
                "so_far = found",
                "try:",
                f"    row = {row}",
                "    for card in cards:",
                "        if row[card] is not None: found += row[card]",
                "except (KeyError, TypeError):",
                f"    found = so_far + {name}(s, cards, {context}, {key})",
            ]
        if table.kind is TableKind.PACK_GROUPS:
            filled = f"{name}(s, {context}, {key})"
            if table.settled:
                is_open = expressions.codes(candidates.levels[0][-table.settled :], " and ")
                filled += f" if {is_open} else {name}_barred({key})"
            return [
                *([] if has_holdings else self.holdings(source)),
                f"try: row = {row}",
                f"except KeyError: row = {filled}",
                "for index, moves in row:",
                "    if (moves := moves[held[index]]) is not None: found += moves",
            ]
        too_many = f"raise too_many_moves({writer.constant(span)})"
        return [f"found += {name}(s, {cards}, {context})", f"if len(found) > {limits.LEGAL_MOVES}: {too_many}"]

    def build(self) -> None:
        """Call it once the generated code has run, and the rules have their choices."""
        namespace, any_suits, holdings = self._writer.namespace, self._any_suits, None
        for zone in self._tallied:
            holdings = holdings or Holdings(self._deck)
            name, tally = self._expressions.tally(zone), RunningHoldings(holdings)
            namespace |= {name: tally, f"{name}_recent": tally.recent}
        for kind, rule, name, allows_name, could_name in self._written:
            (choice,), allows, could = rule.choices, namespace[allows_name], namespace[could_name]
            shape, ordered = choice.shape, choice.zone is not None and choice.zone.ordered
            if kind is TableKind.ONE_CARD:
                table = CardTable(rule, allows)
                namespace |= {name: table.moves, f"{name}_rows": table.rows}
                continue
            shape = cast(QuickShape, shape)
            if kind is TableKind.PACK_GROUPS:
                assert holdings is not None
                by_rank = RankTable(rule, allows, shape.finders[0], holdings, any_suits)
                namespace |= {name: by_rank.row, f"{name}_rows": by_rank.rows, f"{name}_barred": by_rank.barred}
            elif kind is TableKind.OUTLINES:
                namespace[name] = OutlineTable(rule, allows, shape).moves
            elif kind is TableKind.PACK_READINGS and ordered and (templates := shape.templates):
                groups = [
                    (finder.form, RankTable(rule, allows, finder, templates.holdings, any_suits))
                    for finder in shape.finders
                    if is_group(finder.form)
                ]
                namespace[name] = TemplateTable(rule, allows, could, templates, groups).moves
            else:
                namespace[name] = UnionTable(rule, allows, could, shape).moves
