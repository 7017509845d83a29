"""A run's cards from the strongest down, for the report and for JSON."""

from typing import Any, Literal

from cardforge.model.cards import Card
from cardforge.model.dice import Dice
from cardforge.model.results import Interval, RankedCard, Ranking
from cardforge.model.wording import label
from cardforge.playtest.cards.judging import Flag, Judge, field_of, flags, price_field, strengths_of, z_for
from cardforge.playtest.cards.verdicts import HELD
from cardforge.playtest.tally import Tally

_MARKS: dict[str, Literal["too strong", "underpriced", "weak"]] = {
    "strong": "too strong", "pair": "too strong", "underpriced": "underpriced", "outclasses": "underpriced",
    "idle": "weak", "useless": "weak",
}  # fmt: skip
_HOW = {
    "dealt": "Measured over {:,} deals.",
    "picked": "Measured over {:,} further games in which some picks were made at random.",
    "left out": "Measured over {:,} further games, each with some cards left out.",
}


def ranking(tally: Tally) -> Ranking | None:
    if not (measured := strengths_of(tally)):
        return None
    strengths, z, spec = measured[0], z_for(tally), tally.match.spec
    cards = {card.name: card for card in tally.match.decks[0].designs if card.name in strengths.wins}
    keys = (price_field(tally), *spec.tunable, *spec.fields)
    key = next(
        (each for each in keys if each and len({_number(c, each) for c in cards.values()} - {None}) > 2), ""
    )
    found, judge = flags(tally, z), Judge(tally, strengths, z)
    marks = {name: _MARKS[flag.kind] for flag in found if flag.kind in _MARKS for name in _marked(flag)}
    rows = tuple(
        RankedCard(
            name,
            strengths.score[name].interval(z) if strengths.score else None,
            strengths.wins[name].interval(z, 1),
            _number(cards[name], key),
            marks.get(name, ""),
            tally.taken(name) if strengths.method == "picked" else None,
        )
        for name in strengths.ranking
    )
    note = (
        f"What each copy {HELD[strengths.method]} is worth beyond a typical card. "
        f"{_HOW[strengths.method].format(strengths.trials)}"
    )
    # A card can also earn its warning by its wins.
    line = min([judge.line, *(card.strength.low for card in rows if Flag("strong", card.name) in found)])
    dice = any(isinstance(field_of(card, key), Dice) for card in cards.values())
    against = f"Average {label(key)}" if dice else label(key)
    return Ranking(rows, spec.score_name, against, None if judge.prices else line, note)


def _marked(flag: Flag) -> tuple[str, ...]:
    return (flag.card, str(flag.other)) if flag.kind == "pair" else (flag.card,)


def _number(card: Card, key: str) -> float | None:
    value = field_of(card, key)
    return value.mean if isinstance(value, Dice) else value if type(value) is int else None


def strengths_json(tally: Tally) -> list[dict[str, Any]]:
    z = z_for(tally)

    def keys(interval: Interval) -> dict[str, float]:
        return {"effect": interval.value, "low": interval.low, "high": interval.high}

    return [
        {
            "card": name,
            "method": each.method,
            "score": keys(each.score[name].interval(z)) if each.score else None,
            "wins": keys(each.wins[name].interval(z, 1)),
        }
        for each in strengths_of(tally)
        for name in each.ranking
    ]
