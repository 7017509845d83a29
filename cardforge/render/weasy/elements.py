"""Parses HTML into elements, arranged so that WeasyPrint lays them out fast and well."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from xml.etree.ElementTree import Element, ParseError, fromstring

import tinyhtml5

_UNUSUAL_TAG = re.compile(r"<(?!/?(?:div|p|span|b|i|em|strong|small|img|br)[ >])|/>")
_VOID_TAG = re.compile(r"<((?:img|br)\b[^>]*)>")
_PLAIN_STYLE = re.compile(r"(?:[\w\s#:;.,%-]|'[\w .+-]*'|rotate\([\d.-]+deg\))++")
_INLINE = {"a", "b", "code", "em", "i", "img", "small", "span", "strong", "u"}


def fragment(html: str, kind: str = "") -> Element:
    """Parsed on its own, so that a tag which it leaves open closes with it."""
    element = _parsed(html)
    element.set("class", kind)
    for parent in list(element.iter()):
        _part_spaces(parent)
    return element


def _parsed(html: str) -> Element:
    if not _UNUSUAL_TAG.search(html):
        # Most faces are a few tags, well nested, which the XML parser reads thirty times as fast.
        with suppress(ParseError):
            return fromstring("<div>" + _VOID_TAG.sub(r"<\1/>", html) + "</div>")
    element = Element("div")
    head, body = tinyhtml5.parse(html, namespace_html_elements=False).iterfind("*")
    element.text = body.text
    element.extend([*head, *body])
    return element


def _part_spaces(parent: Element) -> None:
    """Where words fit a line but the space after them does not, WeasyPrint breaks after the first word.

    It only does so before a tag, and not if the space has a box of its own.
    """
    children: list[Element] = []
    for child in parent:
        before = (children[-1].tail if children else parent.text) or ""
        if child.tag in _INLINE and before[-1:].isspace() and " " in (words := before.rstrip(" \n")).strip():
            if children:
                children[-1].tail = words
            else:
                parent.text = words
            children.append(Element("x-space"))
            children[-1].text = before[len(words) :]
        children.append(child)
    parent[:] = children


@contextmanager
def styles_as_classes(elements: Iterable[Element]) -> Iterator[str]:
    """For the length of the block, simple style attributes are the classes of the stylesheet yielded.

    WeasyPrint computes one style for all the elements that match the same rules, but never for one that has
    a style attribute, nor for anything inside it.
    """
    names: dict[str, str] = {}
    changed = []
    for element in (inner for outer in elements for inner in _outside_svg(outer)):
        if (style := element.get("style")) and _PLAIN_STYLE.fullmatch(style):
            changed.append((element, element.attrib))
            name = names.setdefault(style, f"-styled-{len(names)}")
            element.attrib = {**element.attrib, "class": f"{element.get('class', '')} {name}"}
            del element.attrib["style"]
    try:
        # Three ids that nothing has, to outweigh other rules as the attribute did.
        yield "".join(f".{name}:not(#-a#-b#-c){{{style}}}" for style, name in names.items())
    finally:
        for element, attributes in changed:
            element.attrib = attributes


def _outside_svg(element: Element) -> Iterator[Element]:
    if not str(element.tag).endswith("svg"):
        yield element
        for child in element:
            yield from _outside_svg(child)
