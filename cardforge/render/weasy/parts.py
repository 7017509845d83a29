"""Lays out and paints once whatever several faces share, which is most of each.

A face is split into parts, which are its texts and pictures, and the frame that is left without them. The
frame gives each part its place and size. A layout's boxes need no frame, since each says where it is.

That holds only where no part can move another, and all are positioned. So it is for boxes and the bundled
card, and a deck's own templates are laid out whole.
"""

import copy
import re
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from weasyprint.document import Page
from weasyprint.draw import draw_stacking_context
from weasyprint.stacking import StackingContext

from cardforge.render.drawings.urls import address
from cardforge.render.weasy.pages import LaidOut, classes, on_own_pages
from cardforge.render.weasy.pdf_renderer import PdfRenderer
from cardforge.system.budget import Step

#: The classes of the bundled card's parts.
_PARTS = {"fit", "picture", "ground"}
#: All that a frame needs of a part's own style.
_HEIGHT = re.compile(r"(?<![\w-])(?:height|box-sizing):[^;]*")
#: Elements that are there only for the styles that their parts inherit. Far from the origin, PDF is inexact.
_NO_ROOM = ";height:0;min-height:0;margin:0;padding:0"
#: The parts that are laid out in one step of the budget have about so many letters.
_LETTERS_IN_A_STEP = 20_000


@dataclass(eq=False)
class _Layer:
    """What is painted in one go: a part, or a piece of a frame."""

    context: Any
    #: Its PDF operators, for each place that it has been painted at.
    painted: dict[tuple[float, float], bytes] = field(default_factory=dict)

    def paint(self, stream: Any, right: float, down: float) -> None:
        if (right, down) not in self.painted:
            own = stream.clone()
            # WeasyPrint places a gradient by this, and not by the operators before it.
            own._ctm_stack = [stream.ctm]
            with own.stacked():
                own.transform(e=right, f=down)
                draw_stacking_context(own, self.context)
            self.painted[right, down] = b"\n".join(map(_as_bytes, own.stream))
        stream.stream.append(self.painted[right, down])


class _Part(NamedTuple):
    element: Element
    #: Its ancestors within the face.
    within: tuple[Element, ...]
    #: CSS for the size that its frame gives it.
    size: str = ""

    def key(self) -> Hashable:
        return _content(self.element), tuple(tuple(each.items()) for each in self.within), self.size


class _Frame(NamedTuple):
    laid: LaidOut
    element: Element
    #: In the order of painting. A number stands for that part.
    layers: list[_Layer | int]
    #: The box that each part takes the place of.
    slots: list[Any]


class SharedParts:
    """For one batch. Without `framed`, each child of a face is a part, and is already placed."""

    def __init__(self, renderer: PdfRenderer, framed: bool) -> None:
        self._renderer, self._framed = renderer, framed
        self._frames: dict[Hashable, _Frame] = {}
        self._parts: dict[Hashable, _Layer] = {}
        self._page: Any = None

    def lay_out(self, faces: Mapping[int, Element]) -> list[LaidOut]:
        """`faces` are by their places in the batch."""
        frames = self._frames_of(faces) if self._framed else {}
        parts = {
            at: list(map(_sized, _parts_of(face), frames[at].slots) if frames else _children_of(face))
            for at, face in faces.items()
        }
        keys = {at: [part.key() for part in parts[at]] for at in faces}
        new: dict[Hashable, _Part] = {}
        letters = dict.fromkeys(faces, 0)
        for at in faces:
            for key, part in zip(keys[at], parts[at], strict=True):
                if key not in self._parts and key not in new:
                    new[key] = part
                    letters[at] += sum(map(len, part.element.itertext()))
            if sum(letters.values()) > _LETTERS_IN_A_STEP or at == next(reversed(letters)):
                self._lay_out_parts(new, Step(max(letters, key=letters.__getitem__)))
                new, letters = {}, dict.fromkeys(faces, 0)
        return [
            self._assembled(face, frames.get(at), parts[at], [self._parts[key] for key in keys[at]])
            for at, face in faces.items()
        ]

    def _frames_of(self, faces: Mapping[int, Element]) -> dict[int, _Frame]:
        emptied = {at: _emptied(face) for at, face in faces.items()}
        keys = {at: _content(element) for at, element in emptied.items()}
        new = {key: at for at, key in keys.items() if key not in self._frames}
        laid = on_own_pages(self._renderer, {at: emptied[at] for at in new.values()}) if new else []
        for (key, at), each in zip(new.items(), laid, strict=True):
            numbers = {part.element: number for number, part in enumerate(_parts_of(emptied[at]))}
            contexts = _positioned(each.page)
            placed = {context.box.element: context.box for context in contexts}
            layers = [numbers.get(context.box.element, _Layer(context)) for context in contexts]
            self._frames[key] = _Frame(each, emptied[at], layers, [placed[slot] for slot in numbers])
        return {at: self._frames[key] for at, key in keys.items()}

    def _lay_out_parts(self, parts: Mapping[Hashable, _Part], step: Step) -> None:
        """All on one page, over each other, since a page costs as much as several parts."""
        if self._page and not parts:
            return
        card, keys = Element("div", {"class": "card"}), {}
        ancestors: dict[Hashable, Element] = {}
        for key, part in parts.items():
            parent = card
            for outer in part.within:
                if (known := (parent, *outer.items())) not in ancestors:
                    style = outer.get("style", "") + _NO_ROOM
                    ancestors[known] = SubElement(parent, outer.tag, outer.attrib, style=style)
                parent = ancestors[known]
            parent.append(element := copy.deepcopy(part.element))
            element.set("style", element.get("style", "") + part.size)
            # WeasyPrint makes no box for a picture that it cannot read, unless it has words to show instead.
            element.attrib.setdefault("alt", " ")
            element.tail, keys[element] = None, key
        self._page = self._renderer.lay_out([card], steps=[step]).pages[0]
        for context in _positioned(self._page):
            if context.box.element in keys:
                self._parts[keys[context.box.element]] = _Layer(context)

    def _assembled(
        self, face: Element, frame: _Frame | None, parts: list[_Part], layers: list[_Layer]
    ) -> LaidOut:
        own = [layer.context.box for layer in layers]
        pairs = zip(parts, own, strict=True)
        blocks = {part.element: box for part, box in pairs if part.element.tag != "img"}
        if frame is None:
            placed = [(layer, 0.0, 0.0) for layer in layers]
            return LaidOut(_Assembled(self._page, placed), blocks, [(box, 0, 0) for box in own])
        moves = [
            (slot.content_box_x() - box.content_box_x(), slot.content_box_y() - box.content_box_y())
            for slot, box in zip(frame.slots, own, strict=True)
        ]
        placed = [(layers[it], *moves[it]) if isinstance(it, int) else (it, 0, 0) for it in frame.layers]
        twins = zip(_outside_parts(face), frame.element.iter(), strict=True)
        around = {mine: frame.laid.blocks[its] for mine, its in twins if its in frame.laid.blocks}
        trees = [*frame.laid.trees, *((box, *move) for box, move in zip(own, moves, strict=True))]
        return LaidOut(_Assembled(self._page, placed), around | blocks, trees)


class _Assembled(Page):  # type: ignore[misc]
    def __init__(self, like: Any, layers: list[tuple[_Layer, float, float]]) -> None:
        self.__dict__.update(vars(like))
        self.layers = layers

    def paint(self, stream: Any, scale: float = 1) -> None:
        with stream.stacked():
            stream.transform(a=scale, d=scale)
            for layer, right, down in self.layers:
                layer.paint(stream, right, down)


def _positioned(page: Any) -> list[Any]:
    """WeasyPrint paints positioned boxes one after another, however they are nested."""
    return list(StackingContext.from_box(page._page_box.children[0], page._page_box).zero_z_contexts)


def _is_part(element: Element) -> bool:
    return not _PARTS.isdisjoint(classes(element))


def _children_of(face: Element) -> Iterator[_Part]:
    return (_Part(child, ()) for child in face)


def _parts_of(outer: Element, within: tuple[Element, ...] = ()) -> Iterator[_Part]:
    for child in outer:
        yield from [_Part(child, within)] if _is_part(child) else _parts_of(child, (*within, child))


def _outside_parts(element: Element) -> Iterator[Element]:
    yield element
    for child in () if _is_part(element) else element:
        yield from _outside_parts(child)


def _sized(part: _Part, slot: Any) -> _Part:
    size = f"width:{slot.width:.8f}px;height:{slot.height:.8f}px"
    return part._replace(size=f";position:absolute;box-sizing:content-box;{size}")


def _emptied(element: Element) -> Element:
    twin = Element(element.tag, element.attrib)
    twin.tail = element.tail
    if not _is_part(element):
        twin.text = element.text
        twin.extend(map(_emptied, element))
    elif element.tag == "img":
        twin.attrib.update(src=address("panel", 0), style="")
    else:
        twin.set("style", ";".join(_HEIGHT.findall(element.get("style", ""))))
    return twin


def _content(element: Element) -> Hashable:
    return tuple((each.tag, each.text, each.tail, len(each), *each.items()) for each in element.iter())


def _as_bytes(operator: bytes | str) -> bytes:
    return operator if isinstance(operator, bytes) else operator.encode()
