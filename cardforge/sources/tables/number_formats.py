"""A workbook's numbers, with the digits that its cells show.

Currency signs, units and separators are left out, so that a cost stays a number.
"""

import math
import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|general|.', re.IGNORECASE | re.DOTALL)
_DIGITS = re.compile(r"((?:[#0?]+,)*[#0?]*)(?:\.([#0?]*))?")
_WIDE = Context(prec=700, rounding=ROUND_HALF_UP)


@dataclass(frozen=True)
class _Format:
    #: The most decimals shown, or None for all that are stored.
    most: int | None = None
    least: int = 0
    width: int = 0
    percent: bool = False
    #: Whether the cell shows nothing but the digits.
    plain: bool = True


def by_pattern(value: float, pattern: str) -> tuple[str, bool]:
    """A number under an Excel format such as `0.0%`, and whether that is all that its cell shows."""
    form = _format(pattern[:255], (value > 0) - (value < 0))
    return _written(value, form), form.plain and not ("," in pattern and abs(value) >= 1000)


def by_text(value: float, text: str, percent: bool) -> tuple[str, bool]:
    """The same, for OpenDocument, which stores the text that a cell shows."""
    digits = re.sub(r"[^0-9]", "", text)
    tail = re.search(r"[.,]([0-9]{1,30})[^0-9]*$", text[-60:])
    for places in (len(tail[1]), 0) if tail else (0,):
        width = len(digits) - places if digits.startswith("0") else 0
        written = _written(value, _Format(places, places, width, percent))
        if digits in (bare := re.sub(r"[^0-9]", "", written), bare + "000" * (places == 3)):
            shown = "".join(text.split()).replace(",", ".").replace("−", "-")
            return written, shown in (written, f"{written}.000")
    written = _written(value, _Format(percent=percent))
    return written, text.lower() in ("", written)


def _written(value: float, form: _Format) -> str:
    sign = "%" * form.percent
    stored = f"{value * 100:.13g}" if form.percent else f"{value:.15g}"
    if form.most is None or not math.isfinite(float(stored)):
        return stored + sign
    rounded = Decimal(stored).quantize(Decimal(10) ** -form.most, context=_WIDE)
    whole, _, decimals = f"{rounded.copy_abs():f}".partition(".")
    decimals = decimals.rstrip("0").ljust(form.least, "0")
    # Read as text, 2.000 could be two thousand.
    point = f".{decimals}" if decimals and (decimals != "000" or form.percent) else ""
    return "-" * (rounded < 0) + whole.zfill(form.width) + point + sign


@lru_cache(maxsize=256)
def _format(pattern: str, sign: int) -> _Format:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(pattern):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    if any(re.match(r"\[[<>=]", token) for section in sections for token in section):
        return _Format(plain=False)
    index = {1: 0, -1: 1, 0: 2}[sign]
    tokens = sections[index if index < len(sections) else 0]
    # Padding, colours and locales show nothing, and a minus sign is read anyway.
    tokens = [t for t in tokens if not re.fullmatch(r'[_*].|\[(?!\$[^-]).*|\\? |" *"', t)]
    tokens = [t for t in tokens if sign >= 0 or t not in ("-", "\\-")]
    core = "".join(token for token in tokens if token in "#0?.,/Ee")
    percent = "%" in tokens
    plain = bool(tokens or not pattern) and all(t in "#0?.,%@" or t.lower() == "general" for t in tokens)
    found = _DIGITS.fullmatch(core)
    if not core or not found or found[1].endswith(","):
        return _Format(percent=percent, plain=plain and not core)
    decimals = found[2] or ""
    return _Format(len(decimals), decimals.count("0"), found[1].count("0"), percent, plain)
