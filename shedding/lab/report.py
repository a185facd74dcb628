"""A result as one HTML page that loads nothing else."""

import base64
import html
from collections.abc import Iterator

from shedding.lab import wording
from shedding.lab.charts import bar_chart
from shedding.lab.estimates import Estimate
from shedding.lab.outcomes import Compared, Simulated
from shedding.lab.wording import Grid, Outcome
from shedding.model.text import printable

OPENING = '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<meta name="generator" content="shedding">\n'
_HEAD = """<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 76rem;
  margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.6rem; margin-bottom: .3rem }
h2 { font-size: 1.1rem; margin: 0 }
section { border-top: 1px solid #dde1e7; padding: 1rem 0 }
.caption { color: #566074; margin: .1rem 0 .6rem }
.note { background: #fff4d6; padding: .5rem .8rem }
.pair { display: flex; flex-wrap: wrap; gap: 1rem 2rem; align-items: flex-start; justify-content: space-between }
.numbers { flex: 1 1 30rem; overflow-x: auto }
img { max-width: 100% }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .55rem; text-align: right }
td { white-space: nowrap }
tbody th { text-align: left; font-weight: inherit; min-width: 7rem }
tbody tr { border-top: 1px solid #eef0f3 }
.marked { background: #fff4d6 }
pre { background: #f5f6f8; padding: .5rem; overflow-x: auto }
</style>
"""


def page(*outcomes: Outcome) -> str:
    """Several are of the same rules, with different numbers of players."""
    title = _text(wording.title(outcomes[0]))
    body = [f"<title>{title}</title>", f"<h1>{title}</h1>"]
    if len(outcomes) > 1:
        table = wording.overview(outcomes)
        body += [f"<section><h2>{table.title}</h2>", _caption(table.caption), *_table(table), "</section>"]
    for outcome in outcomes:
        body += [f"<h1>{outcome.players} players</h1>"] if len(outcomes) > 1 else []
        body += _results(outcome)
    return OPENING + _HEAD + "\n".join(body) + "\n</html>\n"


def _results(outcome: Outcome) -> list[str]:
    body = [_caption(wording.setting(outcome))]
    body += [f'<p class="note">{_text(note)}</p>' for note in outcome.notes]
    if isinstance(outcome, Compared):
        body += _findings(outcome)
    for table in wording.tables(outcome):
        body += [f"<section><h2>{_text(table.title)}</h2>", _caption(table.caption), '<div class="pair">']
        body += [*_table(table), _chart(outcome, table), "</div></section>"]
    return body


def _text(words: str) -> str:
    return html.escape(printable(words))


def _caption(words: str) -> str:
    return f'<p class="caption">{_text(words)}</p>'


def _findings(comparison: Compared) -> Iterator[str]:
    yield "<section><h2>How the second rules differ</h2><ul>"
    for change in comparison.rule_changes:
        if lines := "\n".join(map(_text, wording.changed_lines(change))):
            yield f"<li><details><summary>{_text(change.text)}</summary><pre>{lines}</pre></details></li>"
        else:
            yield f"<li>{_text(change.text)}</li>"
    if not comparison.rule_changes:
        yield f"<li>{wording.SAME_RULES}</li>"
    sentence, effects = wording.verdict(comparison)
    yield f"</ul></section><section><h2>What that does to play</h2>{_caption(sentence)}<ul>"
    yield from (f"<li>{_text(effect)}</li>" for effect in effects)
    key = _caption("The tables mark these with *.") if effects else ""
    yield f"</ul>{key}</section>"


def _table(table: Grid) -> Iterator[str]:
    heads = "".join(f'<th scope="col">{_text(head)}</th>' for head in table.heads)
    yield f'<div class="numbers"><table><thead><tr>{heads}</tr></thead><tbody>'
    for (label, *cells), marked in table.rows:
        opening = '<tr class="marked">' if marked else "<tr>"
        yield f'{opening}<th scope="row">{_text(label)}</th>{"".join(f"<td>{_text(cell)}</td>" for cell in cells)}</tr>'
    yield "</tbody></table></div>"


def _chart(outcome: Outcome, table: Grid) -> str:
    figures = outcome.figures[table.section]
    units = {each.unit for each in figures.values()}
    if len(units) > 1:
        return ""
    series: dict[str, list[Estimate | None]]
    if isinstance(outcome, Simulated):
        series = {"": list(outcome.figures[table.section].values())}
    else:
        effects = outcome.figures[table.section].values()
        series = {"First": [each.first for each in effects], "Second": [each.second for each in effects]}
    picture = bar_chart(list(figures), series, units == {"share"}, 0.5 if table.section == "skill" else None)
    source = "data:image/svg+xml;base64," + base64.b64encode(picture).decode()
    return f'<img alt="{_text(table.title)}, as a bar chart" src="{source}">'
