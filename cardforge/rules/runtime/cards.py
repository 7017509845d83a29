"""Moving cards."""

from cardforge.rules.runtime.basics import log, push, random_below, scrambled, spend
from cardforge.rules.runtime.generated import keep_last_numbers
from cardforge.rules.runtime.knowledge import everyone, hide_choice, mix, printed, sees, show, slot
from cardforge.rules.runtime.luck import end_deal, note_draw
from cardforge.rules.runtime.memory import MOVED, SHUFFLED, Fixed, Table, Work, chain

#: How a card moves, as flags.
FACE_DOWN, TO_BOTTOM, GATHERED, DEALT = 1, 2, 4, 8


def unlink(card: int) -> None:
    pile, over, under = Table.pile[card], Table.above[card], Table.below[card]
    if under:
        Table.above[under] = over
    else:
        Table.bottom[pile] = over
    if over:
        Table.below[over] = under
    else:
        Table.top[pile] = under
    Table.size[pile] -= 1


def link(card: int, pile: int, under: int) -> None:
    """Put the card just above `under`, or for 0 at the bottom."""
    over = Table.above[under] if under else Table.bottom[pile]
    Table.pile[card], Table.above[card], Table.below[card] = pile, over, under
    if under:
        Table.above[under] = card
    else:
        Table.bottom[pile] = card
    if over:
        Table.below[over] = card
    else:
        Table.top[pile] = card
    Table.size[pile] += 1


def position(card: int) -> int:
    """From the bottom, which is 1."""
    count = 0
    for _ in chain(card, Table.below):
        count += 1
    return count


def link_in_grid(card: int, pile: int) -> None:
    under, order = Table.top[pile], Table.row[card] * Table.width[pile] + Table.column[card]
    while under and Table.row[under] * Table.width[pile] + Table.column[under] > order:
        under = Table.below[under]
    link(card, pile, under)


def close_up(pile: int, column: int, row: int) -> None:
    card = Table.bottom[pile]
    while card:
        following = Table.above[card]
        if Table.column[card] == column and Table.row[card] > row:
            Table.row[card] -= 1
            unlink(card)
            link_in_grid(card, pile)
        card = following


def join_grid(card: int, pile: int) -> None:
    """It takes the first gap, reading from the front row, which is the leftmost shortest column."""
    gap, width = 0, Table.width[pile]
    for other in chain(Table.bottom[pile], Table.above):
        if (Table.row[other] - 1) * width + Table.column[other] != gap:
            break
        gap += 1
    Table.row[card], Table.column[card] = gap // width + 1, gap % width
    link_in_grid(card, pile)


def note_luck(card: int, source: int, how: int) -> None:
    player = Fixed.holder[Table.pile[card]]
    Work.visited[Table.design[card]] |= Fixed.name_bit[Table.pile[card]]
    if how & GATHERED:
        if Work.dealing:
            end_deal(0)
    elif player and not Fixed.holder[source] and not Fixed.sight[source] and not sees(player, card):
        note_draw(card, player)


def arrive(card: int, source: int, how: int) -> None:
    pile = Table.pile[card]
    sight = 0 if how & FACE_DOWN else Fixed.sight[pile]
    if Work.logging:
        which = card + (Table.column[card] << 16)
        log(MOVED, Table.design[card], source, pile, Table.seen[card] | sight, how, which)
    if Fixed.DEALS and Work.real:
        note_luck(card, source, how)
    if source != pile:
        for number in range(Fixed.CARD_NUMBERS):
            Table.card_numbers[card * Fixed.CARD_NUMBERS + number] = Fixed.card_starts[number]
        Table.host[card] = 0
    Table.seen[card], Table.face_down[card], Table.secret[card] = sight, how & FACE_DOWN, 0
    Table.mention[card] = Table.mentions
    Table.known[card] |= everyone() if how & GATHERED else sight
    if Fixed.holder[pile] or how & GATHERED:
        Table.owner[card] = Fixed.holder[pile]


def move(card: int, pile: int, how: int) -> None:
    source = Table.pile[card]
    if Fixed.LEAVES_OUT and not source:
        return
    if Work.tracking and Table.secret[card]:
        hide_choice(card, 0 if how & FACE_DOWN else Fixed.sight[pile])
    if Fixed.REMEMBERS:
        Table.left_play[card] = 0
        if Fixed.in_play[source] and not Fixed.in_play[pile]:
            keep_last_numbers(card)
            Table.left_play[card] = Table.turns + 1
    unlink(card)
    if Table.width[source]:
        spend(Table.size[source])
        close_up(source, Table.column[card], Table.row[card])
        Table.row[card] = 0
    if Table.width[pile]:
        spend(Table.size[pile])
        join_grid(card, pile)
    else:
        link(card, pile, 0 if how & TO_BOTTOM else Table.top[pile])
    arrive(card, source, how)
    if Fixed.ATTACHES and source != pile and spend(Fixed.CARDS):
        for place in range(1, Fixed.CARDS + 1):
            if Table.host[Table.deck[place]] == card:
                Table.host[Table.deck[place]] = 0
                move(Table.deck[place], pile, how)


def attach(card: int, host: int) -> None:
    """It joins its host's pile, unless that is a grid, where it would take a place of its own."""
    if not Table.width[Table.pile[host]]:
        move(card, Table.pile[host], 0)
    Table.host[card] = host


def swap(card: int, other: int) -> None:
    if card == other:
        return
    pile, others, under = Table.pile[card], Table.pile[other], Table.below[card]
    if under == other:
        unlink(other)
        link(other, pile, card)
    else:
        unlink(card)
        link(card, others, other)
        unlink(other)
        link(other, pile, under)
    Table.row[card], Table.row[other] = Table.row[other], Table.row[card]
    Table.column[card], Table.column[other] = Table.column[other], Table.column[card]
    arrive(card, pile, Table.face_down[card] if pile == others else 0)
    arrive(other, others, Table.face_down[other] if pile == others else 0)


def swap_piles(pile: int, other: int) -> None:
    start, size = Table.stack_top, Table.size[pile]
    spend(size + Table.size[other])
    for card in chain(Table.bottom[pile], Table.above):
        push(card)
    for card in chain(Table.bottom[other], Table.above):
        push(card)
    for at in range(start, Table.stack_top):
        move(Table.stack[at], other if at < start + size else pile, 0)
    Table.stack_top = start


def turn_face(card: int, down: int) -> None:
    if down:
        Table.seen[card], Table.face_down[card] = 0, 1
    elif Table.seen[card] != everyone():
        Table.face_down[card] = 0
        show(card, everyone())


def shuffle(pile: int) -> None:
    size = 0
    spend(Fixed.CARDS)
    for card in chain(Table.bottom[pile], Table.above):
        Work.cards[size] = card
        size += 1
        Table.seen[card], Table.mention[card] = 0 if Table.face_down[card] else Fixed.sight[pile], 0
        for player in range(1, Fixed.PLAYERS + 1):
            Table.hints[slot(player, card)] = 0
    for last in range(size - 1, 0, -1):
        other = random_below(last + 1)
        Work.cards[last], Work.cards[other] = Work.cards[other], Work.cards[last]
    Table.bottom[pile], Table.top[pile], Table.size[pile] = 0, 0, 0
    for at in range(size):
        if Table.width[pile]:
            join_grid(Work.cards[at], pile)
        else:
            link(Work.cards[at], pile, Table.top[pile])
    for player in range(1, (Fixed.PLAYERS if Work.tracking else 0) + 1):
        mix(pile, player)
    log(SHUFFLED, pile, 0, 0, 0, 0, 0)


def likeness(player: int, card: int) -> int:
    """The same for two cards that are one option to the player: copies, or cards that they cannot see."""
    if Table.width[Table.pile[card]] or Table.host[card]:
        return scrambled(-card)
    key = scrambled(Table.pile[card])
    if sees(player, card):
        key = scrambled(key + Table.design[card])
    else:
        told, field = Table.hints[slot(player, card)], 0
        while told:
            key = scrambled(key + (told & 1) * (1 + printed(field, Table.design[card])) + (1 << 30))
            told, field = told >> 1, field + 1
    for number in range(Fixed.CARD_NUMBERS):
        key = scrambled(key + Table.card_numbers[card * Fixed.CARD_NUMBERS + number])
    for other in chain(Table.bottom[Table.pile[card]] if Fixed.ATTACHES else 0, Table.above):
        if Table.host[other] == card:
            return scrambled(-card)
    return key
