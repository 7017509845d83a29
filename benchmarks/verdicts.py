"""Plant flaws in sound decks, and count the seeds in which a playtest at its default settings finds each.

python benchmarks/verdicts.py [flaws] [sound] [later] [curve] [--seeds N]

The method was developed on `flaws` and `sound`. `later` and `curve` were written once it was fixed.
"""

import argparse
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import decks
import yaml

from cardforge import load_deck
from cardforge.jobs.playtest import playtest
from cardforge.jobs.steps.matches import Request

EXAMPLES = Path(__file__).resolve().parent.parent / "examples"


class Case(NamedTuple):
    #: Writes the deck into a folder.
    write: Callable[[Path], object]
    players: int
    #: The cards of which one must be named, and the code of a note that will do in place of a warning.
    cards: tuple[str, ...] = ()
    note: str = ""


def plant(abilities: dict[int, str] | None = None, *more: dict, **changes: dict) -> Callable:
    cards = [card | changes.get(card["name"].replace(" ", "_"), {}) for card in decks.plant(abilities)]
    return partial(decks.write, game="plant", cards=[*cards, *more])


def bonus(points: int, **changes: dict) -> Callable:
    return plant({15: f"This card scores {points} extra points."}, **changes)


def enhance(*abilities: str) -> dict:
    return {"name": "Trick", "type": "enhance", "copies": 2, "abilities": list(abilities)}


def ubiquity(*abilities: str) -> Callable:
    cards = decks.ubiquity()
    cards[5]["abilities"] = list(abilities)
    return partial(decks.write, game="ubiquity", cards=cards)


def smiting(*special: dict) -> Callable:
    return partial(decks.write, game="smiting", cards=decks.smiting(*special), columns=5, rows=4)


def _copy_example(name: str, changes: dict, folder: Path) -> None:
    shutil.copytree(EXAMPLES / name, folder)
    deck = yaml.safe_load((folder / "deck.yaml").read_text("utf-8"))
    deck["cards"] = [card | changes.get(card["name"], {}) for card in deck["cards"]]
    (folder / "deck.yaml").write_text(yaml.safe_dump(deck), "utf-8")


def example(name: str, **changes: dict) -> Callable:
    return partial(_copy_example, name, changes)


SETS = {
    "flaws": {
        "a card worth 10 extra points": Case(bonus(10), 4, ("Card 15",)),
        "six copies of a 35-point card": Case(bonus(35, Card_15={"copies": 6}), 4, ("Card 15",)),
        "a 50-point pair": Case(
            plant(
                {15: "This card scores 50 extra points if there is a Comet in its pile."},
                Card_20={"kind": "Comet"},
            ),
            4,
            ("Card 15", "Card 20"),
        ),
        "an Enhance worth 15": Case(plant({}, enhance("Gain 15 points.")), 4, ("Trick",)),
        "a Smiting card with tripled dice": Case(
            smiting({"health": "6D6", "attack": "3D8", "copies": 2}), 2, ("Card 1",)
        ),
        "a Ubiquity card that takes 3 from each opponent": Case(
            ubiquity("At the showdown, each opponent gives you 3 Material."), 4, ("Card 6",)
        ),
        "Freehold's Crown at half its cost": Case(example("freehold", Crown={"cost": 3}), 2, ("Crown",)),
        "a card that does nothing": Case(plant({}, enhance()), 4, ("Trick",), "useless-card"),
    },
    "sound": {
        "a card worth 2 extra points": Case(bonus(2), 4),
        "Plant": Case(plant(), 4),
        "Ubiquity": Case(ubiquity(), 4),
        "Smiting": Case(smiting(), 2),
        "Freehold": Case(example("freehold"), 2),
    },
    "later": {
        "Plant, 3 players: one card that costs each opponent 8": Case(
            plant({8: "When you place this card, each opponent loses 8 points."}, Card_8={"copies": 1}),
            3,
            ("Card 8",),
        ),
        "Plant, 5 players: 5 points for each other Tree": Case(
            plant({12: "This card scores 5 extra points for each other Tree in its pile."}), 5, ("Card 12",)
        ),
        "Plant, 4 players: an Enhance makes each opponent discard 4": Case(
            plant({}, enhance("Each opponent discards four cards.")), 4, ("Trick",)
        ),
        "Smiting: +6 Attack to its neighbours": Case(
            smiting({"copies": 2, "abilities": ["Adjacent allies get +6 Attack."]}), 2, ("Card 1",)
        ),
        "Smiting: one card takes 6 less damage": Case(
            smiting({"copies": 1, "abilities": ["This card takes 6 less damage."]}), 2, ("Card 1",)
        ),
        "Smiting: a card with no Attack and little Health": Case(
            smiting({"copies": 3, "health": "1D4", "attack": "None"}), 2, ("Card 1",), "useless-card"
        ),
        "Ubiquity, 3 players: 6 from each opponent on a win": Case(
            ubiquity("When you win the pot, each opponent gives you 6 Material."), 3, ("Card 6",)
        ),
        "Ubiquity, 2 players: 2 from the opponent in every hand": Case(
            ubiquity("At the start of the hand, each opponent gives you 2 Material."), 2, ("Card 6",)
        ),
        "Freehold, 2 players: a Castle for 5": Case(example("freehold", Castle={"cost": 5}), 2, ("Castle",)),
        "Freehold, 3 players: a Fair that gives 6 coins for 3": Case(
            example("freehold", Fair={"cost": 3, "abilities": ["When played, add 6 to your coins."]}),
            3,
            ("Fair",),
        ),
        "Night Market, 3 players: Tickets that score 8": Case(
            example("night-market", Ticket={"abilities": ["When revealed, score 8."]}), 3, ("Ticket",)
        ),
    },
    "curve": {f"{points} extra points": Case(bonus(points), 4, ("Card 15",)) for points in (3, 4, 5, 6, 8)},
}


class Judged(NamedTuple):
    found: bool
    #: Whether another card was warned of.
    false: bool
    notes: set[tuple[str, str | None]]
    seconds: float


def judged(case: Case, seed: int) -> Judged:
    with tempfile.TemporaryDirectory() as folder:
        case.write(Path(folder) / "deck")
        deck, started = load_deck(Path(folder) / "deck"), time.process_time()
        played = playtest(deck, Request(players=case.players, seed=seed), jobs=1)
        coverage, findings = played.as_json()["coverage"], played.runs[0].review.findings
    assert coverage["played"] == coverage["abilities"], coverage
    warned = {each.card for each in findings if each.severity == "warning" and each.card}
    notes = {(each.code, each.card) for each in findings if each.severity == "note"}
    named = warned | {card for code, card in notes if code == case.note}
    seconds = time.process_time() - started
    return Judged(not named.isdisjoint(case.cards), bool(warned - {*case.cards}), notes, seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sets", nargs="*", default=list(SETS))
    parser.add_argument("--seeds", type=int, default=20)
    options = parser.parse_args()
    seeds = range(1, options.seeds + 1)
    with ProcessPoolExecutor() as pool:
        for name, case in (each for chosen in options.sets for each in SETS[chosen].items()):
            found, false, notes, seconds = zip(*pool.map(partial(judged, case), seeds), strict=True)
            hits = f"found in {sum(found)} of {len(seeds)} seeds, " * bool(case.cards)
            others = f"{'another' if case.cards else 'a'} card warned of in {sum(false)} of {len(seeds)}"
            print(f"{name}: {hits}{others}; at most {max(seconds):.0f} CPU-seconds")
            counts = Counter(" on ".join(filter(None, note)) for each in notes for note in each)
            print("  notes:", ", ".join(f"{note} {n}" for note, n in counts.most_common()), flush=True)


if __name__ == "__main__":
    main()
