"""The verdicts on cards, in words."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from cardforge.model.cards import Card
from cardforge.model.dice import Dice
from cardforge.model.findings import Example, Finding, Severity
from cardforge.model.results import Answer, Interval
from cardforge.model.wording import abridged, label, listing, percent
from cardforge.playtest.cards.judging import WARNED, Flag, Judge, flags, price_field, strengths_of, z_for
from cardforge.playtest.strengths import Effect, Strengths
from cardforge.playtest.tally import ENOUGH, Tally
from cardforge.playtest.wording import finding_in, rate
from cardforge.rules.runtime.memory import MOST_MEASURED

QUESTION = "Is any card broken?"
#: What follows "each copy".
HELD = {"dealt": "that a player is dealt", "picked": "that a player takes", "left out": "in the deck"}
_CODES = {"strong": "strong-card", "pair": "strong-pair"}
#: The standard errors past the interval's edge at which an effect is seen four times in five.
_POWER = 0.84
_TUNE = "; cardforge tune can look for the edit"


def card_verdicts(tally: Tally) -> Iterator[Finding | Answer]:
    found = flags(tally, z := z_for(tally))
    teller = Teller(tally)
    warnings = [teller.warning(flag, strengths) for flag, strengths in found.items() if flag.kind in WARNED]
    named = {name for flag in found if flag.kind in WARNED for name in (flag.card, flag.other)}
    warnings += [teller.by_first_deal(name, wins) for name, wins in _unfair_deals(tally) if name not in named]
    yield from warnings
    yield from teller.notes({flag: each for flag, each in found.items() if flag.kind not in WARNED})
    yield from _idle(tally)
    broken = list(dict.fromkeys(str(each.card) for each in warnings))
    doubtful = [flag.card for flag in flags(tally, -z) if flag.kind in WARNED]
    if broken:
        yield Answer(QUESTION, f"Yes: {abridged(broken, 5)}.", "bad")
    elif not (measured := strengths_of(tally)):
        yield Answer(QUESTION, f"It cannot be told: {why_unmeasured(tally)}.", "unsure")
    elif doubtful:
        text = (
            f"None clearly is, but there were too few games to clear {abridged(dict.fromkeys(doubtful), 3)}."
        )
        yield Answer(QUESTION, text, "unsure")
    else:
        best = measured[0].ranking[0]
        yield Answer(QUESTION, f"No. The strongest is {best}: {teller.worth(measured[0], best)}.", "good")


def why_unmeasured(tally: Tally) -> str:
    if len(tally.match.decks) > 1:
        return "cards are measured when a deck plays itself"
    if tally.finished < ENOUGH or tally.luck:
        return "that takes more finished games"
    if len(tally.names) > MOST_MEASURED:
        return f"the deck has over {MOST_MEASURED} designs"
    return "chance gives no player a card"


def smallest_effect(tally: Tally) -> float | None:
    """That the run would see in most cards, four times in five, in the terms of `Strengths.effects`."""
    measured = strengths_of(tally)
    return (
        (z_for(tally) + _POWER) * median(e.error for e in measured[0].effects.values()) if measured else None
    )


def size_of(tally: Tally, strengths: Strengths, value: float) -> str:
    """Such as "2.5 points", in the terms of `Strengths.effects`."""
    if strengths.score:
        return f"{figure(value)} {tally.match.spec.score_name}"
    return f"{100 * min(1, value):.0f} percentage points of wins"


def figure(value: float) -> str:
    return f"{value:.{2 if abs(value) < 0.095 else 1 if abs(value) < 100 else 0}f}".replace("-0.00", "0")


def _unfair_deals(tally: Tally) -> list[tuple[str, Interval]]:
    if not tally.match.rivals:
        return []
    limit, fair = tally.match.decks[0].thresholds.card / 100, tally.fair
    found = [(name, wins) for name, wins in tally.cards().items() if wins.beyond(fair, limit)]
    return sorted(found, key=lambda each: -abs(each[1].value - fair))


def _idle(tally: Tally) -> Iterator[Finding]:
    cards = {card.name: card for card in tally.match.decks[0].designs}
    for name, index in tally.idle:
        text = (
            f'"{cards[name].abilities[index]}" on {name} changes nothing: '
            f"{len(tally.endings)} games played again without it all ended just the same."
        )
        finding = finding_in(
            tally.match, "note", "idle-ability", text, "strengthen it or cut it", cards[name]
        )
        yield replace(finding, place=cards[name].origin.of("abilities", index))


class Teller:
    def __init__(self, tally: Tally) -> None:
        self.tally, self.match, self.z = tally, tally.match, z_for(tally)
        self.cards = {card.name: card for card in self.match.decks[0].designs}

    def amount(self, strengths: Strengths, effect: Effect) -> str:
        if not strengths.score:
            return self.points(effect) + " of wins"
        found = effect.interval(self.z)
        return f"{size_of(self.tally, strengths, found.value)} ({figure(found.low)} to {figure(found.high)})"

    def points(self, effect: Effect) -> str:
        found = effect.interval(self.z, 1)
        return f"{100 * found.value:.0f} percentage points ({100 * found.low:.0f} to {100 * found.high:.0f})"

    def worth(self, strengths: Strengths, name: str) -> str:
        text = (
            f"each copy {HELD[strengths.method]} is worth {self.amount(strengths, strengths.effects[name])}"
        )
        told = strengths.score and strengths.wins[name].least(self.z) > 0
        wins = f", and adds {self.points(strengths.wins[name])} to the chance of winning" if told else ""
        return f"{text} more than a typical card{wins}"

    def finding(self, severity: Severity, code: str, text: str, remedy: str, name: str) -> Finding:
        return finding_in(self.match, severity, code, text, remedy, self.cards[name])

    def change(self, card: Card, otherwise: str) -> str:
        spec = self.match.spec
        played = [card.abilities[at] for each, at, _ in spec.played(self.match.decks[0]) if each is card]
        values = {
            key: card.fields.get(key, getattr(card, key, None)) for key in (*spec.tunable, *spec.fields)
        }
        numbers = [
            f"its {label(key)} of {value}" for key, value in values.items() if isinstance(value, int | Dice)
        ]
        parts = [*(f'"{text}"' for text in played), *numbers]
        return f"change {listing(parts, 'or')}" if parts else otherwise

    def warning(self, flag: Flag, strengths: Strengths) -> Finding:
        name, other, card = flag.card, str(flag.other), self.cards[flag.card]
        remedy = self.change(card, "weaken it")
        shown: tuple[str, ...] = (name,)
        if flag.kind == "strong":
            judge = Judge(self.tally, strengths, self.z)
            rest = (each for each in strengths.ranking if not judge.is_strong(each) and each != name)
            best = next(rest, name)
            text = (
                f"{name} is far too strong: {self.worth(strengths, name)}. The best of the rest, {best}, "
                f"beats a typical card by {size_of(self.tally, strengths, strengths.effects[best].value)}."
            )
        elif flag.kind == "pair":
            pair = next(each for each in strengths.pairs if {*each} == {name, other})
            text = (
                f"{name} and {other} are far too strong together: having both is worth "
                f"{self.amount(strengths, strengths.pairs[pair])} more than each is by itself."
            )
            shown = pair
        else:
            text, remedy = (
                self.about_its_price(flag, strengths),
                f"raise its {price_field(self.tally)}, or weaken it",
            )
        finding = self.finding(
            "warning", _CODES.get(flag.kind, "underpriced-card"), text, remedy + _TUNE, name
        )
        return replace(finding, example=self.example(strengths, shown))

    def example(self, strengths: Strengths, shown: tuple[str, ...]) -> Example:
        number = strengths.examples[shown] + 1
        return Example(
            self.match.game, self.match.players, self.match.seed, number, shown, strengths.method == "dealt"
        )

    def about_its_price(self, flag: Flag, strengths: Strengths) -> str:
        name, other, prices = flag.card, str(flag.other), Judge(self.tally, strengths, self.z).prices
        lead = size_of(self.tally, strengths, strengths.effects[name].value - strengths.effects[other].value)
        taken = [percent(self.tally.taken(each)) for each in (name, other)]
        return (
            f"{name} is underpriced: it costs {prices[name]}, and is worth {lead} more than {other}, which "
            f"costs {prices[other]}. The bots take it {taken[0]} of the times they can, "
            f"and {other} {taken[1]}."
        )

    def by_first_deal(self, name: str, wins: Interval) -> Finding:
        fair, strong = self.tally.fair, wins.value > self.tally.fair
        text = (
            f"{name} is far too {'strong' if strong else 'weak'}: players who {self.match.spec.dealt_means} "
            f"win {rate(wins)}, where {percent(fair)} is fair."
        )
        remedy = self.change(self.cards[name], f"{'weaken' if strong else 'strengthen'} it") + _TUNE
        finding = self.finding("warning", "strong-card" if strong else "weak-card", text, remedy, name)
        dealt = (each for each in strengths_of(self.tally) if strong and (name,) in each.examples)
        return replace(finding, example=next((self.example(each, (name,)) for each in dealt), None))

    def notes(self, found: dict[Flag, Strengths]) -> Iterator[Finding]:
        for flag, strengths in found.items():
            name = flag.card
            if flag.kind == "always":
                text = (
                    f"taking {name} is always right: the bots do it {percent(self.tally.taken(name))} of the "
                    "times they can, and it is worth more than any other card."
                )
                finding = self.finding("note", "always-right", text, "make it dearer or weaker", name)
                yield replace(finding, example=self.example(strengths, (name,)))
            elif flag.kind in ("idle", "useless"):
                yield self.finding(
                    "note",
                    "useless-card",
                    self.useless(strengths, flag),
                    "unless that is meant, strengthen it or cut it",
                    name,
                )
        if swinging := [(flag.card, each) for flag, each in found.items() if flag.kind == "swings"]:
            (name, strengths), names = swinging[0], [each for each, _ in swinging]
            text = (
                f"{abridged(names, 5)} can swing a game, though others in the deck come near. "
                f"For {name}, {self.worth(strengths, name)}."
            )
            remedy = "if who gets them should matter less, weaken them"
            yield finding_in(self.match, "note", "card-lean", text, remedy)

    def useless(self, strengths: Strengths, flag: Flag) -> str:
        name, effect = flag.card, strengths.effects[flag.card]
        if strengths.method == "picked":
            return (
                f"{name} is not worth taking: the bots all but never do, and taking it is worth "
                "less than taking any card that they do."
            )
        less = self.amount(strengths, Effect(-effect.value, effect.error))
        how = (
            "does little or nothing for its deck"
            if strengths.method == "left out"
            else "is among the weakest cards"
        )
        how = "does nothing, and never goes where other cards are played" if flag.kind == "idle" else how
        return f"{name} {how}: each copy {HELD[strengths.method]} is worth {less} less than a typical card."
