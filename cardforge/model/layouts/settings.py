"""Reads the text of each of a box's keys: lengths, colours, lines and words from a list."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from cardforge.model import colors, limits, sizes
from cardforge.model.colors import Rgb
from cardforge.model.layouts import lengths
from cardforge.model.layouts.values import SettingError, refuse_thousands
from cardforge.model.look import SHAPES
from cardforge.model.wording import suggestion

_FARTHEST = 40 * sizes.INCH
_DECIMAL = re.compile(r"[-+]?(?:\d{1,9}(?:[.,]\d*)?|\.\d+)", re.ASCII)
_WIDTH_OF_LINE = re.compile(r"(?<!\S)[\d.,/]+ ?(?:mm|cm|in|pt)(?!\S)")
_STYLE_OF_LINE = re.compile(r"\b(?:solid|(dashed|dotted))\b")
#: Three digits may be a colour.
_BARE_WIDTH = re.compile(r"(?<!\S)(?:\d\d?|\d*[.,]\d+|\d+px)(?:px)?(?!\S)")
_RGB = re.compile(r"rgb\( *(\d{1,3})[, ]+(\d{1,3})[, ]+(\d{1,3}) *\)", re.ASCII)
_TRUTHS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Paint(NamedTuple):
    color: Rgb
    opacity: float = 1


class Stroke(NamedTuple):
    width: float
    color: Rgb
    #: `dashed`, `dotted`, or empty for a solid line.
    style: str = ""


@lru_cache(maxsize=8192)
def read_setting(key: str, text: str, card: sizes.Size) -> Any:
    """Raises SettingError."""
    text = text if key == "text" else text.strip()
    whole = card.width if key in ("x", "width") else card.height if key in ("y", "height") else min(card)
    if key in ("x", "y"):
        return _length(text, whole)
    if key == "padding":
        return _padding(text, whole)
    if key in _LENGTHS:
        value = _length(f"{text}pt" if "size" in key and _DECIMAL.fullmatch(text) else text, whole)
        return _within(text, value, *_LENGTHS[key], "pt" if "size" in key else "")
    return _READERS.get(key, str)(text)


def _refuse(text: str, remedy: str) -> SettingError:
    return SettingError(f'cannot be "{" ".join(text.split())[:60]}"', remedy)


def _length(text: str, whole: float) -> float:
    refuse_thousands(text)
    try:
        total = lengths.points(text, whole)
    except ValueError:
        remedy = "write a length with its unit, such as 5mm, 0.25in, 10pt, 50% or 100% - 8mm"
        raise _refuse(text, remedy) from None
    if not abs(total) <= _FARTHEST:
        raise _refuse(text, "keep it within a metre")
    return round(total, 6)


def _padding(text: str, whole: float) -> tuple[float, float]:
    """At the top and foot, and at the sides."""
    parts = re.split(r"(?:(?<=[a-z%])|(?<=^0))\s+(?=[\d.])", text, maxsplit=1)
    down, across = (_within(text, _length(part, whole), 0, _FARTHEST) for part in (parts[0], parts[-1]))
    return down, across


def _within(text: str, value: float, low: float, high: float, unit: str = "") -> float:
    if not low <= value <= high:
        between = f"keep it between {low:g}{unit} and {high:g}{unit}"
        raise _refuse(text, between if high < _FARTHEST else "it comes to less than nothing: make it larger")
    return value


def _number(text: str, low: float, high: float, ending: str = "") -> float:
    digits = re.sub(rf"\s*(?:{ending})$", "", text)
    if not _DECIMAL.fullmatch(digits):
        raise _refuse(text, f"write a number from {low:g} to {high:g}")
    return _within(text, float(digits.replace(",", ".")), low, high)


def _share(text: str) -> float:
    return _number(text, 0, 100, "%") / 100 if text.endswith("%") else _number(text, 0, 1)


def _repeat(text: str) -> int:
    if not re.fullmatch(r"\d{1,9}(?:\.0+)?", text, re.ASCII):
        raise _refuse(text, 'give a whole number, or a column of them, as in "{{ health }}"')
    if float(text) > limits.REPEATS:
        problem = f"is {text}, which passes the limit of {limits.REPEATS} repeats"
        raise SettingError(problem, "print the number as text beside one icon", "limit")
    return int(float(text))


def _color(text: str) -> Rgb:
    if (found := _RGB.fullmatch(text.lower())) and max(parts := list(map(int, found.groups()))) < 256:
        return parts[0] / 255, parts[1] / 255, parts[2] / 255
    try:
        return colors.rgb(text)
    except ValueError as problem:
        raise _refuse(text, "use " + str(problem).rpartition('" is not ')[2]) from None


def _fill(text: str) -> tuple[Paint, ...]:
    """One colour, or the top's and the foot's. An end that is transparent has the other's colour."""
    if len(colours := re.split(r"\sto\s", text)) > 2:
        raise _refuse(text, "a fade has two colours, from top to foot; for left to right, add rotate: -90")
    ends = list(map(_paint, colours))
    seen = next(filter(None, ends), None)
    return tuple(end or Paint(seen.color, 0) for end in ends) if seen else ()


def _paint(text: str) -> Paint | None:
    text = text.strip()
    if text.lower() in ("none", "transparent"):
        return None
    if found := re.fullmatch(r"(#[0-9a-f]{6})([0-9a-f]{2})", text, re.IGNORECASE):
        return Paint(_color(found[1]), round(int(found[2], 16) / 255, 2))
    color, _, share = text.rpartition(" ")
    return Paint(_color(color), _share(share)) if color and share.endswith("%") else Paint(_color(text))


def _stroke(text: str) -> Stroke | None:
    """A width, a style and a colour, or some of them, in any order."""
    if text.lower() in ("", "none", "0", "false", "no"):
        return None
    if _BARE_WIDTH.search(_WIDTH_OF_LINE.sub("", text, count=1)):
        raise _refuse(text, "give one width in pt, mm or in, as in 0.5pt black")
    width, style = _WIDTH_OF_LINE.search(text), _STYLE_OF_LINE.search(text.lower())
    color = _STYLE_OF_LINE.sub("", _WIDTH_OF_LINE.sub("", text, count=1).lower()).strip()
    return Stroke(
        _length(width[0], 0) if width else 0.5,
        _color(color) if color else (0.0, 0.0, 0.0),
        (style[1] or "") if style else "",
    )


def _focus(text: str) -> tuple[float, float]:
    parts = re.split(r"[,;\s]+", text.lower())
    if set(parts) <= {"left", "right", "top", "bottom", "center", "centre", "middle"}:
        across, down = (("right" in parts) - ("left" in parts), ("bottom" in parts) - ("top" in parts))
        return (across + 1) / 2, (down + 1) / 2
    if len(parts) != 2:
        raise _refuse(
            text, "give two numbers from 0 to 1, across and down, as in 0.5 0.2, or a side such as top"
        )
    return _share(parts[0]), _share(parts[1])


def _one_of(choices: tuple[str, ...], others: Mapping[str, str], text: str) -> str:
    if (word := others.get(text.lower(), text.lower())) not in choices:
        raise _refuse(text, suggestion(text[:80], choices))
    return word


def _truth(text: str) -> bool:
    if text.lower() not in _TRUTHS:
        raise _refuse(text, "write true or false")
    return _TRUTHS[text.lower()]


_LENGTHS = {
    **dict.fromkeys(("width", "height", "radius", "gap"), (0.0, _FARTHEST)),
    **dict.fromkeys(("size", "min_size"), (1.0, 600.0)),
    "letter_spacing": (-20.0, 100.0),
}
_OTHER_SHAPES = {
    **dict.fromkeys(("rect", "square", "box"), "rectangle"),
    **dict.fromkeys(("ellipse", "oval", "round"), "circle"),
    "hex": "hexagon",
}
_READERS: dict[str, Callable[[str], Any]] = {
    "shape": partial(_one_of, SHAPES, _OTHER_SHAPES),
    "repeat": _repeat,
    "rotate": lambda text: _number(text, -360, 360, "deg|degrees|°"),
    "opacity": _share,
    "bleed": _truth,
    "fill": _fill,
    "border": _stroke,
    "outline": _stroke,
    "color": _color,
    "bold": _truth,
    "italic": _truth,
    "align": partial(
        _one_of, ("left", "center", "right", "justify"), {"centre": "center", "middle": "center"}
    ),
    "valign": partial(_one_of, ("top", "middle", "bottom"), {"centre": "middle", "center": "middle"}),
    "line_height": lambda text: _number(text, 0.5, 4),
    "fit": partial(_one_of, ("cover", "fit", "stretch"), {"contain": "fit", "full": "cover"}),
    "focus": _focus,
    "image": lambda text: text.replace("\\", "/"),
    "font": lambda text: text.lower() if text.lower() in ("title", "text") else text.replace("\\", "/"),
}
