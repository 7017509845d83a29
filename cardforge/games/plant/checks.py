"""Whether a deck can play Plant, and what its playtests say that is particular to the game."""

from collections.abc import Iterator

from cardforge.engine.spec import Measured
from cardforge.games.built_in import absent_kinds
from cardforge.games.plant.odds import (
    PLAYERS,
    can_ever_open,
    dealt_cards,
    idle_cards,
    kind_counts,
    redeal_chance,
)
from cardforge.games.plant.options import PlantOptions
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding, nearest
from cardforge.model.results import Bars, Review
from cardforge.model.wording import count, listing, percent

#: The shares of deals at which redeals are worth a word, and at which they are a nuisance.
NOTICEABLE, FREQUENT = 0.0001, 0.1


def check(deck: Deck, options: PlantOptions) -> list[Finding]:
    return [*_check_cards(deck, options), *_check_kinds(deck), *_check_deal(deck, options)]


def _check_cards(deck: Deck, options: PlantOptions) -> Iterator[Finding]:
    for card in deck.designs:
        if card.type == "exemplar" and card.growth is None:
            message = f"{card.name} has no Growth Score, which Plant needs on every Exemplar."
            remedy = "give it one, such as growth: 10"
            yield Finding("error", "missing-growth", message, remedy, card.origin.place, card.name)
    idle = [card for card in idle_cards(deck) if card.type != "exemplar"]
    if idle and options.unscored == "deal":
        names = [card.name for card in idle]
        shown = listing(names if len(names) <= 4 else [*names[:3], count(len(names) - 3, "other card")])
        yield Finding(
            "warning",
            "only-discarded",
            f"With no Growth Score and no Plant ability, {shown} can only be discarded.",
            "add a Growth Score, or keep such cards out of Plant with the rule option unscored: set_aside",
            idle[0].origin.place,
            idle[0].name,
        )


def _check_kinds(deck: Deck) -> Iterator[Finding]:
    nouns = {noun for card in deck.designs for noun in (card.kind, card.type, card.name) if noun}
    for card, index, kind in absent_kinds(deck):
        close = nearest(kind, nouns)
        message = f'{card.name} counts each "{kind}", and this deck has none.'
        remedy = f'did you mean "{close}"?' if close else "give some cards that kind"
        yield Finding("note", "unknown-kind", message, remedy, card.origin.of("abilities", index), card.name)


def _check_deal(deck: Deck, options: PlantOptions) -> Iterator[Finding]:
    place = deck.origin.of("games", "plant")
    counts = [players for players in PLAYERS if can_ever_open(deck, options, players)]
    if not counts:
        kinds = kind_counts(deck)
        yield Finding(
            "error",
            "cannot-open",
            "This deck can never open a round of Plant: each player needs two Exemplars of different kinds, "
            f"and it has {count(sum(kinds), 'Exemplar')} with a Growth Score, "
            f"of {count(len(kinds), 'kind')}.",
            "add Exemplars with Growth Scores, of at least two kinds",
            place,
        )
        return
    chances = {players: redeal_chance(deck, options, players) for players in counts}
    notable = [
        f"{'' if exact else 'at most '}{percent(float(chance))} with {players} players"
        for players, (chance, exact) in chances.items()
        if chance >= NOTICEABLE
    ]
    if notable:
        message = f"The chance that a deal of Plant cannot open, and is dealt again, is {listing(notable)}."
        yield Finding("note", "redeal-chance", message, "more Exemplars, of more kinds, make it rarer", place)
    cards = sum(card.copies for card in dealt_cards(deck, options))
    uneven = [players for players in counts if cards % players]
    if uneven and options.deal == "all":
        message = f"With {listing(uneven, 'or')} players, {cards} cards leave some hands a card larger."
        remedy = "playtest to see if it matters; the rule option deal: even sets the leftovers aside"
        yield Finding("note", "uneven-deal", message, remedy, place)


def review(measured: Measured) -> Review:
    players, deck = measured.game.players, measured.decks[0]
    findings = []
    redeals = measured.measures["redeals"].share()
    if redeals.low > FREQUENT:
        findings.append(
            Finding(
                "note",
                "frequent-redeals",
                f"With {players} players, {percent(redeals.value)} of deals could not open and were dealt "
                f"again ({percent(redeals.low)} to {percent(redeals.high)}).",
                "add Exemplars, or spread them over more kinds",
                deck.origin.of("games", "plant"),
            )
        )
    if 0 not in measured.measures:
        return Review(tuple(findings))
    labels = ["Dealer", *(f"{n} to the dealer’s left" for n in range(1, players))]
    points = tuple((label, measured.measures[n].mean(players)) for n, label in enumerate(labels))
    (worst, low), *_, (best, high) = sorted(points, key=lambda row: row[1].value)
    if high.low - low.high > 1:
        findings.append(
            Finding(
                "note",
                "round-position",
                f"With {players} players, position matters within a round: “{best}” averages "
                f"{high.value:.1f} points ({high.low:.1f} to {high.high:.1f}) and “{worst}” {low.value:.1f} "
                f"({low.low:.1f} to {low.high:.1f}).",
                "the deal rotates, so this matters only if a seat also wins too many whole games",
                deck.origin.of("games", "plant"),
            )
        )
    chart = Bars("Points in a round, by position", "Points", points, shares=False)
    return Review(tuple(findings), charts=(chart,))
