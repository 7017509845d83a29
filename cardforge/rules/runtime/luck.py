"""What chance gave each player in a game, from which the strength of cards is measured.

A row has, for each player, a change of score and then an amount of each design. A game gives a row for
the cards that were left out of it, one for picks that were made at random, and one for each deal.
"""

from cardforge.rules.runtime.basics import private_below, scrambled
from cardforge.rules.runtime.generated import score_of
from cardforge.rules.runtime.knowledge import sees
from cardforge.rules.runtime.memory import CARD, LUCK_OF_A_GAME, Fixed, Table, Work, fraction_of

#: In a varied game, one pick in so many is made at random.
_PICKS_TO_ONE = 6
#: One card in so many is left out of a deck that a player brings, and about so many out of a shared deck.
_CARDS_TO_ONE, _OUT_OF_SHARED = 5, 4
_LEFT_OUT, _PICKED, _DEALS = range(3)


def row_size() -> int:
    return Fixed.PLAYERS * (Fixed.MEASURED + 1)


def cell(row: int, player: int, design: int) -> int:
    return Work.luck_used + row * row_size() + (player - 1) * (Fixed.MEASURED + 1) + design


def clear_row(row: int) -> None:
    for at in range(row_size()):
        Work.luck[cell(row, 1, at)] = 0.0


def begin_luck() -> None:
    Work.luck_rows, Work.dealing = _DEALS, 0
    clear_row(_LEFT_OUT)
    clear_row(_PICKED)


def score_now(player: int) -> int:
    looking, Work.looking_ahead = Work.looking_ahead, 1
    score = score_of(player)
    Work.looking_ahead = looking
    return score


def note_draw(card: int, player: int) -> None:
    """The first since a gathering begins a deal."""
    if not Work.dealing:
        Work.dealing, Work.decisions_at_deal = 1, Table.decisions
        clear_row(Work.luck_rows)
        for each in range(1, Fixed.PLAYERS + 1):
            Work.score_at_deal[each] = score_now(each)
    Work.luck[cell(Work.luck_rows, player, Table.design[card])] += 1.0


def end_deal(last: int) -> None:
    """One after which nothing was decided or scored was only dealt again, and is dropped."""
    Work.dealing, played = 0, last or Table.decisions > Work.decisions_at_deal
    for player in range(1, Fixed.PLAYERS + 1):
        change = float(score_now(player)) - float(Work.score_at_deal[player])
        Work.luck[cell(Work.luck_rows, player, 0)] = change
        played |= change != 0.0
    if played and Work.luck_rows * row_size() < LUCK_OF_A_GAME:
        Work.luck_rows += 1


def leaves_out(card: int) -> int:
    """Twin games have one seed. In the second, each player lacks what a neighbour lacked in the first."""
    if not (Fixed.LEAVES_OUT and Work.varied and Work.real):
        return 0
    player = Fixed.holder[Fixed.starts_in[card]]
    among = _CARDS_TO_ONE if player else max(_CARDS_TO_ONE, Fixed.CARDS // _OUT_OF_SHARED)
    which = card + Work.twin * (Fixed.CARDS // Fixed.PLAYERS)
    which = which % Fixed.CARDS if player else card + Work.twin * Fixed.CARDS
    if fraction_of(scrambled(scrambled(which + Table.draws) ^ (-1 - Table.key)), among):
        return 0
    Work.luck[cell(_LEFT_OUT, max(1, player), Fixed.design_at[card])] -= 1.0
    return 1


def on_offer(player: int, option: int) -> int:
    """The design that an option takes from a market or a draft, or 0."""
    entry = Work.option[option]
    form, card = Work.form[entry], Work.values[entry * Fixed.WIDTH]
    if Fixed.sorts[form * Fixed.WIDTH] != CARD or not Fixed.of_the_rules[form]:
        return 0
    return Table.design[card] if Fixed.is_market[Table.pile[card]] and sees(player, card) else 0


def count_on_offer(player: int) -> int:
    count = 0
    for option in range(Work.count):
        count += on_offer(player, option) != 0
    return count


def random_pick(player: int) -> int:
    """Now and then, any one of the cards on offer, and otherwise -1. Each is noted less its chance."""
    count = count_on_offer(player)
    if count < 2 or private_below(player, _PICKS_TO_ONE):
        return -1
    left, picked = private_below(player, count), -1
    for option in range(Work.count):
        design = on_offer(player, option)
        if design:
            Work.luck[cell(_PICKED, player, design)] += float(left == 0) - 1.0 / count
            picked, left = option if left == 0 else picked, left - 1
    return picked


def note_pick(player: int, taken: int) -> None:
    """Count how often each design is on offer beside another, and how often it is then taken."""
    if count_on_offer(player) > 1:
        Work.picks += 1
        for option in range(Work.count):
            design = on_offer(player, option)
            Work.offered[design] += Work.last_offered[design] != Work.picks
            Work.last_offered[design] = Work.picks
            Work.picked[design] += option == taken
