"""The words on a box. Each is set as a card's text is, to share its fonts, fitting and cache."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.look import Box, Layout
from cardforge.model.sizes import Size
from cardforge.render.cards.compose import Composer
from cardforge.render.cards.faces import Face, lay_out_faces
from cardforge.render.cards.layout_findings import borrowed, no_glyph
from cardforge.render.color import BLACK, Color

#: Every label is in the middle of a face of this side, since faces of one size are laid out together.
SIDE = 800
_SMALLEST = 4.5


@dataclass(frozen=True)
class Label:
    words: str
    room: Size
    size: float
    color: Color = BLACK
    #: The deck's key that the words come from.
    key: str = ""
    title: bool = False
    #: Whether the words may have **emphasis** and icons.
    rich: bool = False
    align: str = "center"
    valign: str = "middle"
    #: What to try in turn if the words do not fit.
    shorter: tuple[str, ...] = ()


def set_labels(deck: Deck, labels: Iterable[Label]) -> tuple[dict[Label, Face], list[Finding]]:
    """A label that cannot be made to fit has no face."""
    faces: dict[Label, Face] = {}
    findings: dict[tuple[str, str], Finding] = {}
    trying = {label: label for label in labels}
    while trying:
        tried, trying = trying, {}
        for (label, version), face in zip(tried.items(), _laid_out(deck, tried.values()), strict=True):
            if not face.notes.overflowing:
                faces[label] = face
            elif version.shorter:
                trying[label] = replace(version, words=version.shorter[0], shorter=version.shorter[1:])
                continue
            for finding in _findings(deck, label, face, cut=version != label):
                findings.setdefault((finding.code, label.key), finding)
    return faces, list(findings.values())


def _laid_out(deck: Deck, labels: Iterable[Label]) -> list[Face]:
    named = {f"label-{number}": label for number, label in enumerate(labels)}
    keys = {
        "cards": tuple(
            Card(name=label.words, text=label.words, layout=name) for name, label in named.items()
        ),
        "layouts": {name: Layout(boxes=(_box(label),)) for name, label in named.items()},
        "card_size": f"{SIDE}pt",
        "shape": "rectangle",
        "theme": "color",
        "components": {},
        "values": {},
        "version": None,
    }
    composer = Composer(deck.model_copy(update=keys))
    return lay_out_faces(composer, composer.faces(composer.deck.cards)).fronts


def _box(label: Label) -> Box:
    width, height = (min(max(side, 1), SIDE) for side in label.room)
    return Box(
        text="{{ text }}" if label.rich else "{{ name }}",
        x=f"{(SIDE - width) / 2:.2f}pt",
        y=f"{(SIDE - height) / 2:.2f}pt",
        width=f"{width:.2f}pt",
        height=f"{height:.2f}pt",
        font="title" if label.title else "text",
        size=f"{max(label.size, _SMALLEST):.2f}pt",
        min_size=f"{min(max(label.size * 0.8, _SMALLEST), 6):.2f}pt",
        line_height="1" if label.title else "1.22",
        color=str(label.color),
        align=label.align,
        valign=label.valign,
    )


def _findings(deck: Deck, label: Label, face: Face, cut: bool) -> Iterable[Finding]:
    place, about = deck.origin.of(label.key), f"the box’s {label.key or 'words'}"
    if face.notes.missing:
        yield no_glyph(face.notes.missing, about, place)
    yield from borrowed(face.notes.borrowed, about, place)
    if label.key and (cut or face.notes.overflowing):
        outcome = "none" if face.notes.overflowing else "not all"
        message = f"The box has too little room for the deck’s {label.key}, so {outcome} of that is printed."
        yield Finding("warning", "box-text", message, "shorten it", place)
