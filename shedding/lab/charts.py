"""A section's figures as a bar chart with its intervals."""

import io
import warnings
from collections.abc import Mapping, Sequence
from importlib import import_module

from shedding.lab.estimates import Estimate
from shedding.lab.extras import required
from shedding.model.text import printable

_COLOURS = ("#3b73b9", "#e08a2e")
_LONGEST_LABEL = 28
# Labels come from rule files, so `$` must not start a formula. The browser draws them, since it has more fonts.
_STYLE = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "shedding",
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def bar_chart(
    labels: Sequence[str], series: Mapping[str, Sequence[Estimate | None]], shares: bool, even: float | None
) -> bytes:
    """SVG. A dashed line at `even` marks the value that means no advantage."""
    with required("report").rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        height = 0.55 + len(labels) * (0.12 + 0.14 * len(series)) + (0.25 if len(series) > 1 else 0)
        figure = import_module("matplotlib.figure").Figure(figsize=(5.2, height), layout="constrained")
        axes, thickness = figure.subplots(), 0.76 / len(series)
        for index, (name, found) in enumerate(series.items()):
            shift = (index - (len(series) - 1) / 2) * thickness
            bars = [(row + shift, each) for row, each in enumerate(found) if each]
            rows, values = [row for row, _ in bars], [each.value for _, each in bars]
            axes.barh(rows, values, thickness, color=_COLOURS[index], label=name if bars else None)
            for row, each in bars:
                if each.low is not None and each.high is not None:
                    axes.plot([each.low, each.high], [row, row], color="#1c2430", linewidth=1, marker="|", markersize=5)
        axes.set_yticks(range(len(labels)), [_short(label) for label in labels])
        axes.set_ylim(len(labels) - 0.5, -0.5)
        axes.set_xlim(left=0)
        axes.locator_params(axis="x", nbins=5)
        if shares:
            axes.xaxis.set_major_formatter(import_module("matplotlib.ticker").PercentFormatter(1))
        if even is not None:
            axes.axvline(even, color="#667085", linestyle="--", linewidth=1)
        if len(series) > 1:
            figure.legend(loc="outside upper right", ncols=2, frameon=False, borderpad=0)
        picture = io.BytesIO()
        figure.savefig(picture, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    return picture.getvalue()


def _short(label: str) -> str:
    label = "".join(filter(str.isprintable, printable(label)))
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
