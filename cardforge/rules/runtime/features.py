"""The routines with which a game's own code, from `lower.features`, lists the self-taught bot's features."""

from cardforge.rules.runtime.basics import private_below
from cardforge.rules.runtime.generated import goal_of, weigh_advice
from cardforge.rules.runtime.knowledge import find_homes, is_recalled, knows, printed, redeal
from cardforge.rules.runtime.memory import (
    LOWEST,
    MOST_FEATURES,
    RIVALS,
    Fixed,
    Net,
    Table,
    Work,
    chain,
    copy_table,
)

#: A form's sets of features, for `form_base`. Its values' sets follow, from `VALUES` on.
POSITION, TAKING, DECLINING, PLACING, VALUES = range(5)
#: Every set starts with a row that is always marked, and one of output weights. The critic's set is first.
OUTPUT, CRITIC = 1, 0
#: The amount of a feature that is either there or not, and so is not centred and scaled.
MARK = 1 << 30
#: Past so many, designs share rows.
DESIGN_ROWS = 128
#: Where a win is 1: a typical amount of one Advice line, and a clear lead in the deciding number.
_ADVICE_WEIGHT, _LEAD_WEIGHT = 0.2, 0.4
LARGEST_FEATURE = 4.0


def feature(row: int, amount: int) -> None:
    at = Net.features
    Net.feature_row[at] = row
    Net.feature_amount[at] = amount
    Net.features = at + (at < MOST_FEATURES)


def mark(row: int) -> None:
    feature(row, MARK)


def option_value(option: int, slot: int) -> int:
    return Work.values[Work.option[option] * Fixed.WIDTH + slot]


def keep_designs() -> None:
    for card in range(1, Fixed.CARDS + 1):
        Work.true_design[card] = Table.design[card]


def blank_unknown_cards(player: int) -> None:
    Net.viewer, Net.recalled = player, 0
    for card in range(1, Fixed.CARDS + 1):
        design = Table.design[card]
        Work.true_design[card] = design
        Table.design[card] = design * knows(player, card)


def restore_designs() -> None:
    for card in range(1, Fixed.CARDS + 1):
        Table.design[card] = Work.true_design[card]


def imagine_hidden_cards(player: int) -> None:
    """For "your chance of". `restore_hidden_cards` undoes it."""
    copy_table(3, 0)
    restore_designs()
    Table.key, Table.draws = private_below(player, -1), 0
    redeal(player)


def restore_hidden_cards() -> None:
    steps = Table.steps
    copy_table(0, 3)
    Table.steps = steps
    Net.work += 40 * Fixed.CARDS


def design_recalled(card: int) -> int:
    """Of a card in a pile, whose order this must not be used to tell."""
    return Table.design[card] if Table.design[card] else hidden_design(card)


def hidden_design(card: int) -> int:
    if not Net.recalled:
        Net.recalled = 1
        Net.work += 2 * Fixed.CARDS
        find_homes(Net.viewer)
    return Work.true_design[card] if is_recalled(Net.viewer, card) else 0


def pile_seen_by(player: int, pile: int) -> int:
    return Fixed.as_first_player[player * (Fixed.PILES + 1) + pile]


def mark_designs(pile: int, base: int) -> None:
    """Hidden ones are sorted, since the last bits of a sum of floats would show their order."""
    start = Net.features
    for card in chain(Table.bottom[pile], Table.above):
        if design_recalled(card):
            mark(base + design_recalled(card) % DESIGN_ROWS)
    for at in range(start + 1, Net.features if Net.recalled else 0):
        row, to = Net.feature_row[at], at
        while to > start and Net.feature_row[to - 1] > row:
            Net.feature_row[to] = Net.feature_row[to - 1]
            to -= 1
        Net.feature_row[to] = row


def copies_in(pile: int, design: int) -> int:
    count = 0
    for card in chain(Table.bottom[pile] if design else 0, Table.above):
        count += design_recalled(card) == design
    Net.work += Table.size[pile]
    return count


def total_in(pile: int, by_design: int) -> int:
    """Of the list at this place in `Fixed.lists`."""
    total = 0
    for card in chain(Table.bottom[pile], Table.above):
        total += Fixed.lists[by_design + design_recalled(card)]
    Net.work += Table.size[pile]
    return total


def count_between(pile: int, field: int, low: int, high: int) -> int:
    """The cards whose field is from `low` to `high`, and is not 0."""
    count = 0
    for card in chain(Table.bottom[pile], Table.above):
        value = printed(field, Table.design[card])
        count += (value >= low) & (value <= high) & (value != 0)
    Net.work += Table.size[pile]
    return count


def is_rival(player: int, other: int) -> int:
    return Fixed.CONTEST == RIVALS and Fixed.team_of[other] != Fixed.team_of[player]


def goal_lead(player: int) -> int:
    """Over the best rival, in the number that decides the winner."""
    best = LOWEST
    for other in range(1, Fixed.PLAYERS + 1):
        if is_rival(player, other):
            best = max(best, goal_of(other))
    return goal_of(player) - (best if best != LOWEST else 0)


def advise(line: int, amount: int) -> None:
    if Net.measuring and amount:
        Net.advice_squares[line] += float(amount) * amount
        Net.advice_times[line] += 1.0
    scaled = max(-LARGEST_FEATURE, min(LARGEST_FEATURE, Net.advice_scale[line] * amount))
    Net.potential += scaled * _ADVICE_WEIGHT


def promise(player: int) -> float:
    """What the lead and the Advice say of a position. The critic learns only where that is wrong."""
    ahead, Net.potential = float(goal_lead(player)), 0.0
    for other in range(1, Fixed.PLAYERS + 1):
        if is_rival(player, other):
            weigh_advice(other)
    Net.potential /= -max(1, Fixed.PLAYERS - Fixed.PLAYERS // Fixed.TEAMS)
    weigh_advice(player)
    return Net.potential + 2.0 * _LEAD_WEIGHT * ahead / (max(ahead, -ahead) + 2.0 * Net.goal_scale + 0.001)
