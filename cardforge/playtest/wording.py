"""Matches, their players, and their measures and intervals, in words."""

from collections.abc import Sequence

from cardforge.model.cards import Card
from cardforge.model.findings import Finding, Severity
from cardforge.model.results import Interval
from cardforge.model.wording import count, listing, percent
from cardforge.playtest.match import Key, Match

HUMAN = "human"


def finding_in(
    match: Match, severity: Severity, code: str, text: str, remedy: str, card: Card | None = None
) -> Finding:
    """`text` follows the words that say which game it was."""
    where = f"In {match.spec.title}" + f" with {match.players} players" * (len(match.spec.players) > 1)
    place = card.origin.place if card else match.decks[0].origin.of("games", match.game)
    return Finding(severity, code, f"{where}, {text}", remedy, place, card.name if card else None)


def rate(interval: Interval) -> str:
    return f"{percent(interval.value)} ({bounds(interval)})"


def bounds(interval: Interval) -> str:
    if interval.high <= 0.02:
        return f"at most {interval.high:.1%}"
    if interval.low >= 0.98:
        return f"at least {interval.low:.1%}"
    return f"{interval.low:.0%} to {interval.high:.0%}"


def amount(interval: Interval) -> str:
    digits = 1 if abs(interval.value) < 100 else 0
    return f"{interval.value:.{digits}f} ({interval.low:.{digits}f} to {interval.high:.{digits}f})"


def seat_name(match: Match, place: int) -> str:
    first = match.spec.first_name
    if match.teams:
        return (
            f"the {first}’s team"
            if not place
            else "the other team"
            if match.teams == 2
            else f"team {place + 1}"
        )
    if place and match.players == 2:
        return f"the {first}’s opponent"
    return f"the {first}" if place == 0 else f"the player {count(place, 'seat')} to the {first}’s left"


def seat_label(match: Match, place: int) -> str:
    if match.teams:
        return seat_name(match, place).removeprefix("the ").capitalize()
    if place == 0:
        return match.spec.first_name.capitalize()
    return "Their opponent" if match.players == 2 else f"{place} to their left"


def measure_name(match: Match, key: Key) -> str:
    match key:
        case ("unfinished",):
            return "Unfinished games"
        case ("length",):
            return f"Length in {match.spec.round_name}s"
        case ("seat", int(place)):
            return f"Wins: {seat_name(match, place)}"
        case ("deck", int(side)):
            return f"Wins: {match.labels[side % len(match.decks)]}"
        case ("bot", bot):
            return f"Wins: the {bot} bot"
        case ("strength", card, other):
            return (
                f"What {card} and {other} add together" if other else f"{card}’s worth beyond a typical card"
            )
        case ("price", card):
            return f"{card} is underpriced"
        case ("unusable", card, _):
            return f"{card}’s ability can be used"
    return f"Wins when dealt {key[-1]}"


def short_names(players: Sequence[str]) -> list[str]:
    return [
        f"Player {n}" if who == HUMAN else f"{who.capitalize()} bot {n}" for n, who in enumerate(players, 1)
    ]


def seat_names(match: Match, players: Sequence[str], number: int = 0) -> list[str]:
    """With each one's deck, where they differ."""
    names = short_names(players)
    if len(match.decks) == 1:
        return names
    return [f"{name} ({match.labels[side]})" for name, side in zip(names, match.sides(number), strict=True)]


def ending(names: Sequence[str], winners: Sequence[int]) -> str:
    if not winners:
        return "The game stops with no winner."
    return f"{listing(names[seat] for seat in winners)} {'wins' if len(winners) == 1 else 'win'}."
