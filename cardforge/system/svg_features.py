"""What an SVG may hold that WeasyPrint draws wrongly, and what resvg cannot draw either."""

import re
from collections import defaultdict
from collections.abc import Iterator
from xml.etree.ElementTree import Element, tostring

from cardforge.system.pictures import ArtError

#: Each property, and how the values start that WeasyPrint gets wrong.
_PROPERTIES = {
    "filter": r"(?!none)\w",
    "mix-blend-mode": r"(?!normal)\w",
    "mask-type": "alpha",
    "paint-order": r"(?:markers\s+)?stroke",
    "writing-mode": "tb|vertical",
    "text-decoration": "underline|overline|line-through",
    "font": r"\w",
    "systemLanguage": r"\w",
}
_EFFECT = re.compile(
    r"(?<![\w-])(?:"
    + "|".join(rf"""({name})\s*[:=]\s*+["']?+(?:{start})""" for name, start in _PROPERTIES.items())
    + ")"
)
_EVEN_ODD = re.compile(r"""clip-rule\s*[:=]\s*["']?evenodd""")
#: Scripts that come out wrong when set one letter at a time, from Hebrew and Arabic to Khmer.
_SHAPED = re.compile("[\u0590-\u109f\u1780-\u17ff]")
_DARK_MODE = re.compile(r"@media[^{@]{0,200}\bdark\b[^{@]{0,200}\{(?:[^{}@]*+\{[^{}]*+\})*+")
_DEFINITION = re.compile(r"(?<![\w-])(--[\w-]++)\s*:([^;}]*)")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]++)\s*(?:,((?:[^()]|(?<!var)\([^()]{0,200}\)){0,200}))?\)")
_MOST_VARIABLE_LEVELS = 5
_MOST_VARIABLE_CHARACTERS = 5_000_000


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def effects_in(root: Element) -> tuple[str, ...]:
    """What only resvg draws properly, by the name that the file has for it where there is one."""
    text = tostring(root, encoding="unicode")
    effects = [found[found.lastindex or 0] for found in _EFFECT.finditer(text)]
    if any(_words_in(root, "textPath")):
        effects.append("textPath")
    if any(_SHAPED.search(words) for words in _words_in(root, "text")):
        effects.append("joined or right-to-left letters")
    for clip in _topmost(root, "clipPath"):
        if _EVEN_ODD.search(tostring(clip, encoding="unicode")) or any(_words_in(clip, "text")):
            effects.append("clipPath")
    return tuple(dict.fromkeys(effects))


def has_words(root: Element) -> bool:
    return any(_words_in(root, "text"))


def make_drawable(root: Element) -> bool:
    """Rewrite what neither renderer knows, or refuse it. It tells whether anything was rewritten."""
    return _drop_text_boxes(root) | _fill_variables(root)


def _topmost(parent: Element, tag: str) -> Iterator[Element]:
    waiting = [parent]
    while waiting:
        if tag_of(element := waiting.pop()) == tag:
            yield element
        else:
            waiting += element


def _words_in(parent: Element, tag: str) -> Iterator[str]:
    return ("".join(element.itertext()).strip() for element in _topmost(parent, tag))


def _drop_text_boxes(root: Element) -> bool:
    """Inkscape leaves empty boxes of flowed text behind, which WeasyPrint paints black."""
    if any(_words_in(root, "flowRoot")):
        remedy = "in Inkscape, choose Text > Convert to Text; or export it as PNG"
        raise ArtError("bad-art", "has flowed text, which cannot be drawn", remedy)
    dropped = False
    waiting = [root]
    while waiting:
        parent = waiting.pop()
        # In a switch, what follows stands in for it.
        unreplaced = parent[-1:] if tag_of(parent) == "switch" else parent
        if any(tag_of(box) == "foreignObject" and "".join(box.itertext()).strip() for box in unreplaced):
            problem = "has words in HTML (a foreignObject), which cannot be drawn"
            raise ArtError("bad-art", problem, "export it as PNG")
        if len(kept := [child for child in parent if tag_of(child) != "flowRoot"]) < len(parent):
            parent[:], dropped = kept, True
        waiting += (child for child in kept if tag_of(child) != "foreignObject")
    return dropped


def _fill_variables(root: Element) -> bool:
    """Both renderers paint var(--ink) black."""
    sheets = [element for element in root.iter() if tag_of(element) == "style" and element.text]
    styles = [_DARK_MODE.sub("", sheet.text or "") for sheet in sheets]
    defined: dict[str, set[str]] = defaultdict(set)
    for style in (*styles, *(element.get("style", "") for element in root.iter())):
        for name, value in _DEFINITION.findall(style):
            defined[name].add(value.strip())
    written = 0

    def value_of(found: re.Match[str]) -> str:
        nonlocal written
        if len(values := defined[found[1]]) > 1:
            problem = f"gives several values to the CSS variable {found[1][:60]}, which cannot be drawn"
            raise ArtError("bad-art", problem, "write the values in its place, or export it as PNG")
        value = next(iter(values), (found[2] or "inherit").strip())
        if (written := written + len(value) + 1) > _MOST_VARIABLE_CHARACTERS:
            problem = f"passes the limit of {_MOST_VARIABLE_CHARACTERS:,} characters from CSS variables"
            raise ArtError("limit", problem, "export it as PNG")
        return value

    def filled(text: str) -> str:
        for _ in range(_MOST_VARIABLE_LEVELS if "var(" in text else 0):
            text = _VARIABLE.sub(value_of, text)
        return text

    for sheet in sheets:
        sheet.text = filled(sheet.text or "")
    for element in root.iter():
        element.attrib.update({key: filled(value) for key, value in element.items()})
    return written > 0
