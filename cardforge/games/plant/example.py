"""A round of Plant as the engine played it, for the rulebook."""

from collections import Counter
from functools import partial
from itertools import pairwise
from statistics import mean
from typing import Any

from cardforge.engine.record import Event
from cardforge.games.built_in import creating, rulings
from cardforge.games.plant.book import EXAMPLES
from cardforge.games.plant.odds import can_ever_open, odds
from cardforge.games.plant.options import PlantOptions
from cardforge.games.plant.watcher import ASCEND, DESCEND, DISCARDS, growing
from cardforge.games.plant.words import PlantWords
from cardforge.games.story import Liking, first_part, played_until, where
from cardforge.model.book import NAMES, Example, Picture, Spot, Step
from cardforge.model.deck import Deck
from cardforge.model.results import Table
from cardforge.rules.play.game import RulesGame, RulesState


def rulebook(deck: Deck, options: PlantOptions) -> dict[str, Any]:
    players = 3 if can_ever_open(deck, options, 3) else 2
    game = creating("plant")([deck], options, players)
    play = partial(played_until, game, partial(_choose, {card.name: card.growth or 0 for card in game.cards}))
    # The example should show the title of plant changing hands, and not every deal does.
    attempts = range(12 if deck.size < 500 else 1)
    events = play(max(attempts, key=lambda attempt: _teaches(play(attempt, "turn", 4))), "score", 1)
    opened = [event for event in events if event["event"] == "open"]
    return {
        "picture": _picture(*opened[:2]) if opened[1:] else None,
        "example": _example(game, events) if opened and events[-1]["event"] == "score" else None,
        "odds": odds(deck, options).table,
        "abilities": rulings(deck, "plant", EXAMPLES),
    }


def _choose(growth: dict[str, int], state: RulesState, events: list[Event]) -> Liking:
    """A beginner keeps each pile as open as it can be, and plays no Enhance in the first turns."""
    asked = state.asked
    falling = DESCEND in asked or ("that fits" in asked and growing(state) == DESCEND)

    def liking(option: Event) -> float:
        if not first_part(option).get("card"):
            return 0.5 if option["declined"] else 0
        score, last = growth[option["of"][0]["card"]], option["of"][-1]
        if "third card" in asked:
            return (score - mean(growth.values())) * (1 if last["pile"] == ASCEND else -1)
        if "Enhance" in asked:
            return len(where(events, "turn")) > 4
        return score if falling else -score

    return liking


def _teaches(events: list[Event]) -> tuple[bool, ...]:
    attacks = any(event["event"] == "place" and event["owner"] != event["seat"] for event in events)
    return len(where(events, "plant")) == 2, attacks


def _picture(you: Event, other: Event) -> Picture:
    spots = (
        Spot(3.3, 1.15, "face", "Their Ascend", other["ascend"]),
        Spot(5.1, 1.15, "face", "Their Descend", other["descend"]),
        Spot(7.2, 1.15, "empty", "Their Discard"),
        Spot(1.2, 1.15, "back", "Their hand", count=5, fanned=True),
        Spot(1.2, 3.5, "empty", "Your Discard"),
        Spot(3.3, 3.5, "face", "Descend (left)", you["descend"]),
        Spot(5.1, 3.5, "face", "Ascend (right)", you["ascend"]),
        Spot(7.2, 3.5, "back", "Your hand", count=5, fanned=True),
    )
    caption = (
        "The table after the opening, from your chair. Every player’s Ascend pile is on their own right."
    )
    return Picture(8.4, 4.9, spots, caption)


def _example(game: RulesGame, events: list[Event]) -> Example:
    names = NAMES[: game.players]
    words = PlantWords(game, names)

    def step(happened: list[Event]) -> Step:
        told = [event for event in happened if words.event(event, secrets=False)]
        cards = [event[key] for event in told for key in ("ascend", "descend", "card") if event.get(key)]
        text = words.paragraph(told)
        own = [event for event in told if event["event"] == "place" and event["owner"] == event["seat"]]
        text += " No card in their hand fits the other pile." * (len(own) == len(told) == 1)
        blocked = not own and [event["event"] for event in told[-1:]] == ["discard"]
        return Step(
            text + " No card in their hand fits either pile." * blocked, tuple(dict.fromkeys(cards))[:3]
        )

    starts = [*where(events, "open"), *where(events, "turn")[: game.players + 1]]
    steps = [each for start, end in pairwise(starts) if (each := step(events[start:end])).text]
    steps.append(Step("Play goes on until every hand is empty. Then each player counts their three piles."))
    sizes = Counter[tuple[str, int]]()
    for move in (events[at] for at in where(events, "move")):
        sizes[move["to"], move["to_seat"]] += 1
        sizes[move["from"], move["from_seat"]] -= 1
    rows = []
    for seat, (name, total) in enumerate(zip(names, events[-1]["totals"], strict=True)):
        counts = [sizes[ASCEND, seat], sizes[DESCEND, seat], -sizes[DISCARDS, seat]]
        cells = (*(f"{n:+d}" for n in (*counts, total - sum(counts))), str(total))
        rows.append((name, *(cell.replace("-", "−") for cell in cells)))
    columns = ("Player", "Ascend", "Descend", "Discard", "Abilities and bonus", "Score")
    return Example("A round of Plant", tuple(steps), Table("", columns, tuple(rows)))
