import typer

from cardforge.cli.output import say

_STYLES = {"ok": "green", "note": "yellow", "broken": "bold red"}


def command() -> None:
    """Check that this computer can print: Pango, the fonts and the cache."""
    from cardforge.jobs.doctor import examine

    checks = examine()
    for check in checks:
        say(f"{check.state:<7}{check.subject}: {check.found}", style=_STYLES[check.state])
        if check.remedy:
            say(f"       help: {check.remedy}")
    if any(check.state == "broken" for check in checks):
        raise typer.Exit(1)
