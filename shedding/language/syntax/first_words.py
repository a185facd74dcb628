"""The words that the language had in its first release. These lists never change.

A stored file may have its own use for any other word, so a later keyword or built-in gives way to it.
"""

_KEYWORDS = """
about, action, allow, amend, among, and, ask, asked move, because, by, card, cards, deal, deck, define, else, end round,
end turn, end when, example, expect, extends, family, for, from, game, given, hidden, highest wins, holds, house rule,
if, if game has, in, in sequence, is, is not, keep turn, language, let, lowest wins, match to, mod, move, needs,
next player, next round, not, not in, of, of a rank, of a suit, offer, on, one suit, option, or, or more, other players,
out when, per player, piles, places by order out, play, players, points, prompt, public, put, redeal, refilled from,
refuse, remove, repeat, replace, require, reset each match, reset each turn, retire, reveal, reverse, rotate, round end,
say, score, seen by owner, set, shape, shuffle, sit out when, skip, sorted, still in, take turn, then, times, to,
to each, top card only, turn end, turn start, turn to, under, use, var, when, where, while, within, wrap, zone
"""
FIRST_KEYWORDS = frozenset(keyword.strip() for keyword in _KEYWORDS.split(","))

# By where the word stands, since a release may give an old word a new place, such as `count` without brackets.
_BUILTINS = {
    "name": "holder me no nobody none place players previous.loser previous.order previous.winner ranks round suits "
    "total yes",
    "function": "after all any at before can count cut distinct first highest last lowest points reveal seat split "
    "standing_for sum unmatched",
    "attribute": "place seat total",
    "state": "empty out wild",
}
FIRST_BUILTINS = {form: frozenset(words.split()) for form, words in _BUILTINS.items()}
