"""What names mean at one place in the rules, and the errors found so far."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy

from attrs import evolve

from shedding.ir import operations, typed
from shedding.ir.typed import Expr, Local
from shedding.ir.types import PLAYER, Type
from shedding.ir.walking import applies, operands
from shedding.language.syntax import tree
from shedding.language.syntax.syntax_errors import too_deep
from shedding.language.syntax.tree import ANY_MOVE, BUILTIN, PART
from shedding.model import limits
from shedding.model.diagnostics import Diagnostic, Span
from shedding.model.errors import RulesError, rules_error, too_slow_to_load
from shedding.model.text import suggestion

Symbol = typed.Setting | typed.Variable | typed.CheckedZone | typed.CheckedShape | typed.Definition | typed.Routine
TestFunction = Callable[[tree.Call, "Scope", Type | None], Expr]  # one that only examples and properties have
_MOST_ERRORS = 20
_STEPS_PER_NODE = 50


def names_of(move: typed.CheckedMove) -> set[str]:
    """A rule about every `move` is about the players' moves."""
    return {move.name, *move.kinds, *([] if move.timing == "host" else [ANY_MOVE])}


class AlreadyReported(Exception):
    """This rule depends on one that failed, and that mistake has its error."""


class Declarations:
    """The game's named values. Each is checked when it is first used, so their order does not matter."""

    def __init__(
        self,
        game: typed.CheckedGame,
        parts: dict[str, tree.Part],
        check: Callable[[tree.Part], Symbol],
        shape: Callable[[tree.Node, "Scope"], typed.CheckedShape],
    ) -> None:
        # Shapes and declarations contain expressions, which refer to them in turn; so their checkers are passed in.
        self.game, self.parts, self._check, self.shape = game, parts, check, shape
        self.choice_words = {word for part in parts.values() for word in tree.choice_words(part)}
        self.errors: dict[object, Diagnostic] = {}
        self.signatures: dict[typed.CheckedMove, tuple[typed.CheckedParameter, ...] | None] = {}
        self.wilds_vary = False
        self.worth: Callable[[Span], typed.Definition] | None = None  # where `points` is wrapped
        self.test_functions: Mapping[str, TestFunction] = {}
        self._symbols: dict[str, Symbol | None] = {}
        self._checking: list[str] = []
        self._unknown: set[str] = set()
        self._steps = 0

    def for_probes(self, functions: Mapping[str, TestFunction]) -> "Declarations":
        """The same names and some more functions, for checking expressions without touching the finished game."""
        twin = copy(self)
        twin.test_functions = functions
        twin.game = evolve(self.game, shapes=list(self.game.shapes))
        twin.errors, twin._unknown, twin._steps = {}, set(), 0
        return twin

    def symbol(self, name: str, span: Span, part: tree.Part | None = None) -> Symbol:
        if name in self._checking:
            circle = " uses ".join(f"`{each}`" for each in [*self._checking[self._checking.index(name) :], name])
            raise rules_error("cycle", f"A rule cannot depend on itself: {circle}.", span)
        if name not in self._symbols:
            if len(self._checking) > limits.NESTING:
                raise too_deep(span)
            self._checking.append(name)
            self._symbols[name] = None
            with self.reporting():
                self._symbols[name] = self._check(part or self.parts[name])
            self._checking.pop()
        symbol = self._symbols[name]
        if symbol is None:
            raise AlreadyReported
        return symbol

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Note an error and go on, so that one run shows every independent mistake."""
        try:
            yield
        except AlreadyReported:
            pass
        except RulesError as error:
            for each in error.diagnostics:
                self.errors.setdefault((each.file, each.line, each.column), each)
            if len(self.errors) >= _MOST_ERRORS or error.diagnostics[0].code == "limit":
                raise RulesError(*self.errors.values()) from None

    def step(self, span: Span, nodes: int = 1) -> None:
        self._steps += nodes * _STEPS_PER_NODE
        if self._steps > limits.LOAD_STEPS:
            raise too_slow_to_load(span)

    def unknown(self, name: str, message: str, span: Span, help: str) -> Exception:
        """A misspelt declaration is one mistake, however often its name is used."""
        if name in self._unknown:
            return AlreadyReported()
        self._unknown.add(name)
        return rules_error("unknown-name", message, span, help)

    def moves(self, name: str, span: Span) -> list[typed.CheckedMove]:
        """The move of this name, and every move of this kind."""
        self.step(span, len(self.game.moves) // _STEPS_PER_NODE)
        found = [move for move in self.game.moves if name in names_of(move)]
        if not found and name != ANY_MOVE:
            known = [each for move in self.game.moves for each in (move.name, *move.kinds)]
            help = suggestion(name, [*known, "deal", "out"])
            raise self.unknown(name, f"No move or kind of move is called `{name}`.", span, help)
        return found


class Scope:
    def __init__(self, declared: Declarations, no_me: str = "") -> None:
        self.declared = declared
        self.game, self.deck = declared.game, declared.game.deck
        self.no_me = no_me  # where we are, if that is a place with no current player
        self.locals: dict[str, Local | Expr | None] = {}  # None for one whose value had an error
        self.sources: dict[Local, typed.Place | None] = {}  # where each name's cards lie, if that is known
        self.loops = 0
        self.move: typed.CheckedMove | None = None  # the one whose rules these are
        self.rolls: list[typed.Roll] | None = None  # to run before this statement, if `random` may stand here

    def inner(self, span: Span | None = None) -> "Scope":
        """A scope for a block or, given its span, for a loop."""
        scope = Scope(self.declared, self.no_me)
        scope.locals, scope.sources, scope.move = dict(self.locals), dict(self.sources), self.move
        scope.loops = self.loops + (span is not None)
        if scope.loops > limits.LOOP_NESTING:
            raise rules_error(
                "limit", f"Loops are nested more than {limits.LOOP_NESTING} deep, which is the limit.", span
            )
        return scope

    def unqualified(self, name: str) -> tuple[str, str]:
        """BUILTIN or PART and the rest of the name, if it starts with one of them; or else "" and the whole name."""
        prefix, _, rest = name.partition(".")
        prefix, parts = prefix.lower(), self.declared.parts
        if rest and prefix.rstrip("_") in (BUILTIN, PART) and not (prefix in self.locals or prefix in parts):
            return ("", name) if name.lower() in parts else (prefix.rstrip("_"), rest)
        return "", name

    def bind(self, name: str, kind: Type, source: typed.Place | None = None) -> Local:
        local = self.locals[name] = Local(name, kind)
        self.locate(local, source)
        return local

    def locate(self, local: Local, source: typed.Place | None) -> None:
        """Remember where a name's cards lie, unless the place's own meaning may change."""
        fixed = source is not None and all(
            isinstance((applies(each, operations.TEAM_SEAT) or (each,))[0], typed.Me | typed.Const | typed.LocalValue)
            for each in operands(source)
        )
        self.sources[local] = source if fixed else None

    def me(self, span: Span) -> Expr:
        if self.no_me:
            message = f"`{span.text.partition(chr(10))[0]}` depends on the current player, but {self.no_me} has none."
            help = "Say whose it is, as in `holder.hand`, or go through them all with `for p in players`."
            raise rules_error("no-current-player", message, span, help)
        return typed.Me(type=PLAYER, span=span)
