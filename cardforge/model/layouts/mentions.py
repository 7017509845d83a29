"""Every name that a deck's layouts, values and components ask its cards for."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from cardforge.model.deck import Deck
from cardforge.model.findings import Place
from cardforge.model.layouts.placing import box_name
from cardforge.model.layouts.values import PLACEHOLDER, SettingError, Test, names_in, names_tested, tests_of
from cardforge.model.look import Condition, Layout, Setting, as_placeholders, outcomes


class Mention(NamedTuple):
    #: The start of a sentence about what asks.
    about: str
    place: Place | None
    names: list[str]
    #: The layout whose own values it may ask for.
    layout: Layout | None = None
    #: Why it cannot be read.
    fault: SettingError | None = None
    #: Those of its conditions.
    tests: tuple[Test, ...] = ()


def mentions(deck: Deck) -> Iterator[Mention]:
    at = deck.origin.of
    yield _setting("art", at("art"), as_placeholders(deck.art or ""))
    yield _setting("back", at("back"), deck.back or "")
    for name, setting in deck.values.items():
        yield _setting(f"The value {name}", at("values", name), setting)
    for name, part in deck.components.items():
        about = f"The component {name}"
        yield _condition(f"{about}: where", at("components", name, "where"), part.where)
        yield _setting(f"{about}: back", at("components", name, "back"), part.back or "")
        yield _setting(f"{about}: art", at("components", name, "art"), as_placeholders(part.art or ""))
    for name, layout in deck.layouts.items():
        yield from (each._replace(layout=layout) for each in _in_layout(name, layout))


def _in_layout(name: str, layout: Layout) -> Iterator[Mention]:
    at = layout.origin.of
    for key, setting in layout.values.items():
        yield _setting(f"The value {key} of the layout {name}", at("values", key), setting)
    for index, box in enumerate((layout.defaults, *layout.boxes), -1):
        about = f"Box {box_name(box, index)}" if index >= 0 else "The defaults"
        for key, setting in box:
            if key in box.model_fields_set and key != "name":
                place = at("boxes", index, key) if index >= 0 else at("defaults", key)
                read = _condition if key == "when" else _setting
                yield read(f"{about} of the layout {name}: {key}", place, setting)


def _setting(about: str, place: Place | None, setting: Setting) -> Mention:
    if _has_a_gap(setting):
        remedy = 'give it one, or "" for nothing; a hex colour needs quotes, as in "#b8262c"'
        return Mention(about, place, [], fault=SettingError("lacks a value", remedy))
    if any("{%" in text for text in outcomes(setting)):
        remedy = "use when: for a condition, or a choice such as {cost > 3: Dear, else: Cheap}"
        return Mention(about, place, [], fault=SettingError("has {% %}, which only templates read", remedy))
    if any(re.search(r"\{\{|\}\}", PLACEHOLDER.sub("x", text)) for text in outcomes(setting)):
        remedy = 'put two braces on each side of a name, as in "{{ cost }}"'
        return Mention(about, place, [], fault=SettingError("has braces that do not pair", remedy))
    keys = setting.items() if isinstance(setting, dict) else ()
    conditions = [key for key, inner in keys if not isinstance(inner, dict)]
    return _read(about, place, lambda: list(names_in(setting)), conditions)


def _has_a_gap(setting: object) -> bool:
    """YAML takes a hex colour with no quotes for a comment, which leaves one."""
    return setting is None or (isinstance(setting, dict) and any(map(_has_a_gap, setting.values())))


def _condition(about: str, place: Place | None, condition: Condition) -> Mention:
    return _read(about, place, lambda: names_tested(condition), [condition])


def _read(
    about: str, place: Place | None, names: Callable[[], list[str]], conditions: Sequence[Condition]
) -> Mention:
    try:
        tests = tuple(test for condition in conditions for group in tests_of(condition) for test in group)
        return Mention(about, place, list(dict.fromkeys(names())), tests=tests)
    except SettingError as fault:
        return Mention(about, place, [], fault=fault)
