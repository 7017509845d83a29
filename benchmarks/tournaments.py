"""Count the seeds in which a tournament of four Smiting decks finds a planted flaw, or warns of none.

python benchmarks/tournaments.py [SEEDS]
"""

import random
import sys
import tempfile
from pathlib import Path

import decks

from cardforge.jobs.steps.matches import Request
from cardforge.jobs.tournament import tournament

GAMES = 200
DICE = ("1D6", "1D8", "1D10", "1D12", "2D4", "2D6")


def line_of_cards(rng: random.Random) -> list[dict]:
    """Twelve designs and 24 cards, drawn afresh for each seed."""
    return [
        {"type": "exemplar", "copies": 2, "health": rng.choice(DICE), "attack": rng.choice(DICE)}
        for _ in range(12)
    ]


def tripled(cards: list[dict], rng: random.Random) -> set[int]:
    for card in cards:
        card["health"] = f"{3 * int(card['health'][0])}{card['health'][1:]}"
    return set()


def strong(cards: list[dict], rng: random.Random) -> set[int]:
    cards[place := rng.randrange(len(cards))] |= {"health": "4D12", "attack": "3D10"}
    return {place}


def duds(cards: list[dict], rng: random.Random) -> set[int]:
    for place in (places := rng.sample(range(len(cards)), 2)):
        cards[place] |= {"health": "1D2", "attack": "None"}
    return set(places)


#: What is done to one deck, which gives the places of the cards to blame; and the warning that is due.
CASES = {
    "equal": (None, None),
    "tripled Health": (tripled, "dominant-deck"),
    "one strong card": (strong, "dominant-deck"),
    "two useless cards": (duds, "weak-deck"),
}


def main() -> None:
    seeds = range(1, int(sys.argv[1]) + 1 if sys.argv[1:] else 21)
    for case, (plant, code) in CASES.items():
        found = exact = false = 0
        for seed in seeds:
            rng = random.Random(seed)
            shared, odd, line, blamed = line_of_cards(rng), rng.randrange(4), [], set()
            with tempfile.TemporaryDirectory() as folder:
                for number in range(4):
                    # Kinds that differ keep the search from seeing that the other cards are alike.
                    cards = [
                        card | {"name": f"Card {number}-{n}", "kind": f"Kind {number}-{n}"}
                        for n, card in enumerate(shared)
                    ]
                    if plant and number == odd:
                        blamed = {cards[place]["name"] for place in plant(cards, rng)}
                    line.append(
                        decks.write(Path(folder, f"deck{number}"), "smiting", cards, columns=6, rows=4)
                    )
                played = tournament(line, Request(seed=seed), games=GAMES)
            right = [
                each
                for each in played.warnings
                if each.code == code and odd == (each.loser if code == "weak-deck" else each.winner)
            ]
            found += bool(right)
            false += sum(each.severity == "warning" for each in played.findings) > len(right)
            for each in right:
                deciders = played.deciders[each]
                exact += blamed == {card.name for _, card in deciders.cards if deciders.decisive}
        hits = f"the deck named in {found} seeds, with just the right cards in {exact}; " if plant else ""
        print(f"{case}: {hits}a false warning in {false} of {len(seeds)}", flush=True)


if __name__ == "__main__":
    main()
