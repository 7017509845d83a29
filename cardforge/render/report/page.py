"""The playtest report: one page that needs no other file."""

from collections.abc import Mapping, Sequence

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from cardforge.model.deck import Deck
from cardforge.model.findings import Example, Finding, grouped
from cardforge.model.results import Bars, DrawOdds, Ranking, Section, Series, Story
from cardforge.model.wording import capital, count, others_like, percent
from cardforge.render.color import oklch
from cardforge.render.report.bars import scale_for
from cardforge.render.theme import theme_of
from cardforge.system.bundled import TEMPLATES


def _svg(chart: Series | Ranking) -> Markup:
    # matplotlib is slow to import.
    from cardforge.render.report import charts

    return Markup(charts.draw_series(chart) if isinstance(chart, Series) else charts.draw_strengths(chart))


def _signed(value: float, scale: int = 1, digits: int = 1) -> str:
    text = f"{value * scale:+.{digits}f}"
    return text.replace("-", "−") if float(text) else text[1:]


def _headline(findings: Sequence[Finding], sections: Sequence[Section]) -> tuple[str, str]:
    """Whether the game works, and the mood of that."""
    moods = {answer.mood for section in sections for answer in section.review.answers}
    if warnings := sum(finding.severity != "note" for finding in findings):
        return f"It needs work: {count(warnings, 'warning')}.", "bad"
    if not sections:
        return "This deck was not played.", "plain"
    if any(finding.code in ("too-few-games", "bot-not-learnt") for finding in findings):
        return "No warnings, but these games are not enough to say that it works.", "unsure"
    if "bad" in moods:
        return "No warnings, but read the notes.", "unsure"
    return "It works, as far as bots can tell: no warnings.", "good"


def report_page(
    deck: Deck,
    findings: Sequence[Finding],
    sections: Sequence[Section],
    partial: bool,
    title: str = "",
    *,
    faces: Mapping[str, str] | None = None,
    stories: Mapping[Example, Story] | None = None,
    odds: DrawOdds | None = None,
) -> str:
    """It takes its colour, its thresholds and, without a `title`, its name from `deck`."""
    jinja = SandboxedEnvironment(
        loader=FileSystemLoader(TEMPLATES / "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    jinja.globals |= {"percent": percent, "capital": capital, "others_like": others_like, "signed": _signed}
    jinja.globals |= {"svg": _svg, "scale_for": scale_for, "is_bars": lambda chart: isinstance(chart, Bars)}
    headline, mood = _headline(findings, sections)
    return jinja.get_template("report.html").render(
        deck=deck,
        title=title or deck.name,
        kind="Tournament" if sections and all(section.matrix for section in sections) else "Playtest",
        colour=oklch(0.38, 0.09 * theme_of(deck).vividness, theme_of(deck).hue),
        groups=grouped(findings),
        headline=headline,
        mood=mood,
        sections=sections,
        leading=[section for section in sections if section.leading] or sections[:1],
        faces=faces or {},
        stories=stories or {},
        odds=odds,
        partial=partial,
    )
