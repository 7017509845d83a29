"""Sets among some cards: the most that can be made at once, and a best combination.

Where a combination is a pile's, `player` is the pile.
"""

from cardforge.rules.runtime.basics import fail, note, push, spend
from cardforge.rules.runtime.generated import (
    interchangeable,
    joins_set,
    push_key,
    search_combination,
    set_size,
    sets_differ,
    wildness,
)
from cardforge.rules.runtime.memory import (
    LOWEST,
    MOST_POOLED,
    MOST_WAYS,
    TOO_MANY,
    Fixed,
    Sets,
    Table,
    Work,
    count_bits,
    lowest_bit,
)
from cardforge.rules.runtime.turns import is_playing


def most_sets(kind: int, start: int) -> int:
    """Among the cards on the stack from `start`, of which it leaves only those in the sets."""
    Sets.cards, Sets.most = 0, -1
    for at in range(start, Table.stack_top):
        spend(Sets.cards)
        sort = sort_of(kind, Table.stack[at])
        if sort == Sets.cards:
            Sets.card[sort], Sets.left[sort] = Table.stack[at], 0
            Sets.cards += 1
        Sets.left[sort] += 1
    pack(kind, 0, 0, 0, Table.stack_top - start)
    end, Table.stack_top = Table.stack_top, start
    for at in range(start, end):
        sort = sort_of(kind, Table.stack[at])
        if Sets.best_left[sort]:
            Sets.best_left[sort] -= 1
        else:
            push(Table.stack[at])
    return max(0, Sets.most)


def sort_of(kind: int, card: int) -> int:
    """Cards that are the same to this kind of set are one sort, so that their orders are not all tried."""
    sort = 0
    while sort < Sets.cards and not interchangeable(kind, Sets.card[sort], card):
        sort += 1
    return sort


def pack(kind: int, sort: int, members: int, made: int, left: int) -> None:
    """`Sets.member` holds the sorts of `made` whole sets, and then `members` of the next, from `sort` on."""
    size = set_size(kind)
    if members == size:
        pack(kind, Sets.member[made * size], 0, made + 1, left)
        return
    if made > Sets.most:
        Sets.most = made
        for each in range(Sets.cards):
            Sets.best_left[each] = Sets.left[each]
    for each in range(sort, Sets.cards):
        if made + (left + members) // size <= Sets.most or not spend(1 + members):
            return
        fits = Sets.left[each] > 0
        for other in range(made * size, made * size + members):
            fits = fits and joins_set(kind, Sets.card[each], Sets.card[Sets.member[other]]) != 0
        if fits:
            Sets.left[each] -= 1
            Sets.member[made * size + members] = each
            pack(kind, each, members + 1, made, left - 1)
            Sets.left[each] += 1
        if not members:
            left -= Sets.left[each]


def pool(card: int) -> None:
    if Sets.cards == MOST_POOLED:
        fail(TOO_MANY, Work.line)
    else:
        Sets.card[Sets.cards] = card
        Sets.cards += 1


def find_wild_cards(combination: int, player: int, kind: int) -> None:
    """Cards that are wild in every kind of set are only counted, so that their orders are not all tried."""
    for each in range(Sets.cards):
        if Sets.always_wild >> each & 1 and wildness(combination, player, kind, Sets.card[each], 0) < 2:
            Sets.always_wild &= ~(1 << each)


def find_ways(combination: int, player: int, kind: int, size: int) -> None:
    """Add each way to make a set of this kind."""
    Sets.wilds, Sets.may_stand_in, Sets.may_be_real = 0, 0, 0
    spend(Sets.cards * Sets.cards)
    for each in range(Sets.cards):
        if Sets.always_wild >> each & 1:
            Sets.wilds += 1
            continue
        card, bit = Sets.card[each], 1 << each
        wild = wildness(combination, player, kind, card, 0)
        Sets.may_stand_in |= bit * (wild > 0)
        Sets.joins[each] = 0
        for other in range(each if wild < 2 else 0):
            if Sets.may_be_real >> other & 1:
                Sets.joins[other] |= bit * (joins_set(kind, card, Sets.card[other]) != 0)
        Sets.may_be_real |= bit * (wild < 2)
    Sets.first_way[kind], Sets.least_wilds[kind] = Sets.ways, MOST_POOLED + 1
    extend_way(combination, player, kind, 0, 0, 0, Sets.may_be_real, size)
    Sets.last_way[kind] = Sets.ways


def extend_way(
    combination: int, player: int, kind: int, at: int, cards: int, real: int, fitting: int, lacking: int
) -> None:
    """From the masks of a set so far, with `lacking` more cards from `at` on. Those `fitting` may be real."""
    left = (fitting | Sets.may_stand_in) >> at << at if lacking else 0
    while left and spend(4):
        each = lowest_bit(left)
        bit = 1 << each
        left -= bit
        if Sets.may_stand_in & bit:
            extend_way(combination, player, kind, each + 1, cards | bit, real, fitting, lacking - 1)
        if fitting & bit:
            joining = fitting & Sets.joins[each]
            if joining | Sets.may_stand_in or lacking <= Sets.wilds + 1:
                extend_way(combination, player, kind, each + 1, cards | bit, real | bit, joining, lacking - 1)
    if lacking <= Sets.wilds:
        add_way(combination, player, kind, cards, real, lacking)


def add_way(combination: int, player: int, kind: int, cards: int, real: int, wilds: int) -> None:
    for wild in range(Sets.cards if cards != real else 0):
        for other in range(Sets.cards if (cards & ~real) >> wild & 1 else 0):
            if real >> other & 1 and not wildness(
                combination, player, kind, Sets.card[wild], Sets.card[other]
            ):
                return
    if Sets.ways == MOST_WAYS:
        fail(TOO_MANY, Work.line)
        return
    Sets.way_set[Sets.ways], Sets.way_cards[Sets.ways], Sets.way_real[Sets.ways] = kind, cards, real
    Sets.way_wilds[Sets.ways], Sets.least_wilds[kind] = wilds, min(wilds, Sets.least_wilds[kind])
    Sets.joined |= cards if cards & (cards - 1) or not wilds else 0
    Sets.way_first[Sets.ways] = Sets.card[lowest_bit(real)] if real else 0
    Sets.ways += 1


def first_real(way: int) -> int:
    return Sets.way_first[way]


def fill(
    combination: int, player: int, rung: int, wanted: int, start: int, used: int, needs_real: int
) -> None:
    """Try each way to make the sets that `Fixed.lists` holds from `wanted` to its next 0."""
    kind, wilds = Fixed.lists[wanted], Sets.wilds
    if not kind:
        keep_if_best(combination, player, rung)
        return
    first, last = max(start, Sets.first_way[kind]), Sets.last_way[kind]
    spare, later = wilds, wanted + 1
    while Fixed.lists[later]:
        spare -= Sets.least_wilds[Fixed.lists[later]]
        later += 1
    for way in range(first, last if spare >= Sets.least_wilds[kind] and spend(4 + last - first) else 0):
        if (Sets.way_cards[way] & used) | (Sets.way_wilds[way] > spare) | (needs_real > Sets.way_real[way]):
            continue
        apart = True
        for earlier in range(Sets.filled):
            apart = (
                apart and sets_differ(combination, first_real(way), first_real(Sets.filling[earlier])) != 0
            )
        if apart:
            Sets.filling[Sets.filled], Sets.wilds = way, wilds - Sets.way_wilds[way]
            Sets.filled += 1
            # A set of wild cards alone can be made more than once.
            onward = way + (Sets.way_cards[way] != 0) if Fixed.lists[wanted + 1] == kind else 0
            fill(combination, player, rung, wanted + 1, onward, used | Sets.way_cards[way], needs_real)
            Sets.filled -= 1
    Sets.wilds = wilds


def could_fill(wanted: int) -> int:
    """False if the sets that `fill` would be asked for need more cards than can be had."""
    cards, sets = 0, 0
    while Fixed.lists[wanted + sets]:
        cards += set_size(Fixed.lists[wanted + sets])
        sets += 1
    # A card that joins no other needs a set of its own, and a wild card in it.
    return cards <= min(Sets.cards, Sets.wilds + count_bits(Sets.joined) + min(sets, Sets.wilds))


def compare_keys(one: int, other: int) -> int:
    """A key on the stack is its length and then its numbers. One of no length is the least."""
    for at in range(1, min(Table.stack[one], Table.stack[other]) + 1):
        if Table.stack[one + at] != Table.stack[other + at]:
            return 1 if Table.stack[one + at] > Table.stack[other + at] else -1
    return Table.stack[one] - Table.stack[other]


def keep_if_best(combination: int, player: int, rung: int) -> None:
    start, best = Table.stack_top, Sets.best_key
    push(0)
    push_key(combination, player, rung)
    push(0)
    Table.stack[start] = max(0, Table.stack_top - start - 1)
    if compare_keys(start, best) > 0:
        for at in range(Table.stack[start] + 1):
            Table.stack[best + at] = Table.stack[start + at]
        Sets.best_rung, Sets.best_filled = rung, Sets.filled
        for at in range(Sets.filled):
            Sets.best_filling[at] = Sets.filling[at]
    Table.stack_top = min(best + Table.stack[best] + 1, Fixed.STACK)


def end_list(start: int) -> None:
    """Sort the stack from `start`, highest first. The end mark makes any card beat none."""
    for at in range(start + 1, Table.stack_top):
        value, to = Table.stack[at], at
        while to > start and Table.stack[to - 1] < value:
            Table.stack[to] = Table.stack[to - 1]
            to -= 1
        Table.stack[to] = value
    spend((Table.stack_top - start) * (Table.stack_top - start) // 4)
    push(LOWEST)


def keep_best(start: int, most: int) -> None:
    """Of a value for each pooled card, keep those of the sets, and the highest others up to `most`."""
    used, left = 0, most
    for at in range(Sets.filled):
        used, left = used | Sets.way_cards[Sets.filling[at]], left - Sets.way_wilds[Sets.filling[at]]
    Table.stack_top = start
    for _ in range(min(left, Sets.cards) - count_bits(used)):
        best = -1
        for each in range(Sets.cards):
            if not used >> each & 1 and (best < 0 or Table.stack[start + each] > Table.stack[start + best]):
                best = each
        used |= 1 << best
    for each in range(Sets.cards):
        if used >> each & 1:
            push(Table.stack[start + each])


def push_best(combination: int, player: int) -> int:
    """Push the key of the player's best combination, and give where it starts."""
    start = Table.stack_top
    Sets.cards, Sets.ways, Sets.filled, Sets.best_filled, Sets.best_rung, Sets.best_key = 0, 0, 0, 0, 0, start
    Sets.always_wild, Sets.joined = -1, 0
    push(0)
    search_combination(combination, player)
    return start


def rank_players(combination: int, watched: int) -> None:
    """Give `Work.standing` one more than the number of players whom each beats."""
    start = Table.stack_top
    for player in range(1, Fixed.PLAYERS + 1):
        Sets.key_at[player] = push_best(combination, player) if is_playing(player) else -1
        if watched and is_playing(player):
            note(watched, player, Sets.best_rung, 0, 0, 0)
    for player in range(1, Fixed.PLAYERS + 1):
        Work.standing[player] = is_playing(player)
        for other in range(1, Fixed.PLAYERS + 1):
            if is_playing(player) and is_playing(other) and not Table.fault:
                Work.standing[player] += compare_keys(Sets.key_at[player], Sets.key_at[other]) > 0
    Table.stack_top = start


def compare_best(combination: int, one: int, other: int) -> int:
    """Above 0 if the one pile's best combination beats the other's."""
    start = push_best(combination, one)
    second = push_best(combination, other)
    lead = 0 if Table.fault else compare_keys(start, second)
    Table.stack_top = start
    return lead


def keep_best_combinations(combination: int, start: int, sign: int) -> None:
    """Of the piles on the stack from `start`, leave those with the best, or for a `sign` of -1 the worst."""
    kept = start
    for at in range(start, Table.stack_top):
        lead = 1 if kept == start else sign * compare_best(combination, Table.stack[at], Table.stack[start])
        if lead > 0:
            kept = start
        if lead >= 0:
            Table.stack[kept] = Table.stack[at]
            kept += 1
    Table.stack_top = kept


def best_line(combination: int, holder: int) -> int:
    Table.stack_top = push_best(combination, holder)
    return Sets.best_rung


def in_best_set(combination: int, player: int, kind: int, card: int) -> int:
    Table.stack_top = push_best(combination, player)
    for at in range(Sets.best_filled):
        way = Sets.best_filling[at]
        for each in range(Sets.cards if Sets.way_set[way] == kind else 0):
            if Sets.way_real[way] >> each & 1 and Table.design[Sets.card[each]] == Table.design[card]:
                return 1
    return 0
