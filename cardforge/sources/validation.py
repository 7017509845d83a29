"""Validates values against a pydantic model, and words each error for a designer."""

from collections.abc import Iterator
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from cardforge.model.findings import Finding, Origin
from cardforge.model.wording import suggestion

Model = TypeVar("Model", bound=BaseModel)
Path = tuple[str | int, ...]

_SHAPES = {
    "int": "write a whole number in digits, such as 2",
    "float": "write a number, such as 1.5",
    "bool": "write true or false",
    "string": 'write text; put quotes round it if it holds ": " or starts with a bracket',
    "tuple": "write a list, such as [one, two]",
    "dict": "write keys and values, such as {key: value}",
    "model": "write keys and values, such as {key: value}",
}


def keys_of(model: type[BaseModel]) -> list[str]:
    return [field.alias or key for key, field in model.model_fields.items() if not field.exclude]


def validated(
    model: type[Model], values: dict[str, Any], origin: Origin, card: str | None = None
) -> tuple[Model | None, list[Finding]]:
    """The model without its faulty values, or None if it cannot do without them; and a finding for each."""
    findings: list[Finding] = []
    while True:
        try:
            return model.model_validate(values), findings
        except ValidationError as invalid:
            faults = _faults(invalid, values)
        dropped = False
        # From the end, so that taking an item out of a list leaves the other paths true.
        said = []
        for path, error in reversed(faults.items()):
            if _as_list(values, path, error):
                dropped = True
                continue
            finding = _finding(model, path, error, origin, card)
            if not (error["type"] == "missing" and findings):
                said.append(finding)
            dropped |= _drop(values, path)
        findings += reversed(said)
        if not dropped:
            return None, findings


def _faults(invalid: ValidationError, values: dict[str, Any]) -> dict[Path, ErrorDetails]:
    """One error for each value. Of the errors for a union's members, the deepest says most."""
    faults: dict[Path, ErrorDetails] = {}
    for error in invalid.errors(include_url=False):
        path: Path = ()
        held: Any = values
        for step in error["loc"]:
            listed = isinstance(held, list) and isinstance(step, int) and step < len(held)
            if listed or (isinstance(held, dict) and step in held):
                path, held = (*path, step), held[step]
        faults.setdefault(path, error)
    holders = {path[:length] for path in faults for length in range(len(path))}
    return {path: error for path, error in faults.items() if path not in holders}


def _holder(values: Any, path: Path) -> Any:
    for step in path[:-1]:
        values = values[step]
    return values


def _drop(values: dict[str, Any], path: Path) -> bool:
    if path:
        del _holder(values, path)[path[-1]]
    return bool(path)


def _as_list(values: dict[str, Any], path: Path, error: ErrorDetails) -> bool:
    """Where a list is wanted, `Green, Pearl` is one."""
    if error["type"] != "tuple_type" or not path or not isinstance(_holder(values, path)[path[-1]], str):
        return False
    holder = _holder(values, path)
    holder[path[-1]] = [part.strip() for part in holder[path[-1]].split(",")]
    return True


def _finding(
    model: type[BaseModel], path: Path, error: ErrorDetails, origin: Origin, card: str | None
) -> Finding:
    kind, place = error["type"], origin.of(*path)
    label = ".".join(step for step in path if isinstance(step, str)) or "This"
    label = f"{card}: {label}" if card else label
    if kind == "extra_forbidden":
        remedy = suggestion(str(path[-1]), _keys_at(model, path[:-1]))
        return Finding("error", "unknown-key", f'There is no key "{path[-1]}" here.', remedy, place, card)
    if kind == "missing":
        wanted = error["loc"][-1]
        lack = f'"{wanted}"' if isinstance(wanted, str) else "a value"
        return Finding("error", "missing-key", f"{label} lacks {lack}.", f"add {lack}", place, card)
    given = error["input"]
    shown = {dict: "keys and values", list: "a list", type(None): "empty"}.get(type(given))
    said = error["msg"].removeprefix("Value error, ").replace("Input should be", "make it").replace("'", "")
    shape = _SHAPES.get(kind.split("_")[0]) if kind.endswith(("_type", "_parsing", "_float")) else None
    message = f"{label} cannot be {shown or quoted(str(given))}."
    return Finding("error", "bad-value", message, shape or said, place, card)


def quoted(text: str) -> str:
    text = text.replace("\n", " ")
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def _keys_at(model: type[BaseModel], path: Path) -> list[str]:
    for step in path:
        field = model.model_fields.get(str(step))
        model = next(_models(field.annotation), model) if field else model
    return keys_of(model)


def _models(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and not get_args(annotation) and issubclass(annotation, BaseModel):
        yield annotation
    for inner in get_args(annotation):
        yield from _models(inner)
