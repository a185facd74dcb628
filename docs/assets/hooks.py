"""What MkDocs does to each page of the manual before it renders it."""

import re
from pathlib import Path

import shedding

ROOT = Path(__file__).parents[2]
_INCLUDE = re.compile(r"^<!-- include (\S+) -->$", re.MULTILINE)
# The suffix tells the docs test what to do with a block, and means nothing to Pygments.
_TESTED_FENCE = re.compile(r"^( *```\w+)-(?:fragment|faulty)$", re.MULTILINE)
_RULEBOOK = re.compile(r"^<!-- rulebook (\S+) -->$", re.MULTILINE)


def _rulebook(game: str) -> str:
    """Its sections, without the title and the opening, which the page has for itself."""
    text = shedding.load(game).rulebook()
    return text[text.index("\n## ") :].strip()


def on_page_markdown(markdown: str, **_: object) -> str:
    markdown = _INCLUDE.sub(lambda found: f"```text\n{(ROOT / found[1]).read_text(encoding='utf-8')}```", markdown)
    markdown = _RULEBOOK.sub(lambda found: _rulebook(found[1]), markdown)
    return _TESTED_FENCE.sub(r"\1", markdown)
