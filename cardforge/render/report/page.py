"""The playtest report: one page that needs no other file."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.results import Bars, Section, Series, Table
from cardforge.model.wording import count, percent
from cardforge.render.color import oklch
from cardforge.render.theme import theme_of
from cardforge.system.bundled import TEMPLATES

#: A chart with more rows shows its two ends, and the rest in a table.
MOST_ROWS = 12


@dataclass(frozen=True)
class DrawnChart:
    title: str
    svg: Markup
    note: str
    #: Every row, when the chart shows only some.
    whole: Table | None = None


def _draw(chart: Bars | Series) -> DrawnChart:
    from cardforge.render.report import charts

    if isinstance(chart, Series):
        return DrawnChart(chart.title, Markup(charts.draw_series(chart)), chart.note)
    rows, half = chart.rows, MOST_ROWS // 2
    if len(rows) <= MOST_ROWS:
        return DrawnChart(chart.title, Markup(charts.draw_bars(chart, rows)), chart.note)
    spelt = "{:.0%}" if chart.shares else "{:.1f}"
    cells = tuple((name, *map(spelt.format, (i.value, i.low, i.high))) for name, i in rows)
    note = f"The {half} highest and {half} lowest of {len(rows)}. {chart.note}"
    svg = charts.draw_bars(chart, (*rows[:half], *rows[-half:]))
    return DrawnChart(chart.title, Markup(svg), note, Table("", ("", "Measured", "Low", "High"), cells))


def report_page(
    deck: Deck, findings: Sequence[Finding], sections: Sequence[Section], partial: bool, title: str = ""
) -> str:
    """It takes its colour, its thresholds and, without a `title`, its name from `deck`."""
    jinja = SandboxedEnvironment(
        loader=FileSystemLoader(TEMPLATES / "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    severities = Counter(finding.severity for finding in findings)
    return jinja.get_template("report.html").render(
        deck=deck,
        title=title or deck.name,
        kind="Tournament" if sections and all(section.matrix for section in sections) else "Playtest",
        percent=percent,
        colour=oklch(0.38, 0.09 * theme_of(deck).vividness, theme_of(deck).hue),
        warnings=[finding for finding in findings if finding.severity != "note"],
        notes=[finding for finding in findings if finding.severity == "note"],
        headline=count(severities["warning"], "warning") if severities["warning"] else "No warnings",
        sections=[
            (section, [_draw(c) for c in section.review.charts if isinstance(c, Series) or c.rows])
            for section in sections
        ],
        partial=partial,
    )
