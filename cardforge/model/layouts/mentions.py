"""Every name that a deck's layouts, values and components ask its cards for."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from cardforge.model.deck import Deck
from cardforge.model.findings import Place
from cardforge.model.layouts.placing import box_name
from cardforge.model.layouts.values import SettingError, names_in, tests_of
from cardforge.model.look import Condition, Layout, Setting, as_placeholders


class Mention(NamedTuple):
    #: The start of a sentence about what asks.
    about: str
    place: Place | None
    names: list[str]
    #: The layout whose own values it may ask for.
    layout: Layout | None = None
    #: Why it cannot be read.
    fault: SettingError | None = None


def mentions(deck: Deck) -> Iterator[Mention]:
    at = deck.origin.of
    yield _setting("art", at("art"), deck.art and as_placeholders(deck.art))
    yield _setting("back", at("back"), deck.back)
    for name, setting in deck.values.items():
        yield _setting(f"The value {name}", at("values", name), setting)
    for name, part in deck.components.items():
        about = f"The component {name}"
        yield _condition(f"{about}: where", at("components", name, "where"), part.where)
        yield _setting(f"{about}: back", at("components", name, "back"), part.back)
        yield _setting(f"{about}: art", at("components", name, "art"), part.art and as_placeholders(part.art))
    for name, layout in deck.layouts.items():
        yield from (each._replace(layout=layout) for each in _in_layout(name, layout))


def _in_layout(name: str, layout: Layout) -> Iterator[Mention]:
    at = layout.origin.of
    for key, setting in layout.values.items():
        yield _setting(f"The value {key} of the layout {name}", at("values", key), setting)
    for index, box in enumerate((layout.defaults, *layout.boxes), -1):
        about = f"Box {box_name(box, index)}" if index >= 0 else "The defaults"
        for key, setting in box:
            if setting and key != "name":
                place = at("boxes", index, key) if index >= 0 else at("defaults", key)
                read = _condition if key == "when" else _setting
                yield read(f"{about} of the layout {name}: {key}", place, setting)


def _setting(about: str, place: Place | None, setting: Setting) -> Mention:
    return _read(about, place, lambda: list(names_in(setting)))


def _condition(about: str, place: Place | None, condition: Condition) -> Mention:
    return _read(about, place, lambda: [test.name for group in tests_of(condition) for test in group])


def _read(about: str, place: Place | None, names: Callable[[], list[str]]) -> Mention:
    try:
        return Mention(about, place, list(dict.fromkeys(names())))
    except SettingError as fault:
        return Mention(about, place, [], fault=fault)
