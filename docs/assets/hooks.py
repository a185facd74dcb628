"""What MkDocs does to each page of the manual as it builds it."""

import base64
import json
import re
import textwrap
import zlib
from pathlib import Path
from typing import Any

import shedding

ROOT = Path(__file__).parents[2]
_INCLUDE = re.compile(r"^<!-- include (\S+) -->$", re.MULTILINE)
_RULEBOOK = re.compile(r"^<!-- rulebook (\S+) -->$", re.MULTILINE)
# The suffix tells the docs test what to do with a block, and means nothing to Pygments.
_TESTED_FENCE = re.compile(r"^( *```\w+)-(?:fragment|faulty)$", re.MULTILINE)
_RULE_FILE = re.compile(r"^( *)```shed(?:-faulty|-fragment(?=\n *# Add to ))?\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
_FILE_NAME = re.compile(r"# (Add to )?([\w-]+\.shed)\n")
_HEADER = re.compile(r'^game "[^"\n]*"(.*)\n', re.MULTILINE)
_EXTENDS_A_FILE = re.compile(r' extends "([^"\n]+)"')
_USES_A_FILE = re.compile(r'^use .*"', re.MULTILINE)
_FINDING = re.compile(r"\b(error|warning|note)\[([a-z-]+)\]")


def diagnostic_entries() -> dict[str, str]:
    """Each finding's code, and the address of its entry from the site's root."""
    return {
        code: f"diagnostics/{page.stem}/#{code}"
        for page in sorted((ROOT / "docs/diagnostics").glob("*.md"))
        for code in re.findall(r"(?m)^## ([a-z-]+)$", page.read_text(encoding="utf-8"))
    }


def as_one_file(text: str, earlier: dict[str, str]) -> str | None:
    """The playground holds one file, so a game that extends an earlier block takes in that block's text."""
    header = _HEADER.search(text)
    if header and (extends := _EXTENDS_A_FILE.match(header[1])):
        base = earlier.get(extends[1], "")
        if not (its_header := _HEADER.search(base)):
            return None
        opening = f"{text[: header.start(1)]}{its_header[1]}\n{base[its_header.end() :]}"
        text = f"{opening}\n# That was {extends[1]}, which the lines below change.\n{text[header.end() :]}"
        try:
            shedding.loads(text)
        except shedding.RulesError:
            return None  # It uses another file as well, or its point is that there are two.
    return None if _USES_A_FILE.search(text) else text


def _with_playground_links(markdown: str, root: str) -> str:
    earlier: dict[str, str] = {}

    def linked(block: re.Match[str]) -> str:
        own = textwrap.dedent(block[2])
        named = _FILE_NAME.match(own)
        text = as_one_file(f"{earlier[named[2]]}\n{own[named.end() :]}" if named and named[1] else own, earlier)
        if text is None:
            return block[0]
        if named:
            earlier[named[2]] = text
        code = base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")
        link = f'<a class="try-it" data-search-exclude href="{root}playground/#rules={code}">Open in the playground</a>'
        return f"{block[0]}\n\n{block[1]}{link}"

    return _RULE_FILE.sub(linked, markdown)


def _rulebook(game: str) -> str:
    """Its sections, without the title and the opening, which the page has for itself."""
    text = shedding.load(game).rulebook()
    return text[text.index("\n## ") :].strip()


def expanded(markdown: str, root: str) -> str:
    """`root` leads from the page to the site's root."""
    markdown = _INCLUDE.sub(lambda found: f"```text\n{(ROOT / found[1]).read_text(encoding='utf-8')}```", markdown)
    markdown = _RULEBOOK.sub(lambda found: _rulebook(found[1]), markdown)
    return _TESTED_FENCE.sub(r"\1", _with_playground_links(markdown, root))


def _root_from(page: Any) -> str:
    return "../" * str(page.url).count("/")


def on_config(config: Any) -> None:
    config.extra["diagnostic_entries"] = diagnostic_entries()


def on_page_markdown(markdown: str, page: Any, **_: object) -> str:
    return expanded(markdown, _root_from(page))


def on_page_content(html: str, page: Any, config: Any, **_: object) -> str:
    """Wherever a finding is shown, its code leads to its entry."""
    entries = config.extra["diagnostic_entries"]

    def linked(found: re.Match[str]) -> str:
        entry = entries.get(found[2])
        return f'{found[1]}[<a href="{_root_from(page)}{entry}">{found[2]}</a>]' if entry else found[0]

    return _FINDING.sub(linked, html)


def on_post_build(config: Any) -> None:
    """The search knows each entry as its finding is printed, so that `error[clash]` leads there first."""
    path = Path(config.site_dir, "search/search_index.json")
    index = json.loads(path.read_bytes())
    entries = set(config.extra["diagnostic_entries"].values())
    for section in index["docs"]:
        if section["location"] in entries:
            severity = re.match(r"<p>(Warning|Note)\b", section["text"])
            section["title"] = f"{severity[1].lower() if severity else 'error'}[{section['title']}]"
            section["boost"] = 2
    path.write_text(json.dumps(index), encoding="utf-8")
