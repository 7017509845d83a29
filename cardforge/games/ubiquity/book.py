"""Ubiquity's house rules, terms, ladder and rulings on abilities, for its chapter of the rulebook."""

from collections.abc import Iterator

from cardforge.games.built_in import example
from cardforge.games.ubiquity.hands import LADDER, Hand
from cardforge.games.ubiquity.options import UbiquityOptions
from cardforge.model.deck import Deck
from cardforge.model.results import Table
from cardforge.model.wording import count, listing

EXAMPLES = (
    example(
        "This {card} wins all ties.",
        "This card wins all ties.",
        "In hand",
        "Between hands that the ladder does not part, it counts before any Ubiquity Score.",
    ),
    example(
        "When you win the pot, each opponent gives you {n:int} Material.",
        "When you win the pot, each opponent gives you 1 Material.",
        "In hand",
        "Also for a share of the pot. A player gives no more than they have.",
    ),
    example(
        "Draw {n:int} card(s).",
        "Draw 2 cards.",
        "Totem",
        "Whoever plays it as a Totem then discards down to six cards.",
    ),
)


def house_rules(options: UbiquityOptions) -> Iterator[str]:
    usual = UbiquityOptions()
    if options.stake != usual.stake:
        yield f"Each player starts with {options.stake} Material, in place of the published {usual.stake}."
    if options.ante != usual.ante:
        paid = f"{options.ante} Material" if options.ante else "nothing"
        yield f"Each player pays {paid} to play a hand, in place of the published {usual.ante} Material."
    if options.bet_limit == "shortest_stack":
        yield "Bets stop at what the poorest player in the hand can meet. The published game has no limit."
    if options.bet_limit == "side_pots":
        yield "A player who cannot meet a bet may stay in with all they have, and need not Dissipate."
    if options.equal_values == "tiebreak":
        yield "Two different hands of the same value go to the tie-break, whichever is listed first."
    if options.totems == "on":
        yield "Enhance cards are shuffled in as Totems, to be played at the start of a turn."


def terms(deck: Deck, options: UbiquityOptions) -> dict[str, str]:
    totem = {"Totem": "An Enhance card. You may play one as your turn starts. It makes no pair or trio."}
    return (totem if options.totems == "on" else {}) | {
        "Breeze": "To stay in the hand without betting. You may do so only while nobody has bet.",
        "Dissipate": "To drop out of the hand. What you have paid stays in the pot.",
        "Draft": "Three cards, turned up one by one, that count as part of every player’s hand.",
        "Meet": "To bring your bet up to the highest so far.",
        "Pair": "Two cards of the same name, also called a Double. One may be a Veve.",
        "Pot": "The Material that has been paid in this hand. The best hand takes it.",
        "Raise": "To meet the highest bet and add at least one Material to it.",
        "Trio": "Three cards of the same name, also called a Triple. One or two may be Veve.",
        "Ubiquity Score": "The number on an Exemplar that breaks ties. Higher is better.",
        "Wild": "A Veve stands for any Exemplar of which you have a real copy, in hand or in the Draft.",
    }


def ladder() -> Table:
    return Table("", ("Value", "Hand", "Made of"), tuple((str(h.value), h.name, _made_of(h)) for h in LADDER))


def _made_of(hand: Hand) -> str:
    sets = [count(n, noun) for n, noun in ((hand.trios, "trio"), (hand.pairs, "pair")) if n]
    return listing(sets) or "no pair or trio"
