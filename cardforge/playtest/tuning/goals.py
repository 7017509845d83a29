"""What a tuned deck must achieve, and by how much a playtest misses it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf, log
from typing import NamedTuple

from cardforge.model.results import Interval
from cardforge.playtest.cards.judging import WARNED, Flag, Judge, flags, strengths_of, z_for
from cardforge.playtest.match import Key
from cardforge.playtest.strengths import Effect, Strengths
from cardforge.playtest.tally import ENOUGH, Tally
from cardforge.playtest.verdicts import beyond, is_hopeless, unused_abilities

#: A search aims for this share of each allowance, so that its edits hold up on other seeds.
MARGIN = 0.6
#: The standard errors that a card is allowed when its strength is proved.
_SLACK = 1

#: Keys of a card that is out of line.
OUT_OF_LINE = ("strength", "price")
#: These are mended before any other miss, which they may well cause.
_FIRST = ("unfinished", *OUT_OF_LINE)

Range = tuple[float, float]


class Miss(NamedTuple):
    key: Key
    #: About 1 for a miss that a player would notice.
    size: float


@dataclass
class Goals:
    """Beside clearing every warning. `seat` and `card` are in points from fair, `win_rate` in percent."""

    length: Range | None = None
    seat: float | None = None
    card: float | None = None
    win_rate: Range | None = None
    #: Measures that have been clearly wrong. These must come right, and not merely stop earning a warning.
    watched: set[tuple[int, Key]] = field(default_factory=set)

    #: By player count, the length that an edit may not pass, unless a length was asked for.
    longest: dict[int, float] = field(default_factory=dict)

    def start_from(self, tally: Tally) -> None:
        """A long enough game evens out any edge, so making it very long does not count as a mend."""
        self.watch(tally)
        length, very_long = tally["length",].value, tally.match.spec.long_game
        if very_long or length:
            self.longest[tally.match.players] = max(very_long or 5 * length, 1.25 * length)

    @property
    def watches_cards(self) -> bool:
        return any(key[0] in OUT_OF_LINE for _, key in self.watched)

    def watch(self, tally: Tally) -> None:
        self.watched |= {(tally.match.players, miss.key) for miss in self.misses(tally, margin=1)}

    def watch_risks(self, tally: Tally) -> None:
        """Also watch what escaped a warning only narrowly, and might earn one on another seed."""
        self.watch(tally)
        for key, wins, limit, _ in self._shares(tally):
            if _at_risk(wins, tally.fair, limit):
                self.watched.add((tally.match.players, key))

    def misses(self, tally: Tally, margin: float = MARGIN) -> list[Miss]:
        """With a margin of 1, just what fails: warnings, and stated goals that are not met."""
        found = [*self._ending(tally, margin), *self._abilities(tally), *self._ranges(tally, margin)]
        found += self._strengths(tally, margin)
        for share in self._shares(tally):
            found += self._fairness(tally, *share, margin)
        return sorted(found, key=lambda miss: (miss.key[0] not in _FIRST, -miss.size))

    def _shares(self, tally: Tally) -> Iterator[tuple[Key, Interval, float, float | None]]:
        """Each seat's and card's wins, with its threshold and any stated goal."""
        limits = tally.match.decks[0].thresholds
        if tally.match.even and tally.finished:
            yield from ((("seat", n), wins, limits.seat, self.seat) for n, wins in enumerate(tally.seats()))
            yield from ((("card", n), wins, limits.card, self.card) for n, wins in tally.cards().items())

    def _is_watched(self, tally: Tally, key: Key) -> bool:
        return (tally.match.players, key) in self.watched

    def _ending(self, tally: Tally, margin: float) -> Iterator[Miss]:
        limit, unfinished = tally.match.decks[0].thresholds.unfinished / 100, tally["unfinished",].value
        if unfinished > limit * (margin**2 if self._is_watched(tally, ("unfinished",)) else 1):
            yield Miss(("unfinished",), 1 + 20 * unfinished)

    def _abilities(self, tally: Tally) -> Iterator[Miss]:
        for card, index in unused_abilities(tally):
            if tally.games >= ENOUGH or self._is_watched(tally, ("unusable", card.name, index)):
                yield Miss(("unusable", card.name, index), 2)

    def _strengths(self, tally: Tally, margin: float) -> Iterator[Miss]:
        """A card that has earned a warning must come down to the others, and not merely under the line."""
        z = z_for(tally)
        warned = {_key(flag) for flag in flags(tally, z) if flag.kind in WARNED}
        keys = warned | {key for players, key in self.watched if players == tally.match.players}
        blamed = {str(key[1]) for key in keys if key[0] == "strength"}
        likely = {_key(flag) for flag in flags(tally, 0) if flag.kind in WARNED}
        held = {card.name for card in tally.match.decks[0].designs}
        for key in sorted(keys, key=str):
            if key[0] not in OUT_OF_LINE or key[1] not in held:
                continue
            measured = [each for each in strengths_of(tally) if key[1] in each.effects]
            if not measured or (key[0] == "price" and key in likely):
                yield Miss(key, 2)
            elif key[0] == "strength" and (effect := effect_of(measured[0], key)):
                aim = Judge(tally, measured[0], z).aim(blamed)
                # The proof allows for the luck by which the search's figure may have been low.
                over = effect.value if margin < 1 else effect.least(_SLACK) / (2 - MARGIN)
                if over > aim or key in warned:
                    yield Miss(key, 0.5 + log(max(1, effect.value / aim)))

    def _ranges(self, tally: Tally, margin: float) -> Iterator[Miss]:
        if self.length and tally.finished:
            length = tally["length",].value
            if off := _outside(length, self.length, margin):
                yield Miss(("length",), 0.2 + 4 * abs(log(max(0.1, length - off) / max(0.1, length))))
        elif margin < 1 and tally["length",].value > (longest := self.longest.get(tally.match.players, inf)):
            yield Miss(("length",), 4 + 4 * log(tally["length",].value / longest))
        wanted, points = self.win_rate, tally.match.decks[0].thresholds.pairing
        if not wanted and (is_hopeless(tally) or self._is_watched(tally, ("deck", 0))):
            wanted = 50 - points, 50 + points
        if wanted and (off := _outside(100 * tally["deck", 0].value, wanted, margin)):
            yield Miss(("deck", 0), 0.2 + abs(off) / 5)

    def _fairness(
        self, tally: Tally, key: Key, wins: Interval, limit: float, stated: float | None, margin: float
    ) -> Iterator[Miss]:
        off, watched = 100 * abs(wins.value - tally.fair), self._is_watched(tally, key)
        allowed = min(limit, limit if stated is None else stated) * margin
        # Among many cards chance alone puts some far from fair, so one is blamed only when it is clear.
        blamed = key[0] == "seat" or watched or beyond(wins, tally.fair, 0)
        unmet = stated is not None and blamed and off > stated * (margin if watched else 1)
        short = off > allowed if margin < 1 else _at_risk(wins, tally.fair, limit)
        if beyond(wins, tally.fair, limit) or unmet or (watched and short):
            yield Miss(key, 0.2 + (off - allowed) / 5)


def _key(flag: Flag) -> Key:
    return ("strength", flag.card, flag.other) if flag.kind in ("strong", "pair") else ("price", flag.card)


def effect_of(strengths: Strengths, key: Key) -> Effect | None:
    """Of a "strength" key. A pair that is no longer among the likeliest has none."""
    one, other = str(key[1]), str(key[2])
    if key[2] is None:
        return strengths.effects.get(one)
    return strengths.pairs.get((one, other)) or strengths.pairs.get((other, one))


def _at_risk(wins: Interval, fair: float, limit: float) -> bool:
    """Whether it lies far enough past its threshold that another seed might well give a warning."""
    return 100 * (abs(wins.value - fair) - (wins.high - wins.low) / 4) > limit


def _outside(value: float, wanted: Range, margin: float) -> float:
    """How far a value lies outside the middle part of a range."""
    low, high = wanted
    inset = (1 - margin) * (high - low) / 2
    return value - min(high - inset, max(low + inset, value))
