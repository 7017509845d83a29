"""A hand of Ubiquity as the engine played it, for the rulebook."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from cardforge.engine.record import Event
from cardforge.games.built_in import creating, rulings
from cardforge.games.story import played_until
from cardforge.games.ubiquity.book import EXAMPLES
from cardforge.games.ubiquity.checks import of_type, seats, sitting_out
from cardforge.games.ubiquity.hands import strength
from cardforge.games.ubiquity.odds import odds
from cardforge.games.ubiquity.options import UbiquityOptions
from cardforge.games.ubiquity.words import UbiquityWords
from cardforge.model.book import NAMES, Example, Picture, Spot, Step
from cardforge.model.deck import Deck
from cardforge.model.wording import count, listing
from cardforge.rules.check.program import Ability
from cardforge.rules.play.game import RulesGame

_BETS = ("breeze", "bet", "raise", "meet", "dissipate")


def rulebook(deck: Deck, options: UbiquityOptions) -> dict[str, Any]:
    game = creating("ubiquity")([deck], options, 3 if seats(deck, options, 3) else 2)
    wild = {card.name for card in of_type(deck, "veve")}
    events = played_until(
        game, lambda state, events: partial(_liking, wild, state.asked, events), 0, "settle", 1
    )
    draft = [event["card"] for event in events if event["event"] == "draft"]
    return {
        "picture": _picture(draft[:3], of_type(deck, "material")[0].name, options.stake),
        "example": _example(game, events, draft, deck, options),
        "odds": odds(deck, options).table,
        "abilities": rulings(deck, "ubiquity", EXAMPLES, sitting_out(deck, options)),
        "using": any(each.hook == ("turn",) for each in _abilities_in_hand(game)),
    }


def _abilities_in_hand(game: RulesGame) -> Iterator[Ability]:
    program = game.setting.program
    for card, design in zip(game.cards, game.setting.designs, strict=True):
        for printed in design.abilities if card.copies and card.type in ("exemplar", "veve") else ():
            yield from (program.abilities[number] for number in program.printed.get(printed, ()))


def _liking(wild: set[str], asked: str, events: list[Event], option: Event) -> float:
    """Each player discards one card that makes no pair. Then there is one small bet, which everyone meets."""
    if option["words"]:
        bets = sum(event["event"] in _BETS for event in events)
        return {"Dissipate": -2, "Bet or raise": 1 if bets == 1 else -1}.get(option["words"], 0)
    if "discards up to" not in asked:
        return float(option["declined"])
    hand = next(event for event in events if event["event"] == "deal")["hands"][option["seat"]] or []
    done = any(event["event"] == "discard" and event["seat"] == option["seat"] for event in events)
    name = None if option["declined"] else option["of"][0]["card"]
    return 0 if name is None else 1 if hand.count(name) == 1 and name not in wild and not done else -1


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


def _sets(deck: Deck, options: UbiquityOptions, best: str, hand: list[str], draft: list[str]) -> str:
    """Which names make the hand, and what any Veve stands for. It is left unsaid if an ability made it."""
    real = sorted(of_type(deck, "exemplar"), key=lambda card: card.ubiquity or 0)
    numbers = {card.name: at for at, card in enumerate([*real, *of_type(deck, "veve")])}
    held, shared = ([numbers[name] for name in names if name in numbers] for names in (hand, draft))
    scores = [card.ubiquity or 0 for card in real]
    made, copies, sets = (
        strength(held, shared, scores, options.equal_values == "listed"),
        Counter(held + shared),
        [],
    )
    unused = [card for card, _ in copies.most_common() if card < len(real)]
    for size, noun, its in ((3, "trio", made.trios), (2, "pair", made.pairs)):
        for score in its:
            unused.remove(card := next(card for card in unused if scores[card] == score))
            wild = max(0, size - copies[card])
            sets.append(
                f"a {noun} of {real[card].name}" + f" (with {count(wild, 'Veve', 'Veve')})" * bool(wild)
            )
    return f": {listing(sets)}" if sets and made.hand.name == best else ""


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


def _example(
    game: RulesGame, events: list[Event], draft: list[str], deck: Deck, options: UbiquityOptions
) -> Example:
    names = NAMES[: game.players]
    words = UbiquityWords(game, names)
    last = {event["event"]: event for event in events}

    def told(*kinds: str) -> str:
        return words.paragraph([event for event in events if event["event"] in kinds])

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
            made = best + _sets(deck, options, best, hand, draft)
            text = f"{name} shows these cards, which with the Draft make {made}."
            steps.append(Step(text, tuple(words.sorted(hand))))
    steps.append(Step(told("settle")))
    return Example("A hand of Ubiquity", tuple(steps))
