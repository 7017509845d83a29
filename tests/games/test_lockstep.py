"""The rules files play as the first release's Python did, on decks and options drawn at random.

CARDFORGE_LOCKSTEP=40 draws so many decks for each game, and plays as many games on each.
"""

import json
import os
from collections import Counter
from random import Random

import pytest
import yaml

import cardforge
from cardforge.engine.record import Record
from cardforge.games import format1, registry
from cardforge.rules.play.events import action_of
from tests.games import lockstep

TRIALS = int(os.environ.get("CARDFORGE_LOCKSTEP", 4))
SCORING = [
    "scores 2 extra points.",
    "scores 2 fewer points.",
    "scores 2 extra points in your Ascend pile.",
    "scores 3 extra points in your Descend pile.",
    "scores 2 extra points on top of a pile.",
    "scores 1 extra point for each other Tree in its pile.",
    "costs nothing in your Discard pile.",
]
ENHANCES = [
    "On your turn, return the top card of one of your piles to your hand.",
    "On your turn, swap your Ascend and Descend piles.",
    "On your turn, your next card ignores the Growth Score beneath it.",
    "On your turn, put the top card of an opponent’s pile into their Discard pile.",
    "On your turn, become the plant.",
    "When an opponent places a card on your pile, return it to their hand.",
    "When an opponent places a card on your pile, put it into their Discard pile.",
    "When an opponent plays an Enhance, cancel it.",
]
FIGHTING = [
    "When EX (exhausted), this Veve cannot block attacks.",
    "This Veve is EX until the owner’s next turn.",
    "At the start of your turn, this card regains 1D4 Health.",
    "At the start of your turn, this card regains 1D4-2 Health.",
    "This card takes 1 less damage from each attack.",
    "Cards beside this card deal 1 extra damage.",
]


def cards(rng, name, count, type, most, **keys):
    return [
        {"name": f"{name} {chr(65 + at)}", "type": type, "copies": rng.randint(*most)}
        | {key: draw(at) for key, draw in keys.items()}
        for at in range(count)
    ]


def plant(rng):
    scoring = [
        start + each for start in ("This card ", "If you are the plant, this card ") for each in SCORING
    ]
    beings = {
        "growth": lambda _: rng.randint(1, 20),
        "kind": lambda at: rng.choice(["Tree", "Beast", "Herb", None]) if at else "Tree",
        "abilities": lambda _: rng.sample(scoring, rng.choice([0, 1, 1, 2])),
    }
    deck = cards(rng, "Being", 16, "exemplar", (1, 3), **beings) + cards(
        rng, "Clay", 2, "material", (1, 3), **beings
    )
    deck += cards(rng, "Trick", 8, "enhance", (1, 2), abilities=lambda at: [ENHANCES[at]])
    deck += cards(
        rng,
        "Either",
        1,
        "enhance",
        (1, 1),
        growth=lambda _: 9,
        abilities=lambda _: [*rng.sample(ENHANCES, 2), rng.choice(scoring)],
    )
    deck += cards(rng, "Idle", 1, "veve", (2, 2), abilities=lambda _: [FIGHTING[2]])
    options = {
        "deal": ["all", "even"], "plant": ["beats_previous", "highest"], "plant_bonus": [0, 3, -2],
        "equal_growth": [False, True], "target": [5, 15], "discard": ["when_blocked", "per_pile"],
        "third_card": ["optional", "optional", "off"], "unscored": ["deal", "set_aside"], "max_rounds": [3],
    }  # fmt: skip
    return deck, options, rng.randint(2, 5)


def smiting(rng):
    soldiers = {
        "health": lambda _: rng.choice(["1D8", "2D6", "1D4-2", "1D12+1D4"]),
        "attack": lambda at: rng.choice(["1D6", "2D6", "1D4-1", "None"]) if at else "1D6",
        "abilities": lambda _: rng.sample(FIGHTING, rng.choice([0, 1, 1, 2])),
    }
    deck = cards(rng, "Soldier", 9, "veve", (1, 3), **soldiers) + cards(rng, "Idle", 1, "material", (2, 2))
    return (
        deck,
        {"columns": [2, 4, 7], "rows": [2, 3, 7], "opening_attacks": [0, 1, 5], "stall_turns": [3, 20]},
        2,
    )


def ubiquity(rng):
    deck = cards(rng, "Being", 13, "exemplar", (3, 5), ubiquity=lambda _: rng.randint(1, 8))
    deck += cards(rng, "Sign", 2, "veve", (0, 3)) + cards(rng, "Coin", 1, "material", (60, 60))
    options = {
        "stake": [3, 9], "ante": [0, 1, 2], "bet_limit": ["shortest_stack", "side_pots", "none"],
        "equal_values": ["listed", "tiebreak"], "max_hands": [8],
    }  # fmt: skip
    return deck + cards(rng, "Totem", 1, "enhance", (2, 2)), options, rng.randint(2, 6)


EVENTS = {
    "plant": "deal open place return remove discard enhance cancel plant swap score",
    "smiting": "grid first swap turn attack block damage result",
    "ubiquity": "dealer deal discard draw draft stand dissipate breeze bet meet raise showdown settle",
}


def as_released(game, events):
    """Format 1 also told of what changed nothing. Regaining is left out, since its order differs."""
    told, plant, planted = [], None, Counter()
    for event in json.loads(json.dumps(events)):
        kind, seat = event["event"], event.get("seat")
        idle = (kind, seat) == ("plant", plant) or (game, kind, planted[seat]) == ("plant", "swap", -2)
        if kind in EVENTS[game].split() and not idle:
            told.append({key: value for key, value in event.items() if key != "line"})
        if kind in ("plant", "deal"):
            plant, planted = seat, planted if kind == "plant" else Counter()
        planted[event.get("owner")] += {"place": 1, "return": -1, "remove": -1}.get(kind, 0)
        if kind == "showdown":
            told[-1]["hands"] = [hand and sorted(hand) for hand in event["hands"]]
    return told


@pytest.mark.parametrize("trial", range(TRIALS))
@pytest.mark.parametrize("draw", [plant, smiting, ubiquity])
def test_every_option_and_score_agrees(tmp_path, draw, trial):
    name, rng = draw.__name__, Random(trial)
    listed, choices, players = draw(rng)
    games = {name: {key: rng.choice(values) for key, values in choices.items()}}
    listed = [{key: value for key, value in card.items() if value is not None} for card in listed]
    (tmp_path / "deck.yaml").write_text(yaml.safe_dump({"name": "Trial", "games": games, "cards": listed}))
    deck, spec = cardforge.load_deck(tmp_path), registry.find(name)
    decks, options = [deck] * (players if spec.own_decks else 1), spec.options_for(deck)
    rules, old = getattr(format1, name), format1.GAMES[name](decks, options, players)
    game = spec.create(decks, options, players)
    beside = getattr(lockstep, name.title())(game.setting, decks, old, rules, rules)

    def at_random(state):
        """It leans to the first option, so that fewer hands of Ubiquity are given up."""
        return rng.choice(state.legal_actions()[: rng.choice([1, None])])

    for seed in range(TRIALS):
        beside.play(seed, [at_random] * players)
        state = game.start(Random(seed), Record(logged=True))
        for event in beside.new.record.events:
            if event["event"] == "choice":
                state.apply(action_of(event))
        assert as_released(name, state.record.events) == as_released(name, beside.old.record.events)
    assert beside.choices > 0
