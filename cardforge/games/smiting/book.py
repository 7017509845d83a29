"""What Smiting's rulebook chapter shows: its house rules and terms, and a turn as the engine played it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from cardforge.engine.abilities import meanings
from cardforge.engine.bot import Seat
from cardforge.engine.chance import stream
from cardforge.engine.game import OVER
from cardforge.engine.record import Event, Record
from cardforge.games.smiting.abilities import SENTENCES
from cardforge.games.smiting.bot import SmitingBot
from cardforge.games.smiting.game import Smiting
from cardforge.games.smiting.options import SmitingOptions
from cardforge.games.smiting.rules import SmitingState
from cardforge.games.smiting.words import SmitingWords
from cardforge.model.book import NAMES, Example, Picture, Spot, Step
from cardforge.model.deck import Deck
from cardforge.model.wording import count

#: The attacks that the example tells.
TOLD = 4


def rulebook(deck: Deck, options: SmitingOptions) -> dict[str, Any]:
    game = Smiting([deck, deck], options)
    state = game.start(stream(0, 0, "rulebook"), Record(logged=True))
    picture, bot, events = _picture(state), SmitingBot(game, state.rng), state.record.events or []
    while state.to_act != OVER and sum(event["event"] == "damage" for event in events) < TOLD:
        state.play(bot.choose(Seat(state, state.to_act), state.legal_actions()))
    return {
        "picture": picture,
        "example": _example(game, events),
        "abilities": meanings(game.cards, SENTENCES),
    }


def house_rules(options: SmitingOptions) -> Iterator[str]:
    usual = SmitingOptions()
    if (options.rows, options.columns) != (usual.rows, usual.columns):
        grid = f"{count(options.rows, 'row')} of {options.columns}"
        yield f"Each grid has up to {grid}, in place of the published {usual.rows} rows of {usual.columns}."
    if options.opening_attacks != usual.opening_attacks:
        attacks = count(options.opening_attacks, "attack")
        yield f"The game’s first turn allows {attacks}, in place of the usual {usual.opening_attacks}."
    if options.stall_turns != usual.stall_turns:
        turns = count(options.stall_turns, "turn")
        yield f"The game ends after {turns} with no card lost, in place of the usual {usual.stall_turns}."


def terms(deck: Deck, options: SmitingOptions) -> dict[str, str]:
    return {
        "Attack": "The dice that a card rolls for damage. A card whose Attack is None never attacks.",
        "Beside": "In the same row of the next column, on either side.",
        "Block": "To take an attack in the target’s place, with a card beside it or directly behind it.",
        "EX": (
            "Exhausted, by attacking or blocking. The card cannot attack until the start of its owner’s "
            "second turn after that. It can still block, unless its text says otherwise."
        ),
        "Grid": f"Your cards on the table, in rows of {options.columns}. The front row faces your opponent.",
        "Health": "The damage that a card can take before it leaves the grid. It is rolled only once.",
        "Ready": "Not EX.",
    }


def _picture(state: SmitingState) -> Picture:
    shown = min(7, state.game.options.columns)
    spots = [
        Spot(0.75 + 1.15 * number, 3.3 + side * (0.95 + 1.5 * row), "face", card=state.game.names[unit.card])
        for side, grid in zip((1, -1), state.grids, strict=True)
        for number, column in enumerate(grid[:shown])
        for row, unit in enumerate(column[:2])
    ]
    spots += [Spot(0.75 + 1.15 * number, 3.3, "text", str(number + 1)) for number in range(shown)]
    caption = (
        f"{NAMES[0]}’s grid is below and {NAMES[1]}’s above. The front rows meet, and the columns are "
        "numbered alike for both. Further rows lie behind."
    )
    return Picture(0.35 + 1.15 * shown, 6.6, tuple(spots), caption)


def _example(game: Smiting, events: list[Event]) -> Example:
    words = SmitingWords(game, NAMES[:2])
    ends = [index + 1 for index, event in enumerate(events) if event["event"] == "damage"]
    opening = next((index for index, event in enumerate(events) if event["event"] == "turn"), len(events))
    steps = []
    for start, end in pairwise([0, opening, *ends]):
        told = [event for event in events[start:end] if event["event"] != "turn"]
        cards = (event[key] for event in told for key in ("card", "target") if key in event)
        text = " ".join(filter(None, (words.event(event, secrets=False) for event in told)))
        # Two copies of a card may attack one after the other.
        text = "".join(f"Column {e['column'] + 1}: " for e in told if e["event"] == "attack") + text
        steps.append(Step(text, tuple(dict.fromkeys(cards))[:3]))
    return Example("The first attacks", tuple(steps))
