"""Whether a deck can play Ubiquity, and what its playtests say that is particular to the game."""

from collections.abc import Iterator

from cardforge.engine.spec import Measured
from cardforge.games.built_in import stranded
from cardforge.games.ubiquity.hands import DRAFT, HAND, LADDER
from cardforge.games.ubiquity.options import UbiquityOptions
from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.findings import Finding
from cardforge.model.results import Answer, Bars, Review
from cardforge.model.statistics import wilson, z_score
from cardforge.model.wording import count, listing, percent, span

PLAYERS = range(2, 7)
#: A player who is out within so many hands is out early, which is worth a note in this share of games.
EARLY, OFTEN = 3, 0.25


def of_type(deck: Deck, card_type: str) -> list[Card]:
    return [card for card in deck.designs if card.type == card_type]


def copies_of(deck: Deck, *card_types: str) -> int:
    return sum(card.copies for card in deck.designs if card.type in card_types)


def drawn_types(options: UbiquityOptions) -> tuple[str, ...]:
    return ("exemplar", "veve", *["enhance"] * (options.totems == "on"))


def sitting_out(deck: Deck, options: UbiquityOptions | None = None) -> set[str]:
    """Material is only counted, so it is among them."""
    given = str(deck.games.get("ubiquity", {}).get("totems")).lower() in ("on", "true")
    drawn = drawn_types(options or UbiquityOptions(totems="on" if given else "off"))
    return {card.name for card in deck.designs if card.type not in drawn}


def seats(deck: Deck, options: UbiquityOptions, players: int) -> bool:
    return not _lacks(deck, options, players)


def _lacks(deck: Deck, options: UbiquityOptions, players: int) -> list[str]:
    needs = (
        (HAND * players + DRAFT, copies_of(deck, "exemplar", "veve"), "Exemplars and Veve"),
        (options.stake * players, copies_of(deck, "material"), "Material"),
    )
    return [f"{needed:,} {what} (it has {held:,})" for needed, held, what in needs if held < needed]


def check(deck: Deck, options: UbiquityOptions) -> list[Finding]:
    return [*_check_cards(deck), *_check_abilities(deck, options), *_check_counts(deck, options)]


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


def _check_abilities(deck: Deck, options: UbiquityOptions) -> Iterator[Finding]:
    names = stranded("ubiquity", deck, sitting_out(deck, options))
    for card in (card for card in deck.designs if card.name in names):
        message = f"{card.name} has a Ubiquity ability, but is never dealt."
        remedy = (
            "Enhance cards are dealt only with the rule option totems: on"
            if card.type == "enhance"
            else "move the ability to an Exemplar, a Veve or a Totem"
        )
        yield Finding("warning", "sits-out", message, remedy, card.origin.place, card.name)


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
    cards = copies_of(deck, *drawn_types(options))
    short = [players for players in counts if cards < (HAND + DRAFT) * players + DRAFT]
    if short:
        message = f"With {span(short)} players, the {cards} cards of Ubiquity’s draw deck can run out."
        needed = (HAND + DRAFT) * short[-1] + DRAFT
        remedy = f"the discards are then shuffled again; {needed} cards in it would avoid that"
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
