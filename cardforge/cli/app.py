"""The `cardforge` command. Each verb is the `command` function of its module in `commands`."""

import gc
import inspect
import io
import os
import signal
import sys
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import partial
from importlib import import_module
from keyword import iskeyword
from types import FrameType
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from cardforge.cli.output import refusals, say, say_findings, system_refusal
from cardforge.model.wording import suggestion

VERBS = {
    "Start here": ("new", "import", "build"),
    "Write": ("lint", "show", "preview", "abilities", "rules", "schema"),
    "Play": ("playtest", "tournament", "odds", "compare", "tune", "play", "replay"),
    "Print": ("print", "rulebook", "box", "export", "calibrate", "template", "doctor"),
}


def _hide_flag_types(command: Any, ctx: Any) -> None:
    """Help would show <bool> beside each flag, as if it took a value."""
    for parameter in command.get_params(ctx):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""


def _with_groups_expanded(command: Callable[..., None]) -> Callable[..., None]:
    """Typer has no groups of options, so a parameter that is a dataclass is replaced by its fields."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: own[name].annotation for name in own if is_dataclass(own[name].annotation)
    }
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}

    def expanded(**given: Any) -> None:
        gathered = {name: groups[name](*map(given.pop, fields[name])) for name in groups}
        command(**given, **gathered)

    flat = [one for name in own for one in (fields[name].values() if name in groups else [own[name]])]
    vars(expanded)["__signature__"], expanded.__doc__ = inspect.Signature(flat), command.__doc__
    return expanded


class Verbs(TyperGroup):
    """Imports a verb only when it is asked for, so that no command waits for another's libraries."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [verb for verbs in VERBS.values() for verb in verbs]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        for panel, verbs in VERBS.items():
            if cmd_name in verbs:
                name = f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name
                module = import_module(f"cardforge.cli.commands.{name}")
                single = typer.Typer(add_completion=False)
                single.command(cmd_name, rich_help_panel=panel)(_with_groups_expanded(module.command))
                command = typer.main.get_command(single)
                _hide_flag_types(command, ctx)
                return command
        return None

    def format_help(self, ctx: Any, formatter: Any) -> None:
        _hide_flag_types(self, ctx)
        super().format_help(ctx, formatter)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        verbs = self.list_commands(ctx)
        if args[0] not in verbs and not ctx.resilient_parsing:
            ctx.fail(f'There is no command "{args[0]}": {suggestion(args[0], verbs)}')
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with refusals():
            return super().invoke(ctx)


app = typer.Typer(
    name="cardforge",
    cls=Verbs,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _say_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"cardforge {version('cardforge')}")
        raise typer.Exit


@app.callback()
def cardforge(
    version: Annotated[
        bool, typer.Option("--version", callback=_say_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Check a card deck, have bots play it, and print its sheets and rulebook."""


def main() -> None:
    # At Python's own threshold, collecting takes a fifth of the time that a command needs to start.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    ended: list[int] = []
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), partial(_as_ctrl_c, ended))
    try:
        app(prog_name="cardforge")
    except SystemExit as ending:
        if ending.code == 130:
            from cardforge.system.workers import end_workers

            ending.code = 128 + ended[0] if ended else 130
            if not end_workers():
                sys.stdout.flush()
                os._exit(ending.code)
        raise
    except BrokenPipeError:
        sys.exit(1)
    except OSError as problem:
        say_findings(system_refusal(problem).findings, stderr=True)
        sys.exit(1)
    finally:
        _drop_unwritable_output()


def _as_ctrl_c(ended: list[int], number: int, frame: FrameType | None) -> None:
    """A request to end takes the way out that Ctrl-C does, which removes every temporary file."""
    ended.append(number)
    handler = signal.getsignal(signal.SIGINT)
    if len(ended) == 1:
        (handler if callable(handler) else signal.default_int_handler)(signal.SIGINT, frame)


def _drop_unwritable_output() -> None:
    """Python would try it again as it exits, and print a traceback."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
