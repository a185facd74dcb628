"""Which steps can tell something about hidden cards, by using `reveal(...)` or by setting a secret variable."""

from collections.abc import Iterable
from typing import NamedTuple

from shedding.analysis.failure import Fallibility
from shedding.compiler.optimise.folding import Folder
from shedding.ir import typed
from shedding.ir.typed import Expr, Statement
from shedding.ir.walking import blocks, joined_bodies, operands, subexpressions
from shedding.model.diagnostics import Span
from shedding.runtime.program import Program


class Telling(NamedTuple):
    """What one kind of step may do with secrets."""

    reveal: Span | None = None  # its first `reveal(...)`
    sets: frozenset[typed.Variable] = frozenset()
    reads: frozenset[typed.Variable] = frozenset()


Tellings = dict[str | None, Telling]  # by a move's name, or None for the deal

_SILENT = Telling()


def tellings(program: Program) -> Tellings:
    """Steps that can tell nothing are left out, so for most rules this is empty."""
    found: Tellings = program.once[_tellings]
    return found


def prompts_reveal(program: Program) -> bool:
    """Then only the whole state can say what the prompts are."""
    found: bool = program.once[_prompts_reveal]
    return found


def _prompts_reveal(program: Program) -> bool:
    parts = [part for prompt in program.game.prompts for part in (prompt.test, prompt.value) if part]
    return _Listener(program.game).to(parts).reveal is not None


def _tellings(program: Program) -> Tellings:
    game = program.game
    listener = _Listener(game)
    steps: Tellings = {None: listener.to(joined_bodies(game.triggers.get("deal", ())))}
    for menu in (program.turn, *program.asks):
        for rule in menu.rules:
            bodies = [rule.checked.body, joined_bodies(rule.checked.triggers)] if rule.checked else []
            bodies += [answer.body for answer in (menu.ask.answers if menu.ask else ()) if answer.move is rule.checked]
            steps[rule.name] = _joined([steps.get(rule.name, _SILENT), *map(listener.to, bodies)])
    in_any_step = listener.to(_between_moves(game))
    steps = {name: _joined([own, in_any_step]) for name, own in steps.items()}
    return {name: telling for name, telling in steps.items() if telling.reveal or telling.sets}


def _between_moves(game: typed.CheckedGame) -> list[Expr | Statement]:
    """What may run after any move, or after the deal, of a round that goes on."""
    found: list[Expr | Statement] = [each.test for each in (*game.outs, *game.endings, *game.sit_outs)]
    for moment, triggers in game.triggers.items():
        if moment not in ("deal", "round end"):
            found += joined_bodies(triggers)
    for ask in game.asks:
        found += filter(None, [ask.condition, *(ask.otherwise or ())])
    for zone in game.zones:
        found += filter(None, [zone.shown_when, *zone.refill])
    return found


def _joined(parts: Iterable[Telling]) -> Telling:
    whole = _SILENT
    for part in parts:
        if part is not _SILENT:
            whole = Telling(whole.reveal or part.reveal, whole.sets | part.sets, whole.reads | part.reads)
    return whole


class _Listener:
    def __init__(self, game: typed.CheckedGame) -> None:
        self._folder = Folder(game, Fallibility(game))
        self._called: dict[typed.Definition | typed.Routine, Telling] = {}

    def to(self, nodes: Iterable[Expr | Statement]) -> Telling:
        return _joined(map(self._node, nodes))

    def _node(self, node: Expr | Statement) -> Telling:
        if isinstance(node, typed.Store) and node.target.variable.visibility != "public":
            inputs = self.to([node.value, *operands(node.target)])
            return inputs._replace(sets=frozenset([node.target.variable]))
        if isinstance(node, typed.Expression):
            return _joined(map(self._own, subexpressions(node)))
        parts = [self.to(operands(node))]
        match node:
            case typed.RunAction(action):
                parts.append(self._call(action, action.body))
            case typed.Branch(test):
                then, otherwise = map(self.to, blocks(node))
                # The options may switch a branch off, as a family's hooks often do.
                if then != otherwise and isinstance(settled := self._folder.expr(test), typed.Const):
                    return then if settled.value else otherwise
                parts += [then, otherwise]
            case typed.ForEach(body=body) | typed.RepeatWhile(body=body):
                parts.append(self.to(body))
        return _joined(parts)

    def _own(self, expr: Expr) -> Telling:
        match expr:
            case typed.Revealed():
                return Telling(reveal=expr.span)
            case typed.VariableValue(variable) if variable.visibility != "public":
                return Telling(reads=frozenset([variable]))
            case typed.DefineCall(define):
                return self._call(define, [define.value])
        return _SILENT

    def _call(self, called: typed.Definition | typed.Routine, nodes: Iterable[Expr | Statement]) -> Telling:
        if called not in self._called:
            self._called[called] = self.to(nodes)
        return self._called[called]
