"""A plain deck list: `3 Old Iroko`, `3x Old Iroko` or `Old Iroko x3`, with headings and comments."""

import re
from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher

from cardforge.model import limits
from cardforge.model.cards import folded
from cardforge.model.findings import Finding, Place, nearest, refusal
from cardforge.model.wording import count
from cardforge.sources.card_parser import limit_characters
from cardforge.sources.validation import quoted
from cardforge.sources.values import CONTROL, tidy

BULLET = re.compile(r"^(?:[•◦▪●‣·]\s*|[-*+–—]\s+|[0-9]{1,4}[.)]\s+)")

_COUNT = r"(?P<copies>-?[0-9]{1,12}(?:[.,][0-9]+)?)"
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"{_COUNT}[,;:]? (?P<name>.+)",
        rf"{_COUNT} ?[x×*] (?P<name>.+)",
        rf"[x×]{_COUNT} (?P<name>.+)",
        rf"(?P<name>.+?),? ?[x×*] ?{_COUNT}",
        rf"(?P<name>.+) \([x×]?{_COUNT}[x×]?\)",
        rf"(?P<name>.+?)(?: [-–]|[,;:])? {_COUNT}[x×]?",
        rf"{_COUNT}[x×,;](?P<name>.+)",
        rf"(?P<name>.+)[,;]{_COUNT}",
    )
]
_CLAIM = re.compile(
    r"deck(?: ?list)?:? ?\((\d{1,9})(?: total)?(?: cards)?\):?|total(?: cards)? ?[:=]? ?(\d{1,9})(?: cards)?"
    r"|(?:deck ?: ?)?(\d{1,9}) (?:total cards|cards(?: (?:in )?total)?|total)",
    re.IGNORECASE,
)
_HEADING = re.compile(r".*:|\[.*\]|[=*_-]{2,}.*|.* \(\d+(?: cards?)?\)", re.IGNORECASE)
_TITLE = re.compile(r"(?:#+ ?|// ?)?(?:title|name|deck(?: name)?) ?: ?(.*[^\W\d].*)", re.IGNORECASE)
_ASIDE = ("sideboard", "side board", "side deck", "maybeboard")
_SECTIONS = ("deck", "deck list", "decklist", "main", "main deck", "card", "other", *_ASIDE)


@dataclass
class DeckList:
    #: Each card's copies, and the first line that names it, by its folded name.
    copies: dict[str, int] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)
    title: str | None = None
    total: int | None = None
    total_place: Place | None = None
    findings: list[Finding] = field(default_factory=list)
    #: Copies of names that are no card's, which the claimed total still counts.
    strays: int = 0
    #: The same by name, without those that look like a slip for a card's.
    undefined: dict[str, int] = field(default_factory=dict)


def read_list(
    lines: Iterable[tuple[Place, str]],
    names: Collection[str],
    titles: Iterable[str],
    tagged: Container[str] = (),
    *,
    titled: bool = False,
) -> DeckList:
    """`names` settle what a line means, since a name may begin or end with a number.

    `titles` are words that head a section: the deck's name, types and kinds. `tagged` has the folded
    names that also say which deck, such as "wolf (jo)". A `titled` list may give itself a name.
    """
    listed = DeckList()
    known = {folded(name): name for name in names}
    singular = {folded(title) for title in (*titles, *_SECTIONS)}
    headings = {title + ending for title in singular for ending in ("", "s", "es", " cards")}
    first: tuple[Place, str] | None = None
    all_counted = True
    for place, given in lines:
        limit_characters(given, place)
        text = " ".join(tidy(given).split())
        line = BULLET.sub("", text)
        uncommented = re.split(r" (?:#|//)", line)[0]
        readings = [*_readings(text), *_readings(line), *_readings(uncommented)]
        match = next((it for it in readings if folded(it[0]) in known or folded(it[0]) in tagged), None)
        heading = "" if match else re.sub(r"\b\d+( cards?)?|[^\w ]|_", "", folded(uncommented)).strip()
        if titled and heading in _ASIDE:
            message = f"Any cards under {quoted(line)} are counted, played and printed with the rest."
            remedy = 'to leave them out, start each of their lines with "#"'
            listed.findings.append(Finding("warning", "sideboard", message, remedy, place))
        if match:
            _count(listed, known.get(folded(match[0]), match[0]), match[1], place)
            all_counted &= match[0] not in (text, line, uncommented)
        elif claim := _CLAIM.fullmatch(uncommented.strip("#/ ")):
            listed.total, listed.total_place = int(claim[claim.lastindex or 0]), place
        elif titled and not listed.title and (title := _TITLE.fullmatch(text)):
            listed.title = CONTROL.sub("?", title[1])
        elif line and not line.startswith(("#", "//")):
            first = first or (place, "" if listed.copies or line != text else uncommented)
            _stray(listed, uncommented, known, headings, line != text, place)
        if len(listed.findings) > limits.DESIGNS:
            message = f"This list passes the limit of {limits.DESIGNS:,} designs."
            raise refusal("limit", message, "check that it is a deck list", place)
    if titled and first and not listed.title:
        _take_title(listed, *first, known, headings, all_counted)
    return listed


def _take_title(
    listed: DeckList, place: Place, line: str, known: dict[str, str], headings: set[str], all_counted: bool
) -> None:
    """A first line with no count is the title, unless it may be a card: a name alone is one copy."""
    said = [finding for finding in listed.findings if finding.place == place]
    if not line or _HEADING.fullmatch(line) or folded(line) in headings:
        return
    if all_counted and len(_readings(line)) == 1 and not nearest(line, known.values(), 0.85):
        listed.title = CONTROL.sub("?", line)
        listed.strays -= listed.undefined.pop(line, 0)
        listed.findings = [finding for finding in listed.findings if finding not in said]
    elif said and not line[0].isdigit() and not said[0].help.endswith("?"):
        remedy = f'{said[0].help}; if it is the title, write "Name: {line[:80]}"'
        listed.findings[listed.findings.index(said[0])] = replace(said[0], help=remedy)


def _readings(line: str) -> list[tuple[str, str]]:
    counted = (form.fullmatch(line) for form in _FORMS if len(line) < 300)
    return [(line, "1"), *((found["name"], found["copies"]) for found in counted if found)]


def _count(listed: DeckList, name: str, written: str, place: Place) -> None:
    key = folded(name)
    whole = re.fullmatch(r"([0-9]+)(?:[.,]00?)?", written)
    if not whole:
        message = f"{name} cannot have {quoted(written)} copies."
        listed.findings.append(Finding("error", "bad-value", message, "write a whole number", place, name))
        return
    if key in listed.copies:
        message = f"{name} is also on line {listed.places[key].line}. The copies are added together."
        listed.findings.append(Finding("note", "duplicate-name", message, "join the lines", place, name))
    listed.copies[key] = listed.copies.get(key, 0) + int(whole[1])
    listed.places.setdefault(key, place)
    if listed.copies[key] > limits.COPIES:
        message = f"{name} passes the limit of {limits.COPIES:,} copies of a card."
        raise refusal("limit", message, "lower its count", place, name)
    if int(whole[1]) > limits.CARDS // limits.DESIGNS and sum(listed.copies.values()) > limits.CARDS:
        raise refusal("limit", f"This list passes the limit of {limits.CARDS:,} cards.", "split it", place)


def _stray(
    listed: DeckList, line: str, known: dict[str, str], headings: set[str], bulleted: bool, place: Place
) -> None:
    readings = _readings(line)
    if any(folded(name).strip("[]=*_-: ") in headings for name, _ in readings):
        return
    tried = reversed(readings) if len(listed.findings) < 50 else ()
    near = [(name, copies, close) for name, copies in tried if (close := nearest(name, known.values()))]
    closest = max(
        near, key=lambda it: SequenceMatcher(None, folded(it[0]), folded(it[2])).ratio(), default=None
    )
    if (
        _HEADING.fullmatch(line)
        and not line[0].isdigit()
        and not (closest and nearest(closest[0], [closest[2]], 0.8))
    ):
        return
    if not closest and len(readings) == 1 and not bulleted:
        message = f"{quoted(line)} has no count and is no card's name, so it was read as a heading."
        remedy = 'end a heading with ":", or start it with "#"'
        listed.findings.append(Finding("warning", "row-skipped", message, remedy, place))
        return
    name, copies, close = closest or (*min(readings, key=lambda reading: len(reading[0])), None)
    listed.strays += int(copies) if copies.isdecimal() else 0
    # Wolf 2 is near Wolf 1, but is no slip for it.
    slip = close and nearest(name, [close], 0.85) and re.findall(r"\d+", name) == re.findall(r"\d+", close)
    if copies.isdecimal() and not slip:
        listed.undefined[name] = min(listed.undefined.get(name, 0) + int(copies), limits.COPIES)
    remedy = f'did you mean "{close}"?' if close else f"use one of the deck's {count(len(known), 'name')}"
    if close and close.rstrip("0123456789 ") == name.rstrip("0123456789 ") != name:
        remedy = "its series has no such number; if the card was renamed, cardforge show lists the names"
    message = f"There is no card named {quoted(name)}."
    listed.findings.append(
        Finding("error", "unknown-card", message, remedy if known else "define it", place, name)
    )
