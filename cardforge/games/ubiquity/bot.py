"""Ubiquity's hand-written bot: it swaps its loose cards, and bets by the strength of its hand.

Python never runs it: see `rules.runtime.own_bot`. The self-taught bot plays Totems and uses abilities.
"""

from cardforge.rules.runtime.basics import private_below
from cardforge.rules.runtime.features import option_value
from cardforge.rules.runtime.memory import Fixed, Net, Sets, Table, Work, chain
from cardforge.rules.runtime.own_bot import (
    NOT_KNOWN,
    copies_of,
    find_best,
    is_a,
    of_player,
    of_table,
    pile_of,
    rank_by,
    says,
)
from cardforge.rules.runtime.turns import is_playing

#: The chances of winning at which it bets, raises, and bets all that it may.
_BET, _RAISE, _ALL = 0.62, 0.85, 0.93
#: In hundredths, how often it bets a hopeless hand into a lone opponent.
_BLUFF = 12
#: The chance of winning that it wants, beyond the pot's odds, to risk all that it has.
_CAUTION = 0.25
_DISSIPATE, _HAND = -1, 6
#: In `Table.noticed`, by player: their chances to bet, their bets, their bets in one hand, and which hand.
_CHANCES, _BETS, _LATELY, _WHEN = 0, 8, 16, 24
#: `Net.lore` counts the hands bet on in practice: for each shape of Draft, those below each strength.
_RUNGS, _RANKS, _SECOND_RANKS = 13, 16, 4
_STRENGTHS = _RUNGS * _RANKS * _SECOND_RANKS + 1


def count_of(design: int, pile: int) -> int:
    count = 0
    for card in chain(Table.bottom[pile], Table.above):
        count += Table.design[card] == design
    return count


def spare_card(player: int) -> int:
    """The option of the card least likely to join a set, or else `Work.count`."""
    spare, least = Work.count, 1000
    for option in range(Work.count):
        card = option_value(option, 0)
        if is_a("Veve", card):
            continue
        design = Table.design[card]
        held = count_of(design, pile_of("hand", player)) + count_of(design, pile_of("Draft", 0))
        worth = min(3, copies_of(card)) * _RANKS + rank_by("Ubiquity Score", card)
        if held > 3 or not is_a("Exemplar", card):
            worth = 0
        elif held > 1:
            continue
        if worth < least:
            spare, least = option, worth
    return spare


def strength(player: int) -> int:
    """By its line in the list, and then roughly by what breaks ties."""
    edge, first, second = of_player("edge", player), 0, 0
    find_best("showing", player)
    for at in range(Sets.best_filled):
        way = Sets.best_filling[at]
        rank = rank_by("Ubiquity Score", Sets.way_first[way])
        leads = Sets.way_set[way] == Sets.way_set[Sets.best_filling[0]] and rank > first
        first, second = rank if leads else first, max(second, first if leads else rank)
    first = first if not edge else _RANKS - 1 if edge > 0 else 0
    return (
        (_RUNGS - max(1, Sets.best_rung)) * _RANKS + first
    ) * _SECOND_RANKS + second * _SECOND_RANKS // _RANKS


def draft_shape() -> int:
    """From 0 to 6, by its cards that are not wild, and their different names."""
    draft, real, sixths = pile_of("Draft", 0), 0, 0
    for card in chain(Table.bottom[draft], Table.above):
        if real < 3 and not is_a("Veve", card):
            real, sixths = real + 1, sixths + 6 // count_of(Table.design[card], draft)
    return real * (real - 1) // 2 + sixths // 6


def equity(player: int) -> float:
    """The chance of beating one opponent who has drawn sensibly."""
    first = draft_shape() * _STRENGTHS
    mine, last = first + strength(player), first + _STRENGTHS - 1
    if Net.learning and says("Breeze", Work.prompt) and not of_player("bet", player):
        for at in range(mine + 1, last + 1):
            Net.lore[at] += 1
        Net.work += last - mine
    return (Net.lore[mine] + Net.lore[mine + 1] + 1.0) / (2.0 * Net.lore[last] + 2.0)


def is_contending(player: int) -> int:
    return is_playing(player) and of_player("live", player)


def chance_against(rival: int, beats: float) -> float:
    """One who bets a third of their hands holds, on the whole, one of their best third."""
    often, among = (Table.noticed[_BETS + rival] + 1.0) / (Table.noticed[_CHANCES + rival] + 2.5), 1.0
    if (
        often < 0.55
        and Table.size[pile_of("hand", rival)] >= _HAND
        and Table.noticed[_WHEN + rival] == Table.round
    ):
        for _ in range(min(8, Table.noticed[_LATELY + rival])):
            among *= often
    return 0.8 * max(0.0, 1.0 - (1.0 - beats) / among) + 0.2 * beats


def wager(player: int) -> int:
    """What it would pay now, or `_DISSIPATE`."""
    beats, chance, rivals = equity(player), 1.0, 0
    for rival in range(1, Fixed.PLAYERS + 1):
        if rival != player and is_contending(rival):
            chance, rivals = chance * chance_against(rival, beats), rivals + 1
    pot, most = of_table("prize"), of_player("limit", player)
    owed = min(of_player("debt", player), most)
    if chance >= _ALL:
        return most if owed else min(most, max(2 * pot, (most + 1) // 2))
    if chance >= _RAISE:
        return min(most, owed + pot)
    if not owed:
        bluffs = rivals == 1 and chance < 0.25 and private_below(player, 100) < _BLUFF
        return min(most, max(1, pot // 2)) if chance >= _BET or bluffs else 0
    # Whoever has only a few antes left cannot wait for a better hand.
    stack = max(1, of_player("purse", player))
    patience = max(0.0, 1.0 - 3.0 * of_table("Ante") / stack)
    return owed if chance >= owed / (pot + owed) + _CAUTION * patience * owed / stack else _DISSIPATE


def label_for(player: int) -> int:
    paid, debt = wager(player), of_player("debt", player)
    best, most = 0, -1
    for option in range(Work.count):
        form = Work.form[Work.option[option]]
        liking = 1
        if says("Bet or raise", form):
            liking = 2 if paid > debt else -1
        elif says("Dissipate", form):
            liking = 2 if paid == _DISSIPATE else 0
        if liking > most:
            best, most = option, liking
    return best


def own_choice(player: int) -> int:
    form = Work.prompt
    Work.settled = 1
    if says("as the dealer", form):
        # The dealer bets last.
        for option in range(Work.count):
            if option_value(option, 0) == player:
                return option
    elif says("discards up to 3 cards", form) or says("may discard it", form):
        # Six cards and three swaps see more of the deck than any short hand does.
        return Work.count
    elif says("then draw 1 card", form):
        return spare_card(player)
    elif says("Breeze", form) or says("Choose a number from your debt", form):
        # A search imagines hands that take no account of the betting, so it would meet too many bets.
        Work.settled = of_player("debt", player) > 0
        if says("Breeze", form):
            return label_for(player)
        return max(0, min(Work.count - 1, wager(player) - option_value(0, 0)))
    return NOT_KNOWN


def own_notice(player: int, option: int) -> None:
    for each in range(Work.count if says("Breeze", Work.prompt) else 0):
        if says("Bet or raise", Work.form[Work.option[each]]):
            earlier = Table.noticed[_LATELY + player] * (Table.noticed[_WHEN + player] == Table.round)
            Table.noticed[_LATELY + player], Table.noticed[_WHEN + player] = (
                earlier + (each == option),
                Table.round,
            )
            Table.noticed[_CHANCES + player] += 1
            Table.noticed[_BETS + player] += each == option
