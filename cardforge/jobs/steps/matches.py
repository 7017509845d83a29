"""From what a designer asks for to the matches that will be played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from cardforge.bots.by_name import BOTS, fill_table
from cardforge.bots.search import EFFORT
from cardforge.engine.spec import GameSpec
from cardforge.games import registry
from cardforge.lint.checks import check_cards
from cardforge.lint.games import check_abilities, check_game
from cardforge.model.deck import Deck
from cardforge.model.findings import CardforgeError, Finding, UsageError, misuse, refusal, stop_on_errors
from cardforge.model.wording import listing, span
from cardforge.playtest.match import Match

SEED = 1


@dataclass(frozen=True)
class Request:
    """None for `game` is the deck's first, for `players` every count, and for `bots` the heuristic."""

    game: str | None = None
    players: int | None = None
    bots: Sequence[str] | None = None
    seed: int = SEED
    rules: Mapping[str, Any] = field(default_factory=dict)
    against: Deck | None = None
    effort: int = EFFORT


def game_of(deck: Deck, name: str | None) -> GameSpec:
    if name is not None:
        return registry.find(name, deck)
    if not deck.games:
        stop_on_errors(deck.source.findings)
        remedy = (
            f"add one under games: in the deck file, or pass --game {listing(registry.games(deck), 'or')}"
        )
        raise refusal("no-game", "This deck names no game to play.", remedy, deck.origin.place)
    try:
        return registry.find(next(iter(deck.games)), deck)
    except UsageError as unknown:
        stop_on_errors(deck.source.findings)
        (finding,) = unknown.findings
        place = deck.origin.of("games", next(iter(deck.games)))
        raise refusal(finding.code, finding.message, finding.help, place) from None


def plan(deck: Deck, request: Request, known: Sequence[str] = BOTS) -> tuple[list[Match], list[Finding]]:
    """A match for each player count, and the warnings that bear on their results."""
    spec = game_of(deck, request.game)
    if request.against and not spec.own_decks:
        duels = [each.name for each in registry.games(deck).values() if each.own_decks]
        message = f"In {spec.title} everyone shares one deck, so there is none to play against."
        raise misuse("bad-option", message, f"add --game {listing(duels, 'or')}, or use cardforge compare")
    decks = (deck, request.against) if request.against else (deck,)
    warnings = playable(decks, spec, request.rules)
    options = spec.options_for(deck, request.rules)
    counts = [n for n in spec.players if all(spec.seats(each, options, n) for each in decks)]
    bots = list(request.bots or ["heuristic"])
    if request.players is not None:
        _check_players(deck, spec, request.players, counts)
        counts = [request.players]
    elif len(bots) > 1:
        counts = [len(bots)] if len(bots) in counts else [n for n in counts if n > len(bots)] or counts[-1:]
    tables = (fill_table(bots, players, known) for players in counts)
    return [Match(spec.name, decks, request.rules, t, request.seed, request.effort) for t in tables], warnings


def playable(decks: Sequence[Deck], spec: GameSpec, rules: Mapping[str, Any]) -> list[Finding]:
    """Raise unless the decks can play. Copy counts and art are for lint, and do not stop a game."""
    try:
        spec.options.read(spec.name, rules)
    except CardforgeError as wrong:
        raise UsageError(wrong.findings) from None
    findings = [
        finding for deck in decks for finding in (*check_cards(deck, art=False), *check_abilities(deck, spec))
    ]
    stop_on_errors(findings)
    options = spec.options_for(decks[0], rules)
    findings += [finding for deck in decks for finding in check_game(deck, spec, options)]
    return list(dict.fromkeys(f for f in stop_on_errors(findings) if f.severity == "warning"))


def _check_players(deck: Deck, spec: GameSpec, players: int, counts: list[int]) -> None:
    if players not in spec.players:
        message = f"{spec.title} is for {span(spec.players)} players, not {players}."
        raise misuse("bad-option", message, f"give --players {span(counts)}")
    if players not in counts:
        message = f"This deck has the cards to play {spec.title} with {span(counts)} players, not {players}."
        place = deck.origin.of("games", spec.name)
        raise refusal("player-count", message, "seat fewer, or see what cardforge lint says it lacks", place)
