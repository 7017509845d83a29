"""The public surface as plain data. A release keeps an earlier one's if its own data holds all of it."""

import dataclasses
import inspect
import json
import re
import shlex
from pathlib import Path

import typer
from pydantic import BaseModel
from typer.testing import CliRunner

import cardforge
from cardforge import plugin, testing
from cardforge.cli.app import app

#: Run in a release's folder. Between them they give every key that --json has.
JSON_COMMANDS = [
    "lint faulty --json",
    "lint missing --json",
    "show plain --json",
    "show missing --json",
    "abilities --json",
    "odds age --json",
    "odds jo --json",
    "odds missing --json",
    "playtest age --games 4 --jobs 1 --json",
    "playtest jo --players 2 --games 4 --jobs 1 --json",
    "playtest age --game smiting --against jo --players 2 --games 2 --jobs 1 --json",
    "playtest missing --json",
    "compare plain/cards.pdf strong --players 2 --games 30 --jobs 1 --json",
    "compare missing missing --json",
    "tune strong --players 2 --games 100 --budget 1500 --length 3-9 --jobs 1 --json",
    "tune missing --json",
]
#: Objects whose keys are a deck's or a game's own names, and not cardforge's.
NAMED_BY_THE_DECK = ("cards", "bots", "answers", "ways")


def run(line):
    return CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)


def commands():
    group = typer.main.get_command(app)
    context = typer.Context(group)
    verbs = {verb: group.get_command(context, verb) for verb in group.list_commands(context)}
    return {verb: _parameters(command) for verb, command in {"": group, **verbs}.items()}


def _parameters(command):
    found = {}
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for parameter in command.params:
        facts = {"required": parameter.required}
        if parameter.multiple or parameter.nargs == -1:
            facts["repeats"] = True
        if parameter.default is not None:
            facts["default"] = str(parameter.default)
        if parameter in arguments:
            found[f"argument {arguments.index(parameter) + 1}"] = facts
        else:
            found |= dict.fromkeys(parameter.opts, facts | {"flag": bool(parameter.is_flag)})
    return found


def python_api():
    return {
        f"{module.__name__}.{name}": _described(getattr(module, name))
        for module in (cardforge, plugin, testing)
        for name in module.__all__
    }


def _described(value):
    if inspect.isfunction(value):
        return _signature(value)
    if not inspect.isclass(value):
        return repr(value)
    if issubclass(value, BaseModel):
        members = dict.fromkeys(value.model_fields, "field")
    elif dataclasses.is_dataclass(value):
        members = {field.name: "field" for field in dataclasses.fields(value)}
        members["()"] = _signature(value)
    else:
        members = {"()": _signature(value.__init__)} if inspect.isfunction(value.__init__) else {}
    for owner in value.__mro__:
        for name, member in vars(owner).items() if owner.__module__.startswith("cardforge") else ():
            if not name.startswith(("_", "model_")):
                members.setdefault(name, _signature(member) if inspect.isfunction(member) else "attribute")
    # One more abstract method would stop every plugin from loading.
    return members | {"must define": " ".join(sorted(getattr(value, "__abstractmethods__", ())))}


def _signature(function):
    described = {}
    for place, (name, parameter) in enumerate(inspect.signature(function).parameters.items()):
        default = parameter.default
        facts = {} if parameter.kind is parameter.KEYWORD_ONLY else {"place": place}
        if default is not parameter.empty:
            facts["default"] = repr(default) if isinstance(default, str | int | tuple | None) else "given"
        described[name] = facts
    required = (name for name, facts in described.items() if "default" not in facts)
    return described | {"required": " ".join(required)}


def json_output(line):
    result = run(line)
    keys = {}
    for printed in result.stdout.splitlines():
        keys |= dict(_keys(json.loads(printed), ""))
    # A search may end otherwise when the bots change, and tune's status says how it ended.
    return {"keys": keys} | ({} if line.startswith("tune strong") else {"status": result.exit_code})


def _keys(value, path):
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(inner, f"{path}.{'*' if path.endswith(NAMED_BY_THE_DECK) else key}")
    elif isinstance(value, list):
        yield path, "list"
        # Which verdicts a few games earn is luck, so a finding's keys are taken from lint's.
        for inner in value if not path.endswith("findings") else ():
            yield from _keys(inner, f"{path}[]")
    else:
        yield path, "value"


def lint_findings():
    findings = json.loads(run("lint faulty --json").stdout)["findings"]
    return {
        f"{each['code']} at line {each['line']}": each | {"message": "text", "help": "text"}
        for each in findings
    }


def finding_codes():
    page = (Path(cardforge.__file__).parents[1] / "docs" / "findings.md").read_text("utf-8")
    cells = re.findall(r"(?m)^\| (`.*?) \|", page)
    return dict.fromkeys((code for cell in cells for code in re.findall(r"`([a-z-]+)`", cell)), "documented")


def lacking(now, saved, path=()):
    """Each part of `saved` that `now` has lost or changed."""
    if not (isinstance(saved, dict) and isinstance(now, dict)):
        return [] if now == saved else [f"{' > '.join(path)}: was {saved!r}, now {now!r}"]
    return [lost for key in saved for lost in lacking(now.get(key), saved[key], (*path, key))]
