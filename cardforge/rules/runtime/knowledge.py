"""What each player knows of the hidden cards, and dealing those cards afresh.

To a player, a card is either known or one of a group. They know which designs a group holds, but not which
card is which. A shuffle or an unseen choice merges the groups that it touches.
"""

from cardforge.rules.runtime.basics import log, random_below
from cardforge.rules.runtime.memory import HINTED, SHOWN, Fixed, Table, Work, chain

_TRIES_TO_FIT_HINTS = 30


def slot(player: int, card: int) -> int:
    return player * (Fixed.CARDS + 1) + card


def sees(player: int, card: int) -> int:
    return Table.seen[card] >> player & 1


def knows(player: int, card: int) -> int:
    return Table.known[card] >> player & 1


def everyone() -> int:
    return (2 << Fixed.PLAYERS) - 2


def show(card: int, players: int) -> None:
    Table.seen[card] |= players
    Table.known[card] |= players
    if players == everyone():
        Table.secret[card] = 0
    log(SHOWN, Table.design[card], Table.pile[card], players, 0, 0, 0)


def hint(card: int, player: int, field: int) -> None:
    Table.hints[slot(player, card)] |= 1 << field
    log(HINTED, Table.design[card], Table.pile[card], player, field, 0, 0)


def mix(pile: int, player: int) -> None:
    """The player can no longer tell apart the cards of this pile that they do not see."""
    Table.groups += 1
    for card in chain(Table.bottom[pile], Table.above):
        if sees(player, card):
            continue
        old = Table.group[slot(player, card)]
        if not knows(player, card) and old != Table.groups:
            for other in range(1, Fixed.CARDS + 1):
                if Table.group[slot(player, other)] == old:
                    Table.group[slot(player, other)] = Table.groups
        Table.group[slot(player, card)] = Table.groups
        Table.known[card] &= ~(1 << player)


def hide_choice(card: int, sight: int) -> None:
    """A card that was chosen unseen is about to move to where the players of `sight` see it."""
    for player in range(1, Fixed.PLAYERS + 1):
        if sees(player, card):
            continue
        if not sight >> player & 1:
            mix(Table.pile[card], player)
        elif not knows(player, card):
            # For all that they can tell, it is the copy that they knew of.
            for twin in chain(Table.bottom[Table.pile[card]], Table.above):
                if (
                    Table.design[twin] == Table.design[card]
                    and knows(player, twin)
                    and not sees(player, twin)
                ):
                    Table.known[twin] &= ~(1 << player)
                    Table.group[slot(player, twin)] = Table.group[slot(player, card)]
                    break


def find_homes(player: int) -> None:
    """Fill `Work.home` with the pile in which each group lies, or -1 if it lies in several."""
    for card in range(1, Fixed.CARDS + 1):
        Work.home[Table.group[slot(player, card)] & 255] = 0
    for card in range(1, Fixed.CARDS + 1):
        if not knows(player, card):
            group = Table.group[slot(player, card)] & 255
            alone = Work.home[group] == 0 or Work.home[group] == Table.pile[card]
            Work.home[group] = Table.pile[card] if alone else -1


def is_recalled(player: int, card: int) -> int:
    """After `find_homes`, whether the player knows that its pile holds it. The order is still secret."""
    return knows(player, card) or Work.home[Table.group[slot(player, card)] & 255] > 0


def recall(player: int) -> None:
    """Fill `Work.recalled` with each card's design if it is recalled, else 0."""
    find_homes(player)
    for card in range(1, Fixed.CARDS + 1):
        Work.recalled[card] = Table.design[card] if is_recalled(player, card) else 0


def redeal(player: int) -> None:
    """Nothing that the player cannot know bears on the result."""
    for card in range(1, Fixed.CARDS + 1):
        Work.done[card] = knows(player, card)
    for pile in range(1, Fixed.PILES + 1):
        for card in chain(Table.bottom[pile], Table.above):
            if not Work.done[card]:
                redeal_group(player, Table.group[slot(player, card)])
    for at in range(Table.picks):
        if Table.picker[at] != player:
            Table.pick[at] = random_below(1 << 30)


def redeal_group(player: int, group: int) -> None:
    size = 0
    for place in range(1, Fixed.CARDS + 1):
        if not Work.done[Table.deck[place]] and Table.group[slot(player, Table.deck[place])] == group:
            Work.places[size] = place
            size += 1
    size = 0
    # Cards with hints come first, while there is most to choose from.
    for unhinted in range(2):
        for pile in range(1, Fixed.PILES + 1):
            for card in chain(Table.bottom[pile], Table.above):
                ours = not Work.done[card] and Table.group[slot(player, card)] == group
                if ours and (Table.hints[slot(player, card)] == 0) == unhinted:
                    Work.cards[size], Work.done[card] = card, 1
                    size += 1
    for _ in range(_TRIES_TO_FIT_HINTS):
        if arranged(player, size):
            for at in range(size):
                card, place = Work.cards[at], Work.places[at]
                Table.place[card], Table.deck[place], Table.design[card] = place, card, Fixed.design_at[place]
            return


def arranged(player: int, size: int) -> int:
    """Shuffle `Work.places` so that each fits what is told of its card. False at a dead end."""
    for at in range(size):
        start, found = random_below(size - at), -1
        for offset in range(size - at):
            other = at + (start + offset) % (size - at)
            if fits_hints(player, Work.cards[at], Fixed.design_at[Work.places[other]]):
                found = other
                break
        if found < 0:
            return 0
        Work.places[at], Work.places[found] = Work.places[found], Work.places[at]
    return 1


def printed(field: int, design: int) -> int:
    return Fixed.printed[field * (Fixed.DESIGNS + 1) + design]


def fits_hints(player: int, card: int, design: int) -> int:
    told, field = Table.hints[slot(player, card)], 0
    while told:
        if told & 1 and printed(field, design) != printed(field, Table.design[card]):
            return 0
        told, field = told >> 1, field + 1
    return 1
