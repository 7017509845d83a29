from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from cardforge.cli.arguments import DECK_HELP, ReadingFlags, load_plugins
from cardforge.cli.output import refusals, say, say_json
from cardforge.games import registry
from cardforge.model.wording import count, listing

if TYPE_CHECKING:
    from cardforge.jobs.abilities import Explained


def command(
    source: Annotated[
        str | None, typer.Argument(metavar="[DECK]", help=DECK_HELP, show_default=False)
    ] = None,
    game: Annotated[str | None, typer.Option(metavar="NAME", help="Only this game.")] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON: one object for the deck, or else for each game.")
    ] = False,
    *,
    reading: ReadingFlags,
) -> None:
    """Show how bots understand each of a deck's abilities. With no deck, list examples."""
    if source is None:
        load_plugins(reading.plugins)
        _say_examples(game, as_json)
        return
    from cardforge.jobs.abilities import explain_abilities

    with refusals({"abilities": []} if as_json else None):
        deck = reading.deck(source)
        explained = explain_abilities(deck, game)
    if as_json:
        say_json({"deck": deck.name, "abilities": list(map(_as_json, explained))})
    elif explained:
        _say_cards(explained)
    else:
        say(f"{deck.name} has no abilities.")


def _say_cards(explained: list["Explained"]) -> None:
    """Cards that have the same abilities, understood alike, share an entry."""
    entries: dict[tuple[tuple[str, str], ...], list[str]] = {}
    for name, abilities in groupby(explained, lambda each: each.card.name):
        entries.setdefault(tuple(line for each in abilities for line in _lines(each)), []).append(name)
    for lines, names in entries.items():
        say(listing(names if len(names) < 5 else [*names[:3], f"{len(names) - 3} more"]), style="bold")
        for line, style in lines:
            say(line, style=style)
    played = sum(any(not meaning.sits_out for meaning in each.meanings) for each in explained)
    say(f"\nBots play {played} of {count(len(explained), 'ability', 'abilities')}.")


def _lines(ability: "Explained") -> Iterator[tuple[str, str]]:
    """Each with its style."""
    yield f"  {ability.text}", ""
    for meaning in ability.meanings:
        yield f"    {meaning.game.title}: {' '.join(meaning.sentences)}", "cyan"
        if meaning.sits_out:
            yield (
                f"    Not played, since this card sits out of {meaning.game.title}: see cardforge lint.",
                "yellow",
            )
    if finding := ability.finding:
        yield f"    Not played: {finding.message.removeprefix(f'{ability.card.name}: ')}", "yellow"
        yield f"    help: {finding.help}", ""


def _as_json(ability: "Explained") -> dict[str, object]:
    games = [
        {"game": each.game.name, "meaning": " ".join(each.sentences), "sits_out": each.sits_out}
        for each in ability.meanings
    ]
    finding = ability.finding and ability.finding.as_json()
    return {"card": ability.card.name, "text": ability.text, "games": games, "finding": finding}


def _say_examples(game: str | None, as_json: bool) -> None:
    for spec in [registry.find(game)] if game else registry.games().values():
        if as_json:
            listed = [{"example": s.example, "when": s.when, "meaning": s.meaning} for s in spec.sentences]
            say_json({"game": spec.name, "abilities": listed})
            continue
        say(spec.title if spec.sentences else f"{spec.title} plays no abilities.", style="bold")
        if spec.notice:
            say(spec.notice, style="dim")
        when = None
        for sentence in spec.sentences:
            if when != (when := sentence.when):
                only = f" (on {' or '.join(sentence.types).title()} cards only)" if sentence.types else ""
                say(f"  {when}{only}", style="cyan")
            say(f"    {sentence.example}")
            say(f"        {sentence.meaning}", style="dim")
        say()
    if not as_json:
        say("These are only examples. Write abilities as you would print them.")
        say("To see how yours are understood, run: cardforge abilities DECK")
