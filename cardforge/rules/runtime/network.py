"""The self-taught bot's judgement: one hidden layer over features of the position and of each option.

While features are worked out, every card that the player does not know is a blank. So no term or advice can
show the bot what its seat cannot see.
"""

from math import sqrt

from cardforge.rules.runtime.basics import private_below
from cardforge.rules.runtime.generated import advice_features, form_base, table_features, value_features
from cardforge.rules.runtime.knowledge import knows, recall, redeal
from cardforge.rules.runtime.memory import (
    CARD,
    FOURS,
    MOST_FEATURES,
    MOST_SAMPLES,
    MOST_SPANS,
    MOST_WEIGHED,
    Fixed,
    Four,
    Net,
    Table,
    Work,
    chain,
    copy_table,
    four_of,
    lanes_total,
)

#: The steps that the features of one decision may take.
_STEPS = 200_000
_LARGEST_FEATURE = 4.0
#: The slope of a unit below 0. The first four units have no bend at all.
LEAK = 0.1
#: What a typical amount of one Advice line is worth, where a win is 1.
_ADVICE_WEIGHT = 0.15


def feature(index: int, amount: int) -> float:
    """Add a feature, scaled by its typical size in random play, and give the scaled amount."""
    if not amount:
        return 0.0
    row = index % Fixed.ROWS
    if Net.measuring:
        Net.squares[row] += float(amount) * amount
        Net.times[row] += 1.0
    scaled = max(-_LARGEST_FEATURE, min(_LARGEST_FEATURE, Net.scale[row] * amount))
    Net.feature_row[Net.features], Net.feature_value[Net.features] = row * FOURS, scaled
    Net.features = min(Net.features + 1, MOST_FEATURES)
    return scaled


def advise(index: int, amount: int) -> None:
    Net.potential += feature(index, amount) * _ADVICE_WEIGHT


def pile_seen_by(player: int, pile: int) -> int:
    return Fixed.as_first_player[player * (Fixed.PILES + 1) + pile]


def copies_in(pile: int, design: int) -> int:
    return Work.copies[pile * (Fixed.DESIGNS + 1) + design]


def pile_features(player: int) -> None:
    """The first rows: for each pile its size, and the copies of each design that it is known to hold."""
    for pile in range(1, Fixed.PILES + 1):
        base, counts = pile_seen_by(player, pile) * (Fixed.DESIGNS + 1), pile * (Fixed.DESIGNS + 1)
        feature(base, Table.size[pile])
        for design in range(Fixed.DESIGNS + 1):
            Work.copies[counts + design] = 0
        for card in chain(Table.bottom[pile], Table.above):
            Work.copies[counts + Work.recalled[card]] += 1
        Work.copies[counts] = 0
        for design in range(1, Fixed.DESIGNS + 1):
            if Work.copies[counts + design]:
                feature(base + design, Work.copies[counts + design])


def blank_unknown_cards(player: int) -> None:
    for card in range(1, Fixed.CARDS + 1):
        Work.true_design[card] = Table.design[card]
        Table.design[card] *= knows(player, card)


def imagine_hidden_cards(player: int) -> None:
    """For "your chance of". `restore_hidden_cards` undoes it."""
    copy_table(3, 0)
    for card in range(1, Fixed.CARDS + 1):
        Table.design[card] = Work.true_design[card]
    Table.key, Table.draws = private_below(player, -1), 0
    redeal(player)


def restore_hidden_cards() -> None:
    steps = Table.steps
    copy_table(0, 3)
    Table.steps = steps
    Net.work += 40 * Fixed.CARDS


def close_span() -> None:
    """Sum the features since the last span into the hidden layer."""
    to = Net.spans * FOURS
    for four in range(FOURS):
        Net.hidden[to + four] = four_of(0.0)
    for at in range(Net.span_start[Net.spans], Net.features):
        row, amount = Net.feature_row[at], four_of(Net.feature_value[at])
        for four in range(FOURS):
            Net.hidden[to + four] += Net.weight[row + four] * amount
    Net.work += 4 * (Net.features - Net.span_start[Net.spans]) + 20
    Net.spans += 1
    Net.span_start[Net.spans] = Net.features


def bent(total: Four, four: int) -> Four:
    return max(total, total * LEAK) if four else total


def output_row(of_options: int) -> int:
    return (Fixed.ROWS + of_options) * FOURS


def position_value(span: int) -> float:
    total = four_of(0.0)
    for four in range(FOURS):
        total += bent(Net.hidden[span * FOURS + four], four) * Net.weight[output_row(0) + four]
    return lanes_total(total) + Net.potential


def option_value(position: int, option: int) -> float:
    total = four_of(0.0)
    for four in range(FOURS):
        both = Net.hidden[position * FOURS + four] + Net.hidden[option * FOURS + four]
        total += bent(both, four) * Net.weight[output_row(1) + four]
    return lanes_total(total)


def exponential(x: float) -> float:
    """Of a number that is at most 0, to within a few percent."""
    y = max(0.0, 1.0 + x / 256.0)
    for _ in range(8):
        y *= y
    return y


def option_features(player: int, option: int) -> None:
    if option == Work.count:
        feature(form_base(Work.prompt, -1) + 1, 1)
        return
    entry = Work.option[option]
    form, first_card = Work.form[entry], 0
    feature(form_base(form, -1), 1)
    for slot in range(Fixed.WIDTH):
        sort, value = Fixed.sorts[form * Fixed.WIDTH + slot], Work.values[entry * Fixed.WIDTH + slot]
        if sort:
            value_features(player, sort, value, first_card, form_base(form, slot))
            first_card = value if sort == CARD and not first_card else first_card


def describe(player: int, options: int) -> int:
    """Add a span for the position and one for each of so many options, and give the first."""
    span, status, fault, steps, top = Net.spans, Table.status, Table.fault, Table.steps, Table.stack_top
    depth, looking, real = Table.depth, Work.looking_ahead, Work.real
    Table.steps, Work.looking_ahead, Work.real, Net.potential = _STEPS, 1, 0, 0.0
    recall(player)
    blank_unknown_cards(player)
    pile_features(player)
    table_features(player)
    advice_features(player)
    feature(form_base(Work.prompt, -1) + 2, 1)
    close_span()
    for at in range(options):
        option_features(player, Net.weighed_option[at])
        close_span()
    for card in range(1, Fixed.CARDS + 1):
        Table.design[card] = Work.true_design[card]
    Net.work += _STEPS - Table.steps + 3 * Fixed.CARDS + Fixed.PILES * Fixed.DESIGNS // 2
    Table.status, Table.fault, Table.steps, Table.stack_top = status, fault, steps, top
    Table.depth, Work.looking_ahead, Work.real, Table.steps_at_fault = depth, looking, real, 0
    return span


def forget_spans(span: int) -> None:
    Net.spans, Net.features = span, Net.span_start[span]


def estimate(player: int) -> float:
    """How well the player will do from here."""
    span = describe(player, 0)
    value = position_value(span)
    forget_spans(span)
    return value


def weigh(player: int) -> int:
    """Give each option's chance to `Net.chance`, after the span returned. Of very many, some are drawn."""
    total = Work.count + Work.declinable
    Net.weighed = min(total, MOST_WEIGHED)
    for at in range(Net.weighed):
        low, high = at * total // Net.weighed, (at + 1) * total // Net.weighed
        Net.weighed_option[at] = low + (private_below(player, high - low) if high > low + 1 else 0)
    if Work.declinable:
        Net.weighed_option[Net.weighed - 1] = Work.count
    span = describe(player, Net.weighed)
    best, whole = -1e30, 0.0
    for at in range(span + 1, Net.spans):
        Net.chance[at] = option_value(span, at) * Net.sharpness
        best = max(best, Net.chance[at])
    for at in range(span + 1, Net.spans):
        Net.chance[at] = exponential(Net.chance[at] - best)
        whole += Net.chance[at]
    for at in range(span + 1, Net.spans):
        Net.chance[at] /= whole
    return span


def learnt_choice(player: int) -> int:
    span = weigh(player)
    left, choice = private_below(player, 1 << 24) / 16777216.0, 0
    while choice < Net.weighed - 1 and left >= Net.chance[span + 1 + choice]:
        left -= Net.chance[span + 1 + choice]
        choice += 1
    room = Net.spans < MOST_SPANS - 2 * MOST_WEIGHED - 4 and Net.features < MOST_FEATURES * 3 // 4
    if Net.learning and room and Net.samples < MOST_SAMPLES:
        at = Net.samples
        Net.sample_player[at], Net.sample_span[at], Net.sample_options[at] = player, span, Net.weighed
        Net.sample_choice[at], Net.sample_value[at] = choice, position_value(span)
        Net.samples += 1
    else:
        forget_spans(span)
    return Net.weighed_option[choice]


def set_scales() -> None:
    for row in range(Fixed.ROWS):
        Net.scale[row] = 1.0 / sqrt(Net.squares[row] / Net.times[row]) if Net.times[row] > 0.0 else 0.5
    Net.measuring = 0
