"""A game's rule options."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from cardforge.model.findings import CardforgeError, Finding, Origin
from cardforge.model.results import Table
from cardforge.model.wording import label, suggestion


class Options(BaseModel):
    """Subclass it with one field for each option. A field's description is its line in the rulebook."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def read(cls, game: str, given: Mapping[str, Any], origin: Origin | None = None) -> Self:
        """Type the options as written, or raise with a finding for each that is wrong."""
        spelt = {key: _spelling(value) for key, value in given.items()}
        try:
            return cls.model_validate(spelt)
        except ValidationError as invalid:
            findings = []
            for error in invalid.errors():
                key = str(error["loc"][0]) if error["loc"] else ""
                place = origin.of("games", game, key) if origin else None
                if error["type"] == "extra_forbidden":
                    code, message = "unknown-option", f'The game {game} has no rule option "{key}".'
                    remedy = suggestion(key, cls.model_fields) if cls.model_fields else "remove it"
                else:
                    code, message = "bad-option", f'The rule option {key} cannot be "{given.get(key, "")}".'
                    remedy = error["msg"].replace("Input should be", "make it").replace("'", "")
                    remedy = remedy.split(", unable")[0].replace("a valid integer", "a whole number")
                    remedy = remedy.replace("a valid boolean", "true or false")
                findings.append(Finding("error", code, message, remedy, place))
            raise CardforgeError(findings) from None

    def table(self) -> Table:
        rows = tuple(
            (name, written(getattr(self, name)), written(field.default), field.description or "")
            for name, field in type(self).model_fields.items()
        )
        return Table("Options in force", ("Option", "In force", "Default", "What it decides"), rows)


def departures(options: Options, left_out: Collection[str]) -> Iterator[str]:
    """In plain words, each option that is not at its default."""
    for name, field in type(options).model_fields.items():
        value, usual = getattr(options, name), field.get_default(call_default_factory=True)
        if name not in left_out and value != usual:
            about = (field.title or field.description or label(name)).rstrip(".")
            yield f"{about}: {_spoken(value)}, in place of the usual {_spoken(usual)}."


def _spoken(value: object) -> str:
    value = {"true": "yes", "false": "no"}.get(written(value), value)
    return f"“{value.replace('_', ' ')}”" if isinstance(value, str) else str(value)


def written(value: object) -> str:
    """An option's value as a deck file spells it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def _spelling(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value
