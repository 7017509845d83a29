"""Estimates and their intervals, drawn as SVG whose text stays text."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from cardforge.model.results import Bars, Interval, Series

INK, MUTED, GRID, PLAIN, ALARM, BAND = "#22272e", "#667080", "#e6e8ec", "#24708c", "#c2410c", "#e7f3ea"
#: In inches: narrow enough for a phone to show it at nearly its own size.
WIDTH, ROW = 4.6, 0.27
_LONGEST_LABEL = 26

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "cardforge",
    "text.parse_math": False,
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": GRID,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "xtick.color": MUTED,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
}


@contextmanager
def _styled() -> Iterator[None]:
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        # The browser draws the text, so a glyph that matplotlib's own font lacks does not matter.
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        yield


def _axes(height: float, left: float, right: float) -> tuple[Figure, Axes]:
    """The margins are set by hand, which is several times faster than a layout engine."""
    figure = Figure(figsize=(WIDTH, height))
    return figure, figure.add_axes(
        (left / WIDTH, 0.5 / height, 1 - (left + right) / WIDTH, 1 - 0.58 / height)
    )


def _svg(figure: Figure) -> str:
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    svg = text.getvalue()
    # Ids would repeat between the charts of one page, and the page's own CSS chooses the font.
    svg = re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :])
    return re.sub(
        r"<style.*?</style>", "", re.sub(r' xmlns(:xlink)?="[^"]*"', "", svg, count=2), flags=re.DOTALL
    )


def figure_of(interval: Interval, shares: bool) -> str:
    return f"{interval.value:.0%}" if shares else f"{interval.value:.1f}"


def draw_bars(chart: Bars, rows: Sequence[tuple[str, Interval]]) -> str:
    labels = [name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…" for name, _ in rows]
    with _styled():
        figure, axes = _axes(0.7 + ROW * len(rows), 0.2 + 0.074 * max(map(len, labels)), 0.55)
        places, values = range(len(rows)), [interval.value for _, interval in rows]
        colours = [ALARM if _alarming(chart, interval) else PLAIN for _, interval in rows]
        if chart.fair is None:
            axes.barh(places, values, 0.62, color=PLAIN, alpha=0.3, linewidth=0)
        else:
            if chart.tolerance:
                axes.axvspan(chart.fair - chart.tolerance, chart.fair + chart.tolerance, color=BAND, zorder=0)
            axes.axvline(chart.fair, color=MUTED, linewidth=1, linestyle=(0, (3, 3)))
        axes.hlines(places, [i.low for _, i in rows], [i.high for _, i in rows], colours, linewidth=2)
        axes.scatter(values, places, 26, colours, zorder=3, clip_on=False)
        for place, label, (_, interval) in zip(places, labels, rows, strict=True):
            beside = axes.get_yaxis_transform()
            axes.text(-0.025, place, label, transform=beside, ha="right", va="center")
            axes.text(
                1.03, place, figure_of(interval, chart.shares), transform=beside, va="center", weight="bold"
            )
        low, high = axes.get_xlim()
        axes.set(ylim=(len(rows) - 0.4, -0.6), yticks=[], xlabel=chart.axis)
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        if chart.shares:
            axes.set_xlim(max(0.0, low), min(1.0, high))
            axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="x")
        return _svg(figure)


def _alarming(chart: Bars, interval: Interval) -> bool:
    if chart.fair is None or chart.tolerance is None:
        return False
    return interval.beyond(chart.fair, chart.tolerance)


def draw_series(chart: Series) -> str:
    """The x axis is a share."""
    with _styled():
        figure, axes = _axes(2.5, 0.65, 0.25)
        for (label, points), colour in zip(
            chart.lines, (PLAIN, MUTED, ALARM) * len(chart.lines), strict=False
        ):
            xs = [x for x, _ in points]
            axes.fill_between(
                xs, [i.low for _, i in points], [i.high for _, i in points], color=colour, alpha=0.2, lw=0
            )
            axes.plot(xs, [i.value for _, i in points], color=colour, linewidth=2, label=label)
        axes.set(xlabel=chart.x_axis, ylabel=chart.y_axis)
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[2.5, 5, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        if chart.shares:
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.tick_params(axis="y", colors=MUTED)
        axes.grid(axis="y")
        axes.legend(frameon=False)
        return _svg(figure)
