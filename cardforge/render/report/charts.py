"""Charts with two axes, drawn as SVG whose text stays text."""

import io
import re
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from cardforge.model.results import Ranking, Series
from cardforge.model.wording import capital

INK, MUTED, GRID, PLAIN, ALARM = "#22272e", "#586170", "#e6e8ec", "#24708c", "#c2410c"
#: In inches: narrow enough that on a phone 360 pixels wide its text is 13 pixels high.
WIDTH = 4.2

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "cardforge",
    "text.parse_math": False,
    "font.size": 13,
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
        (left / WIDTH, 0.62 / height, 1 - (left + right) / WIDTH, 1 - 0.72 / height)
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


def draw_strengths(ranking: Ranking) -> str:
    """Each card's strength against its number. Only the cards that stand out have room for a name."""
    cards = [card for card in ranking.cards if card.number is not None]
    xs, scale = [card.number or 0 for card in cards], 1 if ranking.cards[0].score else 100
    ys, lows, highs = (
        [scale * getattr(card.strength, end) for card in cards] for end in ("value", "low", "high")
    )
    colours = [ALARM if card.warned else MUTED if card.mark else PLAIN for card in cards]
    with _styled():
        figure, axes = _axes(3.3, 0.8, 0.2)
        axes.axhline(0, color=MUTED, linewidth=1, linestyle=(0, (3, 3)))
        axes.vlines(xs, lows, highs, colours, linewidth=1.5, alpha=0.5)
        axes.scatter(xs, ys, 30, colours, zorder=3, clip_on=False)
        axes.margins(0.06, 0.2)
        named: list[float] = []
        for at in dict.fromkeys([*(at for at, card in enumerate(cards) if card.warned), 0, len(cards) - 1]):
            if all(abs(ys[at] - y) > (max(highs) - min(lows)) / 8 for y in named):
                named.append(ys[at])
                left = xs[at] > (min(xs) + max(xs)) / 2
                name = textwrap.shorten(cards[at].name, 24, placeholder="…")
                above = at < len(cards) / 2
                offset: dict[str, Any] = {"xytext": (0, 6 if above else -7), "textcoords": "offset points"}
                axes.annotate(
                    name,
                    (xs[at], ys[at]),
                    ha="right" if left else "left",
                    va="bottom" if above else "top",
                    **offset,
                )
        unit = capital(ranking.score_name) if scale == 1 else "Points of wins"
        axes.set(xlabel=ranking.number_name, ylabel=unit)
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.tick_params(axis="y", colors=MUTED)
        axes.grid(axis="y")
        return _svg(figure)


def draw_series(chart: Series) -> str:
    """The x axis is a share."""
    with _styled():
        figure, axes = _axes(2.8, 0.8, 0.3)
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
