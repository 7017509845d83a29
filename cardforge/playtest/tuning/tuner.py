"""The search: compare likely edits on the same seeds, keep the best, then make it as small as it can be."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from cardforge.model.deck import Deck
from cardforge.model.edits import Edit, edited
from cardforge.model.results import Progress
from cardforge.playtest.cards.experiments import measure_cards, needs_variety, play_varied
from cardforge.playtest.match import Match, Outcome
from cardforge.playtest.runner import Runner
from cardforge.playtest.runs import play_more
from cardforge.playtest.tally import Tally
from cardforge.playtest.tuning.goals import OUT_OF_LINE, Goals, Miss
from cardforge.playtest.tuning.moves import Move
from cardforge.playtest.tuning.priorities import likely_moves

#: The edits in one race.
RACE_SIZE = 16
#: What a unit of an edit's cost weighs against a unit of missed goals.
COST_WEIGHT = 0.15

Plan = frozenset[Move]


class BudgetSpent(Exception):
    """The budget does not cover the next games."""


def edits_of(plan: Iterable[Move]) -> list[Edit]:
    return sorted(
        (edit for move in plan for edit in move.edits),
        key=lambda e: (e.card is None, e.card or 0, str(e.path)),
    )


def _with(plan: Plan, move: Move) -> Plan:
    """A move replaces any that edit the same values."""
    touched = {(edit.card, edit.path) for edit in move.edits}
    return frozenset((move, *(m for m in plan if touched.isdisjoint((e.card, e.path) for e in m.edits))))


class Tuner:
    """`best` is always the best plan so far, so the search can be stopped at any moment."""

    def __init__(
        self,
        runner: Runner,
        matches: Sequence[Match],
        goals: Goals,
        moves: Sequence[Move],
        is_sound: Callable[[Deck], bool],
        games: int,
        budget: int,
        progress: Progress,
    ) -> None:
        self.runner, self.goals, self.moves, self.is_sound = runner, goals, moves, is_sound
        self.matches = {match.players: match for match in matches}
        self.deck = matches[0].decks[0]
        self.games, self.budget, self.progress = games, budget, progress
        #: Ordinary games, which the budget counts, and varied ones.
        self.played = self.further = 0
        self.best: Plan = frozenset()
        #: The player counts at which something has been wrong.
        self._faulty_counts = list(self.matches)
        self._tallies: dict[tuple[Plan, int], Tally] = {}
        #: The edits that brought cards into line. No later edit may stand in for them.
        self._settled: Plan = frozenset()
        self._task = "Playing the deck as it is"

    def tally(self, plan: Plan, players: int) -> Tally:
        if (plan, players) not in self._tallies:
            match = self.matches[players]
            decks = (edited(self.deck, edits_of(plan)), *match.decks[1:])
            self._tallies[plan, players] = Tally(replace(match, decks=decks), len(self.matches))
        return self._tallies[plan, players]

    def examine(self) -> bool:
        """Play the deck as it is, outside the budget. True if anything needs mending."""
        tallies = [self.tally(self.best, players) for players in self.matches]
        total = self.games * len(tallies)
        self._play(tallies, self.games, lambda: self.progress(self._task, self.played, total))
        measure_cards(self.runner, tallies, progress=self.progress)
        self.further += sum(tally.further for tally in tallies)
        self.budget += self.played
        for tally in tallies:
            self.goals.start_from(tally)
        self._faulty_counts = [tally.match.players for tally in tallies if self.goals.misses(tally, margin=1)]
        return bool(self._faulty_counts)

    def search(self) -> None:
        self._task = "Trying edits"
        try:
            while self._loss(self.best) and self._improve():
                pass
            self._task = "Making the edits smaller"
            self._shrink()
        except BudgetSpent:
            pass

    def search_on(self, taught: Sequence[Match], afresh: bool) -> bool:
        """Go on with bots that have learnt the best plan's deck. True if that gives another plan.

        Its edits are not made smaller, since the smallest that suffice for one bot may not for the next.
        """
        kept, self._task = self.best, "Trying further edits"
        self._take_lessons(taught)
        try:
            self._check_side_effects()
            if afresh and self._loss(kept):
                self.best = self._settled = frozenset()
            while self._loss(self.best) and self._improve():
                pass
        except BudgetSpent:
            pass
        return self.best not in (kept, frozenset())

    def _take_lessons(self, taught: Sequence[Match]) -> None:
        for match in taught:
            self.matches[match.players] = replace(self.matches[match.players], lesson=match.lesson)
        self._tallies = {key: tally for key, tally in self._tallies.items() if not key[0]}

    # Measuring

    def _play(self, tallies: Sequence[Tally], games: int, show: Callable[[], None]) -> None:
        def told(tally: Tally, outcomes: list[Outcome]) -> None:
            self.played += len(outcomes)
            show()

        show()
        # Each edited deck of a rules game is compiled, which one worker should do and not all.
        whole = len(tallies) > 1 and bool(tallies[0].match.file)
        play_more(self.runner, [(tally, games) for tally in tallies], told, whole=whole)
        if self.goals.watches_cards:
            varied = [(tally, games) for tally in tallies if needs_variety(tally) and tally.further < games]
            self.further += sum(games - tally.further for tally, _ in varied)
            play_varied(self.runner, varied, lambda _: show())

    def _spend(self, tallies: Sequence[Tally], games: int) -> None:
        if self.played + sum(max(0, games - tally.games) for tally in tallies) > self.budget:
            raise BudgetSpent
        self._play(tallies, games, lambda: self.progress(self._task, self.played, self.budget))

    def _missed(self, plan: Plan, players: int) -> float:
        return sum(miss.size for miss in self.goals.misses(self.tally(plan, players)))

    def _loss(self, plan: Plan) -> float:
        self._spend([self.tally(plan, players) for players in self._faulty_counts], self.games)
        return sum(self._missed(plan, players) for players in self._faulty_counts)

    # Searching

    def _improve(self) -> bool:
        kept, loss = self.best, self._loss(self.best)
        players = max(self._faulty_counts, key=lambda players: self._missed(kept, players))
        worst = self.goals.misses(self.tally(kept, players))[0]
        for plans in self._candidates(kept, worst):
            winner = self._race(plans, players, kept, worst)
            if winner is not None and self._loss(winner) < loss - min(0.15, 0.5 * loss):
                self.best = winner
                if worst.key[0] in OUT_OF_LINE:
                    self._settle_cards()
                self._check_side_effects()
                return True
            self.best = kept
        return False

    def _settle_cards(self) -> None:
        """A bot that learnt to fight over a broken card would go on doing so, so it learns again."""
        deck = edited(self.deck, edits_of(self.best))
        again = [
            replace(match, decks=(deck, *match.decks[1:]), lesson=None)
            for players, match in self.matches.items()
            if players in self._faulty_counts
        ]
        self._take_lessons(self.runner.teach(again, self.progress))
        self._loss(self.best)
        tallies = (self.tally(self.best, players) for players in self._faulty_counts)
        if not any(miss.key[0] in OUT_OF_LINE for tally in tallies for miss in self.goals.misses(tally)):
            self._shrink()
            self._settled = self.best

    def _check_side_effects(self) -> None:
        """An edit can bring a fault to light, or cause one at another player count."""
        counts = self._faulty_counts if self._loss(self.best) else list(self.matches)
        self._spend([self.tally(self.best, players) for players in counts], self.games)
        for players in counts:
            self.goals.watch_risks(self.tally(self.best, players))
            if players not in self._faulty_counts and self._missed(self.best, players):
                self._faulty_counts.append(players)

    def _candidates(self, kept: Plan, worst: Miss) -> Iterator[list[Plan]]:
        """Sound decks one move from `kept`, the likeliest first, in groups of equal promise."""
        for moves in likely_moves(self.deck, self.moves, kept, worst):
            settled = {move.target for move in self._settled}
            moved = (_with(kept, move) for move in moves if move.target not in settled)
            sound = (plan for plan in moved if self.is_sound(edited(self.deck, edits_of(plan))))
            while plans := list(islice(sound, RACE_SIZE)):
                yield plans

    def _race(self, plans: list[Plan], players: int, kept: Plan, worst: Miss) -> Plan | None:
        """Play all a little, and the better ones more."""

        def standing(plan: Plan) -> float:
            return self._missed(plan, players) + COST_WEIGHT * sum(move.cost for move in plan)

        # Whether games end, or how long they last, shows at once; a share of wins does not.
        games = self.games // (6 if worst.key[0] in ("card", "seat", "deck", *OUT_OF_LINE) else 24) or 1
        to_beat = self._missed(kept, players)
        while True:
            self._spend([self.tally(plan, players) for plan in plans], games)
            plans = sorted(plans, key=standing)
            hopeful = [plan for plan in plans if self._missed(plan, players) < to_beat]
            if not hopeful:
                return None
            self.best = hopeful[0]
            if games >= self.games:
                return hopeful[0]
            plans, games = hopeful[: max(2, len(plans) // 3)], min(self.games, 5 * games // 2 + 1)

    def _shrink(self) -> None:
        allowed = self._loss(self.best)
        for target in [move.target for move in self._unsettled()]:
            rest = frozenset(move for move in self.best if move.target != target)
            fewer = (plan for plan in self._strengthened(rest) if self._suffices(plan, allowed))
            self.best = next(fewer, self.best)
        for move in self._unsettled():
            rest = self.best - {move}
            smaller = [m for m in self._same_direction(move) if abs(m.distance) < abs(move.distance)]
            while smaller:
                middle = len(smaller) // 2
                if self._suffices(rest | {smaller[middle]}, allowed):
                    self.best, smaller = rest | {smaller[middle]}, smaller[:middle]
                else:
                    smaller = smaller[middle + 1 :]

    def _unsettled(self) -> list[Move]:
        return sorted(self.best - self._settled, key=lambda move: (-move.cost, str(move)))

    def _same_direction(self, move: Move) -> list[Move]:
        """The moves that change the same value in the same direction, the smallest first."""
        alike = (m for m in self.moves if m.target == move.target and m.distance * move.distance > 0)
        return sorted(alike, key=lambda m: abs(m.distance))

    def _strengthened(self, plan: Plan) -> Iterator[Plan]:
        """The plan, and then with each of its moves taken a little further."""
        if plan:
            yield plan
        for move in sorted(plan, key=str):
            further = [m for m in self._same_direction(move) if abs(m.distance) > abs(move.distance)]
            yield from (plan - {move} | {bolder} for bolder in further[:2])

    def _suffices(self, plan: Plan, allowed: float) -> bool:
        if not self.is_sound(edited(self.deck, edits_of(plan))):
            return False
        # A plan that is far off shows it in a few games.
        self._spend([self.tally(plan, players) for players in self._faulty_counts], self.games // 6)
        far_off = sum(self._missed(plan, players) for players in self._faulty_counts) > allowed + 2.5
        return not far_off and self._loss(plan) <= allowed
