"""Why one deck beats another, in words: the cards that decide it, or else how the decks differ throughout."""

from statistics import fmean

from cardforge.model.cards import Card
from cardforge.model.deck import Deck
from cardforge.model.dice import Dice
from cardforge.model.wording import count, listing, percent
from cardforge.playtest.match import Match
from cardforge.playtest.tournament.deciding_cards import MOST, Deciders
from cardforge.playtest.wording import rate

#: How many times greater a deck's size, or its average of some value, must be to be given as a reason.
_GREATER = 1.25

Values = list[tuple[Card, float]]


def reason(match: Match, deciders: Deciders, about: int) -> tuple[str, Card | None]:
    """A few sentences, of which the first starts in lower case, and the first card that they name.

    A card is said to be in its deck unless it is in the side that the verdict is `about`, and in no other.
    """
    first = next((card for _, card in deciders.cards), None)
    names = listing(
        card.name + f" (in {match.labels[side]})" * (side != about or _in_both(match, card))
        for side, card in deciders.cards
    )
    them, are, matter = ("it", " is", "matters") if len(deciders.cards) == 1 else ("them", "s are", "matter")
    holder = deciders.cards[0][0] if deciders.cards else deciders.winner
    course = deciders.course(holder)
    change = f"with {them} left out, {match.labels[holder]}"
    figures = f"from {percent(course[0].value)} to {rate(course[-1])}"
    if deciders.decisive:
        return f"the deciding card{are} {names}: {change} goes {figures}.", first
    told = ["the difference is spread over many cards."]
    if first:
        told.append(f"{names} {matter} most, but {change} goes only {figures}.")
    name, own, other = match.labels[about], match.decks[about], match.decks[1 - about]
    if max(own.size, other.size) > _GREATER * min(own.size, other.size):
        told.append(f"{name} has {count(own.size, 'card')}, and its rival {other.size:,}.")
    if key := _most_unlike(match):
        values, theirs = _values(own, key), _mean(_values(other, key))
        way = 1 if _mean(values) > theirs else -1
        values.sort(key=lambda each: -way * (each[1] - theirs) * each[0].copies)
        leaders = [card for card, value in values[:MOST] if way * (value - theirs) > 0]
        led = f"; most of all in {listing(card.name for card in leaders)}" * (not first)
        averages = f"{_mean(values):.1f} in {name}, and {theirs:.1f} in its rival"
        told.append(f"The average {own.label(key)} is {averages}{led}.")
        first = first or leaders[0]
    return " ".join(told), first


def remedy(match: Match, deciders: Deciders) -> str:
    """For cards that are decisive."""
    strong, weak = (
        listing(card.name for side, card in deciders.cards if (side == deciders.winner) == won)
        for won in (True, False)
    )
    edits = [f"weaken {strong}"] * bool(strong) + [f"strengthen {weak}"] * bool(weak)
    sentences = [
        f'"{card.abilities[index]}"'
        for side, card in deciders.cards
        for each, index, _ in match.spec.played(match.decks[side])
        if each is card and side == deciders.winner
    ]
    where = f" (the cause may be a number, or {listing(dict.fromkeys(sentences), 'or')})" * bool(sentences)
    return f"{', '.join(edits)}{where}, or use fewer copies"


def _in_both(match: Match, card: Card) -> bool:
    return all(any(each.name == card.name for each in deck.designs) for deck in match.decks)


def _values(deck: Deck, key: str) -> Values:
    """Of the cards that have one. Dice count as their average."""
    held = ((card, card.fields.get(key, getattr(card, key, None))) for card in deck.designs)
    return [
        (card, value.mean if isinstance(value, Dice) else value)
        for card, value in held
        if isinstance(value, Dice | int | float) and not isinstance(value, bool)
    ]


def _mean(values: Values) -> float:
    return fmean([value for _, value in values], [card.copies for card, _ in values]) if values else 0


def _most_unlike(match: Match) -> str | None:
    """Of the values that the game reads, that in which the two decks' average cards differ most."""
    times = {}
    for key in (*match.spec.tunable, *match.spec.fields):
        low, high = sorted(_mean(_values(deck, key)) for deck in match.decks)
        if low > 0 and high > _GREATER * low:
            times[key] = high / low
    return max(times, key=times.__getitem__, default=None)
