"""What Ubiquity's rulebook chapter shows: house rules, terms, the ladder and a hand as it was played."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from cardforge.engine.bot import Seat
from cardforge.engine.chance import stream
from cardforge.engine.game import OVER
from cardforge.engine.record import Event, Record
from cardforge.games.ubiquity.bot import UbiquityBot
from cardforge.games.ubiquity.checks import seats
from cardforge.games.ubiquity.game import Ubiquity, of_type
from cardforge.games.ubiquity.hands import LADDER, Hand
from cardforge.games.ubiquity.odds import odds
from cardforge.games.ubiquity.options import UbiquityOptions
from cardforge.games.ubiquity.words import UbiquityWords
from cardforge.model.book import NAMES, Example, Picture, Spot, Step
from cardforge.model.deck import Deck
from cardforge.model.results import Table
from cardforge.model.wording import count, listing

_BETS = ("breeze", "bet", "raise", "meet", "dissipate")


def rulebook(deck: Deck, options: UbiquityOptions) -> dict[str, Any]:
    game = Ubiquity([deck], options.model_copy(update={"max_hands": 1}), 3 if seats(deck, options, 3) else 2)
    # The example should teach betting and a showdown, and not every hand has both.
    hands = (_play_hand(game, attempt) for attempt in range(30))
    events = max(
        hands, key=lambda told: sum(any(e["event"] == k for e in told) for k in ("meet", "showdown"))
    )
    draft = [event["card"] for event in events if event["event"] == "draft"]
    return {
        "picture": _picture(draft, of_type(deck, "material")[0].name, options.stake),
        "example": _example(game, events, draft),
        "odds": odds(deck, options).table,
    }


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


def terms(deck: Deck, options: UbiquityOptions) -> dict[str, str]:
    return {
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


def _play_hand(game: Ubiquity, attempt: int) -> list[Event]:
    state = game.start(stream(0, attempt, "rulebook"), Record(logged=True))
    bot = UbiquityBot(game, state.rng)
    while state.to_act != OVER:
        state.play(bot.choose(Seat(state, state.to_act), state.legal_actions()))
    return state.record.events or []


def _picture(draft: list[str], material: str, stake: int) -> Picture:
    spots = (
        Spot(0.9, 1.15, "back", "Deck", count=4),
        Spot(2.2, 1.15, "back", "Discards", count=2),
        *(Spot(3.8 + 1.15 * n, 1.15, "face", "The Draft" * (n == 1), name) for n, name in enumerate(draft)),
        Spot(7.7, 1.15, "face", "The pot", material, count=2),
        Spot(3.2, 3.5, "back", "Your hand", count=6, fanned=True),
        Spot(5.5, 3.5, "face", "Your Material", material, count=stake),
    )
    return Picture(8.6, 4.9, spots, "The table when betting begins. Everyone shares the three Draft cards.")


def _sets(game: Ubiquity, hand: list[str], draft: list[str]) -> str:
    """Which names make the hand, and what any Veve stands for."""
    held = [*map(game.names.index, hand)], [*map(game.names.index, draft)]
    made, cards, sets = game.strength(*held), held[0] + held[1], []
    unused = sorted({card for card in cards if card < game.wild}, key=lambda card: -cards.count(card))
    for size, noun, scores in ((3, "trio", made.trios), (2, "pair", made.pairs)):
        for score in scores:
            card = next(card for card in unused if game.scores[card] == score)
            unused.remove(card)
            wild = max(0, size - cards.count(card))
            sets.append(
                f"a {noun} of {game.names[card]}" + f" (with {count(wild, 'Veve', 'Veve')})" * bool(wild)
            )
    return f": {listing(sets)}" if sets else ""


def _first_turn(events: list[Event], names: Sequence[str]) -> str:
    """What the first player to draw does with their hand, up to the first card of the Draft."""
    early = list(takewhile(lambda event: event["event"] != "draft", events))
    drawn = next((event for event in early if event["event"] == "draw"), None)
    if not drawn:
        return "This time, everyone keeps all six cards."
    own = [
        event for event in early if event["event"] in ("discard", "draw") and event["seat"] == drawn["seat"]
    ]
    before, after = own[: own.index(drawn)], own[own.index(drawn) + 1 :]
    discards = listing(event["card"] for event in before)
    then = "discards" if after else "keeps"
    return f"{names[drawn['seat']]} discards {discards}, draws {drawn['card']}, and {then} it."


def _example(game: Ubiquity, events: list[Event], draft: list[str]) -> Example:
    names = NAMES[: game.players]
    words = UbiquityWords(game, names)
    last = {event["event"]: event for event in events}

    def told(*kinds: str) -> str:
        return " ".join(words.event(e, secrets=False) or "" for e in events if e["event"] in kinds)

    steps = [
        Step(told("dealer", "deal")),
        Step(f"Everyone discards, and then takes a first turn. {_first_turn(events, names)}"),
        Step("The dealer turns up a card for the Draft after each of the three turns.", (*draft,)),
        Step(told(*_BETS) or "Nobody has anything left to bet."),
    ]
    showdown = last.get("showdown", {"hands": (), "best": ()})
    shown, first = (
        list(zip(names, showdown["hands"], showdown["best"], strict=False)),
        last["deal"]["dealer"] + 1,
    )
    for name, hand, best in shown[first:] + shown[:first]:
        if hand is not None:
            cards = tuple(sorted(hand, key=game.names.index))
            steps.append(
                Step(
                    f"{name} shows these cards, which with the Draft make {best}{_sets(game, hand, draft)}.",
                    cards,
                )
            )
    steps.append(Step(told("settle")))
    return Example("A hand of Ubiquity", tuple(steps))
