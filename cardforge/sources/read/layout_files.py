"""A deck's layouts: those in its deck file, and those in files of their own under layouts/."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardforge.model import limits
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, Origin, Place, refusal
from cardforge.model.layouts.components import layout_key
from cardforge.model.look import LAYOUT_FOLDER, Layout, is_picture_name
from cardforge.sources import files, values
from cardforge.sources.card_parser import limit_characters
from cardforge.sources.entries import Reading
from cardforge.sources.read.tree import parse_yaml
from cardforge.sources.validation import validated
from cardforge.system.layouts import TEXT_BACK

#: What other tools call a box's keys. Spelling alone would suggest the wrong one.
_OTHER_WORDS = {
    "size": ("font_size", "font-size"), "x": ("left",), "y": ("top",), "width": ("w",), "height": ("h",),
    "fill": ("background", "fill_color"), "border": ("stroke",), "rotate": ("angle",), "when": ("if",),
    "image": ("picture", "art", "src"), "repeat": ("count",),
}  # fmt: skip


def tidied(value: Any, place: Place | None) -> Any:
    if isinstance(value, dict):
        return {tidied(key, place): tidied(inner, place) for key, inner in value.items()}
    if isinstance(value, list):
        return [tidied(inner, place) for inner in value]
    if isinstance(value, str):
        limit_characters(value, place)
        return values.CONTROL.sub("\ufffd", values.tidy(value))
    return value


def own_layouts(given: Mapping[str, Any], origin: Origin, reading: Reading) -> dict[str, Layout]:
    """Those under `layouts:`, each with its own places."""
    inner: dict[str | int, dict[tuple[str | int, ...], Place]] = {}
    for path, place in origin.keys.items():
        if path[0] == "layouts" and len(path) > 2:
            inner.setdefault(path[1], {})[path[2:]] = place
    return {
        name: _layout(keys, Origin(origin.of("layouts", name), inner.get(name, {})), reading)
        for name, keys in given.items()
    }


def _layout(keys: Any, origin: Origin, reading: Reading) -> Layout:
    """One with faults has no boxes, since the places of those that are left would be wrong."""
    if isinstance(keys, list):
        keys, origin = (
            {"boxes": keys},
            replace(origin, keys={("boxes", *at): it for at, it in origin.keys.items()}),
        )
    keys = keys if isinstance(keys, dict) else {}
    boxes = keys["boxes"] if isinstance(keys.get("boxes"), list) else []
    if len(boxes) > limits.BOXES:
        message = f"This layout has {len(boxes):,} boxes, which passes the limit of {limits.BOXES}."
        raise refusal("limit", message, "draw its frame as one picture", origin.of("boxes"))
    for box in boxes:
        if isinstance(box, dict) and isinstance(box.get("focus"), list):
            box["focus"] = " ".join(map(str, box["focus"]))
    layout, findings = validated(Layout, {**keys, "origin": origin}, origin)
    reading.findings += map(_with_our_word, findings)
    whole = layout and len(layout.boxes) == len(boxes)
    return layout if layout and whole else Layout(boxes=(), origin=origin)


def _with_our_word(finding: Finding) -> Finding:
    if finding.code == "empty-file" or finding.message.startswith(("boxes cannot", 'This lacks "boxes"')):
        return replace(finding, help='write a list such as boxes: [{text: "{{ name }}", y: 5mm}]')
    ours = (key for key, others in _OTHER_WORDS.items() if any(f'"{it}"' in finding.message for it in others))
    key = next(ours, None) if finding.code == "unknown-key" else None
    return replace(finding, help=f'did you mean "{key}"?') if key else finding


def from_files(deck: Deck, named: Iterable[str], reading: Reading) -> tuple[dict[str, Layout], list[Path]]:
    """The layouts that something names and a file holds, and those files.

    Other files there are left alone: a project may have had a folder of that name for another tool.
    """
    shared = (each for part in (deck, *deck.components.values()) for each in (part.layout, part.back))  # type: ignore[attr-defined]
    names = [name for name in dict.fromkeys((*shared, *named, "token", TEXT_BACK)) if name]
    source = deck.source
    folder, present = source.folder / LAYOUT_FOLDER, {}
    if source.holds(folder) and os.path.isdir(folder) and os.access(folder, os.R_OK):
        listed = (folder / name for name in sorted(os.listdir(folder), reverse=True))
        present = {layout_key(path.stem): path for path in listed if path.suffix.lower() in (".yaml", ".yml")}
    found, paths = {}, []
    for name in names:
        path = present.get(layout_key(name))
        if path and name not in deck.layouts and not is_picture_name(name) and source.holds(path):
            paths.append(path)
            found[name] = _from_file(path, reading)
    return found, paths


def _from_file(path: Path, reading: Reading) -> Layout:
    file = str(path)
    try:
        root = parse_yaml(files.read_text(path, None, reading.findings), file, reading.findings)
    except CardforgeError as refused:
        if any(finding.code == "limit" for finding in refused.findings):
            raise
        reading.findings += map(_with_our_word, refused.findings)
        return Layout(boxes=(), origin=Origin(Place(file)))
    origin = Origin(Place(file, root.line), root.places(file))
    return _layout(tidied(root.plain(), origin.place), origin, reading)
