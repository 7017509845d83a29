"""The first attacks of a game of Smiting as the engine played them, for the rulebook."""

from itertools import pairwise
from typing import Any

from cardforge.engine.record import Event
from cardforge.games.built_in import accepted, creating, rulings
from cardforge.games.smiting.book import EXAMPLES
from cardforge.games.smiting.checks import sitting_out
from cardforge.games.smiting.options import SmitingOptions
from cardforge.games.smiting.words import SmitingWords
from cardforge.games.story import Liking, played_until, where
from cardforge.model.book import NAMES, Example, Picture, Spot, Step
from cardforge.model.deck import Deck
from cardforge.rules.play.game import RulesGame, RulesState

#: The attacks that the example tells.
TOLD = 4


def rulebook(deck: Deck, options: SmitingOptions) -> dict[str, Any]:
    game = creating("smiting")([deck, deck], options, 2)
    events = played_until(game, _choose, 0, "damage", TOLD)
    return {
        "picture": _picture(events[0]["columns"]),
        "example": _example(game, events),
        "abilities": rulings(deck, "smiting", EXAMPLES, sitting_out(deck)),
        "attaching": any(reading.attaches for _, _, reading in accepted("smiting", deck)),
        "exhausting": any(each.hook == ("turn",) for each in game.setting.program.abilities),
    }


def _choose(state: RulesState, events: list[Event]) -> Liking:
    """Every card attacks, and every other attack is blocked."""
    declines = len(where(events, "attack")) % 2 if "block" in state.asked else "As often" in state.asked
    return lambda option: option["declined"] == declines


def _picture(grids: list[list[list[tuple[str, int]]]]) -> Picture:
    shown = min(7, len(grids[0]))
    spots = [
        Spot(0.75 + 1.15 * number, 3.3 + side * (0.95 + 1.5 * row), "face", card=name)
        for side, grid in zip((1, -1), grids, strict=True)
        for number, column in enumerate(grid[:shown])
        for row, (name, _) in enumerate(column[:2])
    ]
    spots += [Spot(0.75 + 1.15 * number, 3.3, "text", str(number + 1)) for number in range(shown)]
    caption = (
        f"{NAMES[0]}’s grid is below and {NAMES[1]}’s above. The front rows meet, and the columns are "
        "numbered alike for both. Further rows lie behind."
    )
    return Picture(0.35 + 1.15 * shown, 6.6, tuple(spots), caption)


def _example(game: RulesGame, events: list[Event]) -> Example:
    words, steps = SmitingWords(game, NAMES[:2]), []
    opening = next(iter(where(events, "turn")), len(events))
    for start, end in pairwise([0, opening, *(at + 1 for at in where(events, "damage") if at > opening)]):
        told = [
            event for event in events[start:end] if event["event"] != "turn" and words.event(event, False)
        ]
        cards = (event[key] for event in told for key in ("card", "target") if event.get(key))
        # Two copies of a card may attack one after the other.
        columns = "".join(f"Column {e['column'] + 1}: " for e in told if e["event"] == "attack")
        steps.append(Step(columns + words.paragraph(told), tuple(dict.fromkeys(cards))[:3]))
    return Example("The first attacks", tuple(steps))
