"""The built-in words that are not plain operations, so that the checker knows each by name."""

SPECIAL_FUNCTIONS = ("can", "reveal", "split", "unmatched", "cut")
SPECIAL_NAMES = ("me", "yes", "no", "none", "nobody", "ranks", "suits")
