"""A template's errors and printed values, worded for a designer."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from markupsafe import Markup
from pydantic import BaseModel

from cardforge.model.findings import nearest
from cardforge.model.wording import listing
from cardforge.render.color import Color

_MOST_LISTED = 12
_PLAIN = frozenset({str, Markup, int, float, Color})


class UnknownError(Exception):
    """A template named something that does not exist."""

    def __init__(self, message: str, remedy: str) -> None:
        super().__init__(message, remedy)
        self.message, self.remedy = message, remedy


def unknown(kind: str, name: object, choices: Iterable[str]) -> UnknownError:
    known = list(choices)
    usual = f"use {listing(known, 'or')}" if 0 < len(known) <= _MOST_LISTED else "check the spelling"
    close = nearest(str(name), known)
    return UnknownError(f'There is no {kind} "{name}".', f'did you mean "{close}"?' if close else usual)


def absent(holder: object, name: object) -> UnknownError:
    """For `holder.name` or `holder[name]`."""
    message = f'This template asks for "{name}", which is not there.'
    keys: Iterable[object] = ()
    remedy = "check the spelling"
    if isinstance(holder, Mapping):
        keys, remedy = holder, f'check the spelling; if it may be left out, write .get("{name}") for .{name}'
    elif isinstance(holder, BaseModel):
        keys = [key for key, field in type(holder).model_fields.items() if not field.exclude]
        if hasattr(holder, "copies"):
            remedy = f'for a field of your own, write card.fields.get("{name}")'
            keys = () if name in getattr(holder, "fields", ()) else keys
    elif holder is None:
        remedy = "what comes before it is empty here, so put this inside an {% if %}"
    close = nearest(str(name), map(str, keys), 0.75)
    return UnknownError(message, f'did you mean "{close}"?' if close else remedy)


def shown(value: Any) -> Any:
    """What `{{ value }}` prints."""
    if type(value) in _PLAIN:
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, Mapping):
        return shown([f"{key}: {shown(item)}" for key, item in value.items()])
    # Not a named tuple, such as a colour or a size, which has its own words.
    if type(value) in (list, tuple) or isinstance(value, Iterator):
        items = [item if isinstance(item, str) else str(item) for item in map(shown, value)]
        gap = " " if all(item.endswith((".", "!", "?", ">")) for item in items) else ", "
        return (Markup(gap) if any(isinstance(item, Markup) for item in items) else gap).join(items)
    return getattr(value, "name", value) if isinstance(value, BaseModel) else value
