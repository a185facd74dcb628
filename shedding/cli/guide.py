"""What `play` tells someone who does not know the game."""

from rich.text import Text

from shedding.cli.cards import Painter
from shedding.cli.menu import MoveMenu, description
from shedding.cli.terminal import Terminal
from shedding.engine.notation import usage
from shedding.engine.tracing.for_seat import trace_as_seen
from shedding.engine.view import View
from shedding.model.errors import IllegalMove
from shedding.model.moves import Move
from shedding.model.text import listing

_COMMANDS = {
    "moves": "List the legal moves. Add a name or cards to narrow the list.",
    "table": "Show the table again, with every card that you can see.",
    "hint": "Suggest a move, judging only by what you have seen.",
    "why MOVE": "Show which rules decide what that move does, as far as you can know.",
    "undo": "Go back to your previous decision in this round.",
    "help": "Show this.",
    "quit": "Leave the game.",
}


def reminder(view: View) -> str:
    example = next((move for move in view.legal_moves if move.cards), view.legal_moves[0])
    return f"A number alone picks from the list; or type `{example}`, hint, help, undo or quit."


def show_hint(terminal: Terminal, move: Move) -> None:
    terminal.say(f"Try `{move}`.", style="green")


def show_why(terminal: Terminal, paint: Painter, view: View, menu: MoveMenu, text: str) -> None:
    if not text:
        terminal.say(f"Add a move, or its number, as in `why {view.legal_moves[0]}`.", style="yellow")
        return
    try:
        trace = trace_as_seen(view, menu.read(text) if text.isdigit() else text)
    except IllegalMove as refused:
        terminal.say(refused.refusal.message, style="yellow")
        return
    for step in trace:
        terminal.say(paint(str(step), "bold" if step.outcome == "refused" else ""))
    try:
        menu.read(text)
    except IllegalMove as refused:
        terminal.say(refused.refusal.message, style="yellow")


def show_help(terminal: Terminal, paint: Painter, view: View) -> None:
    rules, program = view.rules, view.rules._program
    deck = program.game.deck
    terminal.heading(rules.name)
    if rules.about:
        terminal.say(rules.about)
    terminal.say(f"Ranks, in the deck's order: {' '.join(deck.ranks)}")
    if deck.suits:
        suits = (f"{suit} for {name} {paint.symbols.get(suit, '')}".rstrip() for suit, name in paint.suit_names.items())
        terminal.say(paint(f"Suits: type {listing(suits, 'and', most=len(deck.suits))}"))
    terminal.say()
    terminal.say("Moves (* can be made now)", style="bold")
    legal = {move.name for move in view.legal_moves}
    moves = {rule.name: rule for menu in (program.turn, program.menu(view._state)) for rule in menu.rules}
    terminal.rows((f"{'*' if name in legal else ' '} {usage(rule)}", description(rule)) for name, rule in moves.items())
    terminal.say()
    terminal.say("Typing", style="bold")
    card = rules.deck[0]
    ways = [
        ("  1", "A number alone always picks that move from the list. It is never a card."),
        (f"  {card}", "Cards alone make the one move that fits them."),
    ]
    if program.any_suits and card.suit:
        ways.append((f"  {card.rank} {card.rank}", "Suits do not matter here, so ranks are enough."))
    terminal.rows([*ways, *((Text(f"  {name}"), about) for name, about in _COMMANDS.items())])
