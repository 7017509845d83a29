"""Which cards decide a one-sided pairing, found by playing it again without them.

A design is left out by sharing its copies among the rest of its deck, so the deck keeps its size. Leaving
out one at a time would take a run for each design, and would show nothing where either of two cards wins
alone. So each trial leaves out half of the suspects, and each suspect is judged by all the trials. The best
few are then tried on fresh games.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean, pstdev, pvariance
from typing import NamedTuple

from cardforge.engine.chance import shuffle
from cardforge.model.cards import STATS, Card
from cardforge.model.deck import Deck
from cardforge.model.findings import has_errors
from cardforge.model.results import Interval, Progress
from cardforge.playtest.match import Match, Outcome
from cardforge.playtest.runner import Order, Runner
from cardforge.playtest.tally import Tally

#: The most designs that are named.
MOST = 3
#: So many suspects get trials in which no two can be confused. More are first cut down to a short list.
_FEW, _SHORT_LIST, _ROUGH_TRIALS = 15, 7, 32
#: The standard errors by which leaving a design out must help the loser.
_EVIDENCE = 2.0
#: Every deck has a best card and a worst, so one must also help by this share of what the first does.
_BESIDE_THE_BEST = 0.4
#: No more are named once only this share of the winner's edge is left.
_EVEN = 0.2


class Suspect(NamedTuple):
    #: Which deck of the match holds it, and its place among that deck's cards.
    side: int
    place: int


@dataclass(frozen=True)
class Deciders:
    #: The side that wins, and how often with both decks whole.
    winner: int
    wins: Interval
    #: Each with its side. Leaving these out helps the loser most; there are none if no design stands out.
    cards: tuple[tuple[int, Card], ...] = ()
    #: The winner's wins without the first of them, the first two, and so on.
    without: tuple[Interval, ...] = ()

    @property
    def decisive(self) -> bool:
        """Whether most of the winner's edge goes with them."""
        return bool(self.cards) and 2 * (self.without[-1].value - 0.5) < self.wins.value - 0.5

    def course(self, side: int) -> list[Interval]:
        """One side's wins with both decks whole, and then as each card is left out."""
        steps = [self.wins, *self.without]
        return steps if side == self.winner else [Interval(1 - s.value, 1 - s.high, 1 - s.low) for s in steps]


def deciding_cards(
    runner: Runner, tally: Tally, sides: Collection[int], games: int, progress: Progress
) -> Deciders:
    """Among the cards of those sides. It plays under six times `games`."""
    search = _Search(runner, tally, progress)
    whole = Deciders(search.winner, tally.deck_wins(search.winner))
    suspects = [each for each in _suspects(tally.match.decks) if each.side in sides]
    if len(suspects) > _FEW:
        suspects = list(search.effects(suspects, search.random_halves(suspects), 2 * games))[:_SHORT_LIST]
    effects = search.effects(suspects, _unconfused_halves(suspects), 2 * games) if suspects else {}
    least = max(_EVIDENCE, _BESIDE_THE_BEST * max(effects.values(), default=0))
    named = [suspect for suspect, evidence in effects.items() if evidence > least][:MOST]
    steps = [search.without(named[: size + 1], spare=named) for size in range(len(named))]
    found = whole
    for size, tried in enumerate(search.play(steps, games // 2), 1):
        wins = tried.deck_wins(search.winner)
        if tried.finished <= tried.unfinished:
            break
        cards = tuple((side, tally.match.decks[side].cards[place]) for side, place in named[:size])
        found = replace(whole, cards=cards, without=(*found.without, wins))
        if wins.value - 0.5 <= _EVEN * (whole.wins.value - 0.5):
            break
    # Games that chose the cards flatter them, so they are named only if the fresh games agree.
    return found if found.cards and found.without[-1].high < whole.wins.value else whole


def _suspects(decks: Sequence[Deck]) -> list[Suspect]:
    """The designs of which one deck has more than the other. The only design of a deck cannot be left out."""
    held = [Counter[str]() for _ in decks]
    for copies, deck in zip(held, decks, strict=True):
        for card in deck.designs:
            copies[_identity(card)] += card.copies
    return [
        Suspect(side, place)
        for side, deck in enumerate(decks)
        for place, card in enumerate(deck.cards)
        if 0 < card.copies < deck.size and held[side][_identity(card)] > held[1 - side][_identity(card)]
    ]


def _identity(card: Card) -> str:
    """Cards that differ only in their names and looks play alike."""
    return card.model_dump_json(include={"type", "kind", "abilities", "fields", *STATS})


def _unconfused_halves(suspects: Sequence[Suspect]) -> list[list[Suspect]]:
    """The rows of a Hadamard matrix: any two suspects are left out together in a quarter of them."""
    rows = range(1 << len(suspects).bit_length())
    return [[each for n, each in enumerate(suspects, 1) if (n & row).bit_count() % 2] for row in rows]


class _Search:
    def __init__(self, runner: Runner, tally: Tally, progress: Progress) -> None:
        self.runner, self.match, self.progress = runner, tally.match, progress
        self.winner = int(tally.deck_wins(1).value > tally.deck_wins(0).value)
        self.rng = Random(f"{self.match.seed}/deciding")
        #: The number of the next game. No game is played twice, and an even number starts each trial.
        self.number = tally.games + tally.games % 2

    def random_halves(self, suspects: Sequence[Suspect]) -> list[list[Suspect]]:
        trials: list[list[Suspect]] = [[] for _ in range(_ROUGH_TRIALS)]
        for suspect in suspects:
            shuffle(trials, self.rng)
            for trial in trials[: _ROUGH_TRIALS // 2]:
                trial.append(suspect)
        return trials

    def without(self, suspects: Collection[Suspect], spare: Collection[Suspect] = ()) -> Match | None:
        """None if the game cannot be played so. Those in `spare` gain no copies, if enough others can."""
        decks = []
        for side, deck in enumerate(self.match.decks):
            out, kept = ({each.place for each in some if each.side == side} for some in (suspects, spare))
            if len(out) == len(deck.designs):
                return None
            decks.append(_refilled(deck, out, kept, self.rng) if out else deck)
        spec, options = self.match.spec, self.match.options
        # Checking a rules game would compile it, and its engine stops a game that it cannot play.
        if not self.match.program and any(has_errors(spec.check(deck, options)) for deck in decks):
            return None
        return replace(self.match, decks=tuple(decks))

    def _outcomes(self, matches: Sequence[Match | None], games: int) -> list[list[tuple[int, Outcome]]]:
        """So many games of each, with their numbers."""
        games, orders = max(2, games + games % 2), {}
        for index, match in enumerate(matches):
            if match:
                orders[index] = Order(
                    match, range(self.number, self.number + games), whole=bool(match.program)
                )
                self.number += games
        task, indexes = f"Finding what decides {' against '.join(self.match.labels)}", list(orders)
        played: list[list[tuple[int, Outcome]]] = [[] for _ in matches]
        with closing(self.runner.play(orders.values())) as batches:
            for order, outcomes in batches:
                index = indexes[order]
                played[index] += zip(orders[index].numbers[len(played[index]) :], outcomes, strict=False)
                self.progress(task, sum(map(len, played)), games * len(orders))
        return played

    def play(self, matches: Sequence[Match | None], games: int) -> list[Tally]:
        tallies = [Tally(match or self.match) for match in matches]
        for tally, played in zip(tallies, self._outcomes(matches, games), strict=True):
            tally.add(outcome for _, outcome in played)
        return tallies

    def effects(
        self, suspects: Sequence[Suspect], trials: Sequence[Sequence[Suspect]], games: int
    ) -> dict[Suspect, float]:
        """By how many standard errors leaving each out helps the loser, the greatest first."""
        played = self._outcomes([self.without(trial, suspects) for trial in trials], games // len(trials))
        results = self._results(played)
        noise = fmean([pvariance(trial) for trial in results if trial] or [0]) ** 0.5
        effects = {}
        for suspect in suspects:
            kept, out = (
                [
                    each
                    for trial, some in zip(trials, results, strict=True)
                    if (suspect in trial) == left
                    for each in some
                ]
                for left in (False, True)
            )
            if kept and out:
                error = max(noise, 1e-9) * (1 / len(kept) + 1 / len(out)) ** 0.5
                effects[suspect] = (fmean(kept) - fmean(out)) / error
        return dict(sorted(effects.items(), key=lambda item: -item[1]))

    def _results(self, played: Sequence[Sequence[tuple[int, Outcome]]]) -> list[list[float]]:
        """How well the winner's deck did in each finished game.

        Its lead in the score counts beside the win, since a deck that always wins can still win by less.
        """
        games = [
            [
                (outcome.measures["deck", self.winner][0], self._lead(number, outcome))
                for number, outcome in trial
                if outcome.finished
            ]
            for trial in played
        ]
        every = [game for trial in games for game in trial]
        spread = pstdev([lead for _, lead in every] or [0])
        # In some games the lowest score wins.
        way = 1 if sum((won - 0.5) * lead for won, lead in every) >= 0 else -1
        return [
            [won + (way * lead / (2 * spread) if spread else 0) for won, lead in trial] for trial in games
        ]

    def _lead(self, number: int, outcome: Outcome) -> float:
        sides = enumerate(self.match.sides(number))
        scores = ((side, outcome.measures.get(("final score", seat), (0, 0))[0]) for seat, side in sides)
        return sum(score if side == self.winner else -score for side, score in scores)


def _refilled(deck: Deck, out: Collection[int], spare: Collection[int], rng: Random) -> Deck:
    """The copies at `out` go to the other designs in proportion, and to their own type if it has any."""
    copies = [card.copies * (place not in out) for place, card in enumerate(deck.cards)]
    rest = [place for place, held in enumerate(copies) for _ in range(held)]
    others = [place for place in rest if place not in spare]
    # A few cards that took all the freed copies would make another deck of it.
    rest = others if 2 * len(others) >= len(rest) else rest
    freed: dict[str | None, int] = defaultdict(int)
    for place in sorted(out):
        freed[deck.cards[place].type] += deck.cards[place].copies
    for kind, number in freed.items():
        takers, start = [place for place in rest if deck.cards[place].type == kind] or rest, rng.random()
        for nth in range(number):
            copies[takers[int((nth + start) * len(takers) / number)]] += 1
    cards = (
        card if held == card.copies else card.model_copy(update={"copies": held})
        for card, held in zip(deck.cards, copies, strict=True)
    )
    return deck.model_copy(update={"cards": tuple(cards)})
