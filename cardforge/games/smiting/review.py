"""How long decks and cards stay on the grid, and which deck is harder to remove."""

from cardforge.engine.spec import Measured
from cardforge.games.smiting.checks import fighters
from cardforge.model.findings import Finding
from cardforge.model.results import Answer, Bars, Interval, Review
from cardforge.model.wording import percent

#: Abilities stop more of a weak opponent's damage, so a deck must be this many times as tough.
CLEARLY = 1.1
_STAY = "Turns on the grid, counting both players’"
_CUT_SHORT = "A card that is still there when the game ends counts the game’s length."


def review(measured: Measured) -> Review:
    measures, sides = measured.measures, range(len(measured.decks))
    stay = [measures[side, "stay"].mean(len(sides)) for side in sides]
    endured = [measures[side, "endured"] for side in sides]
    charts = [Bars("How long a deck’s cards last", _STAY, _rows(measured, stay), False, note=_CUT_SHORT)]
    toughness = [ratio.mean(len(sides)) for ratio in endured if ratio.chances]
    if len(toughness) == len(sides):
        note = "For a card of average Health, allowing for what its abilities turn aside or regain."
        charts.append(
            Bars("What it takes to remove a card", "Damage", _rows(measured, toughness), False, note=note)
        )
    for side, deck in enumerate(measured.decks):
        keys = [(card.name, (side, ("stay", card.name))) for card in fighters(deck)]
        cards = [(name, measures[key].mean(len(keys))) for name, key in keys if key in measures]
        cards.sort(key=lambda row: -row[1].value)
        charts.append(Bars(f"How long each card lasts: {measured.labels[side]}", _STAY, tuple(cards), False))
    return Review(_stalls(measured), (_answer(measured, stay, toughness),), tuple(charts))


def _rows(measured: Measured, intervals: list[Interval]) -> tuple[tuple[str, Interval], ...]:
    return tuple(zip(measured.labels, intervals, strict=True))


def _figure(interval: Interval) -> str:
    return f"{interval.value:.1f} ({interval.low:.1f} to {interval.high:.1f})"


def _answer(measured: Measured, stay: list[Interval], toughness: list[Interval]) -> Answer:
    if len(stay) == 1:
        damage = f", and the damage needed to remove one is {_figure(toughness[0])}" if toughness else ""
        return Answer("How hard is it to remove?", f"Its cards last {_figure(stay[0])} turns{damage}.")
    one, other = measured.labels
    question = f"Is {one} harder to remove than {other}?"
    turns = f"the cards of {one} stay for {_figure(stay[0])} turns, against {_figure(stay[1])}"
    if len(toughness) < 2:
        return Answer(question, f"At least one of them never lost a card, and {turns}.")
    # Time on the grid also depends on how hard the other deck hits, so damage is what is compared.
    tougher, longer = _order(toughness, CLEARLY), _order(stay, 1)
    verdict = {1: "Yes.", -1: "No, it is easier.", 0: "Not clearly."}[tougher]
    damage = (
        f"An average card takes {_figure(toughness[0])} damage to remove, against {_figure(toughness[1])}"
    )
    link = ". But the frailer deck hits harder, so" if tougher and longer == -tougher else ", and"
    return Answer(question, f"{verdict} {damage}{link} {turns}.", "plain" if tougher else "unsure")


def _order(pair: list[Interval], times: float) -> int:
    one, other = pair
    return (one.low > times * other.high) - (times * one.high < other.low)


def _stalls(measured: Measured) -> tuple[Finding, ...]:
    stalls = measured.measures["stalls"].share()
    if stalls.low <= 0.25:
        return ()
    message = (
        f"{percent(stalls.value)} of games ({percent(stalls.low)} to {percent(stalls.high)}) stalled, "
        "and were decided by remaining Health, not by clearing a grid."
    )
    place = measured.decks[0].origin.of("games", "smiting")
    return (
        Finding("note", "stalls", message, "give more cards an Attack, or let fewer regain Health", place),
    )
