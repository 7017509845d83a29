"""What Plant's rulebook chapter shows: its house rules and terms, and a round as the engine played it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from cardforge.engine.abilities import meanings
from cardforge.engine.bot import Seat
from cardforge.engine.chance import stream
from cardforge.engine.game import OVER
from cardforge.engine.record import Event, Record
from cardforge.games.plant import moves
from cardforge.games.plant.abilities import SENTENCES
from cardforge.games.plant.bot import PlantBot
from cardforge.games.plant.game import Plant
from cardforge.games.plant.odds import can_ever_open, odds
from cardforge.games.plant.options import PlantOptions
from cardforge.games.plant.rules import PlantState
from cardforge.games.plant.scoring import ability_points
from cardforge.games.plant.words import PlantWords
from cardforge.model.book import NAMES, Example, Picture, Spot, Step
from cardforge.model.deck import Deck
from cardforge.model.results import Table
from cardforge.model.wording import count


def rulebook(deck: Deck, options: PlantOptions) -> dict[str, Any]:
    players = 3 if can_ever_open(deck, options, 3) else 2
    # One round only, so that the piles are still on the table when it has been scored.
    game = Plant([deck], options.model_copy(update={"max_rounds": 1}), players)
    # The example should show the title of plant changing hands, and not every deal does.
    rounds = (_play_round(game, attempt) for attempt in range(20 if len(game.pack) < 500 else 1))
    state, picture, turns = max(rounds, key=lambda played: _teaches(played[0].record.events or [], played[2]))
    events = state.record.events or []
    return {
        "picture": picture,
        "example": _example(state, events, turns) if state.rounds else None,
        "odds": odds(deck, options).table,
        "abilities": meanings(game.cards, SENTENCES),
    }


def house_rules(options: PlantOptions) -> Iterator[str]:
    usual = PlantOptions()
    if options.target != usual.target:
        yield f"The game is played to {count(options.target, 'point')}, in place of the usual {usual.target}."
    if options.unscored == "set_aside":
        yield "Cards that have no use in Plant are put away, and not dealt."
    if options.deal == "even":
        yield "Everyone is dealt the same number of cards, so a few may sit out."
    if options.plant == "highest":
        yield "To become the plant you must beat every opening so far, and not only the one before yours."
    if bonus := options.plant_bonus:
        yield f"The plant {'gains' if bonus > 0 else 'loses'} {count(abs(bonus), 'point')} in each round."
    if options.equal_growth:
        yield "A card may also go on one with the same Growth Score."
    if options.discard == "per_pile":
        yield "You discard for each pile that is blocked, and not only when both are."
    if options.third_card == "off":
        yield "Nobody places a third card on an opponent’s pile, as they may in the published game."


def terms(deck: Deck, options: PlantOptions) -> dict[str, str]:
    equal = "an equal or " if options.equal_growth else "a "
    rival = "the player before" if options.plant == "beats_previous" else "the plant so far"
    return {
        "Ascend": f"The pile on your right. Each card that you add needs {equal}higher Growth Score.",
        "Descend": f"The pile on your left. Each card that you add needs {equal}lower Growth Score.",
        "Discard pile": "Your discards and the Enhance cards that you played, face up. Each costs a point.",
        "Growth Score": "The number that decides on which pile a card can go.",
        "Kind": "The word after a card’s type. Your two opening Exemplars must differ in it.",
        "The plant": (
            f"The last player to open with a higher sum than {rival}, or else the first to open. "
            "A card may take the title later."
        ),
        "Response": "An Enhance that you play out of turn, when an opponent does what its text names.",
    }


def _play_round(game: Plant, attempt: int) -> tuple[PlantState, Picture | None, list[int]]:
    """Also the table after the opening, and the index of each turn's first event."""
    state = game.start(stream(0, attempt, "rulebook"), Record(logged=True))
    bot, picture, turns, last = PlantBot(game, state.rng), None, [], None
    while state.to_act != OVER:
        if state.phase == moves.FIRST and last != (last := state.turn):
            picture = picture or _picture(state)
            turns.append(len(state.record.events or []))
        state.play(bot.choose(Seat(state, state.to_act), state.legal_actions()))
    return state, picture, turns


def _teaches(events: list[Event], turns: list[int]) -> tuple[bool, ...]:
    shown = events[: turns[:4][-1]] if turns else []
    kinds = [event["event"] for event in shown]
    attacks = any(event["event"] == "place" and event["owner"] != event["seat"] for event in shown)
    return kinds.count("plant") == 2, attacks, "enhance" not in kinds


def _picture(state: PlantState) -> Picture:
    names, you, other = state.game.names, state.turn, (state.turn + 1) % state.game.players
    tops = [names[pile[-1]] for pile in state.piles]
    spots = (
        Spot(3.3, 1.15, "face", "Their Ascend", tops[2 * other]),
        Spot(5.1, 1.15, "face", "Their Descend", tops[2 * other + 1]),
        Spot(7.2, 1.15, "empty", "Their Discard"),
        Spot(1.2, 1.15, "back", "Their hand", count=5, fanned=True),
        Spot(1.2, 3.5, "empty", "Your Discard"),
        Spot(3.3, 3.5, "face", "Descend (left)", tops[2 * you + 1]),
        Spot(5.1, 3.5, "face", "Ascend (right)", tops[2 * you]),
        Spot(7.2, 3.5, "back", "Your hand", count=5, fanned=True),
    )
    caption = (
        "The table after the opening, from your chair. Every player’s Ascend pile is on their own right."
    )
    return Picture(8.4, 4.9, spots, caption)


def _example(state: PlantState, events: list[Event], turns: list[int]) -> Example:
    game = state.game
    names = NAMES[: game.players]
    words = PlantWords(game, names)

    def step(told: list[Event]) -> Step:
        cards = [event[key] for event in told for key in ("ascend", "descend", "card") if key in event]
        text = " ".join(filter(None, (words.event(event, secrets=False) for event in told)))
        own = [event for event in told if event["event"] == "place" and event["owner"] == event["seat"]]
        text += " No card in their hand fits the other pile." * (len(own) == len(told) == 1)
        text += " No card in their hand fits either pile." * (not own and told[-1]["event"] == "discard")
        return Step(text, tuple(dict.fromkeys(cards))[:3])

    openings = [index for index, event in enumerate(events) if event["event"] == "open"]
    starts = [*openings, *turns[: game.players + 1]]
    steps = [step(events[start:end]) for start, end in pairwise(starts) if start < end]
    steps.append(Step("Play goes on until every hand is empty. Then each player counts their three piles."))
    rows = []
    for seat, name in enumerate(names):
        extra = ability_points(state, seat)
        extra += game.options.plant_bonus * (seat == state.plant)
        ascend, descend = (len(pile) for pile in state.piles[2 * seat : 2 * seat + 2])
        counts = (ascend, descend, -len(state.discards[seat]), extra)
        rows.append(
            (name, *(f"{n:+d}".replace("-", "−") for n in counts), str(state.totals[seat]).replace("-", "−"))
        )
    columns = ("Player", "Ascend", "Descend", "Discard", "Abilities and bonus", "Score")
    return Example("A round of Plant", tuple(steps), Table("", columns, tuple(rows)))
