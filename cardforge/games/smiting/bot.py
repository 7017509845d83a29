"""Smiting's hand-written bot: it always attacks, and blocks when the damage would cost another card less.

Python never runs it: see `rules.runtime.own_bot`. The self-taught bot swaps cards and uses abilities.
"""

from cardforge.rules.runtime.basics import divided
from cardforge.rules.runtime.features import option_value
from cardforge.rules.runtime.memory import Work
from cardforge.rules.runtime.own_bot import (
    MOST_ROLLED,
    NOT_KNOWN,
    chance_to_roll,
    of_card,
    of_table,
    says,
    twice_mean,
    twice_printed,
)

#: In points of Health: what a card is worth for standing there, and for each point of its average Attack.
_BODY, _ARMS = 3.0, 2.5
#: The worth of each point of an attack that a blocker must sit out.
_TEMPO = 0.5
#: The most points of a card's Health that are weighed one by one.
_MOST_WEIGHED = 40


def force(card: int) -> float:
    return max(0, twice_mean("Attack", card)) / 2.0


def chance_to_reach(attacker: int, number: int) -> float:
    if number > MOST_ROLLED:
        # So many dice land close to their average.
        return float(force(attacker) >= number)
    return chance_to_roll("Attack", attacker, max(0, number)) / 100.0


def harm(attacker: int, card: int) -> float:
    """What an attack would cost this card's owner."""
    health, armour, resistance = of_card("Health", card), of_card("armour", card), of_card("resistance", card)
    extra, frailty = of_card("bonus", attacker) - armour, of_card("frailty", card)
    stride, lost, removes = divided(health, _MOST_WEIGHED, 1), 0.0, 0.0
    for steps in range(1, divided(health, stride, 1) + 1 if frailty > 0 else 0):
        damage = min(health, steps * stride)
        removes = chance_to_reach(attacker, max(1, divided(damage + resistance, frailty, 1)) - extra)
        lost += removes * stride
    regained = twice_printed(r"regains (\S+) Health", card) / 2.0
    boost = twice_printed(r"deal (\S+) extra damage", card)
    worth = _BODY + _ARMS * (force(card) + boost) + 2.0 * (regained + armour + resistance)
    return lost + removes * worth - (1.0 - removes) * min(lost, regained)


def best_target() -> int:
    best, most = 0, -1e30
    for option in range(Work.count if Work.count > 1 else 0):
        # An option holds the mark, the opponent and the attacker.
        gain = harm(option_value(option, 2), option_value(option, 0))
        if gain > most:
            best, most = option, gain
    return best


def best_blocker() -> int:
    attacker = of_table("attacker")
    best, least = Work.count, harm(attacker, of_table("target")) if Work.declinable else 1e30
    for option in range(Work.count):
        card = option_value(option, 0)
        sits_out = of_card("rest", card) <= 1 and of_card("recovery", card) > 1
        cost = harm(attacker, card) + (_TEMPO * force(card) if sits_out else 0.0)
        if cost < least:
            best, least = option, cost
    return best


def own_choice(player: int) -> int:
    if says("may attack a card", Work.prompt):
        Work.settled = Work.count == 1
        return best_target()
    return best_blocker() if says("may block", Work.prompt) else NOT_KNOWN


def own_notice(player: int, option: int) -> None:
    return
