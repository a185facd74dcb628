"""What `play` tells someone who does not know the game."""

from rich.text import Text

from shedding import IllegalMove, Table, View
from shedding.cli.cards import Painter
from shedding.cli.menu import MoveMenu
from shedding.cli.terminal import Terminal
from shedding.model.text import listing

_COMMANDS = {
    "moves": "List the legal moves. Add a name, a combination or cards to narrow the list.",
    "table": "Show the table again, with every card that you can see.",
    "hint": "Suggest a move, judging only by what you have seen.",
    "why MOVE": "Show which rules decide what that move does, as far as you can know.",
    "undo": "Go back to your previous decision in this round.",
    "help": "Show how to play, and this.",
    "leave": "Give up your seat for the rest of the match. The others play on.",
    "quit": "Leave the game.",
}


def reminder(view: View) -> str:
    example = next((move for move in view.legal_moves if move.cards), view.legal_moves[0])
    return f"A number alone picks from the list; or type `{example}`, hint, help, undo or quit."


def show_why(terminal: Terminal, paint: Painter, table: Table, menu: MoveMenu, text: str) -> None:
    if not text:
        terminal.say(f"Add a move, or its number, as in `why {menu.view.legal_moves[0]}`.", style="yellow")
        return
    try:
        move = menu.read(text)
        for step in table.why(menu.seat, move):
            terminal.say(paint(str(step), "bold" if step.outcome == "refused" else ""))
        table.describe(menu.seat, move)
    except IllegalMove as refused:
        terminal.say(refused.refusal.message, style="yellow")


def show_help(terminal: Terminal, paint: Painter, view: View) -> None:
    rules = view.rules
    terminal.say()
    terminal.markdown(rules.rulebook())
    terminal.heading("Typing")
    card = rules.deck[0]
    ways = [
        ("  1", "A number alone always picks that move from the list. It is never a card."),
        (f"  {card}", "Cards alone make the one move that fits them."),
    ]
    if not rules.to_dict()["suits_matter"] and card.suit:
        ways.append((f"  {card.rank} {card.rank}", "Suits do not matter here, so ranks are enough."))
    if any(each.in_order for move in rules.moves.values() for each in move.parameters):
        ways.append(("  CARD CARD", "Cards are played in the order in which you type them."))
    for move in (each for each in rules.moves.values() if each.timing == "host"):
        ways.append((f"  host {move.name}", move.description))
    terminal.rows([*ways, *((Text(f"  {name}"), about) for name, about in _COMMANDS.items())])
    for title, known, symbols in (("Ranks", rules.ranks.values(), {}), ("Suits", rules.suits.values(), paint.symbols)):
        spelt = [
            f"{each.name} for {each.label} {symbols.get(each.name, '')}".rstrip()
            for each in known
            if each.label != each.name
        ]
        if spelt:
            terminal.say(paint(f"{title}: type {listing(spelt, 'and', most=len(spelt))}"))
    legal = dict.fromkeys(rules.moves[move.name].usage for move in view.legal_moves)
    terminal.say(f"You can now: {', '.join(legal)}", style="bold")
