"""Whether a deck can play Ubiquity, and what its playtests say that is particular to the game."""

from collections.abc import Iterator

from cardforge.engine.spec import Measured
from cardforge.games.ubiquity.game import copies_of, of_type
from cardforge.games.ubiquity.hands import LADDER
from cardforge.games.ubiquity.moves import DRAFT, HAND
from cardforge.games.ubiquity.options import UbiquityOptions
from cardforge.games.ubiquity.rules import EARLY
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.results import Answer, Bars, Review
from cardforge.model.statistics import wilson, z_score
from cardforge.model.wording import count, listing, percent, span

PLAYERS = range(2, 7)
#: The share of games with an early knock-out that is worth a note.
OFTEN = 0.25


def seats(deck: Deck, options: UbiquityOptions, players: int) -> bool:
    return not _lacks(deck, options, players)


def _lacks(deck: Deck, options: UbiquityOptions, players: int) -> list[str]:
    needs = (
        (HAND * players + DRAFT, copies_of(deck, "exemplar", "veve"), "Exemplars and Veve"),
        (options.stake * players, copies_of(deck, "material"), "Material"),
    )
    return [f"{needed:,} {what} (it has {held:,})" for needed, held, what in needs if held < needed]


def check(deck: Deck, options: UbiquityOptions) -> list[Finding]:
    return [*_check_cards(deck), *_check_counts(deck, options)]


def _check_cards(deck: Deck) -> Iterator[Finding]:
    exemplars = of_type(deck, "exemplar")
    for card in exemplars:
        if card.ubiquity is None:
            message = f"{card.name} has no Ubiquity Score, which Ubiquity needs on every Exemplar."
            remedy = "give it one, such as ubiquity: 5"
            yield Finding("error", "missing-ubiquity", message, remedy, card.origin.place, card.name)
    if not exemplars:
        message = "This deck has no Exemplars, and Ubiquity makes its hands from them."
        remedy = "add Exemplars with Ubiquity Scores, in about three copies each"
        yield Finding("error", "unplayable", message, remedy, deck.origin.of("games", "ubiquity"))


def _check_counts(deck: Deck, options: UbiquityOptions) -> Iterator[Finding]:
    place = deck.origin.of("games", "ubiquity")
    counts = [players for players in PLAYERS if seats(deck, options, players)]
    if len(counts) < len(PLAYERS):
        more = PLAYERS[len(counts)]
        lacks = f"{more} players need {listing(_lacks(deck, options, more))}."
        remedy = "add those cards; a lower stake needs less Material"
        if counts:
            message = f"This deck plays Ubiquity with {span(counts)} players: {lacks}"
            yield Finding("note", "player-count", message, remedy, place)
        else:
            yield Finding("error", "unplayable", f"This deck cannot play Ubiquity: {lacks}", remedy, place)
    cards = copies_of(deck, "exemplar", "veve")
    short = [players for players in counts if cards < (HAND + DRAFT) * players + DRAFT]
    if short:
        message = f"With {span(short)} players, the {cards} cards of Ubiquity’s draw deck can run out."
        needed = (HAND + DRAFT) * short[-1] + DRAFT
        remedy = f"the discards are then shuffled again; {needed} Exemplars and Veve would avoid that"
        yield Finding("note", "reshuffle", message, remedy, place)


def review(measured: Measured) -> Review:
    players, measures = measured.game.players, measured.measures
    findings, answers, charts = [], [], []
    if players > 2 and "early" in measures:
        early, first = measures["early"].share(), measures["first out"].value
        figures = f"{percent(early.value)} of games ({percent(early.low)} to {percent(early.high)})"
        text = f"Someone is out within {EARLY} hands in {figures}. The first to go lasts {first:.0f} hands."
        answers.append(
            Answer("Is anyone knocked out early?", text, "unsure" if early.low > OFTEN else "plain")
        )
        if early.low > OFTEN:
            findings.append(
                Finding(
                    "note",
                    "early-knock-outs",
                    f"With {players} players, someone is out within {EARLY} hands in {figures}.",
                    "a larger stake or a smaller ante keeps everyone at the table longer",
                    measured.decks[0].origin.of("games", "ubiquity"),
                )
            )
    shown = {h.name: measures[key].amount if (key := ("shown", h.name)) in measures else 0 for h in LADDER}
    if total := sum(shown.values()):
        # Hands at one showdown share a Draft, so they count for as many trials as there were showdowns.
        showdowns = measures["showdowns"]
        rows = tuple((name, wilson(n / total, showdowns.amount, z_score())) for name, n in shown.items())
        note = f"Of {count(int(total), 'hand')} shown. {percent(showdowns.value)} of pots went to a showdown."
        charts.append(Bars("Hands at the showdown", "Share of the hands shown", rows, note=note))
    return Review(tuple(findings), tuple(answers), tuple(charts))
